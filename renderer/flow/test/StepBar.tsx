import { Button, Text } from '@radix-ui/themes';
import { FastForward, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { translateStep } from '../../../shared/language/translate';
import type { Run } from '../../../shared/run';
import { Note } from '../../parts/Notes';
import { goOn } from './store';

/** Takes a test through its steps. The buttons stay while a step runs, so that the focus does too. */
export function StepBar({ run }: { run: Run }): ReactNode {
  const next = run.steps.find(({ id }) => id === run.pausedBefore);
  const current = run.steps.find(({ state }) => state === 'running');
  const buttons = (
    <div className="row">
      <Button variant="soft" color="gray" onClick={() => goOn(run, true)}>
        <FastForward />
        Run the rest
      </Button>
      <Button autoFocus aria-disabled={!next} className="next-step" onClick={() => next && goOn(run, false)}>
        <StepForward />
        Next step
      </Button>
    </div>
  );
  return (
    <Note tone="gray" action={buttons}>
      <Text as="p" weight="bold">
        {next ? 'Paused before this step' : 'Working…'}
      </Text>
      <Text as="p" truncate>
        {translateStep((next ?? current)?.sentence ?? 'Getting ready')}
      </Text>
    </Note>
  );
}
