/** Finding a single value again. Its own text varies, so it is known by its caption, or by how it is marked and drawn. */
import type { Fingerprint, Traits } from '../../../shared/target';
import { closest, fold, isVisible, lineage, ownText, queryAll, textOf } from '../dom';
import { HEADINGS, INTERACTIVE } from '../naming';
import { saysNoSuchThing } from '../reading/absence-words';
import { isMessage } from '../reading/emptiness';
import { tilesWith } from '../reading/tiles';
import { textLeaves } from '../repeats';
import { belongsElsewhere } from './belonging';
import { type Candidate, candidatesFrom } from './candidates';
import { type Circumstances, clearWinner, ranked } from './scoring';
import { isMatch, likeness } from './wording';

const CAPTION_CHARS = 60;
const MOST_VALUES = 300;
export const MOST_RIVALS = 5;
const CAPTIONS = 'dt, th, label, [class*=label i], [class*=caption i]';

function hasText(element: Element): boolean {
  return (
    isVisible(element) &&
    (textOf(element) !== '' || element.matches('input, select, textarea, :has(input, select, textarea)'))
  );
}

/** What follows a caption, unless that is the next caption: its own value may be gone. */
function valueAfter(caption: Element): Element | undefined {
  const words = textOf(caption);
  const anchor = lineage(caption).findLast((at, level) => level < 5 && textOf(at) === words && !at.matches('tr, dl'));
  let value = anchor?.nextElementSibling;
  while (value && !hasText(value) && !value.matches('td, dd')) value = value.nextElementSibling;
  if (!anchor || !value || value.matches(`dt, th, ${HEADINGS}`) || value.querySelector('dt, th')) return undefined;
  const [first] = textLeaves(value);
  const isCell = anchor.matches('td, th') && value.matches('td');
  const isDrawnAlike = first?.localName === caption.localName && first.className === caption.className;
  const isMarked = (element: Element): boolean => /[:：]$/.test(ownText(element));
  if (first && (isMarked(first) || (isDrawnAlike && !isCell && !isMarked(caption)))) return undefined;
  const isCaption =
    isMarked(caption) || isCell || closest(caption, CAPTIONS) || anchor.parentElement?.childElementCount === 2;
  return isCaption && !caption.closest('a, button, thead') ? value : undefined;
}

/** The value's box, or the part of it that was recorded. */
function partOf(value: Element, { tag }: Fingerprint): Element | undefined {
  const leaves = textLeaves(value);
  const parts = [value, ...queryAll('*', value)].filter((at) => at.localName === tag && hasText(at));
  if (leaves.length === 1) return value;
  if (/^(dd|td)$/.test(tag) || (parts[0] === value && parts.length === 1)) return value;
  // The value stood right after its caption, so one that follows other words is its neighbour.
  return parts.length === 1 && parts[0]?.contains(leaves[0] ?? null) ? parts[0] : undefined;
}

function captioned(fingerprint: Fingerprint, caption: string, topic: string): Candidate[] {
  const leaves = queryAll('body *').filter((element) => {
    const text = ownText(element);
    return text !== '' && text.length <= CAPTION_CHARS && isMatch(likeness(caption, text, topic)) && isVisible(element);
  });
  const { tileCaption } = fingerprint;
  const found = new Map<Element, string>();
  for (const leaf of leaves) {
    const text = ownText(leaf);
    const tiles = tileCaption ? tilesWith(document.body, [text], tileCaption).map(({ value }) => value.element) : [];
    const after = tileCaption ? undefined : valueAfter(leaf);
    for (const value of [...tiles, (after && partOf(after, fingerprint)) ?? []].flat()) found.set(value, text);
  }
  return candidatesFrom([...found.keys()], fingerprint).map(({ element, traits }) => ({
    element,
    traits: { ...traits, nearby: found.get(element) },
  }));
}

export function isContainer(element: Element): boolean {
  return (
    ownText(element) === '' &&
    (element.childElementCount > 1 || (element.firstElementChild?.childElementCount ?? 0) > 1)
  );
}

