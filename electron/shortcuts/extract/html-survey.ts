/** What in a page's markup could change what it shows, or what that means. */
import { pagingRoleOf, placeIn } from '../../../shared/paging-words';
import { flatText, ownTexts } from './html-text';
import { closest, type Tag } from './html-tree';
import type { Notes } from './knowledge';
import { formOfAddress, looksLikeState, soundsLikeNotice, withoutNumbers } from './wording';

const NEW_ROW = 'A part of the result is built in a way not seen before.';
const NEW_PART = 'The page has a part that it did not have before.';
const NEW_WORDS = 'The page says something that it did not say before.';
const NEW_HEADINGS = 'The headings or labels have changed.';
const STATES = [
  'hidden',
  'role',
  'type',
  'open',
  'disabled',
  'inert',
  'http-equiv',
  'colspan',
  'rowspan',
  'aria-hidden',
  'aria-busy',
  'aria-disabled',
  'aria-sort',
];
const NOTICE_BOX = /alert|notice|banner|warn|error|flash|toast/i;
/** Texts in one place are told apart by their turn up to here. The rest are a list's. */
const MOST_TURNS = 4;

function stateOf({ attributes }: Tag): string {
  let state = attributes.style?.replace(/#[\da-f]{3,8}\b|(rgb|hsl|url)a?\([^)]*\)|[\d.]*[1-9][\d.]*/gi, '#') ?? '';
  for (const name of STATES) if (attributes[name] !== undefined) state += ` ${name}=${attributes[name]}`;
  return state;
}

/** An element of a row, or of a single value. */
function surveyRead(tag: Tag, notes: Notes): void {
  const place = `${tag.path} ${tag.kind}`;
  const parts = [...new Set(tag.children.map(({ name }) => name))].sort();
  const hasWords = tag.nodes.some((node) => typeof node === 'string' && /\S/.test(node));
  // Which cell is empty or marked matters in a table, as does their number.
  const cell = tag.name === 'tr' ? tag.children.length : tag.parent?.name === 'tr' ? tag.index : '';
  const names = Object.keys(tag.attributes);
  notes.fact(`${place} in ${tag.parent?.kind} ${cell} ${stateOf(tag)} ${names.sort()} ${parts} ${hasWords}`, NEW_ROW);
  for (const name of names) {
    const value = tag.attributes[name] ?? '';
    if (name === 'href' || name === 'src') notes.fact(`${place} ${name} ${formOfAddress(value)}`, NEW_ROW);
    else if (name === 'class' && /\d/.test(value)) notes.value(`${place} class`, value, NEW_ROW);
    else if (name.startsWith('data-') && !/tooltip|title|time|date/.test(name)) {
      notes.value(`${place} ${name}`, notes.unasked(value), NEW_ROW, looksLikeState(value));
      notes.fact(`${place} ${name} ${/^(0|-|$)/.exec(value)?.[0]}`, NEW_ROW);
    }
  }
  // The reader sets digits apart that are raised or smaller.
  if (/^(sup|sub|small)$/.test(tag.name)) notes.fact(`${place} ${/^\p{Sc}?\d/u.test(flatText(tag))}`, NEW_ROW);
  for (const child of tag.children) surveyRead(child, notes);
}

/** A second list of the same build must not pass for more rows, nor one in another box for this one. */
export function surveyBoxes(list: string, rows: Tag[], notes: Notes): void {
  const why = 'The page has another list like the one that is read.';
  const parentsOf = (tags: Tag[]): Tag[] => [...new Set(tags.flatMap(({ parent }) => parent ?? []))];
  for (let boxes = parentsOf(rows); boxes[0]; boxes = parentsOf(boxes)) {
    const { path, attributes } = boxes[0];
    notes.fact(`${list} in ${path} ${Math.min(boxes.length, MOST_TURNS)}`, why);
    if (boxes.length === 1) notes.value(`${list} in ${path}`, withoutNumbers(attributes.id ?? ''), why);
  }
}

/** `read` are the elements that rows and values come from. */
export function surveyHtml(root: Tag, read: Set<Tag>, notes: Notes): void {
  const turns = new Map<string, number>();
  const enter = (tag: Tag, inNotice: boolean, heading: string): void => {
    if (read.has(tag)) {
      surveyRead(tag, notes);
      return;
    }
    const place = `${tag.path} ${tag.parent?.kind} ${tag.kind}`;
    const isPassword = tag.attributes.type === 'password';
    notes.fact(`${place} ${stateOf(tag)}`, isPassword ? 'The page asks for a password.' : NEW_PART);
    const isNotice = inNotice || (tag.name !== 'body' && NOTICE_BOX.test(tag.kind)) || tag.attributes.role === 'alert';
    const isHeading = tag.name === 'th' || tag.attributes.role === 'columnheader';
    const column = isHeading ? `${tag.index}` : heading || (tag.parent?.parent?.name === 'thead' ? `${tag.index}` : '');
    const isCode = tag.name === 'script' || tag.name === 'style';
    const text = tag.isHidden && !isCode ? '' : ownTexts(tag).join(' ');
    if (text) {
      const turn = Math.min(MOST_TURNS, (turns.get(place) ?? 0) + 1);
      turns.set(place, turn);
      const wording = withoutNumbers(notes.unasked(text));
      if (column) notes.fact(`${tag.path} ${column} ${withoutNumbers(text)}`, NEW_HEADINGS);
      else if (!isCode && (isNotice || soundsLikeNotice(text))) notes.fact(`${place} says ${wording}`, NEW_WORDS);
      else notes.value(`${place} ${turn}`, wording, isCode ? NEW_PART : NEW_WORDS, false, withoutNumbers(text));
    }
    for (const child of tag.children) enter(child, isNotice, column);
  };
  enter(root, false, '');
}

const isOff = ({ attributes, classes }: Tag): boolean =>
  attributes.disabled !== undefined ||
  attributes['aria-disabled'] === 'true' ||
  classes.some((each) => /disabled/i.test(each));
const TOTAL = /(\d[\d,.]*) (?:results|matches|hits|records|entries|treffer|ergebnisse|résultats|resultados)\b/i;

function leadsOn(tag: Tag): boolean {
  const { rel = '', href = '', title, 'aria-label': label, role } = tag.attributes;
  if (!/^(a|button|link)$/.test(tag.name) && role !== 'button' && tag.attributes.type !== 'submit') return false;
  if (tag.name === 'link') return /\bnext\b/.test(rel);
  if (tag.isHidden || (tag.name === 'a' && Object.keys(tag.attributes).every((name) => name === 'class'))) return false;
  const text = flatText(tag) || (tag.attributes.value ?? '');
  // An arrow that only sends its form stands for "Go".
  if (tag.attributes.type === 'submit' && !tag.attributes.name && !/\p{L}/u.test(text + (label ?? title ?? '')))
    return false;
  // "More" by itself opens a menu.
  const isNext = (name = ''): boolean =>
    pagingRoleOf(name) === 'next' || (pagingRoleOf(name) === 'more' && !/^(more|mehr)$/i.test(name));
  const isSecond = text === '2' && /\b(p|pg|page|paged|start|offset)[=/]\d/i.test(href);
  return (/\bnext\b/.test(rel) || isSecond || [text, label, title].some(isNext)) && !closest(tag, isOff);
}

/** Whether a pager or a total tells of rows beyond `count`. */
export function beyondHtml(all: Tag[], rows: Set<Tag>, count: number): 'more' | 'none' | undefined {
  let isWhole = false;
  for (const tag of all) {
    if (leadsOn(tag)) return 'more';
    if (tag.isHidden || tag.children.length > 4 || tag.children.some(({ children }) => children.length > 0)) continue;
    if (!tag.nodes.some((node) => typeof node === 'string' && /\S/.test(node))) continue;
    const text = flatText(tag);
    if (text.length > 100 || !/\d/.test(text) || !/\p{L}/u.test(text)) continue;
    if (closest(tag, (at) => rows.has(at))) continue;
    const { page, range } = placeIn(text);
    const total = range?.of ?? Number(TOTAL.exec(text)?.[1]?.replace(/\D/g, ''));
    if (total > count || (page && page.number < page.of)) return 'more';
    isWhole ||= total === count || page?.of === 1;
  }
  return isWhole ? 'none' : undefined;
}
