import type { PagerFacts, SeenRow } from '../../page/rows/seen';
import { isAlikeRow, isSamePlace, isSameRow, repeatedCount } from './overlap';
import { Scroller } from './scrolling';
import type { ShownList } from './shown-list';
import { Turner } from './turning';

/** Clicks in a row that may bring no row before the list counts as ended. */
const MOST_IDLE_TURNS = 3;

/** One pass through a list, from its first row on. */
export class Walk {
  readonly rows: SeenRow[] = [];
  private pageRows: SeenRow[] = [];
  private readonly scroller: Scroller;
  private readonly turner: Turner;
  /** Whether scrolling is worth a try on a page that has a pager. */
  private pagesMayScroll = true;
  private isShort = false;
  private hasEnded = false;

  private constructor(readonly list: ShownList) {
    this.scroller = new Scroller(list);
    this.turner = new Turner(list);
  }

  static async begin(list: ShownList): Promise<Walk> {
    const walk = new Walk(list);
    if (walk.goesOn) {
      await list.lookFromStart();
      // Sites remember the page that the last run left them on.
      await walk.turner.rewind();
    } else await list.look();
    walk.take(list.view.rows, true);
    return walk;
  }

  get page(): number {
    return this.turner.page;
  }

  /** The list has ended, and the site has rows that were not reached. */
  get isCut(): boolean {
    return this.isShort || this.scroller.isCut || this.turner.isCut;
  }

  private get goesOn(): boolean {
    const { more } = this.list.step;
    return more !== undefined && more.by !== 'never';
  }

  /** Adds the next rows. False at the list's end. */
  async advance(): Promise<boolean> {
    const count = this.rows.length;
    for (let turns = 0; !this.hasEnded && this.rows.length === count; turns++)
      this.hasEnded = turns === MOST_IDLE_TURNS || !(await this.step());
    return !this.hasEnded;
  }

  /** Takes in a new look at the same rows, of which some may have changed. */
  refresh(): void {
    const { isVirtual, view } = this.list;
    const now = (row: SeenRow): SeenRow => view.rows.find((other) => isSamePlace(other, row)) ?? row;
    if (!isVirtual && view.room.below === 0) this.pageRows = view.rows;
    else
      this.pageRows = this.pageRows.map((row, index, all) =>
        index < all.length - view.rows.length * 2 ? row : now(row),
      );
  }

  /** Shows the list's first rows again. False if that did not work. */
  async rewind(): Promise<boolean> {
    const { list, turner, rows } = this;
    if (!turner.hasMoved && !list.isVirtual) return true;
    await list.lookFromStart();
    await turner.rewind(() => turner.page > 1);
    return (list.step.each ? isAlikeRow : isSameRow)(rows[0], list.view.rows[0]);
  }

  private async step(): Promise<boolean> {
    const { list } = this;
    // A virtual list with much room left needs no look at its pager.
    const isMidway = list.isVirtual && list.view.room.below > 0 && this.goesOn;
    if (isMidway && (await this.scroll())) return true;
    let pager = await list.pager(this.page);
    if (!this.goesOn) {
      this.isShort = pager.hasLater || pager.ways.some((way) => way !== 'back') || this.hasRoomForRows();
      return false;
    }
    if (!isMidway && this.mayScroll(pager)) {
      if (await this.scroll()) return true;
      this.pagesMayScroll = list.isVirtual;
      pager = await list.pager(this.page);
    }
    const turned = await this.turner.further(this.pageRows, pager);
    if (turned) this.take(turned.rows, turned.isNewPage);
    else this.isShort = (pager.range?.of ?? 0) > this.rows.length;
    return turned !== undefined;
  }

  private hasRoomForRows(): boolean {
    const { room, rows } = this.list.view;
    return Math.max(room.above, room.below) > (rows[0]?.height ?? Infinity) * 3;
  }

  private mayScroll({ ways, isCounted }: PagerFacts): boolean {
    const { room, scroller } = this.list.view;
    const hasPager = isCounted || this.page > 1 || ways.some((way) => way !== 'back');
    return !hasPager || (this.pagesMayScroll && (room.below > 0 || scroller === 'box'));
  }

  private async scroll(): Promise<boolean> {
    const rows = await this.scroller.further(this.pageRows);
    this.take(rows, false);
    return rows.length > 0;
  }

  private take(rows: SeenRow[], isNewPage: boolean): void {
    const { isVirtual, view } = this.list;
    const before = isNewPage ? this.pageRows : this.pageRows.slice(-rows.length - 1);
    for (const row of rows.slice(isVirtual ? 0 : repeatedCount(before, rows))) this.rows.push(row);
    this.pageRows = isVirtual && !isNewPage ? this.pageRows.concat(rows) : view.rows;
  }
}
