/** Turning what was pointed at into the parts of a step that returns it. */
import { columnsOf, type Reading } from '../../shared/reading';
import type { Row } from '../../shared/run';
import type { Action } from '../page/protocol';
import { nameColumns } from './naming';

/** The reading with its columns named, and the preview under those names. */
export function namedReading(deed: Extract<Action, { kind: 'read' }>): { reading: Reading; preview: string | Row[] } {
  const reading = nameColumns(deed.reading);
  if (typeof deed.preview === 'string') return { reading, preview: deed.preview };
  const [before, after] = [columnsOf(deed.reading), columnsOf(reading)];
  const preview = deed.preview.map((row) =>
    Object.fromEntries(after.map(({ name }, index) => [name, row[before[index]?.name ?? ''] ?? ''])),
  );
  return { reading, preview };
}
