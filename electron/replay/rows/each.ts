/** "For each row, open it and read these fields". */
import { originOf } from '../../../shared/address';
import { quoteList } from '../../../shared/inputs';
import { AppError } from '../../../shared/problem';
import { type EachRow, eachColumns } from '../../../shared/rows';
import type { Row } from '../../../shared/run';
import type { SeenRow } from '../../page/rows/seen';
import { fill } from '../step-context';
import { readByClick } from './clicking';
import { Fields } from './fields';
import { closeTabsFrom, LinkTab } from './link-tab';
import { isAlikeRow, isSamePlace, isSameRow } from './overlap';
import { redoSteps } from './redo';
import { Walk } from './walk';

/** If this many rows at the list's start give nothing, the site has changed. */
const MOST_EMPTY_ROWS = 10;

function nameOf(seen: SeenRow | undefined): string {
  return quoteList([Object.values(seen?.row ?? {}).find(Boolean) ?? ''], 1, 60);
}

export class RowOpener {
  private readonly fields: Fields;
  private readonly linkTab: LinkTab;
  private readonly blank: Row;
  private readonly close: () => Promise<void>;
  /** Whether a row's link shows the same as a click on it. Undefined until that is known. */
  private linksWork?: boolean;
  private readonly counts = { opened: 0, read: 0 };

  /** `walk` is replaced when the site forgets where the list was. */
  constructor(
    public walk: Walk,
    private readonly each: EachRow,
  ) {
    const { context } = walk.list;
    const [count, home] = [context.stage.tabs.length, context.stage.current];
    this.fields = new Fields(context, each);
    this.linkTab = new LinkTab(context, this.fields, each.lagMs);
    this.blank = Object.fromEntries(eachColumns(each).map(({ name }) => [name, '']));
    this.close = () => closeTabsFrom(context.stage, count, home);
  }

  /** The further columns of the walk's row of this index. Those that it lacks are empty. */
  async read(index: number): Promise<Row> {
    const seen = this.walk.rows[index];
    const row = await this.open(index).catch((error: unknown) => {
      if (!(error instanceof AppError) || error.problem.code === 'stopped') throw error;
      throw AppError.from({ ...error.problem, message: `At row ${index + 1}, ${nameOf(seen)}: ${error.message}` });
    });
    this.counts.opened++;
    if (row) this.counts.read++;
    if (this.counts.opened >= MOST_EMPTY_ROWS) this.refuseNothing();
    return { ...this.blank, ...row };
  }

  async end(): Promise<void> {
    this.refuseNothing();
    await this.close();
  }

  private refuseNothing(): void {
    const { opened, read } = this.counts;
    if (read > 0 || opened === 0) return;
    const wanted = quoteList(this.each.fields.map(({ label }) => label));
    const opener = fill(this.walk.list.context, this.each.open.label);
    throw new AppError('target_missing', `No row led to ${wanted}, as “${opener}” did when it was recorded.`, {
      advice: 'If the site has changed, record the task again.',
    });
  }

  private async open(index: number): Promise<Row | undefined> {
    const { list, rows } = this.walk;
    const seen = rows[index] as SeenRow;
    const { link } = seen;
    // One address for different rows leaves it to a script which of them opens.
    const isOwn = link && !list.view.rows.some((other) => other.link === link && !isSameRow(other, seen));
    if (isOwn && !list.context.flow.sites.includes(originOf(link))) return undefined;
    const tryLink = isOwn && this.linksWork !== false;
    const byLink = tryLink ? await this.linkTab.read(link) : undefined;
    if (byLink) this.linksWork = true;
    if (tryLink && (this.linksWork || this.each.page !== 'route')) return byLink;
    const byClick = await this.click(index);
    // Some single-page apps cannot be entered at a row's address.
    if (tryLink && byClick) this.linksWork = false;
    return byClick;
  }

  private async click(index: number): Promise<Row | undefined> {
    const { list } = this.walk;
    if (this.shownAt(index) < 0) await this.findAgain(index);
    const [at, before] = [this.shownAt(index), list.view.rows];
    const row = await readByClick(list, at, this.each, this.fields);
    const { rows: after } = await list.look();
    const isVirtual = list.isVirtual || list.view.room.above + list.view.room.below > 0;
    // Opening a row may change it, and takes the mark off the one that was open before.
    const isAsBefore = (was: SeenRow, place: number): boolean => {
      const now = isVirtual ? after.find((other) => isSamePlace(other, was)) : after[place];
      if (place === at) return isAlikeRow(was, now);
      return isSameRow(was, now) || (place === at - 1 && isAlikeRow(was, now)) || (isVirtual && !now);
    };
    if (before.every(isAsBefore) && (isVirtual || after.length === before.length)) this.walk.refresh();
    else await this.findAgain(index);
    return row;
  }

  /** Where the walk's row was among those of the last look, or -1. */
  private shownAt(index: number): number {
    const { list, rows } = this.walk;
    const [seen, shown] = [rows[index] as SeenRow, list.view.rows];
    if (list.isVirtual || list.view.room.below > 0)
      return shown.findIndex((other) => isSamePlace(other, seen) && isAlikeRow(other, seen));
    const at = shown.length - (rows.length - index);
    return isAlikeRow(shown[at], seen) ? at : -1;
  }

  /** Walks to the row once more: from what the page shows if that is the same list, or else from the flow's start. */
  private async findAgain(index: number): Promise<void> {
    const { list, rows: known } = this.walk;
    const hasFound = async (): Promise<boolean> => {
      const walk = await Walk.begin(list);
      // Rows that have been opened may have changed, and the rest must be just as they were.
      const agrees = (): boolean =>
        walk.rows.length > 0 &&
        walk.rows.slice(0, known.length).every((row, at) => (at > index ? isSameRow : isAlikeRow)(row, known[at]));
      while (agrees() && walk.rows.length <= index && (await walk.advance()));
      if (walk.rows.length <= index || !agrees()) return false;
      this.walk = walk;
      return this.shownAt(index) >= 0;
    };
    if ((await hasFound()) || ((await redoSteps(list)) && (await hasFound()))) return;
    throw new AppError('site_error', 'After the row was opened, the list was no longer the same.', {
      advice: 'Try again. If opening a row takes it off the list, the rows cannot be read one by one.',
    });
  }
}
