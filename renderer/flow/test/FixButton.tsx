import { Button } from '@radix-ui/themes';
import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { allSteps } from '../../../shared/flow';
import type { Problem, ProblemCode } from '../../../shared/problem';
import type { Run } from '../../../shared/run';
import { inputsIn } from '../../../shared/template';
import type { FlowDetail } from '../../../shared/views';
import { RepairButton } from '../../assistant/RepairButton';
import { useRecord } from '../../record/store';
import { go, openFlow } from '../../shell/navigation';
import { editorFor } from '../editor';
import { showWhereItIs, stepToPointAt } from './mending';

const CURED_BY_RECORDING: readonly ProblemCode[] = ['target_missing', 'target_ambiguous', 'no_effect', 'off_site'];
const CURED_BY_EDITING: readonly ProblemCode[] = ['timeout', 'check'];

function offerRecording({ flow, site }: FlowDetail): void {
  const [first] = flow.steps;
  const address = first?.kind === 'open' && inputsIn(first.url).length === 0 ? first.url : site;
  useRecord.setState({ address, problem: undefined });
  go({ screen: 'record' });
}

interface FixButtonProps {
  flowId: string;
  problem: Problem;
  /** The failed run, if the history still has it. */
  run?: Run;
}

/** What in the app may cure a failure of this kind, if anything. */
export function FixButton({ flowId, problem, run }: FixButtonProps): ReactNode {
  const editor = editorFor(flowId);
  const detail = useStore(editor.store, (state) => state.detail);
  useEffect(() => void editor.refresh(), [editor]);
  const button = (words: string, act: () => unknown): ReactNode => (
    <Button variant="surface" color="gray" onClick={act}>
      {words}
    </Button>
  );
  if (!detail) return null;
  const isOfSignIn =
    problem.code.startsWith('target_') && run?.steps.some(({ id, signIn }) => signIn && id === problem.stepId);
  if (problem.code === 'sign_in' || isOfSignIn) return button('Open Sign-ins', () => go({ screen: 'sign-ins' }));
  const step = stepToPointAt(detail.flow, problem, run?.inputs);
  const orRepair = (byHand: ReactNode): ReactNode => (
    <>
      {byHand}
      <RepairButton flowId={flowId} problem={problem} runId={run?.id} />
    </>
  );
  if (step)
    return orRepair(<Button onClick={() => showWhereItIs(editor, step.id, run?.inputs)}>Show me where it is</Button>);
  // The step has been mended or deleted since.
  if (problem.stepId && !allSteps(detail.flow).some(({ id }) => id === problem.stepId)) return null;
  if (CURED_BY_RECORDING.includes(problem.code))
    return orRepair(button('Record it again', () => offerRecording(detail)));
  return orRepair(CURED_BY_EDITING.includes(problem.code) && button('Review the flow', () => openFlow(detail.id)));
}
