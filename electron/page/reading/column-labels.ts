/** Names for the fields of a card that no caption, heading or class names. */
import { meaningOf, patternOf, wordsOf } from './vocabulary';

export interface Unnamed {
  texts: string[];
  /** The addresses that it links to. */
  links: string[];
  /** What its icon or its tooltip is called. */
  hints: string[];
  /** The words that lead up to it, such as "Posted by". */
  lead: string;
  /** Every item has it, and it comes straight after the title. */
  followsTitle: boolean;
}

const STATUS =
  /^(active|inactive|open|closed|paused|pending|draft|published|archived|(un)?paid|overdue|due|shipped|delivered|cancell?ed|refunded|approved|rejected|done|completed?|failed|passed|running|resolved|merged|on hold|in (progress|review|stock)|out of stock|sold out|(un)?available|(en|dis)abled|o(n|ff)line|expired|processing|scheduled|confirmed|suspended)$/i;

const BY_VALUE: [string, RegExp][] = [
  ['status', STATUS],
  ['rating', /^[★☆⭐½ ]+[\d.,() ]*$|^[0-5]([.,]\d)? ?(★|stars?|(\/|out of) ?(5|10)$)/iu],
  ['percent', /^[+−-]?\d[\d.,]* ?%( off)?$/],
  ['version', /^v\d+(\.\d+)+\S*$|^\d+\.\d+\.\d+(-\S+)?$/],
  ['time', /^\d\d?:\d\d( ?[ap]m)?( ?[–-] ?\d\d?:\d\d( ?[ap]m)?)?$/i],
  ['duration', /^(\d+ ?(h|hrs?|hours?|mins?|minutes?|days?|weeks?)\b ?)+( ?read)?$/i],
  ['size', /^\d[\d.,]* ?([kmgt]i?b|bytes)$/i],
  ['website', /^(https?:\/\/|www\.)\S+$/],
  ['address', /^\d+\w?,? .*\b(street|st|road|rd|avenue|ave|lane|drive|way|square)\b|(stra(ß|ss)e|weg|platz) \d/i],
  ['year', /^(19|20)\d\d$/],
  ['number', /^(#|no\.? ?)\d+$/i],
  ['code', /^0\d+$|^(?=.*\d)(?=.*\p{Lu})[\p{Lu}\d][\p{Lu}\d/_-]+$/u],
  ['value', /^[+−-]?\d[\d., ]*$/],
];
const BY_PATTERN: Record<string, string> = { money: 'price', date: 'date', email: 'email', phone: 'phone' };
const BY_LINK: [string, RegExp][] = [
  ['email', /^mailto:/],
  ['phone', /^tel:/],
  ['author', /\/(authors?|by)\//],
  ['user', /\/(users?|u|people|members?|profiles?)\/|\/@/],
  ['category', /\/(categor(y|ies)|topics?)\//],
  ['tags', /\/(tags?|labels?)\//],
];
const BY_HINT: [string, RegExp][] = [
  ['location', /\b(map|pin|marker|place|geo)\b/],
  ['email', /\b(envelope|mail)\b/],
  ['date', /\bcalendar\b/],
  ['time', /\bclock\b/],
  ['user', /\bperson\b/],
  ['stars', /\bstars?\b/],
  ['comments', /\b(comment|chat)\b/],
  ['views', /\b(eye|views)\b/],
  ['likes', /\b(heart|likes)\b/],
  ['downloads', /\bdownloads?\b/],
];
/** For fields of which nothing is known, in the order in which they are given out. */
const LAST_RESORTS = ['details', 'note', 'more details'];

export const isStatus = (texts: string[]): boolean => isMostly(texts, (text) => STATUS.test(text));

function isMostly(texts: string[], test: (text: string) => boolean): boolean {
  return texts.filter(test).length > texts.length * 0.6;
}

function firstFitting(table: [string, RegExp][], texts: string[]): string | undefined {
  return table.find(([, pattern]) => isMostly(texts, (text) => pattern.test(text)))?.[0];
}

/** "Updated" for the date in "Updated on 3 May 2027". */
export function eventIn(lead: string): string | undefined {
  return /\b(updated|created|posted|published|opened|closed|modified|added|due|expires)( (on|at))?$/i
    .exec(lead)?.[1]
    ?.toLowerCase();
}

function isProse(texts: string[]): boolean {
  const isSentence = (text: string): boolean =>
    text.length > 40 || (text.split(' ').length > 2 && / \p{Ll}{2}/u.test(text));
  return texts.filter(isSentence).length * 2 >= texts.length;
}

function ownLabel({ texts, links, hints, lead }: Unnamed): string | undefined {
  const hinted = hints.map((hint) => firstFitting(BY_HINT, [wordsOf(hint).join(' ')]) ?? meaningOf(hint)).find(Boolean);
  const isBy = /\bby$/i.test(lead) || isMostly(texts, (text) => /^[Bb]y \p{Lu}/u.test(text));
  const pattern = Object.keys(BY_PATTERN).find((each) => isMostly(texts, (text) => patternOf(text) === each));
  return (
    (isBy ? 'author' : undefined) ??
    firstFitting(BY_LINK, links) ??
    hinted ??
    BY_PATTERN[pattern ?? ''] ??
    firstFitting(BY_VALUE, texts) ??
    eventIn(texts[0]?.split(' ')[0] ?? '')
  );
}

/** A label for each field. `taken` are those of the card's other fields. */
export function labelsFor(fields: Unnamed[], taken: string[]): string[] {
  const used = new Set(taken.map((label) => label.toLowerCase()));
  return fields.map((field) => {
    const byRole = isProse(field.texts) ? ['description'] : field.followsTitle ? ['subtitle'] : [];
    const isAlone = fields.length === 1 && taken.length === 0;
    const label =
      ownLabel(field) ?? (isAlone ? 'item' : [...byRole, ...LAST_RESORTS].find((each) => !used.has(each))) ?? 'details';
    used.add(label);
    return label;
  });
}
