/** The edits that need the real page. The browser runs the stored flow, so what is being typed is stored first. */
import type { Flow } from '../../../shared/flow';
import type { Pointed } from '../../../shared/operations/recording';
import type { Step } from '../../../shared/steps';
import { pointAt, recordAfter } from '../browser/pointing';
import type { Errand } from '../browser/store';
import type { Editor } from '../editor';
import { addResult, pointAgain } from '../edits/pointed';

type Purpose = Parameters<typeof pointAt>[0]['purpose'];

export async function point(editor: Editor, afterStepId: string, purpose: Purpose): Promise<Pointed | undefined> {
  await editor.save();
  return pointAt({ flowId: editor.id, afterStepId, purpose });
}

export async function pointElsewhere(editor: Editor, flow: Flow, step: Step): Promise<void> {
  const afterStepId = flow.steps[flow.steps.indexOf(step) - 1]?.id ?? step.id;
  const pointed = await point(editor, afterStepId, step.kind === 'read' ? 'result' : 'element');
  if (pointed) await editor.change(pointAgain(step.id, pointed));
}

export async function pointAtResult(editor: Editor, afterStepId: string): Promise<void> {
  const pointed = await point(editor, afterStepId, 'result');
  if (pointed) await editor.change(addResult(afterStepId, pointed));
}

/** True if steps were added. */
export async function recordMore(editor: Editor, afterStepId: string, errand?: Errand): Promise<boolean> {
  await editor.save();
  const hasAdded = await recordAfter({ flowId: editor.id, afterStepId }, errand);
  if (hasAdded) await editor.refresh();
  return hasAdded;
}
