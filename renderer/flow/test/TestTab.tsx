import { Button, Text } from '@radix-ui/themes';
import { ArrowRight, Play, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { callerInputs } from '../../../shared/flow';
import { nameToWords } from '../../../shared/names';
import type { Run } from '../../../shared/run';
import type { FlowDetail } from '../../../shared/views';
import { useLibrary } from '../../library/store';
import { Field } from '../../parts/Field';
import { durationText } from '../../parts/format';
import { Note, ProblemNote } from '../../parts/Notes';
import { RunReport } from '../../parts/RunReport';
import { ValueControl } from '../../parts/ValueControl';
import { BrowserOffer } from '../../record/BrowserOffer';
import { go } from '../../shell/navigation';
import { attempt } from '../../shell/toasts';
import { useEditor } from '../editor';
import { usePublishing } from '../publish/publishing';
import { FixButton } from './FixButton';
import { StepBar } from './StepBar';
import { checkValues, chooseOptions, resumeTest, startTest, typeValue, useTest, valueFor } from './store';
import { TestOptions } from './TestOptions';
import './test.css';

/** After a good test: on to Publish, then to Connect. */
function NextMove({ detail, run }: { detail: FlowDetail; run: Run }): ReactNode {
  const { review, dialog } = usePublishing(detail.id);
  const served = detail.published && !detail.hasUnpublishedChanges;
  const action = served ? (
    <Button onClick={() => go({ screen: 'connect' })}>
      Connect an AI app
      <ArrowRight />
    </Button>
  ) : (
    <Button onClick={review}>Publish this flow</Button>
  );
  return (
    <Note tone="green" action={action}>
      <Text as="p" weight="bold">
        It worked, in {durationText(run.durationMs ?? 0)}.
      </Text>
      {served
        ? 'It is published, so any connected AI app can run it.'
        : detail.published
          ? 'AI apps still get the earlier version. If the result is right, publish this one.'
          : 'If the result is right, publish it for AI apps to use.'}
      {dialog}
    </Note>
  );
}

export function TestTab({ detail }: { detail: FlowDetail }): ReactNode {
  const { id } = detail;
  const editor = useEditor();
  const { typed, faults, starting, stepping, problem, run, live } = useTest(id);
  const lastRun = useLibrary((state) => state.flows.find((flow) => flow.id === id)?.lastRun);
  const inputs = callerInputs(detail.flow);
  const running = run?.status === 'running';
  const isOutdated = run !== undefined && !running && run.version !== detail.version;

  useEffect(() => {
    if (lastRun?.status === 'running') void resumeTest(id, lastRun.id);
  }, [id, lastRun]);

  function submit(): void {
    if (!running && checkValues(id, detail.flow)) void startTest(editor);
  }

  function testAll(): void {
    chooseOptions(id, { upTo: undefined });
    submit();
  }

  return (
    <div className="stack roomy">
      <form
        className="panel"
        aria-label="Test values"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <div className="test-form">
          <div className="test-inputs">
            {inputs.length === 0 && (
              <span className="quiet">This flow has no inputs, so there is nothing to fill in.</span>
            )}
            {inputs.map((input) => (
              <Field
                key={input.name}
                label={input.label || nameToWords(input.name)}
                fault={faults && Object.hasOwn(faults, input.name) ? faults[input.name] : undefined}
              >
                {(control) => (
                  <ValueControl
                    {...control}
                    input={input}
                    value={valueFor(input, typed)}
                    onChange={(value) => typeValue(id, input.name, value)}
                  />
                )}
              </Field>
            ))}
          </div>
          {running ? (
            <Button key="stop" type="button" color="red" onClick={() => attempt('stopRun', { id: run.id })}>
              <Square fill="currentColor" />
              Stop
            </Button>
          ) : (
            <Button key="run" type="submit" variant={run?.status === 'done' ? 'soft' : 'solid'} loading={starting}>
              <Play />
              Run test
            </Button>
          )}
        </div>
        {!running && <TestOptions detail={detail} />}
      </form>
      {running && stepping && <StepBar run={run} />}
      {problem && <ProblemNote problem={problem} />}
      {(problem ?? run?.problem)?.code === 'no_browser' && <BrowserOffer />}
      {isOutdated && <Note tone="gray">You have edited the flow since this test.</Note>}
      {run?.status === 'done' && !run.upTo && !isOutdated && <NextMove detail={detail} run={run} />}
      {run && (
        <RunReport
          watched
          run={run}
          live={live}
          finish={<Button onClick={testAll}>Test the whole flow</Button>}
          fix={run.problem && <FixButton flowId={id} problem={run.problem} run={run} />}
        />
      )}
      {!run && !starting && !problem && (
        <Text as="p" size="2" color="gray">
          {inputs.length > 0 && 'Try a value other than the one you recorded. '}
          You will see the browser at work, step by step, and then the result that an AI app would get.
        </Text>
      )}
    </div>
  );
}
