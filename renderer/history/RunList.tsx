import { Button, DataList, Text } from '@radix-ui/themes';
import { ChevronRight, History, Square } from 'lucide-react';
import { memo, type ReactNode, useLayoutEffect } from 'react';
import { valueText } from '../../shared/inputs';
import { nameToWords } from '../../shared/names';
import { outcomeOf, type Run, type RunSummary } from '../../shared/run';
import { FixButton } from '../flow/test/FixButton';
import { callerText, durationText, whenText } from '../parts/format';
import { ProblemNote } from '../parts/Notes';
import { EmptyState } from '../parts/Page';
import { RunReport } from '../parts/RunReport';
import { Status } from '../parts/Status';
import { attempt } from '../shell/toasts';
import { ShortcutMark } from '../shortcuts/ShortcutNote';
import { AllowRepeat } from './AllowRepeat';
import { loadOlderRuns, toggleRun, useHistory, watchRuns } from './store';

function inputsText({ inputs, inputLabels }: RunSummary): string {
  const pairs = Object.entries(inputs).map(
    ([name, value]) => `${inputLabels[name] || nameToWords(name)}: ${valueText(value).slice(0, 200)}`,
  );
  return pairs.join(' · ') || 'No inputs';
}

function OpenedRun({ run }: { run: Run }): ReactNode {
  return (
    <div className="run-opened stack">
      <div className="row">
        <DataList.Root size="2" className="grow">
          <DataList.Item>
            <DataList.Label>Run by</DataList.Label>
            <DataList.Value>{callerText(run.caller)}</DataList.Value>
          </DataList.Item>
          {Object.entries(run.inputs).map(([name, value]) => (
            <DataList.Item key={name}>
              <DataList.Label>{run.inputLabels[name] || nameToWords(name)}</DataList.Label>
              <DataList.Value>{valueText(value) || <span className="quiet">Empty</span>}</DataList.Value>
            </DataList.Item>
          ))}
        </DataList.Root>
        {run.status === 'running' && (
          <Button color="red" variant="soft" onClick={() => attempt('stopRun', { id: run.id })}>
            <Square />
            Stop
          </Button>
        )}
      </div>
      <AllowRepeat run={run} />
      <RunReport run={run} fix={run.problem && <FixButton flowId={run.flowId} problem={run.problem} run={run} />} />
    </div>
  );
}

const RunLine = memo(function RunLine({ run, titled }: { run: RunSummary; titled: boolean }): ReactNode {
  const open = useHistory((state) => state.openId === run.id);
  const opened = useHistory((state) => (open ? state.opened : undefined));
  return (
    <li>
      <button type="button" className="run-line" aria-expanded={open} onClick={() => toggleRun(run.id)}>
        <ChevronRight />
        <span className="grow">
          {titled && (
            <Text as="div" weight="medium" truncate>
              {run.title}
            </Text>
          )}
          <Text as="div" color={titled ? 'gray' : undefined} truncate>
            {inputsText(run)}
          </Text>
        </span>
        <span className="clip">{callerText(run.caller)}</span>
        {run.status === 'running' && run.waitingFor ? (
          <Status of="waiting" word="Needs you" />
        ) : run.status === 'running' && run.position ? (
          <Status of="waiting" word={`Number ${run.position} in line`} />
        ) : (
          <Status
            of={outcomeOf(run)}
            word={run.status === 'unknown' ? 'Unknown' : run.healed && outcomeOf(run) === 'done' ? 'Healed' : undefined}
          />
        )}
        <span className="quiet">
          {run.durationMs === undefined ? '' : durationText(run.durationMs)}
          <ShortcutMark run={run} />
        </span>
        <span className="quiet">{whenText(run.startedAt)}</span>
      </button>
      {opened && <OpenedRun run={opened} />}
    </li>
  );
});

/** The runs of one flow, or of all. `children` is the button for an empty list. */
export function RunList({ flowId, children }: { flowId?: string; children: ReactNode }): ReactNode {
  const { runs, loaded, hasMore, problem } = useHistory();
  useLayoutEffect(() => watchRuns(flowId), [flowId]);
  return (
    <>
      {problem && <ProblemNote problem={problem} />}
      {loaded && !problem && runs.length === 0 && (
        <EmptyState
          icon={<History />}
          title="Nothing has run yet"
          text="Your tests and every call from an AI app will be listed here, with their results."
        >
          {children}
        </EmptyState>
      )}
      {runs.length > 0 && (
        <div className="panel">
          <div className="run-line panel-caption" aria-hidden>
            <span />
            <span>{flowId ? 'Inputs' : 'Flow and inputs'}</span>
            <span>Run by</span>
            <span>Outcome</span>
            <span>Took</span>
            <span>When</span>
          </div>
          <ul className="runs" aria-label="Runs">
            {runs.map((run) => (
              <RunLine key={run.id} run={run} titled={!flowId} />
            ))}
          </ul>
        </div>
      )}
      {hasMore && (
        <Button variant="soft" color="gray" onClick={loadOlderRuns}>
          Show older runs
        </Button>
      )}
    </>
  );
}
