import { Button, Dialog, Flex } from '@radix-ui/themes';
import type { ReactNode } from 'react';

interface FormDialogProps {
  title: string;
  lead?: string;
  saveLabel?: string;
  /** Closes the dialog if it succeeds. */
  onSave(): Promise<void>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ title, lead, saveLabel = 'Save', onSave, onClose, children }: FormDialogProps): ReactNode {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Content maxWidth="500px" {...(!lead && { 'aria-describedby': undefined })}>
        <Dialog.Title>{title}</Dialog.Title>
        {lead && (
          <Dialog.Description size="2" color="gray" mb="4">
            {lead}
          </Dialog.Description>
        )}
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            void onSave();
          }}
        >
          {children}
          <Flex gap="3" mt="3" justify="end">
            <Button type="button" variant="soft" color="gray" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit">{saveLabel}</Button>
          </Flex>
        </form>
      </Dialog.Content>
    </Dialog.Root>
  );
}
