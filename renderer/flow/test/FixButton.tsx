import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import type { Problem, ProblemCode } from '../../../shared/problem';
import { type Step, targetOf } from '../../../shared/steps';
import { inputsIn } from '../../../shared/template';
import type { FlowDetail } from '../../../shared/views';
import { useRecord } from '../../record/store';
import { go, openFlow } from '../../shell/navigation';
import { useEditor } from '../editor';
import { pointElsewhere } from '../steps/browser-edits';

const CURED_BY_RECORDING: readonly ProblemCode[] = [
  'target_missing',
  'target_ambiguous',
  'no_effect',
  'off_site',
  'sign_in',
];
const CURED_BY_EDITING: readonly ProblemCode[] = ['timeout', 'check'];

function offerRecording({ flow, site }: FlowDetail): void {
  const [first] = flow.steps;
  const address = first?.kind === 'open' && inputsIn(first.url).length === 0 ? first.url : site;
  useRecord.setState({ address, problem: undefined });
  go({ screen: 'record' });
}

/** The step whose element is gone or in doubt. One that is found by an input more likely had a wrong value. */
function stepToPointAt({ steps }: Flow, { code, stepId }: Problem): Step | undefined {
  const step = steps.find(({ id }) => id === stepId);
  const target = step && targetOf(step);
  return code.startsWith('target_') && target && !target.holds && !target.place ? step : undefined;
}

/** What in the app may cure a failure of this kind, if anything. */
export function FixButton({ detail, problem }: { detail: FlowDetail; problem: Problem }): ReactNode {
  const editor = useEditor();
  const button = (words: string, act: () => unknown): ReactNode => (
    <Button variant="surface" color="gray" onClick={act}>
      {words}
    </Button>
  );
  // Allowing the site is offered with the run itself.
  if (problem.site) return null;
  const step = stepToPointAt(detail.flow, problem);
  if (step) return button('Point at it again', () => pointElsewhere(editor, detail.flow, step));
  if (CURED_BY_RECORDING.includes(problem.code)) return button('Record it again', () => offerRecording(detail));
  return CURED_BY_EDITING.includes(problem.code) && button('Review the flow', () => openFlow(detail.id));
}
