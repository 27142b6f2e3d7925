import { Button, Dialog, Flex } from '@radix-ui/themes';
import type { ReactNode } from 'react';

interface PictureProps {
  src: string;
  label: string;
  className: string;
  /** Leaves it out of the tab order, where a long list of them would be in the way. */
  minor?: boolean;
}

/** A picture that opens larger when pressed. */
export function Picture({ src, label, className, minor }: PictureProps): ReactNode {
  return (
    <Dialog.Root>
      <Dialog.Trigger>
        <button type="button" className={`picture ${className}`} tabIndex={minor ? -1 : undefined}>
          <img src={src} alt={label} loading="lazy" />
        </button>
      </Dialog.Trigger>
      <Dialog.Content maxWidth={minor ? '560px' : '1000px'} aria-describedby={undefined}>
        <Flex justify="between" align="center" gap="4" mb="3">
          <Dialog.Title size="3" mb="0">
            {label}
          </Dialog.Title>
          <Dialog.Close>
            <Button variant="soft" color="gray">
              Close
            </Button>
          </Dialog.Close>
        </Flex>
        <img className="picture-large" src={src} alt="" />
      </Dialog.Content>
    </Dialog.Root>
  );
}
