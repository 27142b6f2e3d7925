/** Further rows by a click: Next, a page's number, or Load more. */
import { createHash } from 'node:crypto';
import { isReadOnly } from '../../../shared/flow';
import { AppError } from '../../../shared/problem';
import type { PagerFacts, SeenRow } from '../../page/rows/seen';
import { refuseSignInPage } from '../read-guards';
import { type Gesture, UNSEEN_MS } from './gestures';
import { isSameRow, lastKnown, startsWith, textOf } from './overlap';
import type { ShownList } from './shown-list';

/** A virtual list draws a varying number of rows, so its pages are known by this many. */
const FIRST_ROWS = 5;
const MOST_PAGES_BACK = 1000;
const MOST_TWIN_PAGES = 3;

export interface Turned {
  rows: SeenRow[];
  /** They are a page of their own, and were not added to the rows that showed. */
  isNewPage: boolean;
}

function placeOf({ current, range }: PagerFacts): number | undefined {
  return range?.from ?? current;
}

export class Turner {
  page = 1;
  /** The list has rows that its pager did not bring. */
  isCut = false;
  /** The page may no longer show the list's first rows. */
  hasMoved = false;
  private hasWorked = false;
  /** The last click added rows to the page, which is known by the rows that it began with. */
  private isGrown = false;
  private readonly pages = new Set<string>();

  constructor(private readonly list: ShownList) {}

  /** The rows that follow `known`, which are the page's rows so far. Undefined at the list's end. */
  async further(known: SeenRow[], pager: PagerFacts): Promise<Turned | undefined> {
    const { list } = this;
    const { flow } = list.context;
    // A pager that says that this is the end may still have a Next that can be clicked.
    const isAtEnd = !pager.hasLater && (pager.page ?? pager.range) !== undefined;
    const way = (['next', 'more'] as const).find((each) => pager.ways.includes(each));
    if (isAtEnd) return undefined;
    // After a change, a lone Next may be the task's next part.
    if (!way || (way === 'next' && !pager.isSure && !isReadOnly(flow))) {
      this.isCut ||= pager.hasLater || way !== undefined;
      return undefined;
    }
    if (way === 'next' || !this.isGrown) this.pages.add(this.markOf(known));
    const gesture = await list.go(way, this.page);
    this.hasMoved = true;
    let turned: Turned | undefined;
    const hasCome = async (): Promise<boolean> => {
      turned = way === 'more' ? await this.added(known) : await this.turned(known);
      return turned !== undefined;
    };
    await gesture?.until(hasCome, UNSEEN_MS);
    if (gesture && !turned) await this.refuseFailure(gesture);
    if (!turned && way === 'next' && !pager.isCounted && gesture?.requests.length) turned = await this.pastTwins(known);
    if (!turned || (turned.isNewPage && this.pages.has(this.markOf(list.view.rows))))
      turned = await this.twin(pager, way, gesture);
    if (turned?.isNewPage) this.page = (pager.current ?? this.page) + 1;
    this.isGrown = turned?.isNewPage === false;
    this.hasWorked ||= turned !== undefined;
    return turned;
  }

  /** Goes back for as long as the pager says that this is a later page, or `isLater` does. */
  async rewind(isLater: () => boolean = () => false): Promise<void> {
    const { list } = this;
    for (let count = 0; count < MOST_PAGES_BACK; count++) {
      const pager = await list.pager(this.page);
      const place = placeOf(pager);
      if (!pager.ways.includes('back') || !(place === undefined ? isLater() : place > 1)) break;
      const mark = this.markOf(list.view.rows);
      const gesture = await list.go('back', this.page);
      const hasCome = async (): Promise<boolean> =>
        (await list.lookFromStart()).rows.length > 0 && this.markOf(list.view.rows) !== mark;
      if (!(await gesture?.until(hasCome, UNSEEN_MS)) && placeOf(await list.pager(1)) === place) break;
      this.page = Math.max(1, this.page - 1);
    }
    this.page = 1;
  }

  private markOf(rows: SeenRow[]): string {
    const telling = this.list.isVirtual ? rows.slice(0, FIRST_ROWS) : rows;
    return createHash('sha1').update(telling.map(textOf).join()).digest('base64');
  }

  private async added(known: SeenRow[]): Promise<Turned | undefined> {
    const { rows } = await this.list.look(true);
    const index = lastKnown(known, rows, this.list.isVirtual);
    // Some "More results" are a link to the next page.
    if (index < 0) return this.turned(known);
    const fresh = rows.slice(index + 1);
    // A virtual list makes room for the new rows, and draws them once it is scrolled.
    if (fresh.length === 0)
      return this.list.isVirtual && this.list.view.room.below > 0 ? { rows: [], isNewPage: false } : undefined;
    return { rows: fresh, isNewPage: false };
  }

  private async turned(known: SeenRow[]): Promise<Turned | undefined> {
    const { list } = this;
    const { rows, gaps } = await list.lookFromStart();
    const last = rows.at(-1);
    if (!last || gaps.some(({ y, isLoading }) => isLoading && y < last.y)) return undefined;
    if (rows.length > known.length && !list.isVirtual && startsWith(rows, known))
      return { rows: rows.slice(known.length), isNewPage: false };
    if (this.markOf(rows) === this.markOf(known)) return undefined;
    return { rows, isNewPage: true };
  }

  /** A run of identical rows can fill two pages. Only other rows further on tell that from a Next that stays on the last page. */
  private async pastTwins(known: SeenRow[]): Promise<Turned | undefined> {
    const { list } = this;
    if (list.view.rows.length === 0 || !known.every((row) => isSameRow(row, known[0]))) return undefined;
    for (let twins = 1; twins <= MOST_TWIN_PAGES && (await list.go('next', this.page + twins)); twins++) {
      const turned = await this.turned(known);
      if (turned) return { ...turned, rows: [...Array.from({ length: twins }, () => known).flat(), ...turned.rows] };
    }
    return undefined;
  }

  /** The page shows rows that it has shown before, or none. They count only if the pager says that this is a new page. */
  private async twin(before: PagerFacts, way: 'next' | 'more', gesture?: Gesture): Promise<Turned | undefined> {
    const { list } = this;
    const now = await list.pager(this.page);
    const isOn = now.isCounted && (placeOf(now) ?? 0) > (placeOf(before) ?? Infinity);
    if (isOn && before.hasLater && way === 'next' && list.view.rows.length > 0)
      return { rows: list.view.rows, isNewPage: true };
    const isMeant = way === 'next' || list.step.more?.by === 'button';
    const isDead = !this.hasWorked && isMeant && !gesture?.requests.length && now.ways.includes(way);
    this.isCut ||= before.hasLater || isDead;
    return undefined;
  }

  /** An error in place of the next rows must not pass for the list's end. */
  private async refuseFailure(gesture: Gesture): Promise<void> {
    const { context, frameId, world, view } = this.list;
    if (gesture.failure) throw gesture.failure;
    if (gesture.isUnanswered) {
      const message = `The site was still loading further rows after ${context.flow.timeLimits.stepSeconds} seconds.`;
      throw new AppError('timeout', message, { advice: 'Try again later, or give the flow’s steps more time.' });
    }
    if (view.rows.length === 0) await refuseSignInPage(context, frameId);
    const [error] = (await world.call(frameId, 'newErrors')) ?? [];
    if (error)
      throw new AppError('site_error', `In place of further rows, the site says: “${error}”`, {
        advice: 'Try again later.',
      });
  }
}
