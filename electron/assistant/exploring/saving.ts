/** Storing a model's work. Nothing here publishes, or touches what a published tool runs with. */
import { isDeepStrictEqual } from 'node:util';
import type { Flow } from '../../../shared/flow';
import { nameToWords } from '../../../shared/names';
import { AppError } from '../../../shared/problem';
import { targetOf } from '../../../shared/steps';
import type { FlowDetail } from '../../../shared/views';
import { checkFlow } from '../../formats/flow-file';
import { checkToolName } from '../../host/flow-handlers';
import type { Draft } from '../../library/drafts';
import type { Library } from '../../library/library';
import { signInKeyOf } from '../../library/sign-ins';
import { isActionName } from './actions';
import type { Attempt } from './attempt';
import { drafted, type Wishes } from './drafting';
import { flowText } from './journal-text';
import { requireSameTool } from './repairing';
import type { Saved } from './types';

/** Other flows depend on a stored sign-in, so it only ever gains the secrets that it lacks. */
export function keepSignIn({ signIns }: Library, { flow, procedure, secrets, session, isAtForm }: Draft): void {
  const key = signInKeyOf(flow);
  const stored = signIns.get(key);
  const fresh = Object.entries(secrets).filter(([name]) => !Object.hasOwn(stored.secrets.byName, name));
  const hasLearnt = procedure !== undefined && !isAtForm && !stored.procedure && !stored.session;
  if (fresh.length > 0 || hasLearnt)
    signIns.saveRecorded(key, { secrets: Object.fromEntries(fresh), ...(hasLearnt && { procedure, session }) });
}

/** The recording deletes its own pictures when it ends. */
function copied({ pictures }: Library, thumbnails: Record<string, string>, { steps }: Flow): Record<string, string> {
  return Object.fromEntries(
    steps.flatMap(({ id }) => {
      const jpeg = thumbnails[id] && pictures.get(thumbnails[id]);
      return jpeg ? [[id, pictures.add(jpeg)]] : [];
    }),
  );
}

function isUntouched({ flows }: Library, { id, version }: FlowDetail): boolean {
  return flows.list().some((flow) => flow.id === id && flow.version === version);
}

interface Prepared {
  draft: Draft;
  replaced: number;
  /** The flow of which it is a new version. */
  over?: FlowDetail;
}

function checkRepair(library: Library, { saved }: Attempt, before: FlowDetail, flow: Flow): void {
  requireSameTool(before.flow, flow);
  if (isDeepStrictEqual(flow.steps, before.flow.steps))
    throw new AppError('usage', 'Nothing has been mended yet.', {
      advice: 'Do the broken step first. If the site no longer needs it, give “replaces”: 1.',
    });
  if (!isUntouched(library, saved ?? before))
    throw new AppError('busy', 'The user has changed that flow meanwhile.', { advice: 'Start the repair again.' });
}

export async function prepare(attempt: Attempt, given: Wishes): Promise<Prepared> {
  const { origin, sitting, saved } = attempt;
  const { library } = sitting.setting.parts;
  const { flows } = library;
  library.vault.requireKey();
  await sitting.recording.window.readSession(sitting.recording.compiled?.flow.sites ?? [], false);
  const { draft, replaced } = await drafted(attempt, given);
  if (draft.flow.steps[0]?.kind !== 'open')
    throw new AppError('usage', 'A flow must begin by opening a page.', { advice: 'Do not leave that step out.' });
  const flow = checkFlow(JSON.parse(JSON.stringify(draft.flow)), 'usage');
  if (origin?.isRepair) {
    checkRepair(library, attempt, origin.detail, flow);
    return { draft: { ...draft, flow }, replaced, over: origin.detail };
  }
  const { name } = given;
  // Once published, it would take that tool's place.
  if (name && isActionName(name))
    throw new AppError('usage', `“${name}” is the name of a browser tool.`, { advice: 'Choose another.' });
  const { title, description } = (await sitting.redactor())(given);
  const own = name === undefined ? saved : attempt.drafts.get(name);
  const over = own && isUntouched(library, own) && !flows.lastPublished(own.id) ? own : undefined;
  const named = {
    ...flow,
    name: name === undefined ? (over?.name ?? flows.freeName(flow.name)) : checkToolName(name),
    title: title ?? over?.title ?? (name ? nameToWords(name) : flow.title),
    description: description ?? over?.description ?? flow.description,
  };
  flows.requireFreeName(named.name, over?.id);
  return { draft: { ...draft, flow: checkFlow(named, 'usage') }, replaced, over };
}

/** A model easily does an old step's work by other means, and leaves that step in. */
async function doubtAbout(
  { origin, sitting }: Attempt,
  { steps }: Flow,
  replaced: number,
  signal: AbortSignal,
): Promise<string | undefined> {
  const kept = origin?.detail.flow.steps[origin.place + replaced];
  const target = kept && !kept.off && !kept.onlyIf && !kept.forEach && targetOf(kept);
  const number = steps.findIndex(({ id }) => id === kept?.id) + 1;
  if (!origin || !target || number === 0 || sitting.isGone) return undefined;
  const check = { kind: 'expect', condition: { is: 'element', target } } as const;
  return sitting.perform(check, signal, { seconds: 2, values: origin.values }).then(
    () => undefined,
    () =>
      `Step ${number} may fail next: its element is not on the page now. If your steps did its work, or the site no longer needs it, save again with “replaces”: ${replaced + 1}. Otherwise do it too, and save again.`,
  );
}

export async function save(
  attempt: Attempt,
  given: Wishes,
  signal: AbortSignal,
): Promise<{ saved: Saved; text: string }> {
  const { origin, sitting } = attempt;
  const { library, events } = sitting.setting.parts;
  const { draft, replaced, over } = await prepare(attempt, given);
  const { flow } = draft;
  const repairs = origin?.isRepair ? origin.detail.version : undefined;
  const detail = library.transaction(() => {
    const stored = over ? library.flows.save(over.id, flow) : library.flows.add(flow);
    const thumbnails = { ...(!repairs && origin?.detail.thumbnails), ...draft.thumbnails };
    library.flows.addThumbnails(stored.id, copied(library, thumbnails, flow));
    keepSignIn(library, draft);
    return stored;
  });
  attempt.saved = detail;
  if (!repairs) attempt.drafts.set(detail.name, detail);
  events.emit('flowsChanged', null);
  const { id: flowId, name, version } = detail;
  const outcome = repairs
    ? `Proposed version ${version} of “${name}”, in which your steps replace ${replaced} of the old ones. What is published has not changed: the user tests this version in ShowOnce, and publishes it.`
    : `Saved the draft “${name}”. It is not a tool yet: the user tests it in ShowOnce, and publishes it. To try it, call start_exploring with from_flow and other inputs. Saving again under this name replaces the draft.`;
  const doubt = repairs && (await doubtAbout(attempt, detail.flow, replaced, signal));
  const text = [outcome, flowText(detail.flow), doubt].filter(Boolean).join('\n');
  return { saved: { flowId, name, version, repairs }, text };
}
