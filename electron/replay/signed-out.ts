/** Noticing that a session no longer holds. */
import type { Step } from '../../shared/steps';
import { within } from '../browser/session';
import { isSameSite } from '../browser/traffic';
import { withValues } from './locate';
import type { RunContext } from './step-context';

/** How long a page that has just failed a step is given to say why. */
export const QUESTION_MS = 1000;

export function isAt(step: Step | undefined, url: string): boolean {
  return step?.kind === 'open' && step.url.split('?')[0] === url.split('?')[0];
}

export async function complaintsOf({ stage }: RunContext): Promise<string[]> {
  const { world } = stage.current;
  return (await within(QUESTION_MS, world.call(world.mainFrameId, 'newComplaints'))) ?? [];
}

export async function isShowing(context: RunContext, step: Step | undefined): Promise<boolean> {
  const { world, page } = context.stage.current;
  if (!step || !('target' in step) || !step.target || page.isClosed()) return false;
  const target = withValues(context, step.target);
  const found = await Promise.all(
    world.frameIds.map((id) => within(QUESTION_MS, world.call(id, 'inspect', { target }))),
  );
  return found.some((state) => state?.found === 'one');
}

/** Sites show it by a sign-in form, an offer to sign in, a refused request, or a page that "does not exist". */
export async function looksSignedOut(context: RunContext, since: number, hasFailed: boolean): Promise<boolean> {
  const { flow, stage } = context;
  const { world } = stage.current;
  const isRefused = stage.traffic.exchanges.some(
    ({ startedAt, status, kind, url }) =>
      startedAt >= since &&
      isSameSite(url, flow.sites) &&
      (status === 401 || (kind === 'page' && (status === 403 || status === 404))),
  );
  if (hasFailed && isRefused) return true;
  // The first of two pages asks only for the account.
  const [entrance, ...form] = flow.signIn?.steps ?? [];
  const isAtEntrance = isAt(entrance, stage.current.page.url());
  if (
    (isAtEntrance || hasFailed) &&
    (await isShowing(
      context,
      form.find((step) => step.kind === 'type'),
    ))
  )
    return true;
  const signs = await within(QUESTION_MS, world.call(world.mainFrameId, 'signInSigns'));
  const taskTypesSecrets = flow.steps.some((step) => step.kind === 'secret');
  return (
    signs !== undefined && (signs.offersSignIn || (signs.passwordFields > 0 && signs.isMostlyForm && !taskTypesSecrets))
  );
}
