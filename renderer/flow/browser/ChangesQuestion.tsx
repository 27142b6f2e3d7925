import { AlertDialog, Button, Flex, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { SCROLLS } from '../../parts/scrolling';
import type { Question } from './store';

export function ChangesQuestion({ changes, answer }: Question): ReactNode {
  const isOne = changes.length === 1;
  return (
    <AlertDialog.Root open onOpenChange={() => answer(undefined)}>
      <AlertDialog.Content maxWidth="520px">
        <AlertDialog.Title>Change the site on the way there?</AlertDialog.Title>
        <AlertDialog.Description size="2">
          ShowOnce runs the flow up to that place, and would really do {isOne ? 'this step' : 'these steps'} on the way:
        </AlertDialog.Description>
        <ul className="browser-changes" {...SCROLLS}>
          {changes.map(({ number, sentence }) => (
            <li key={number}>
              Step {number}: {sentence}
            </li>
          ))}
        </ul>
        <Text as="p" size="2" color="gray">
          If you get there by hand, ShowOnce stops before step {changes[0]?.number} and you take over in the browser.
        </Text>
        <Flex gap="3" mt="5" justify="end" wrap="wrap">
          <AlertDialog.Cancel>
            <Button variant="soft" color="gray">
              Cancel
            </Button>
          </AlertDialog.Cancel>
          <Button variant="soft" color="amber" onClick={() => answer('do')}>
            {isOne ? 'Do this step' : 'Do these steps'}
          </Button>
          <Button onClick={() => answer('by-hand')}>Get there by hand</Button>
        </Flex>
      </AlertDialog.Content>
    </AlertDialog.Root>
  );
}
