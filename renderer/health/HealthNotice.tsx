import { Button, Text } from '@radix-ui/themes';
import { type ReactNode, useEffect, useState } from 'react';
import { TROUBLE_WORDS, type Trouble } from '../../shared/health';
import { translateProblem } from '../../shared/language/problems';
import { translate, withFullStop } from '../../shared/language/translate';
import type { Run } from '../../shared/run';
import type { FlowDetail, FlowSummary } from '../../shared/views';
import { FixButton } from '../flow/test/FixButton';
import { call } from '../host';
import { whenText } from '../parts/format';
import { Note } from '../parts/Notes';
import { openFlow } from '../shell/navigation';
import { attempt } from '../shell/toasts';
import { CheckNowButton } from './CheckBar';
import { Healed } from './Healed';
import { useSummary } from './store';
import './health.css';

/** Nothing while it loads, or if the history no longer has it. */
function useRun(id: string | undefined): Run | undefined {
  const [run, setRun] = useState<Run>();
  useEffect(() => {
    if (id) void call('getRun', { id }).then((result) => result.ok && setRun(result.value));
  }, [id]);
  return run?.id === id ? run : undefined;
}

function adviceOf({ cause, broken, problem }: Trouble): string | undefined {
  if (cause === 'changed') return undefined;
  if (cause === 'example')
    return 'It may only be out of date. Test the flow with a value that exists, then make that its example and publish.';
  if (cause === 'unreachable' && !broken) return 'One outage is not a broken tool. ShowOnce will try again.';
  return translate(problem.advice);
}

function TroubleNote({
  detail,
  flow,
  trouble,
}: {
  detail: FlowDetail;
  flow: FlowSummary;
  trouble: Trouble;
}): ReactNode {
  const { cause, broken, problem, since } = trouble;
  const run = useRun(trouble.runId);
  const step = run?.steps.find(({ id }) => id === problem.stepId);
  const isReplaced = step !== undefined && !step.signIn && !detail.flow.steps.some(({ id }) => id === step.id);
  const advice = isReplaced
    ? 'You have changed that step since. Test the flow, then publish your changes so that AI apps get them.'
    : adviceOf(trouble);
  const actions = (
    <div className="note-actions">
      {isReplaced ? (
        <Button onClick={() => openFlow(flow.id, 'test')}>Test your changes</Button>
      ) : (
        (broken || cause === 'example') && <FixButton flowId={flow.id} problem={problem} run={run} />
      )}
      {cause === 'empty' && (
        <Button variant="surface" color="gray" onClick={() => attempt('acceptEmpty', { id: flow.id })}>
          That is right
        </Button>
      )}
      {flow.checks && !isReplaced && <CheckNowButton flow={flow} words="Check again" />}
    </div>
  );
  return (
    <Note tone={broken ? 'red' : cause === 'unchecked' ? 'gray' : 'amber'} action={actions}>
      <Text as="p" weight="bold">
        {broken && 'This tool is broken. '}
        {withFullStop(broken && cause === 'sign_in' ? 'It needs you to sign in' : TROUBLE_WORDS[cause])}
      </Text>
      <Text as="p">{translateProblem(problem).message}</Text>
      {step && <Text as="p">At this step: {step.sentence}</Text>}
      {advice && <Text as="p">{advice}</Text>}
      <Text as="p" color="gray">
        First seen: {whenText(since)}
      </Text>
    </Note>
  );
}

/** On a flow's page: what is wrong with its published tool, or that it works only by healing. */
export function HealthNotice({ detail }: { detail: FlowDetail }): ReactNode {
  const flow = useSummary(detail.id);
  const { trouble, healedRunId } = flow?.health ?? {};
  if (flow && trouble) return <TroubleNote detail={detail} flow={flow} trouble={trouble} />;
  return healedRunId && <Healed runId={healedRunId} isBrief />;
}
