/** Fields that belong together: a caption and its value, and a run of tags. */
import { fold, lineage } from '../dom';
import { HEADINGS } from '../naming';
import { anchorOf } from './caption-anchor';
import type { Field } from './fields';
import { bareCaption, meaningOf, patternOf, readsLikeCaption, splitCaption } from './vocabulary';

const SEVERAL = /label|tag|badge|chip|keyword|topic|categor|author|genre|skill/i;
const CAPTION_NAME = /(label|caption|key|term)$/i;

export interface Groupings {
  /** Folded. */
  captions: Set<string>;
  /** The families whose neighbouring members are one value. */
  several: Set<string>;
}

const keyOf = (text: string): string => fold(bareCaption(text));
const isTitle = ({ element }: Field): boolean => element.closest(HEADINGS) !== null || element.matches('a');

/** The same for each tag of a run, whatever its colour. */
export function familyOf({ path, names, look }: Field): string {
  return `${path}|${look.endsWith('pill') ? 'pill' : ''}|${names.slice(0, 1).map(meaningOf).join('')}`;
}

function standsBefore(caption: Field, value: Field | undefined): value is Field {
  if (!value) return false;
  if (caption.isRest && caption.element.contains(value.element)) return true;
  const anchor = anchorOf(caption.element);
  return anchor.nextElementSibling?.contains(value.element) === true || anchor.parentElement === value.element;
}

function isStatedCaption(field: Field, members: Element[]): boolean {
  const { element, text } = field;
  if (text.length > 40 || field.ownText !== undefined) return false;
  const hasColon = /[:：]$/.test(text) || /^\s*[:：]/.test(element.nextSibling?.textContent ?? '');
  if (hasColon) return !isTitle(field) || readsLikeCaption(bareCaption(text));
  const term = element.closest('dt');
  return term !== null && !element.closest('a') && members.some((member) => member.contains(term.closest('dl')));
}

/** The captions that only the whole list gives away, by standing in item after item. */
function captionsIn(items: Field[][]): Set<string> {
  const candidates = items.flatMap((fields) =>
    fields.flatMap((field, at) => {
      const isShort = field.text.length <= 30 && !/\d/.test(field.text) && !field.look.endsWith('pill');
      if (!isShort || field.element.matches('a') || !standsBefore(field, fields[at + 1])) return [];
      const pair = anchorOf(field.element).parentElement;
      const isPair = fields.filter(({ element }) => pair?.contains(element)).length === 2 && fields.length > 2;
      return [{ field, isPair, isFirst: at === 0, key: keyOf(field.text), kind: `${field.path}|${field.marks}` }];
    }),
  );
  const byText = Map.groupBy(candidates, ({ key }) => key);
  const isCommon = (key: string): boolean => (byText.get(key)?.length ?? 0) >= items.length * 0.6;
  const sure = candidates.filter(({ field, isPair, isFirst, key, kind }) => {
    if (!isCommon(key)) return false;
    if (readsLikeCaption(field.text)) return isPair || (items.length > 1 && !isFirst) || field.isRest;
    if (!isPair) return false;
    const hasFellow = candidates.some(
      (other) => other.kind === kind && other.key !== key && other.isPair && isCommon(other.key),
    );
    return field.names.some((name) => CAPTION_NAME.test(name)) || (items.length > 2 && hasFellow);
  });
  const kinds = new Set(sure.flatMap(({ isPair, kind }) => (isPair ? kind : [])));
  // A rare caption is known by the common ones, but a name above a city is none.
  const alike = candidates.filter(({ isPair, isFirst, kind }) => isPair && !isFirst && kinds.has(kind));
  const leads = items.flatMap((fields) =>
    fields.flatMap((field, at) => {
      const caption = splitCaption(field.text)?.caption;
      return caption && !isTitle(field) && field.text.length < 150 && (at > 0 || readsLikeCaption(caption))
        ? caption
        : [];
    }),
  );
  const led = [...Map.groupBy(leads, keyOf)].filter(
    ([key, same]) => readsLikeCaption(key) || (same.length >= items.length * 0.6 && key.split(' ').length <= 3),
  );
  return new Set([...[...sure, ...alike].map(({ key }) => key), ...led.map(([key]) => key)]);
}

function continues(field: Field, last: Field | undefined): last is Field {
  if (!last || field.caption !== undefined || familyOf(last) !== familyOf(field)) return false;
  return lineage(last.box)
    .slice(1, 2)
    .some((parent) => parent.contains(field.element));
}

function severalIn(items: Field[][]): Set<string> {
  const families = Map.groupBy(items.flat(), familyOf);
  const several = [...families].filter(([family, members]) => {
    const counts = items.map((fields) => fields.filter((field) => familyOf(field) === family).length);
    const isFixed = items.length > 2 && new Set(counts).size === 1 && (counts[0] ?? 0) > 1;
    const isListed = members.some(({ box }) => /^\s*,\s*$/.test(box.nextSibling?.textContent ?? ''));
    const isTag = ({ names, look }: Field): boolean =>
      look.endsWith('pill') || names.some((name) => SEVERAL.test(name));
    if (members.every(isTag)) return !isFixed;
    const isAlike = new Set(members.map(({ marks, icon, pattern }) => `${marks} ${icon} ${pattern}`)).size === 1;
    return isAlike && !isFixed && (/>li\b/.test(family) || (isListed && /\ba\|/.test(family)));
  });
  return new Set(several.map(([family]) => family));
}

/** What a recording learns from its items. */
export function groupingsOf(items: Field[][]): Groupings {
  const captions = captionsIn(items);
  const values = items.map((fields) => fields.filter(({ text }) => !captions.has(keyOf(text)) && !/[:：]$/.test(text)));
  return { captions, several: severalIn(values) };
}

/** The item's values, each with its caption, and with each run of tags as one. */
export function grouped(fields: Field[], members: Element[], { captions, several }: Groupings): Field[] {
  const values: Field[] = [];
  let waiting: Field | undefined;
  for (const [at, field] of fields.entries()) {
    const isValue = waiting !== undefined && standsBefore(waiting, field) && field.path !== waiting.path;
    const isKnown = captions.has(keyOf(field.text)) && !isValue && !(at === 0 && isTitle(field));
    if (isKnown || isStatedCaption(field, members)) {
      waiting = field;
      continue;
    }
    const lead = splitCaption(field.text);
    if (waiting && standsBefore(waiting, field)) field.caption = bareCaption(waiting.text);
    else if (lead && captions.has(keyOf(lead.caption))) {
      const ownText = field.ownText && (splitCaption(field.ownText)?.rest ?? '');
      Object.assign(field, { caption: lead.caption, text: lead.rest, pattern: patternOf(lead.rest), ownText });
    }
    waiting = undefined;
    const last = values.at(-1);
    if (several.has(familyOf(field)) && continues(field, last)) {
      last.text += `, ${field.text}`;
      last.others = [...(last.others ?? []), field.element];
    } else values.push(field);
  }
  return values;
}
