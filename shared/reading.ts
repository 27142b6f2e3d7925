/** How a result is read from its element. */
import { z } from 'zod';
import { LIMITS } from './limits';
import { Name, Text } from './schema';
import { ValueType } from './value-types';

/** `href` and `src` give whole addresses. */
const Attribute = z.string().regex(/^[a-zA-Z][\w:.-]{0,60}$/);

export const Column = z.strictObject({
  name: Name,
  label: Text,
  /** A table column's heading, a panel's label, or the path from a list item to the field. */
  source: Text,
  /** One of its values when recorded, for the user to know it by. Callers do not see it. */
  sample: Text.optional(),
  /** Read this attribute in place of the text. */
  attribute: Attribute.optional(),
  /** Absent for text. */
  type: ValueType.optional(),
});
export type Column = z.infer<typeof Column>;

const Columns = z.array(Column).min(1).max(LIMITS.columns);
/** Columns that were found and are not returned. The editor offers them. */
const Spare = z.array(Column).max(LIMITS.columns).optional();
/** Signatures of the page's other lists, to tell an empty answer from a list that has been replaced. */
const OtherLists = z.array(Text).max(200);

export const Reading = z.discriminatedUnion('as', [
  /** One value: the element's text, or one of its attributes. */
  z.strictObject({ as: z.literal('text'), attribute: Attribute.optional(), type: ValueType.optional() }),
  z.strictObject({ as: z.literal('markdown') }),
  z.strictObject({ as: z.literal('picture'), wholePage: z.boolean().optional() }),
  /** Labels with their values: one row, with a column for each label. */
  z.strictObject({ as: z.literal('panel'), columns: Columns, spare: Spare }),
  z.strictObject({ as: z.literal('table'), columns: Columns, spare: Spare, otherLists: OtherLists }),
  z.strictObject({
    as: z.literal('list'),
    item: z.strictObject({ tag: Text, classes: z.array(Text).max(20) }),
    columns: Columns,
    spare: Spare,
    otherLists: OtherLists,
  }),
]);
export type Reading = z.infer<typeof Reading>;
export type RowsReading = Extract<Reading, { as: 'table' | 'list' }>;

export function givesRows(reading: Reading): reading is RowsReading {
  return reading.as === 'table' || reading.as === 'list';
}

export function columnsOf(reading: Reading): Column[] {
  return 'columns' in reading ? reading.columns : [];
}
