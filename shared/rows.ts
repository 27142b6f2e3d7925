/** Reading a list beyond what its page shows: further pages, and each row's own page. */
import { z } from 'zod';
import { type Column, Reading } from './reading';
import { Name, Text } from './schema';
import { Target } from './target';

export const MoreRows = z.strictObject({
  /** What the recording saw. `auto`: nothing, as the list fitted on one page. `never`: read only what shows. */
  by: z.enum(['auto', 'next', 'numbers', 'button', 'scroll', 'virtual', 'never']),
});
export type MoreRows = z.infer<typeof MoreRows>;

/** For people. */
export const MORE_ROWS_WORDS: Record<MoreRows['by'], string> = {
  auto: 'Reads further rows too, if the list has any.',
  next: 'Follows “Next” for further rows.',
  numbers: 'Goes through the numbered pages for further rows.',
  button: 'Clicks “Load more” for further rows.',
  scroll: 'Scrolls down for further rows.',
  virtual: 'Scrolls through the whole list.',
  never: 'Reads only the rows that show.',
};

export const MOST_EACH_FIELDS = 50;

/** "For each row, open it and read these fields". They become further columns. */
export const EachRow = z.strictObject({
  /** What was clicked in the recorded row. */
  open: Target,
  doubleClick: z.boolean().optional(),
  /** What that led to, as in a step's effects. Absent for a dialog or a panel on the list's own page. */
  page: z.enum(['load', 'route', 'tab']).optional(),
  lagMs: z.int().min(0).max(60_000).optional(),
  /** How the person got back to the list, if they did. */
  back: z
    .discriminatedUnion('by', [
      z.strictObject({ by: z.enum(['history', 'escape', 'tab']) }),
      z.strictObject({ by: z.literal('click'), target: Target }),
    ])
    .optional(),
  fields: z
    .array(z.strictObject({ name: Name, label: Text, target: Target, reading: Reading }))
    .min(1)
    .max(MOST_EACH_FIELDS),
});
export type EachRow = z.infer<typeof EachRow>;

/** The columns that the rows' own pages add to a list. */
export function eachColumns(each: EachRow | undefined): Column[] {
  return (each?.fields ?? []).flatMap(({ name, label, reading }) =>
    reading.as === 'panel'
      ? reading.columns
      : { name, label, source: '', type: reading.as === 'text' ? reading.type : undefined },
  );
}
