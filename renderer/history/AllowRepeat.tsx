import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { REPEAT_MINUTES, type Run } from '../../shared/run';
import { Note } from '../parts/Notes';
import { attempt } from '../shell/toasts';

/** For a recent run that has answered an identical call. */
export function AllowRepeat({ run }: { run: Run }): ReactNode {
  const { id, status, startedAt, durationMs = 0, mayRepeat, calledAgain } = run;
  const isRecent = Date.now() < startedAt + durationMs + REPEAT_MINUTES * 60_000;
  if (!calledAgain || status === 'running' || !isRecent) return null;
  if (mayRepeat) return <Note tone="gray">You allowed one repeat. Ask your AI app to do the task again.</Note>;
  const allow = (
    <Button variant="soft" onClick={() => attempt('allowRepeat', { id })}>
      Allow a repeat
    </Button>
  );
  return (
    <Note tone="gray" action={allow}>
      An AI app asked for this again with the same values. It was given this run’s outcome, and nothing was done twice.
    </Note>
  );
}
