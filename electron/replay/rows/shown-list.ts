import { isWideGrid, type RowsReading } from '../../../shared/reading';
import type { StepOf } from '../../../shared/steps';
import type { PagerFacts, RowsView, Way } from '../../page/rows/seen';
import { frameOf, withValues } from '../locate';
import type { StepContext } from '../step-context';
import { Gesture } from './gestures';

export type RowsStep = StepOf<'read'> & { reading: RowsReading };

const NO_VIEW: RowsView = { rows: [], isAddition: false, gaps: [], room: { above: 0, below: 0 } };

/** A list on the page, as of the last look at it. */
export class ShownList {
  view = NO_VIEW;
  frameId = '';
  /** It has been seen to draw only a part of its rows. */
  isVirtual = false;

  constructor(
    readonly context: StepContext,
    readonly step: RowsStep,
  ) {}

  get world(): StepContext['stage']['current']['world'] {
    return this.context.stage.current.world;
  }

  /** `onlyNew`: the rows that showed before are expected to be there still. */
  async look(onlyNew = false): Promise<RowsView> {
    const { target, reading, each } = this.step;
    this.frameId = (await frameOf(this.context, target)) ?? '';
    if (isWideGrid(reading)) await this.world.call(this.frameId, 'widenGrids');
    const opener = each?.page ? withValues(this.context, each.open) : undefined;
    const isKnown = onlyNew && !this.isVirtual && this.view.rows.length > 0;
    const view = await this.world.call(
      this.frameId,
      'lookAtRows',
      withValues(this.context, target),
      reading,
      isKnown,
      opener,
    );
    this.view = view?.isAddition ? { ...view, rows: this.view.rows.concat(view.rows) } : (view ?? NO_VIEW);
    return this.view;
  }

  /** Looks at the list's first rows, wherever it has been scrolled to. */
  async lookFromStart(): Promise<RowsView> {
    const { room, rows } = await this.look();
    if (room.above <= (rows[0]?.height ?? 0) * 0.9 && !this.isVirtual) return this.view;
    const gesture = await Gesture.begin(this.context, this.frameId);
    if (!(await this.scroll('start'))) return this.view;
    await gesture.answer();
    return this.look();
  }

  async scroll(to: number | 'start' | 'end'): Promise<boolean> {
    return (await this.world.call(this.frameId, 'scrollRows', to)) === true;
  }

  /** `page`: the one that this should be. */
  async pager(page: number): Promise<PagerFacts> {
    const facts = await this.world.call(this.frameId, 'lookAtPager', page);
    return facts ?? { ways: [], hasLater: false, isCounted: false, isSure: false };
  }

  /** Clicks a control of the pager, and waits for the page's answer. */
  async go(way: Way, page: number): Promise<Gesture | undefined> {
    const { context, frameId, step } = this;
    const aim = () => this.world.call(frameId, 'aimAtPager', way, page);
    const gesture = await Gesture.click(context, { frameId, frames: step.target.frames }, aim);
    await gesture?.answer({ lagMs: 0, status: 404 });
    // A page that does not exist is the list's end, and must not count as the answer to the whole step.
    if (gesture?.isNotFound) await context.prepare(frameId);
    return gesture;
  }
}
