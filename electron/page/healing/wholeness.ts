import type { Reading } from '../../../shared/reading';
import type { ReadOutcome } from '../reading/outcome';

/** The columns with nothing in them that had something when recorded, as when a label was reworded. */
export function blankColumns(outcome: ReadOutcome, reading: Reading): string[] {
  if (outcome.found !== 'one' || !('columns' in reading) || reading.as === 'table') return [];
  const rows = Array.isArray(outcome.value) ? outcome.value : [];
  const isOptional = (source: string): boolean =>
    reading.as === 'list' && reading.slots?.[Number(source.slice(1)) - 1]?.optional === true;
  return reading.columns.flatMap(({ name, source }) =>
    isOptional(source) || rows.some((row) => row[name]) ? [] : name,
  );
}

export function isWhole(outcome: ReadOutcome, reading: Reading): boolean {
  return outcome.found === 'one' && blankColumns(outcome, reading).length === 0;
}
