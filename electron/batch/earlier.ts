/** Which rows of a file an earlier batch has run. Equal rows are counted, not merged: two of them are two runs. */
import type { BatchChoices, BatchQuestion, RowState } from '../../shared/batch';
import type { BatchStore, StoredBatch, StoredRow } from '../library/batches';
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

/** Finished batches of other files are only mentioned, and only the latest ones. */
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

const countOf = (paired: unknown[]): number => paired.filter(Boolean).length;
const dayOf = ({ startedAt }: StoredBatch): string => new Date(startedAt).toLocaleDateString('sv');

export function findEarlier(
  store: BatchStore,
  batch: Pick<StoredBatch, 'flowId' | 'changes'> & { fileName: string },
  rows: PlannedRow[],
  repeats: BatchChoices['repeats'],
): Earlier {
  const isOpen = ({ id, isReplaced }: StoredBatch): boolean => {
    const { waiting, running } = store.counts(id);
    return !isReplaced && waiting + running > 0;
  };
  const isRelated = (each: StoredBatch): boolean => isOpen(each) || each.fileNames.includes(batch.fileName);
  const sharing = store
    .list(batch.flowId)
    .filter((each, at) => (batch.changes ? at < OTHERS_LOOKED_AT || isRelated(each) : isOpen(each)))
    .map((each) => ({ each, own: store.lightRows(each.id).map((row) => ({ ...row, batchId: each.id })) }))
    .map(({ each, own }) => ({ each, own, paired: pair(rows, own) }))
    .filter(({ paired }) => countOf(paired) > 0);
  const related = sharing.filter(({ each }) => isRelated(each));
  const [latest] = related;
  const sameValues = (row: EarlierRow | undefined, at: number): boolean =>
    JSON.stringify(row?.values) === JSON.stringify(rows[at]?.values);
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
  const kept = isSame ? latest.paired : pair(rows, [...settled.values()]);
  const done = kept.filter((row) => row && !mayRun(row.state)).length;
  const question: BatchQuestion = {
    about: 'repeats',
    text: `${done} of the ${rows.length} rows were already run from “${latest.each.fileNames[0]}” on ${dayOf(latest.each)}. What about those?`,
    answers: [
      { value: 'skip', words: 'Leave them out' },
      { value: 'run', words: 'Run them a second time' },
    ],
    answer: repeats ?? (isSame ? 'skip' : undefined),
  };
  const isAgain = repeats === 'run';
  return {
    batches: (batch.changes ? related : [latest]).map(({ each }) => each),
    same: isSame && !isAgain ? latest.each : undefined,
    kept: isAgain ? [] : kept,
    question: done > 0 ? question : undefined,
  };
}
