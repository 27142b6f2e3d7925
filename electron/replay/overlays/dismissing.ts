/** One move on an overlay, and the page's answer to it. None of this is the step's own doing. */
import { allSteps } from '../../../shared/flow';
import { matchesRequest } from '../../browser/traffic';
import { settle } from '../settle';
import { breathe, type StepContext } from '../step-context';
import type { Sighted } from './sighting';

/** How long an overlay may take to fade once the page is calm. */
const FADING_MS = 1000;

async function hasWorked(context: StepContext, frameId: string, since: number): Promise<boolean> {
  const { stage, flow } = context;
  await settle(
    { ...context, changes: false },
    {
      effects: { lagMs: 0 },
      since,
      previousSince: since,
      movedAt: since,
      tabsBefore: stage.tabs.length,
      careful: true,
      isButton: false,
      background: allSteps(flow).flatMap(({ effects }) => effects?.background ?? []),
    },
  );
  const giveUpAt = performance.now() + FADING_MS;
  while ((await stage.current.world.call(frameId, 'hasMoveWorked')) === false) {
    if (performance.now() > giveUpAt) return false;
    await breathe(context, 30);
  }
  return true;
}

/** What tells a site of a consent must not pass for a change of the run's. A request that a step makes stays known. */
function forgetPosts({ stage, flow }: StepContext, since: number): void {
  const expected = allSteps(flow).flatMap(({ optional, effects }) => (optional ? [] : (effects?.requests ?? [])));
  const { exchanges } = stage.traffic;
  for (const exchange of exchanges.filter(({ startedAt, method }) => startedAt >= since && method !== 'GET')) {
    if (!expected.some((request) => matchesRequest(request, exchange)))
      exchanges.splice(exchanges.indexOf(exchange), 1);
  }
}

/** False if the control is still there, and nothing has opened. */
export async function makeMove(context: StepContext, { frameId, index }: Sighted): Promise<boolean> {
  const { world, page } = context.stage.current;
  const mark = () => Promise.all([...new Set([world.mainFrameId, frameId])].map((id) => world.call(id, 'mark')));
  await mark();
  const since = performance.now();
  try {
    if ((await world.call(frameId, 'makeMove', index)) === false) return false;
    if (await hasWorked(context, frameId, since)) return true;
    if (!(await world.call(frameId, 'focusPressed'))) return false;
    await page.keyboard.press('Enter');
    return await hasWorked(context, frameId, since);
  } finally {
    forgetPosts(context, since);
    await mark();
  }
}
