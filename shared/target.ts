import { z } from 'zod';
import { LIMITS } from './limits';

const Text = z.string().max(2000);

/** One way to propose candidates. A target lists them from the most stable to the least. */
export const Locator = z.discriminatedUnion('by', [
  z.strictObject({ by: z.literal('testId'), attribute: Text, value: Text }),
  z.strictObject({ by: z.literal('role'), role: Text, name: Text }),
  z.strictObject({ by: z.literal('label'), text: Text }),
  z.strictObject({ by: z.literal('placeholder'), text: Text }),
  z.strictObject({ by: z.literal('text'), text: Text }),
  z.strictObject({ by: z.literal('attribute'), attribute: Text, value: Text }),
  z.strictObject({ by: z.literal('css'), path: Text }),
]);
export type Locator = z.infer<typeof Locator>;

export const Box = z.strictObject({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Box = z.infer<typeof Box>;

export const Clue = z.enum(['row', 'attributes', 'section', 'nearby', 'shape']);
export type Clue = z.infer<typeof Clue>;

/** Where a tile's caption stands, seen from its value. */
export const Side = z.enum(['before', 'after']);
export type Side = z.infer<typeof Side>;

const Described = z.strictObject({
  tag: Text,
  role: Text,
  /** What people call it. Absent where the content is expected to differ from run to run, as in results. */
  name: Text.optional(),
  attributes: z.record(z.string(), Text),
  classes: z.array(Text).max(20),
  /** The caption that stands before it. */
  nearby: Text.optional(),
  /** It is the value of a tile, and `nearby` is that tile's caption, on this side. */
  tileCaption: Side.optional(),
  /** The texts that tell its row or card from the others. */
  row: z.array(Text).max(30).optional(),
  /** The header of its column, in a table or grid. */
  column: Text.optional(),
  /** The name of the dialog, form or section around it. */
  section: Text.optional(),
  /** Its ancestors' tags and classes, without positions: the same for each row of a list. */
  shape: Text,
  /** What told it from its look-alikes. These must still hold, even when the look-alikes are gone. */
  toldBy: z.array(Clue).max(5).optional(),
  /** How many elements were indistinguishable from it, itself included, if there were any. */
  twins: z.int().min(2).optional(),
  /** Its place on the page in CSS pixels. */
  box: Box,
  /** For a value: the size and weight of its text, and how it is written, as in `14px 700 money`. */
  look: Text.optional(),
});

/** What healing compares. */
export const Traits = Described.omit({ tileCaption: true, row: true, toldBy: true, twins: true });
export type Traits = z.infer<typeof Traits>;

/** What the element was like when recorded. A candidate that disagrees with it is not believed. */
export const Fingerprint = Described.extend({
  /** The elements that were most like it. After a redesign, none of them is taken for it. Absent if unknown. */
  rivals: z.array(Traits).max(20).optional(),
});
export type Fingerprint = z.infer<typeof Fingerprint>;

/** Where in an entry a value must stand. */
const Held = z.strictObject({
  in: z.enum(['name', 'row']),
  /** The columns, or the parts of a card, in which the text must stand. Without them, any will do. */
  parts: z.array(Text).max(60).optional(),
  /** The value when recorded. For that value, the person's own choice settles a tie. */
  recorded: Text.optional(),
});
export type Held = z.infer<typeof Held>;

/** All that a Chrome Recorder file says of an element. It counts while the fingerprint is blank. */
export const Imported = z.strictObject({
  /** Alternatives. Each leads through ancestors and shadow roots to the element. */
  selectors: z.array(z.array(Text).min(1).max(20)).max(20),
  /** For a frame: its place among its parent's frames, or the address of a frame or pop-up of another site. */
  frameIndex: z.int().min(0).optional(),
  address: Text.optional(),
  /** Any of several matches will do, as for a wait. */
  any: z.boolean().optional(),
});
export type Imported = z.infer<typeof Imported>;

export const ElementTarget = z.strictObject({
  /** For people. A template. */
  label: Text,
  locators: z.array(Locator).min(1).max(20),
  fingerprint: Fingerprint,
  imported: Imported.optional(),
  /** It is in an entry of a list that depends on the inputs. `nameIsData`: its name is the entry's own, unlike "Edit". */
  entry: z
    .strictObject({
      nameIsData: z.boolean(),
      /** Kept for the editor while another rule picks the entry. Replay does not read it. */
      held: Held.optional(),
    })
    .optional(),
  /** It is an empty part of the page, so its name and content do not count. */
  background: z.boolean().optional(),
  /** Takes the first entry, or the only one, whatever it holds. */
  place: z.enum(['first', 'only']).optional(),
  /** Makes the target follow an input: the element whose name, or whose row, holds this text. A template. */
  holds: z.strictObject({ text: Text, ...Held.shape }).optional(),
});
export type ElementTarget = z.infer<typeof ElementTarget>;

/** It was imported, and no run has seen it yet. */
export function lacksFingerprint(target: ElementTarget): boolean {
  return target.imported !== undefined && target.fingerprint.tag === '';
}

/** The same element as a mere place to click. */
export function asBackground({ locators, fingerprint: { tag, role, shape, box } }: ElementTarget): ElementTarget {
  return {
    label: 'an empty part of the page',
    background: true,
    locators: locators.filter(({ by }) => by === 'css'),
    fingerprint: { tag, role, attributes: {}, classes: [], shape, box },
  };
}

export const Target = ElementTarget.extend({
  /** The frame elements that lead to it, outermost first. */
  frames: z.array(ElementTarget).max(LIMITS.frameDepth).optional(),
});
export type Target = z.infer<typeof Target>;
