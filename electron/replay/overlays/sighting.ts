/** Looking for overlays in a tab, and in the frames that they are made of. */
import type { Search, TaskSigns, Verdict } from '../../page/overlays';
import type { Tab } from '../stage';

export interface Sighted extends Verdict {
  frameId: string;
  index: number;
  isInTheWay: boolean;
}

/** `task` is asked for only if there is something to judge. */
export async function sightOverlays(
  world: Tab['world'],
  frameId: string,
  search: Search,
  task: () => TaskSigns,
): Promise<Sighted[]> {
  const all: Sighted[] = [];
  const sightings = (await world.call(frameId, 'findOverlays', search)) ?? [];
  for (const [index, { isInTheWay, hasFrame }] of sightings.entries()) {
    const verdict = await world.call(frameId, 'judgeOverlay', index, task(), search.made);
    if (!verdict || verdict.isTask) continue;
    const mayLookInside = hasFrame && !verdict.veto && !search.isFramed;
    const innerId = mayLookInside ? await world.frameIn(frameId, 'overlayFrame', index) : undefined;
    const inner = innerId
      ? await sightOverlays(world, innerId, { ...search, isThorough: true, isFramed: true }, task)
      : [];
    all.push(...inner.map((each) => ({ ...each, isInTheWay, isPage: false })));
    if (inner.length === 0 || verdict.move) all.push({ ...verdict, frameId, index, isInTheWay });
  }
  return all;
}
