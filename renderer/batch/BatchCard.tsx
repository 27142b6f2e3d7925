import { Button, DropdownMenu, Heading, IconButton, Progress, Text } from '@radix-ui/themes';
import { Download, Pause, Play, RotateCcw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type BatchView, ROW_STATES } from '../../shared/batch';
import { labelled } from '../../shared/language/translate';
import type { FlowDetail } from '../../shared/views';
import { Confirm } from '../parts/Confirm';
import { whenText } from '../parts/format';
import { Details, Note, ProblemNote } from '../parts/Notes';
import { Status } from '../parts/Status';
import { attempt, toast } from '../shell/toasts';
import { BatchRows } from './BatchRows';
import { refreshBatches } from './store';

const STATE_WORDS: Record<BatchView['state'], string> = {
  running: 'Running',
  pausing: 'Pausing after this row',
  paused: 'Paused',
  finished: 'Finished',
  replaced: 'Taken over by a later batch',
};

function SaveMenu({ batch: { id, fileName } }: { batch: BatchView }): ReactNode {
  async function save(format: 'csv' | 'xlsx'): Promise<void> {
    const result = await attempt('saveBatch', { id, format, name: fileName });
    if (result.ok && result.value) toast(`Saved to ${result.value}`);
  }
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>
        <Button variant="soft">
          <Download />
          Save results
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" variant="soft">
        <DropdownMenu.Item onSelect={() => save('xlsx')}>As an Excel workbook…</DropdownMenu.Item>
        <DropdownMenu.Item onSelect={() => save('csv')}>As a CSV file…</DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

export function BatchCard({ batch, detail, isLatest }: { batch: BatchView; detail: FlowDetail; isLatest: boolean }) {
  const { id, flowId, fileName, state, counts, total, problem } = batch;
  const [asking, setAsking] = useState<'delete' | 'continue' | 'retry'>();
  const isActive = state === 'running' || state === 'pausing';
  const ended = total - counts.waiting - counts.running;
  const resume = (how?: typeof asking) => attempt('resumeBatch', { id, failed: how === 'retry' });
  const goOn = (how: typeof asking) => (detail.readOnly ? resume(how) : setAsking(how));
  const remove = () => attempt('deleteBatch', { id }).then(() => refreshBatches(flowId));
  return (
    <section className="panel padded stack" aria-label={fileName}>
      <div className="row">
        <div className="grow">
          <Heading as="h2" size="3" truncate>
            {fileName}
          </Heading>
          <Text as="p" size="2" color="gray">
            {whenText(batch.startedAt)} · <span role="status">{STATE_WORDS[state]}</span>
          </Text>
        </div>
        {isActive && (
          <Button variant="soft" disabled={state === 'pausing'} onClick={() => attempt('pauseBatch', { id })}>
            <Pause />
            Pause
          </Button>
        )}
        {state === 'paused' && (
          <Button onClick={() => goOn('continue')}>
            <Play />
            Continue
          </Button>
        )}
        {state === 'finished' && counts.failed > 0 && (
          <Button variant="soft" onClick={() => goOn('retry')}>
            <RotateCcw />
            Try failed rows again
          </Button>
        )}
        <SaveMenu batch={batch} />
        <IconButton
          variant="ghost"
          color="gray"
          aria-label="Delete this batch"
          disabled={isActive}
          onClick={() => setAsking('delete')}
        >
          <Trash2 />
        </IconButton>
      </div>
      {(isActive || state === 'paused') && <Progress value={ended} max={total} aria-label="Rows that have ended" />}
      <div className="row">
        <Text size="2" className="grow">{`${ended} of ${total} rows have ended`}</Text>
        {(['done', 'failed', 'changed', 'unknown'] as const).map(
          (each) =>
            counts[each] > 0 && (
              <Status
                key={each}
                of={each === 'changed' ? 'failed' : each}
                word={labelled(ROW_STATES[each], counts[each])}
              />
            ),
        )}
      </div>
      {problem && <ProblemNote problem={problem} tone="amber" />}
      {counts.unknown > 0 && !isActive && (
        <Note tone="amber">
          Check the rows with an unknown outcome on the site. Their change may have been made, so they are not run
          again.
        </Note>
      )}
      {isLatest || isActive ? (
        <BatchRows batch={batch} />
      ) : (
        <Details label="Rows">
          <BatchRows batch={batch} />
        </Details>
      )}
      <Confirm
        open={asking === 'continue' || asking === 'retry'}
        title="Make this change for the rows that are left?"
        text="Only rows that have changed nothing yet are run, with the flow as it is now."
        yes="Run them"
        no="Not now"
        harmless
        onYes={() => resume(asking)}
        onClose={() => setAsking(undefined)}
      />
      <Confirm
        open={asking === 'delete'}
        title="Delete this batch?"
        text="Its results are deleted, and ShowOnce forgets which of its rows were run. Your file stays as it is."
        yes="Delete"
        no="Keep it"
        onYes={remove}
        onClose={() => setAsking(undefined)}
      />
    </section>
  );
}
