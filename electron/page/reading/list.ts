/** Suggesting the columns of a list. */
import type { Column, Slot } from '../../../shared/reading';
import { isVisible } from '../dom';
import { HEADINGS } from '../naming';
import { eventIn, isStatus, labelsFor, type Unnamed } from './column-labels';
import { familyOf, grouped, groupingsOf } from './field-groups';
import { type Field, fieldsOf, searchedWords } from './fields';
import { type Item, type Members, valueIn, WHOLE_ITEM } from './items';
import { arrange } from './slots';
import { BUTTONS, shownText } from './text';
import { hintOf, meaningOf, ROW_ACTION } from './vocabulary';

export type ColumnSource = Omit<Column, 'name'>;

export interface Suggested {
  columns: ColumnSource[];
  spare: ColumnSource[];
}

const SAMPLE_ITEMS = 100;
const MOST_COLUMNS = 30;
const PATTERN_LABELS: Record<string, string> = { money: 'price', date: 'date', email: 'email', phone: 'phone' };

/** A slot with the fields that fill it. */
interface Filled {
  slot: Slot;
  fields: [Field, ...Field[]];
}

const isSame = (texts: (string | null | undefined)[]): boolean => new Set(texts).size === 1;

/** The words just before a field, in its own line. */
function leadOf({ box }: Field): string {
  return box.previousSibling instanceof Text ? box.previousSibling.data.trim() : '';
}

function unnamed({ fields }: Filled, followsTitle: boolean): Unnamed {
  const [field] = fields;
  // An <i> with words is text in italics, and a neighbour with words is a field of its own.
  const isIcon = (at: Element): boolean =>
    at.matches('svg, img') || (at.matches('i, [class*=icon i]') && !shownText(at));
  const icons = [field.box.previousElementSibling, field.box.firstElementChild].flatMap((at) =>
    at && isIcon(at) ? [at] : [],
  );
  const hints = [
    ...icons.flatMap((icon) => ['aria-label', 'alt', 'data-testid', 'class'].map((name) => icon.getAttribute(name))),
    // A tooltip may only repeat the value.
    isSame(fields.map(({ box }) => box.getAttribute('title'))) && fields.length > 1 && field.box.getAttribute('title'),
  ];
  return {
    texts: fields.map(({ text }) => text),
    links: fields.map(({ element, box }) => {
      const link = element.closest('a');
      return (link && box.contains(link) && link.getAttribute('href')) || '';
    }),
    hints: hints.flatMap((hint) => hint || []),
    lead: leadOf(field),
    followsTitle,
  };
}

function labelOf({ slot, fields }: Filled, members: Element[]): string {
  const [field] = fields;
  if (slot.caption) return slot.caption;
  const isStruck = slot.look.includes('struck');
  const heading = field.element.closest(HEADINGS);
  const isHeading =
    heading !== null && members.some((member) => member.contains(heading)) && !slot.look.endsWith('pill');
  const pattern = slot.patterns.length === 1 ? PATTERN_LABELS[slot.patterns[0] ?? ''] : undefined;
  const meaning = slot.names.map(meaningOf).find(Boolean);
  const label =
    (meaning === 'tag' ? 'tags' : meaning) ??
    pattern ??
    (isHeading ? 'title' : undefined) ??
    slot.names.slice(0, 1).map(hintOf).find(Boolean) ??
    /^\d[\d.,]*[kM]? (\p{Ll}{3,20})$/u.exec(field.text)?.[1] ??
    (isStatus(fields.map(({ text }) => text)) ? 'status' : undefined) ??
    (fields.some(({ others }) => others) ? 'tags' : slot.look.endsWith('pill') ? 'badge' : '');
  return isStruck && label === 'price' ? 'old price' : label;
}

