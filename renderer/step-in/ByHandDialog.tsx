import { Button, Dialog, Flex } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { shortAddress } from '../../shared/address';
import type { Problem } from '../../shared/problem';
import { call } from '../host';
import { ProblemNote } from '../parts/Notes';
import { attempt } from '../shell/toasts';

interface ByHandProps {
  url: string;
  /** The sign-in's, where that is not the address's own. */
  site?: string;
  account: string;
  onSaved(): void;
  onClose(): void;
}

/** Signing in with a plain browser, for sites that turn away one that ShowOnce controls. */
export function ByHandDialog({ url, site, account, onSaved, onClose }: ByHandProps): ReactNode {
  const [phase, setPhase] = useState<'offered' | 'open' | 'closing'>('offered');
  const [problem, setProblem] = useState<Problem>();
  const open = async (): Promise<void> => {
    setProblem(undefined);
    setPhase('open');
    const result = await call('signInByHand', { url, site, account });
    setPhase('offered');
    if (!result.ok) return setProblem(result.problem);
    onClose();
    if (result.value) onSaved();
  };
  const end = (keep: boolean): void => {
    setPhase('closing');
    void attempt('endSignInByHand', { keep });
  };
  const isOffered = phase === 'offered';
  return (
    <Dialog.Root open onOpenChange={() => isOffered && onClose()}>
      <Dialog.Content maxWidth="480px" className="stack">
        <Dialog.Title mb="0">Sign in with a plain browser</Dialog.Title>
        <Dialog.Description size="2" aria-live="polite" style={{ overflowWrap: 'anywhere' }}>
          {isOffered
            ? `Some sites turn away a browser that a program controls. ShowOnce can open an ordinary one at ${shortAddress(url)} and leave it alone while you sign in. It keeps the session, and never sees your password, so it asks you again when the session ends.`
            : `Sign in${account ? ` as ${account}` : ''} in the browser that opens. When you are in, close it or press “I’m done”.`}
        </Dialog.Description>
        {problem && <ProblemNote problem={problem} />}
        <Flex gap="3" justify="end">
          <Button
            variant="soft"
            color="gray"
            disabled={phase === 'closing'}
            onClick={isOffered ? onClose : () => end(false)}
          >
            Cancel
          </Button>
          {isOffered ? (
            <Button key="open" onClick={open}>
              Open the browser
            </Button>
          ) : (
            <Button key="done" loading={phase === 'closing'} onClick={() => end(true)}>
              I’m done
            </Button>
          )}
        </Flex>
      </Dialog.Content>
    </Dialog.Root>
  );
}
