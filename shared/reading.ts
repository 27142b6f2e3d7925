/** How a result is read from its element. */
import { z } from 'zod';
import { LIMITS } from './limits';
import { Name, Text } from './schema';
import { Side } from './target';
import { ValueType } from './value-types';

/** `href` and `src` give whole addresses. */
const Attribute = z.string().regex(/^[a-zA-Z][\w:.-]{0,60}$/);

export const Column = z.strictObject({
  name: Name,
  label: Text,
  /** A table column's heading, a panel's label, or a list's slot (`#2`) or selector. */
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

/** The headings of the page's other lists of the same kind. Absent if they cannot be told apart that way. */
const Rivals = z.array(Text).max(20).optional();

/** The page that a list was on, to tell an empty answer from a page of another kind. */
const PageKind = z.strictObject({
  /** Without its query. `*` stands for a part with a digit. */
  path: Text,
  /** Those outside the list, the main one first. */
  headings: z.array(Text).max(40),
  /** The labels of the values beside the list. */
  labels: z.array(Text).max(40),
});
export type PageKind = z.infer<typeof PageKind>;

const ItemKind = z.strictObject({
  tag: Text,
  classes: z.array(Text).max(20),
  /** How many cells it has, where nothing else tells an item's first row from its second. */
  cells: z.int().min(0).max(1000).optional(),
  /** How many siblings after it belong to the same item. */
  followers: z.int().min(0).max(1000).optional(),
  /** How far below the list's element the items are, if they come in groups. */
  depth: z.int().min(1).max(20).optional(),
});
export type ItemKind = z.infer<typeof ItemKind>;

const Signs = z.array(Text).max(24);
/** One field of a list's items, by the signs that it is known by. It holds no values. */
const Slot = z.strictObject({
  /** The tags from the item to it. */
  path: Text,
  /** What the site's developers called it. */
  names: Signs,
  /** Digests of all its classes. */
  marks: Signs,
  /** The size and weight of its text. */
  look: Text,
  colour: Text,
  /** A digest of the icon before it. */
  icon: Text.optional(),
  caption: Text.optional(),
  /** How its values were written: `money`, `date`, `words` and so on. */
  patterns: Signs,
  /** Some items lacked it. */
  optional: z.boolean().optional(),
  /** Neighbouring fields of this family, such as tags, make one value. */
  family: Text.optional(),
  /** The links in its text are fields of their own. */
  ownWords: z.boolean().optional(),
});
export type Slot = z.infer<typeof Slot>;

export const Reading = z.discriminatedUnion('as', [
  /** One value: the element's text, or one of its attributes. */
  z.strictObject({ as: z.literal('text'), attribute: Attribute.optional(), type: ValueType.optional() }),
  z.strictObject({ as: z.literal('markdown') }),
  z.strictObject({ as: z.literal('picture'), wholePage: z.boolean().optional() }),
  /** Labels with their values: one row, with a column for each label. */
  z.strictObject({
    as: z.literal('panel'),
    columns: Columns,
    spare: Spare,
    /** The page had another panel with these labels. */
    hasTwin: z.boolean().optional(),
    /** It is a group of tiles, whose captions stand on this side of their values. */
    tileCaptions: Side.optional(),
  }),
  z.strictObject({
    as: z.literal('table'),
    columns: Columns,
    spare: Spare,
    otherLists: OtherLists,
    rivals: Rivals,
    page: PageKind.optional(),
    /** It draws only the columns in view. */
    isWide: z.boolean().optional(),
  }),
  z.strictObject({
    as: z.literal('list'),
    item: ItemKind,
    slots: z.array(Slot).max(LIMITS.columns).optional(),
    columns: Columns,
    spare: Spare,
    otherLists: OtherLists,
    rivals: Rivals,
    page: PageKind.optional(),
  }),
]);
export type Reading = z.infer<typeof Reading>;
export type RowsReading = Extract<Reading, { as: 'table' | 'list' }>;
export type ListReading = Extract<Reading, { as: 'list' }>;

export { givesRows } from './gives-rows';

export function isWideGrid(reading: Reading): boolean {
  return reading.as === 'table' && reading.isWide === true;
}

export function columnsOf(reading: Reading): Column[] {
  return 'columns' in reading ? reading.columns : [];
}
