import { AlertDialog, Button, Flex } from '@radix-ui/themes';
import type { ReactNode } from 'react';

interface ConfirmProps {
  open: boolean;
  title: string;
  text: string;
  yes: string;
  no: string;
  /** It only explains what comes next, and nothing is at stake. */
  harmless?: boolean;
  onYes(): void;
  onClose(): void;
}

/** For what cannot be undone, or needs a word before it starts. */
export function Confirm({ open, title, text, yes, no, harmless, onYes, onClose }: ConfirmProps): ReactNode {
  return (
    <AlertDialog.Root open={open} onOpenChange={onClose}>
      <AlertDialog.Content maxWidth="440px">
        <AlertDialog.Title>{title}</AlertDialog.Title>
        <AlertDialog.Description size="2">{text}</AlertDialog.Description>
        <Flex gap="3" mt="5" justify="end">
          <AlertDialog.Cancel>
            <Button variant="soft" color="gray">
              {no}
            </Button>
          </AlertDialog.Cancel>
          <AlertDialog.Action>
            <Button color={harmless ? undefined : 'red'} onClick={onYes}>
              {yes}
            </Button>
          </AlertDialog.Action>
        </Flex>
      </AlertDialog.Content>
    </AlertDialog.Root>
  );
}