/** "Edit" and "Add to cart" are the same in every item, and say nothing about one. */
function isAction({ fields }: Filled, itemCount: number): boolean {
  const controls = fields.map(({ element }) => element.closest(`a, ${BUTTONS}`));
  const isOwn = (control: Element | null, at: number): boolean =>
    control !== null && shownText(control) === fields[at]?.text;
  if (!controls.every(isOwn)) return false;
  if (controls.every((control) => control?.matches(BUTTONS) && !control.closest(HEADINGS))) return true;
  if (fields.every(({ text }) => ROW_ACTION.test(text))) return true;
  if (!isSame(fields.map(({ text }) => text))) return false;
  const addresses = controls.map((control) => control?.getAttribute('href') ?? '#');
  const leadsNowhere = addresses.every((address) => /^(#|javascript:)/.test(address));
  return leadsNowhere ? fields.length === itemCount : fields.length > 2 && !isSame(addresses);
}

/** Words such as "by" and "Updated", which only lead up to other fields. */
function isWording({ slot, fields }: Filled): boolean {
  if (!fields.every(({ isRest, ownText }) => isRest || ownText !== undefined)) return false;
  const texts = fields.map(({ text, ownText }) => ownText ?? text);
  if (texts.every((text) => !/[\p{L}\d]/u.test(text))) return true;
  if (slot.caption || fields[0].element.matches(`a, ${HEADINGS}`) || !isSame(texts)) return false;
  return /^\p{Ll}+( [\p{Ll}|·]+){0,3}$|\b(by|on|at|in|from|updated|posted|created)$/iu.test(texts[0] ?? '');
}

function filledSlots(all: Members[]): { filled: Filled[]; items: Item[] } {
  const searched = searchedWords();
  const cut = all.map((members) => fieldsOf(members.filter(isVisible), searched));
  const groupings = groupingsOf(cut.filter(({ length }) => length > 0));
  const values = all.map((members, at) => grouped(cut[at] ?? [], members, groupings));
  const { slots, places } = arrange(values);
  const items = all.map((members, at) => ({
    members,
    fields: slots.map((slot) => values[at]?.[places[at]?.indexOf(slot) ?? -1]),
  }));
  const filled = slots.map((slot, at) => {
    const fields = items.flatMap((item) => item.fields[at] ?? []) as Filled['fields'];
    slot.family = fields.map(familyOf).find((family) => groupings.several.has(family));
    // A link that every item has at one end of its words is a field. One here and there is part of a sentence.
    const isTemplate =
      fields.length > 1 && fields[0].ownText !== undefined && isSame(fields.map(({ ownText }) => ownText));
    slot.ownWords = isTemplate || fields.every(({ isEdged }) => isEdged) || undefined;
    return { slot, fields };
  });
  return { filled, items };
}

export function suggestListColumns(all: Members[]): Suggested & { slots?: Slot[] } {
  const { filled, items } = filledSlots(all.slice(0, SAMPLE_ITEMS));
  if (filled.length === 0) return { columns: [{ source: WHOLE_ITEM, label: 'item' }], spare: [] };
  const isInSentence = ({ fields }: Filled): boolean =>
    fields.every(({ within }) => within && !filled.find((outer) => outer.fields.includes(within))?.slot.ownWords);
  const found = filled.map((each, at) => ({
    ...each,
    source: `#${at + 1}`,
    label: labelOf(each, all.flat()),
    isLink: each.fields[0].element.closest('a[href]') !== null,
    isSpare: isInSentence(each) || isWording(each) || (at > 0 && isAction(each, items.length)),
  }));
  const data = found.some(({ isSpare }) => !isSpare) ? found.filter(({ isSpare }) => !isSpare) : found;
  const usual = data.filter(({ slot }) => !slot.optional && !slot.family);
  const worded = usual.filter(
    ({ label, slot }) => !label && slot.patterns.some((pattern) => /words|code/.test(pattern)),
  );
  const main =
    data.find(({ label }) => /^(title|name)$/i.test(label)) ??
    worded.find(({ isLink }) => isLink) ??
    (data.length > 1 ? worded[0] : undefined);
  if (main) main.label ||= 'title';
  const column = ({ source, label }: ColumnSource): ColumnSource => ({ source, label });
  const slots = filled.map(({ slot }) => slot);
  const valuesOf = (each: ColumnSource): string[] => items.map((item) => valueIn(item, each, slots)).filter(Boolean);
  const linkOf = (source: string, label: string): ColumnSource => ({ source, label, attribute: 'href' });
  // The item's own link leads somewhere else in each item.
  const link = [
    main?.isLink ? main.source : [],
    found.find(({ isLink, label }) => isLink && !label)?.source ?? [],
    WHOLE_ITEM,
  ]
    .flat()
    .map((source) => linkOf(source, 'link'))
    .find((each) => {
      const addresses = valuesOf(each).filter((address) => !address.startsWith(`${location.href.split('#')[0]}#`));
      return addresses.length * 2 > items.length && new Set(addresses).size === addresses.length;
    });
  const dates = found.filter(({ label }) => label === 'date');
  if (dates.length > 1) for (const each of dates) each.label = eventIn(leadOf(each.fields[0])) ?? each.label;
  const nameless = [...data, ...found.filter((each) => !data.includes(each))].filter(({ label }) => !label);
  const afterTitle = main && data[data.indexOf(main) + 1];
  const labels = labelsFor(
    nameless.map((each) => unnamed(each, each === afterTitle && !each.slot.optional)),
    found.map(({ label }) => label).filter(Boolean),
  );
  for (const [at, each] of nameless.entries()) each.label = labels[at] ?? '';
  const returned = data.slice(0, MOST_COLUMNS);
  const extras = [
    ...found.filter(({ isLink }) => isLink).map(({ source, label }) => linkOf(source, `${label} link`)),
    { source: 'img', label: 'picture', attribute: 'src' },
  ].filter((each) => valuesOf(each).length > 0 && `${valuesOf(each)}` !== `${link && valuesOf(link)}`);
  return {
    slots,
    columns: [...returned.map(column), ...(link ? [link] : [])],
    spare: [...found.filter((each) => !returned.includes(each)).map(column), ...extras],
  };
}
