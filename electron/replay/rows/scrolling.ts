/** Further rows by scrolling: virtual lists, endless ones, and those that are both. */
import { AppError } from '../../../shared/problem';
import type { SeenRow } from '../../page/rows/seen';
import { Gesture, UNSEEN_MS } from './gestures';
import { isSamePlace, isSameRow, lastKnown } from './overlap';
import type { ShownList } from './shown-list';

/** Some endless lists check their scroll position on an interval. */
const ENDLESS_MS = 600;
/** Further up than any mark that loads rows is still seen from. */
const AWAY_PIXELS = 3000;

function blanksIn({ row }: SeenRow): number {
  return Object.values(row).filter((text) => !text).length;
}

export class Scroller {
  /** The list has rows that scrolling did not bring. */
  isCut = false;
  private isEndless: boolean;
  private mostBlanks = 0;
  private hasBlankRows = false;

  constructor(private readonly list: ShownList) {
    this.isEndless = list.step.more?.by === 'scroll';
  }

  /** The rows that follow `known`, which are the page's rows so far. None at its end. */
  async further(known: SeenRow[]): Promise<SeenRow[]> {
    const { list } = this;
    const last = known.at(-1);
    if (!last || !(list.view.scroller || this.isEndless || this.hasGapAfter(last))) return [];
    const hadRoom = list.view.room.below > 0;
    const gesture = await Gesture.begin(list.context, list.frameId);
    let hasMoved = await list.scroll(last.y + last.height);
    const atOnce = await this.after(known);
    if (atOnce?.length && (hadRoom || !isSameRow(list.view.rows[0], known[0]))) list.isVirtual = true;
    if (atOnce?.length && list.isVirtual && gesture.requests.length === 0 && this.areWhole(atOnce, last)) return atOnce;
    if (!atOnce?.length && !hadRoom) hasMoved = (await list.scroll('end')) || hasMoved;
    if (!hasMoved && !this.isEndless && !atOnce?.length && !this.hasGapAfter(last)) return [];
    let rows = await this.settled(gesture, known, hadRoom);
    if (rows?.length === 0 && this.isEndless && !gesture.failure) rows = await this.scrollAgain(known, last);
    rows ??= await this.findAgain(known, last);
    if (rows.length > 0) {
      if (hadRoom) list.isVirtual = true;
      else if (!list.isVirtual || gesture.requests.length > 0) this.isEndless = true;
      this.mostBlanks = rows.reduce((most, row) => Math.max(most, blanksIn(row)), this.mostBlanks);
    } else this.judgeEnd(gesture, last);
    return rows;
  }

  /** Undefined if the last known row no longer shows, so that there is no telling what follows it. */
  private async after(known: SeenRow[]): Promise<SeenRow[] | undefined> {
    const { rows } = await this.list.look(true);
    const last = known.at(-1);
    let index = lastKnown(known, rows, this.list.isVirtual || this.list.view.room.above > 0);
    // Live values change while the list is read.
    if (index < 0) index = rows.findIndex((row) => last && isSamePlace(row, last) && row.key === last.key);
    const anchor = rows[index];
    if (!anchor) return undefined;
    // Rows move as those above them are measured.
    if (last) last.y = anchor.y;
    return rows.slice(index + 1);
  }

  private hasGapAfter(last: SeenRow): boolean {
    return this.list.view.gaps.some(({ y, isLoading }) => y > last.y && (isLoading || !this.hasBlankRows));
  }

  /** A row that is emptier than any before, or just like its neighbour, may be a stand-in for one on its way. */
  private areWhole(rows: SeenRow[], last: SeenRow): boolean {
    return (
      !this.hasGapAfter(last) &&
      rows.every((row, index) => blanksIn(row) <= this.mostBlanks && !isSameRow(row, rows[index - 1]))
    );
  }

  private async settled(gesture: Gesture, known: SeenRow[], hasRoom: boolean): Promise<SeenRow[] | undefined> {
    const { list } = this;
    const last = known.at(-1) as SeenRow;
    await gesture.answer();
    let rows: SeenRow[] | undefined;
    const hasCome = async (): Promise<boolean> => {
      rows = await this.after(known);
      return rows === undefined || (rows.length > 0 && !((list.isVirtual || hasRoom) && this.hasGapAfter(last)));
    };
    if (await hasCome()) return rows;
    const isExpected =
      gesture.hasUsedSocket ||
      (hasRoom && (list.isVirtual || list.step.more?.by === 'virtual')) ||
      ((list.isVirtual || hasRoom) && this.hasGapAfter(last));
    if (await gesture.until(hasCome, isExpected ? UNSEEN_MS : this.isEndless ? ENDLESS_MS : 0)) return rows;
    const gap = list.view.gaps.find(({ y, isLoading }) => y > last.y && (isLoading || gesture.failure));
    this.hasBlankRows ||= !gap && rows !== undefined && rows.length > 0;
    // What follows a row that never came is not taken, so that the result has no hole.
    return rows?.filter(({ y }) => !gap || y < gap.y);
  }

  /** A mark at the list's end that loads rows when it comes into view does nothing while it stays in view. */
  private async scrollAgain(known: SeenRow[], last: SeenRow): Promise<SeenRow[] | undefined> {
    const { list } = this;
    const gesture = await Gesture.begin(list.context, list.frameId);
    if (!(await list.scroll(last.y - AWAY_PIXELS))) return [];
    await list.scroll(last.y + last.height);
    await list.scroll('end');
    const rows = await this.settled(gesture, known, false);
    if (rows?.length === 0) this.judgeEnd(gesture, last);
    return rows;
  }

  /** The list was virtual after all, and the jump to its end has passed over rows. */
  private async findAgain(known: SeenRow[], last: SeenRow): Promise<SeenRow[]> {
    const { list } = this;
    const gesture = await Gesture.begin(list.context, list.frameId);
    await list.scroll(last.y + last.height);
    const rows = await this.settled(gesture, known, false);
    if (rows?.length) list.isVirtual = true;
    // A list that scrolling has never added to has only been updated, as live ones are.
    if (rows || !(list.isVirtual || this.isEndless)) return rows ?? [];
    throw (
      gesture.failure ??
      new AppError('site_error', `The list changed while it was being read, after ${known.length} rows.`, {
        advice: 'Try again.',
      })
    );
  }

  private judgeEnd(gesture: Gesture, last: SeenRow): void {
    const { isVirtual, view } = this.list;
    const { failure } = gesture;
    if (failure && (this.isEndless || isVirtual)) throw failure;
    const isMissing = view.room.below > last.height * 3 || view.gaps.filter(({ y }) => y > last.y).length > 3;
    if (failure || gesture.isUnanswered || (isVirtual && isMissing)) this.isCut = true;
  }
}
