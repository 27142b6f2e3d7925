/**
 * Telling which of an item's fields is which. No one sign holds on every site: optional fields shift positions, builds
 * rename classes, and a badge has a class for each colour. So the signs are weighed together, in the order of the fields.
 */
import type { Slot } from '../../../shared/reading';
import { meaningOf } from './vocabulary';

/** One field as it is seen. `Slot` says what each sign is. */
export interface Signs {
  path: string;
  names: string[];
  marks: string[];
  look: string;
  colour: string;
  icon?: string;
  caption?: string;
  pattern: string;
}

const LEAST_SCORE = 2;
/** What it takes to match out of order. */
const SURE_SCORE = 8;
const MOST_SLOTS = 200;
export const MOST_SIGNS = 24;

function pathScore(a: string, b: string): number {
  if (a === b) return 3;
  const [left, right] = [a.split('>'), b.split('>')];
  let same = 0;
  while (same < left.length && left[same] === right[same]) same++;
  let ending = 0;
  while (ending < Math.min(left.length, right.length) - same && left.at(-1 - ending) === right.at(-1 - ending))
    ending++;
  return (6 * (same + ending)) / (left.length + right.length) - 1.5;
}

function sharedPart(own: string[], known: string[]): number {
  return own.filter((each) => known.includes(each)).length / Math.max(1, own.length);
}

function patternScore({ pattern }: Signs, { patterns }: Slot): number {
  if (patterns.includes(pattern)) return 1.5;
  return [pattern, ...patterns].some((each) => /^(money|date|email|phone|count)/.test(each)) ? -3 : -1;
}

function score(field: Signs, slot: Slot): number {
  if (field.caption !== undefined || slot.caption !== undefined)
    return field.caption === slot.caption ? 12 + pathScore(field.path, slot.path) : 0;
  const [names, marks] = [sharedPart(field.names, slot.names), sharedPart(field.marks, slot.marks)];
  const isOtherName = names === 0 && field.names.length > 0 && slot.names.length > 0;
  const isOtherMark = marks === 0 && field.marks.length > 0 && slot.marks.length > 0;
  const [meaning, slotMeaning] = [field.names, slot.names].map((all) => all.map(meaningOf).find(Boolean));
  if (isOtherName && meaning && slotMeaning && meaning !== slotMeaning) return 0;
  // Other classes can be the same field in another state, but then they show.
  const isVariant = field.look === slot.look && field.colour !== slot.colour;
  if ((isOtherMark || isOtherName) && !isVariant && !(meaning && meaning === slotMeaning)) return 0;
  const isMarkedAlike = field.marks.length > 0 === slot.marks.length > 0;
  return (
    pathScore(field.path, slot.path) +
    names * 2 +
    marks * 3 +
    (field.marks.length + slot.marks.length === 0 ? 0.5 : isMarkedAlike ? 0 : -1) +
    (field.look === slot.look ? 1.5 : -1.5) +
    (field.colour === slot.colour ? 0.5 : 0) +
    (field.icon && slot.icon ? (field.icon === slot.icon ? 3 : -5) : 0) +
    patternScore(field, slot) +
    (slot.optional ? 0 : 0.4)
  );
}

/** Of several slots that would do, a field whose classes were seen in one belongs to no other. */
function scoresOf(field: Signs, slots: Slot[]): number[] {
  const isHome = slots.map((slot) => field.marks.length > 0 && sharedPart(field.marks, slot.marks) === 1);
  return slots.map((slot, at) => score(field, slot) - (!isHome[at] && isHome.includes(true) && !field.caption ? 4 : 0));
}

