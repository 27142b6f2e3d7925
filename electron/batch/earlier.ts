/** Which rows of a file an earlier batch has run. Equal rows are counted, not merged: two of them are two runs. */
import { isDeepStrictEqual } from 'node:util';
import { type BatchChoices, type BatchQuestion, ROW_STATES, type RowState } from '../../shared/batch';
import type { BatchStore, StoredBatch, StoredRow } from '../library/batches';
import { statusColumnIn } from './output';
import type { PlannedRow } from './plan';

export type EarlierRow = StoredRow & { batchId: string };

export interface Earlier {
  /** Those that a new batch takes over from. */
  batches: StoredBatch[];
  /** It has the very same rows, and the new batch is its continuation. */
  same?: StoredBatch;
  /** For each planned row, the earlier one whose outcome it keeps. */
  kept: (EarlierRow | undefined)[];
  question?: BatchQuestion;
  note?: string;
}

/** Of the finished batches of other files, only the latest are looked at. */
const OTHERS_LOOKED_AT = 5;

export const mayRun = (state: RowState): boolean => state === 'waiting' || state === 'failed';

/** By cells first, which outlast a change of the flow's inputs. By values then, which outlast a new column or format. */
function pair(rows: PlannedRow[], pool: EarlierRow[]): (EarlierRow | undefined)[] {
  const keys = [
    ({ cells }: PlannedRow) => JSON.stringify(cells.map(String)),
    ({ values }: PlannedRow) => JSON.stringify(Object.entries(values).sort()),
  ];
  let paired: (EarlierRow | undefined)[] = [];
  for (const keyOf of keys) {
    const taken = new Set(paired);
    const free = Map.groupBy(pool.filter((row) => !taken.has(row)).reverse(), keyOf);
    paired = rows.map((row, at) => paired[at] ?? free.get(keyOf(row))?.pop());
  }
  return paired;
}

/** Saved results repeat a row for each item of its list. Those further lines are no rows of their own. */
function withItemLines(rows: PlannedRow[], paired: (EarlierRow | undefined)[], status: number) {
  let above: EarlierRow | undefined;
  return rows.map(({ cells, values }, at) => {
    const isItem = above && cells[status] === ROW_STATES[above.state] && isDeepStrictEqual(values, above.values);
    above = paired[at] ?? (isItem ? above : undefined);
    return above;
  });
}

const countOf = (paired: unknown[]): number => paired.filter(Boolean).length;
const dayOf = ({ startedAt }: StoredBatch): string => new Date(startedAt).toLocaleDateString('sv');

export function findEarlier(
  store: BatchStore,
  batch: Pick<StoredBatch, 'flowId' | 'changes' | 'headings'> & { fileName: string },
  rows: PlannedRow[],
  repeats: BatchChoices['repeats'],
): Earlier {
  const isOpen = ({ id, isReplaced }: StoredBatch): boolean => {
    const { waiting, running } = store.counts(id);
    return !isReplaced && waiting + running > 0;
  };
  const isOwn = (each: StoredBatch): boolean => isOpen(each) || each.fileNames.includes(batch.fileName);
  const status = statusColumnIn(batch.headings);
  // After a batch with trouble, people mend a copy of the file or the saved results, and give that.
  const mayBeMended = ({ id, isReplaced }: StoredBatch): boolean => {
    const { failed, changed, unknown } = store.counts(id);
    return status >= 0 || (!isReplaced && failed + changed + unknown > 0);
  };
  const sharing = store
    .list(batch.flowId)
    .filter((each, at) => (batch.changes ? at < OTHERS_LOOKED_AT || isOwn(each) : isOpen(each)))
    .map((each) => ({ each, own: store.lightRows(each.id).map((row) => ({ ...row, batchId: each.id })) }))
    .map(({ each, own }) => ({ each, own, paired: pair(rows, own) }))
    .filter(({ paired }) => countOf(paired) > 0);
  const related = sharing.filter(({ each }) => isOwn(each) || mayBeMended(each));
  const [latest] = related;
  const sameValues = (row: EarlierRow | undefined, at: number): boolean =>
    isDeepStrictEqual(row?.values, rows[at]?.values);
  const isSame = !latest?.each.isReplaced && latest?.own.length === rows.length && latest.paired.every(sameValues);

  if (!latest || (!batch.changes && !isSame)) {
    const [other] = batch.changes ? sharing : [];
    const note =
      other &&
      `Some rows were also in “${other.each.fileNames[0]}” on ${dayOf(other.each)}. This is another file, so they run again.`;
    return { batches: [], kept: [], note };
  }
  // A row that was taken over is in several batches, under one run.
  const settled = new Map(
    related.flatMap(({ own }) => own.filter(({ state }) => !mayRun(state))).map((row) => [row.runId, row]),
  );
  const kept = isSame ? latest.paired : withItemLines(rows, pair(rows, [...settled.values()]), status);
  const done = kept.filter((row) => row && !mayRun(row.state)).length;
  const question: BatchQuestion = {
    about: 'repeats',
    text: `${done} of the ${rows.length} rows were already run from “${latest.each.fileNames[0]}” on ${dayOf(latest.each)}. What about those?`,
    answers: [
      { value: 'skip', words: 'Leave them out' },
      { value: 'run', words: 'Run them a second time' },
    ],
    answer: repeats ?? (isSame && isOwn(latest.each) ? 'skip' : undefined),
  };
  // The command that began a second round must go on with it after a crash, and not begin a third.
  const isMidRepeat = isSame && latest.each.isRepeat && isOpen(latest.each);
  const isAgain = repeats === 'run' && !isMidRepeat;
  return {
    batches: (batch.changes ? related : [latest]).map(({ each }) => each),
    same: isSame && !isAgain ? latest.each : undefined,
    kept: isAgain ? [] : kept,
    question: done > 0 && !isMidRepeat ? question : undefined,
  };
}
