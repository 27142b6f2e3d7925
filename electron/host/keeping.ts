/** Storing what a recording found: as a new flow, or in the one that it went on from. */
import type { Flow } from '../../shared/flow';
import { AppError } from '../../shared/problem';
import type { FlowDetail } from '../../shared/views';
import { checkFlow } from '../formats/flow-file';
import type { Draft } from '../library/drafts';
import type { Library } from '../library/library';
import { type SignInKey, signInKeyOf } from '../library/sign-ins';
import { type Insertion, insertSteps } from '../recorder/insertion';

/** Returns the new flow's id. */
export function keepAsFlow(library: Library, { flow, thumbnails, ...signIn }: Draft): string {
  const titles = new Set(library.flows.list().map(({ title }) => title));
  let { title } = flow;
  for (let number = 2; titles.has(title); number++) title = `${flow.title} ${number}`;
  const named = checkFlow({ ...flow, title, name: library.flows.freeName(flow.name) }, 'usage');
  const key = signInKeyOf(named);
  // A sign-in that was given up must not replace one that works.
  if (!signIn.isAtForm || !library.signIns.get(key).procedure) library.signIns.saveRecorded(key, signIn);
  return library.flows.add(named, thumbnails).id;
}

/** Stores a sign-in that was recorded again. One made with another account is kept as that account's. */
export function keepRenewal({ signIns }: Library, draft: Draft, { site }: SignInKey): SignInKey | undefined {
  const { flow, procedure, secrets, session, isAtForm } = draft;
  if (isAtForm || (!procedure && !flow.httpAuth)) return undefined;
  const key = { ...signInKeyOf(flow), site };
  signIns.saveRecorded(key, { procedure: procedure && { ...procedure, isRenewed: true }, secrets, session });
  return key;
}

function flowIfThere({ flows }: Library, id: string): FlowDetail | undefined {
  try {
    return flows.get(id);
  } catch (error) {
    if (error instanceof AppError && error.problem.code === 'not_found') return undefined;
    throw error;
  }
}

/** A flow that has just learnt to sign in moves to that account, and takes its own secrets along. */
function keepSignIn({ signIns }: Library, before: Flow, after: Flow, { procedure, secrets, session }: Draft): void {
  const hasLearnt = after.signIn !== before.signIn;
  const carried =
    hasLearnt || after.httpAuth !== before.httpAuth ? signIns.get(signInKeyOf(before)).secrets.byName : {};
  signIns.saveRecorded(signInKeyOf(after), {
    procedure: hasLearnt ? procedure : undefined,
    secrets: { ...carried, ...secrets },
    session,
  });
}

/** A flow that was deleted meanwhile comes back, unpublished: the person has just spent their time on it. */
export function keepInFlow(
  library: Library,
  draft: Draft,
  insertion: Insertion,
): { added: number; wasDeleted?: boolean } {
  const { flows } = library;
  const { flowId } = insertion;
  const present = flowIfThere(library, flowId);
  if (draft.flow.steps.length === 0) {
    if (present) keepSignIn(library, present.flow, present.flow, draft);
    return { added: 0 };
  }
  if (!present) flows.setPublished(flows.restore(flowId).id, false);
  const before = flows.get(flowId).flow;
  const recorded = { ...draft.flow, signIn: draft.procedure && draft.flow.signIn };
  const { flow, added } = insertSteps(before, recorded, insertion);
  flows.save(flowId, checkFlow(flow, 'usage'));
  flows.addThumbnails(flowId, draft.thumbnails);
  keepSignIn(library, before, flow, draft);
  return { added: added.length, wasDeleted: present ? undefined : true };
}