/** Those that share a tag, a class or an id with it, and hold as little or as much as it did. */
export function uncaptionedKin({ tag, classes, attributes, role, box }: Traits): Element[] {
  const named = Object.entries(attributes).map(([name, value]) => `[${CSS.escape(name)}="${CSS.escape(value)}"]`);
  const selectors = [
    role === 'heading' ? HEADINGS : CSS.escape(tag),
    ...classes.map((name) => `.${CSS.escape(name)}`),
    ...named,
  ];
  const isBare = (element: Element): boolean =>
    ownText(element) === '' &&
    element.childElementCount === 1 &&
    !named.some((selector) => element.matches(selector)) &&
    element.firstElementChild?.matches(selectors.join()) === true;
  const all = queryAll(selectors.join());
  if (all.length > MOST_VALUES * 10) return [];
  return all.filter((element) => {
    const { height } = element.getBoundingClientRect();
    const isSized = box.height > 100 ? height > 30 : height < box.height * 4 + 20;
    return isSized && /\S/.test(element.textContent ?? '') && !isBare(element) && isVisible(element);
  });
}

function isNotice(element: Element): boolean {
  const text = textOf(element);
  return (
    isMessage(text) ||
    saysNoSuchThing(text) ||
    element.closest('[role=alert], [class*=error i], [class*=warning i]') !== null
  );
}

/** The page's first heading, where all the recorded headings are still there and have only changed rank. */
function demotedHeading({ tag, section, rivals }: Fingerprint, all: Candidate[]): Candidate | undefined {
  if (tag !== 'h1' || section || !rivals || rivals.length >= MOST_RIVALS) return undefined;
  const headings = all.filter(({ traits }) => traits.role === 'heading');
  const others = rivals.filter(({ role }) => role === 'heading');
  const isSamePage = headings.length === others.length + 1 && headings.every(({ traits }) => traits.tag !== 'h1');
  return isSamePage ? headings[0] : undefined;
}

export function healValue(fingerprint: Fingerprint, circumstances: Circumstances): Element | 'none' | 'many' {
  const { nearby, section, toldBy, rivals } = fingerprint;
  if (fingerprint.twins) return 'none';
  const kin = nearby ? [] : uncaptionedKin(fingerprint);
  if (kin.length > MOST_VALUES) return 'none';
  const all = nearby
    ? captioned(fingerprint, nearby, `${section} ${circumstances.topic}`)
    : candidatesFrom(kin, fingerprint);
  // A page that has no main heading any more may have given it a lower rank.
  const isInItsPlace = ({ box }: Traits): boolean =>
    !queryAll('h1').some(isVisible) && Math.abs(box.y - fingerprint.box.y) < 30;
  const isMarked = ({ traits }: Candidate): boolean =>
    Object.entries(fingerprint.attributes).some(([name, value]) => traits.attributes[name] === value) ||
    (fingerprint.tag === 'h1' && (traits.tag === 'h1' || (traits.role === 'heading' && isInItsPlace(traits)))) ||
    (traits.classes.length > 0 && `${traits.classes}` === `${fingerprint.classes}`);
  const possible = all.filter((candidate) => {
    const { element, traits } = candidate;
    if (toldBy?.includes('section') && fold(traits.section ?? '') !== fold(section ?? '')) return false;
    if (belongsElsewhere(element, fingerprint) || (!nearby && isNotice(element))) return false;
    if (nearby)
      return (
        !toldBy?.length || toldBy.every((clue) => /section|nearby/.test(clue)) || all.length > 1 || isMarked(candidate)
      );
    // An older fingerprint does not say how the value looked, or what stood around it.
    if (!fingerprint.look) return isMarked(candidate) && (!toldBy?.length || rivals !== undefined);
    // Where a value is missing, a site puts words of its own, so mere words must be marked up as the value was.
    const isAsPlain = traits.tag === fingerprint.tag && traits.classes.length + fingerprint.classes.length === 0;
    const isTelling =
      !fingerprint.look.endsWith('words') || isAsPlain || (fingerprint.role === 'heading' && traits.role === 'heading');
    const isAsDrawn =
      traits.look === fingerprint.look &&
      !isContainer(element) &&
      !closest(element, INTERACTIVE) === (fingerprint.role !== 'link');
    return isMarked(candidate) || (isTelling && isAsDrawn);
  });
  const winner = clearWinner(ranked(fingerprint, possible, circumstances), circumstances.isStrict);
  if (typeof winner !== 'string') return winner.element;
  const demoted = winner === 'none' && !nearby && !circumstances.isStrict && demotedHeading(fingerprint, all);
  return demoted && possible.includes(demoted) && isInItsPlace(demoted.traits) ? demoted.element : winner;
}
