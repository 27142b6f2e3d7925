/** What the editor does in a real browser: pointing at something, and recording more. */
import type { Flow } from '../../../shared/flow';
import { translate, translateStep } from '../../../shared/language/translate';
import { changesThrough } from '../../../shared/lead-in';
import type { Pointed, RecordingEnd, ResumeRequest } from '../../../shared/operations/recording';
import { sentenceText } from '../../../shared/sentences';
import { on } from '../../host';
import { attempt, toast, toastProblem } from '../../shell/toasts';
import { type Errand, forgetBrowser, useBrowser } from './store';

type Place = Pick<ResumeRequest, 'flowId' | 'afterStepId' | 'inputs'>;

/** Null if the person would rather not go on. */
async function askAboutChanges(flow: Flow, { afterStepId, inputs }: Place): Promise<ResumeRequest['changes'] | null> {
  // The host has the words for a step that is gone.
  const steps = flow.steps.some(({ id }) => id === afterStepId) ? changesThrough(flow, afterStepId) : [];
  if (steps.length === 0) return undefined;
  const values = Object.fromEntries(
    flow.inputs.map(({ name, fixed, example }) => [name, String(fixed ?? inputs?.[name] ?? example)]),
  );
  const changes = steps.map((step) => ({
    number: flow.steps.indexOf(step) + 1,
    sentence: translateStep(sentenceText(step, values)),
  }));
  const choice = await new Promise<ResumeRequest['changes']>((answer) =>
    useBrowser.setState({ question: { changes, answer } }),
  );
  useBrowser.setState({ question: undefined });
  return choice ?? null;
}

async function resume(
  request: Place & Pick<ResumeRequest, 'purpose'>,
  errand?: Errand,
): Promise<RecordingEnd['resumed']> {
  const { purpose, question } = useBrowser.getState();
  if (purpose || question) return undefined;
  const detail = await attempt('getFlow', { id: request.flowId });
  const changes = detail.ok ? await askAboutChanges(detail.value.flow, request) : null;
  if (changes === null) return undefined;
  useBrowser.setState({ purpose: request.purpose, errand });
  let stopListening = (): void => {};
  const ended = new Promise<RecordingEnd>((resolve) => {
    stopListening = on('recordingEnded', resolve);
  });
  const started = await attempt('resumeFlow', { ...request, changes });
  const end = started.ok ? await ended : {};
  stopListening();
  forgetBrowser();
  if (end.problem) toastProblem(end.problem);
  return end.resumed;
}

/**
 * Replays the flow as far as `afterStepId` in a visible browser, and lets the person point there.
 * Undefined if they cancel or it fails, which it tells them itself. `inputs` take the place of the examples.
 */
export async function pointAt(
  request: Place & { purpose: Exclude<ResumeRequest['purpose'], 'record'> },
  errand?: Errand,
): Promise<Pointed | undefined> {
  return (await resume(request, errand))?.pointed;
}

/** Replays as far as `afterStepId`, records more, and stores the flow with the new steps in that place. */
export async function recordAfter(request: Place, errand?: Errand): Promise<boolean> {
  const { added = 0, wasDeleted } = (await resume({ ...request, purpose: 'record' }, errand)) ?? {};
  const steps = added === 1 ? translate('1 step') : `${added} steps`;
  if (wasDeleted) toast(`The flow had been deleted meanwhile. It is back, unpublished, with ${steps} added.`);
  else if (added > 0 && !errand) toast(`Added ${steps}.`);
  return added > 0;
}