/** The best pairing that keeps both orders, and then what surely belongs together though it has moved. */
function align(fields: Signs[], slots: Slot[]): (Slot | undefined)[] {
  const scores = fields.map((field) => scoresOf(field, slots));
  const width = slots.length + 1;
  const best = new Float64Array((fields.length + 1) * width);
  const from = (field: number, slot: number): number => best[field * width + slot] ?? 0;
  const pairing = (field: number, slot: number): number => {
    const own = scores[field]?.[slot] ?? 0;
    return own > LEAST_SCORE ? own + from(field + 1, slot + 1) : -1;
  };
  for (let field = fields.length - 1; field >= 0; field--) {
    for (let slot = slots.length - 1; slot >= 0; slot--)
      best[field * width + slot] = Math.max(pairing(field, slot), from(field + 1, slot), from(field, slot + 1));
  }
  const paired: (Slot | undefined)[] = fields.map(() => undefined);
  for (let field = 0, slot = 0; field < fields.length && slot < slots.length; ) {
    if (from(field, slot) - pairing(field, slot) < 1e-9) paired[field++] = slots[slot++];
    else if (from(field, slot) === from(field, slot + 1)) slot++;
    else field++;
  }
  for (const [field, own] of scores.entries())
    paired[field] ??= slots.find((slot, at) => (own[at] ?? 0) >= SURE_SCORE && !paired.includes(slot));
  return paired;
}

function learn(slot: Slot, field: Signs): void {
  const merged = (known: string[], seen: string[]): string[] => [...new Set([...known, ...seen])].slice(0, MOST_SIGNS);
  slot.names = merged(slot.names, field.names);
  slot.marks = merged(slot.marks, field.marks);
  slot.patterns = merged(slot.patterns, [field.pattern]);
}

/** After a new build of the site, the recorded classes that are gone say nothing against a field. */
function forgetOldClasses(slots: Slot[], items: Signs[][]): void {
  const present = new Set(items.flatMap((fields) => fields.flatMap(({ marks }) => marks)));
  const isGone = ({ marks }: Slot): boolean => marks.length > 0 && !marks.some((mark) => present.has(mark));
  const usual = slots.filter(({ optional, marks }) => !optional && marks.length > 0);
  if (usual.filter(isGone).length * 2 <= usual.length) return;
  for (const slot of slots.filter(isGone)) Object.assign(slot, { marks: [], names: [] });
}

export interface Arrangement {
  /** In the order in which they stand, with those that the items have added. */
  slots: Slot[];
  /** The given slots, in their order, as they are among `slots`. */
  known: Slot[];
  /** For each item, each field's slot. */
  places: (Slot | undefined)[][];
}

/** The fullest items go first: they leave least doubt, and what they teach settles the sparse ones. */
export function arrange(items: Signs[][], recorded: Slot[] = []): Arrangement {
  const known = recorded.map((slot) => ({ ...slot }));
  const slots = [...known];
  forgetOldClasses(slots, items);
  const places: Arrangement['places'] = items.map(() => []);
  const solved = new Map<string, (Slot | undefined)[]>();
  for (const [index, fields] of [...items.entries()].sort(([, a], [, b]) => b.length - a.length)) {
    const key = fields
      .map(({ path, marks, look, colour, icon, caption, pattern }) => [
        path,
        marks,
        look,
        colour,
        icon,
        caption,
        pattern,
      ])
      .join(';');
    const paired = solved.get(key) ?? align(fields, slots);
    places[index] = paired;
    if (solved.has(key)) continue;
    solved.set(key, paired);
    let next = 0;
    for (const [at, field] of fields.entries()) {
      if (!paired[at] && slots.length < MOST_SLOTS) {
        const { path, look, colour, icon, caption } = field;
        paired[at] = { path, look, colour, icon, caption, names: [], marks: [], patterns: [], optional: true };
        slots.splice(next, 0, paired[at]);
      }
      const slot = paired[at];
      if (!slot) continue;
      learn(slot, field);
      next = slots.indexOf(slot) + 1;
    }
    // Until all are seen, a slot counts as usual if every item so far has it.
    for (const slot of recorded.length > 0 ? [] : slots) {
      if (solved.size === 1) slot.optional = undefined;
      else if (fields.length > 0 && !paired.includes(slot)) slot.optional = true;
    }
  }
  return { slots, known, places };
}
