/** “Show me where it is”: from a failed run to a mended flow that has been tested. */
import { callerInputs, type Flow, isReadOnly } from '../../../shared/flow';
import { usesExamples } from '../../../shared/health';
import type { Values } from '../../../shared/inputs';
import type { Problem } from '../../../shared/problem';
import { type Step, targetOf } from '../../../shared/steps';
import { fillTemplate } from '../../../shared/template';
import { openFlow } from '../../shell/navigation';
import { toast } from '../../shell/toasts';
import { pointAt } from '../browser/pointing';
import type { Editor } from '../editor';
import { pointAgain } from '../edits/pointed';
import { prepareTest, startTest } from './store';

/** The step whose element is gone or in doubt. One that a caller's own value picks more likely had a wrong value. */
export function stepToPointAt(flow: Flow, { code, stepId }: Problem, inputs?: Values): Step | undefined {
  const step = flow.steps.find(({ id }) => id === stepId);
  const target = step && targetOf(step);
  if (!code.startsWith('target_') || !target) return undefined;
  return (target.holds || target.place) && !(inputs && usesExamples(flow, inputs)) ? undefined : step;
}

/** Replays to the step with the failed run's values, lets the user point, and tries the result with the same values. */
export async function showWhereItIs(editor: Editor, stepId: string, given?: Values): Promise<void> {
  await editor.save();
  const flow = editor.store.getState().detail?.flow;
  const at = flow?.steps.findIndex(({ id }) => id === stepId) ?? -1;
  const step = flow?.steps[at];
  if (!flow || !step) return toast('That step is no longer in the flow.', { isProblem: true });
  // Inputs may have been renamed or removed since the run.
  const names = callerInputs(flow).map(({ name }) => name);
  const inputs = given && Object.fromEntries(Object.entries(given).filter(([name]) => names.includes(name)));
  const label = fillTemplate(targetOf(step)?.label ?? '', (name) => String(inputs?.[name] ?? name));
  const pointed = await pointAt(
    {
      flowId: editor.id,
      afterStepId: flow.steps[at - 1]?.id ?? step.id,
      purpose: step.kind === 'read' ? 'result' : 'element',
      inputs,
    },
    {
      title: 'Show me where it is',
      text: `In the browser, click “${label}”, or what has taken its place. Esc cancels.`,
    },
  );
  if (!pointed || !(await editor.change(pointAgain(step.id, pointed)))) return;
  prepareTest(editor.id, inputs);
  openFlow(editor.id, 'test');
  if (!isReadOnly(flow)) return toast('The step is mended. Run a test, then publish it.');
  toast('The step is mended. ShowOnce is trying it with the same values.');
  await startTest(editor);
}
