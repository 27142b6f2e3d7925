import { Button, Dialog, Flex } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { Note } from '../parts/Notes';
import { useEditor } from './editor';
import type { Change } from './edits/change';

interface EditDialogProps {
  title: string;
  lead: ReactNode;
  /** What Save does. Absent while there is nothing that it could do. */
  change?: Change;
  saveLabel?: string;
  /** Takes away what the dialog is about. */
  remove?: { label: string; change: Change };
  onClose(): void;
  children: ReactNode;
}

/** An edit of several parts. It is stored whole or not at all, and a refusal leaves it open to correct. */
export function EditDialog(props: EditDialogProps): ReactNode {
  const { title, lead, change, saveLabel = 'Save', remove, onClose, children } = props;
  const editor = useEditor();
  const [fault, setFault] = useState<string>();
  const [saving, setSaving] = useState(false);

  async function store(edit: Change): Promise<void> {
    if (saving) return;
    setSaving(true);
    const refusal = await editor.faultOf(edit);
    setSaving(false);
    if (refusal) setFault(refusal);
    else onClose();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Content maxWidth="560px" className="tall-dialog" onInteractOutside={(event) => event.preventDefault()}>
        <Dialog.Title size="4" mb="1">
          {title}
        </Dialog.Title>
        <Dialog.Description size="2" mb="4" className="sentence quiet">
          {lead}
        </Dialog.Description>
        <form
          className="stack"
          noValidate
          onChange={() => setFault(undefined)}
          onSubmit={(event) => {
            event.preventDefault();
            if (change) void store(change);
          }}
        >
          <div className="stack dialog-body">{children}</div>
          {fault && <Note tone="red">{fault}</Note>}
          <Flex gap="3" mt="3" justify="end">
            {remove && (
              <Button type="button" variant="soft" color="red" mr="auto" onClick={() => store(remove.change)}>
                {remove.label}
              </Button>
            )}
            <Button type="button" variant="soft" color="gray" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={!change}>
              {saveLabel}
            </Button>
          </Flex>
        </form>
      </Dialog.Content>
    </Dialog.Root>
  );
}
