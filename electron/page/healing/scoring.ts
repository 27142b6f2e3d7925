/** Weighing candidates against a fingerprint. Pure, so that it can be tested without a page. */
import type { Box, Fingerprint, Traits } from '../../../shared/target';
import { ICONS } from './lexicon';
import { codeWords, conceptsOf, isMatch, type Likeness, likeness, opposes } from './wording';

export interface Circumstances {
  /** The step changes something, or types a secret. */
  isStrict: boolean;
  /** The page's title and main heading. */
  topic: string;
}

const WORDING_POINTS: Record<Likeness, number> = { same: 4, alike: 3, near: 2, loose: 1, changed: 0, unrelated: 0 };
/** The points that a winner needs, and its lead over the next. */
const NEEDED = { plain: { least: 4, lead: 2 }, strict: { least: 5.5, lead: 3 } };
const NEAR_PIXELS = 40;
const FIELD_ROLES = /^(textbox|searchbox|spinbutton|combobox)$/;
const ICON_NOISE =
  /^(svg|icon|octicon|fa[srlb]?|bi|mdi|lucide|glyphicon|material|outlined?|solid|fill|alt|can|glass|disk|o|mui|root|sm|lg|\d+)$/;

/** Controls that are worked in the same way. A link can become a button, and a field cannot. */
export function familyOf({
  tag,
  role,
  attributes: { type = '' },
}: Pick<Traits, 'tag' | 'role' | 'attributes'>): string {
  if (/^(select|iframe|canvas)$/.test(tag)) return tag;
  if (tag === 'input' && /^(password|file|date|time|datetime-local|month|week|color)$/.test(type)) return type;
  if (/^(checkbox|switch|menuitemcheckbox)$/.test(role)) return 'checkbox';
  if (/^(radio|slider)$/.test(role)) return role;
  const isTyped = /^(input|textarea)$/.test(tag) || role !== 'combobox';
  return FIELD_ROLES.test(role) && isTyped ? 'field' : 'pressed';
}

function iconWords({ shape, classes }: Traits): string {
  const inner = /\(([^)]*)\)$/.exec(shape)?.[1] ?? '';
  const named = [...inner.split(' '), ...classes].filter((name) =>
    /^(octicon|icon|fa|bi|mdi|lucide|glyphicon)-/.test(name),
  );
  const words = codeWords(named[0] ?? inner)
    .toLowerCase()
    .split(' ');
  return words
    .filter((word) => !ICON_NOISE.test(word))
    .map((word) => (Object.hasOwn(ICONS, word) ? ICONS[word] : word))
    .join(' ')
    .trim();
}

/** `label` is what it is called. `hints` may say the same: a placeholder, or the words before a field without a label. */
function wordsOf(traits: Traits): { label?: string; hints: string[] } {
  const { name, attributes, role } = traits;
  if (name === undefined) return { label: traits.nearby, hints: [] };
  if (familyOf(traits) === 'pressed' && role !== 'combobox')
    return { label: (/[\p{L}\d]/u.test(name) ? name : iconWords(traits) || name) || undefined, hints: [] };
  const label = name && name !== attributes.placeholder ? name : undefined;
  return { label, hints: [attributes.placeholder, label ? undefined : traits.nearby].flatMap((text) => text || []) };
}

export function hasWords(traits: Traits): boolean {
  const { label, hints } = wordsOf(traits);
  return label !== undefined || hints.length > 0;
}

export function allWords(traits: Traits): string[] {
  const { label, hints } = wordsOf(traits);
  return label ? [label, ...hints] : hints;
}

function identityOf({ attributes }: Traits): [string, string][] {
  return Object.entries(attributes).filter(([name]) => !/^(type|href|placeholder)$/.test(name));
}

export function wordingOf(recorded: Traits, now: Traits, { isStrict, topic }: Circumstances): Likeness {
  const own = [recorded.section, recorded.column, ...identityOf(recorded).map(([, value]) => codeWords(value))];
  // "Delete" beside a comment is not "Delete project", though the page is about a project.
  const isElsewhere = now.role === 'heading' || (isStrict && (recorded.section ?? '') !== (now.section ?? ''));
  const about = [...own, codeWords(recorded.attributes.href ?? ''), isElsewhere ? '' : topic].join(' ');
  const [was, is] = [wordsOf(recorded), wordsOf(now)];
  if (was.label && is.label) return likeness(was.label, is.label, about);
  const [before, after] = [allWords(recorded), allWords(now)];
  // Words that both still have cannot have turned into each other.
  const [lost, gained] = [
    before.filter((text) => !after.includes(text)),
    after.filter((text) => !before.includes(text)),
  ];
  if (lost.some((a) => gained.some((b) => likeness(a, b, about) === 'changed'))) {
    const isReworded = lost.some((a) => gained.some((b) => isMatch(likeness(a, b, about))));
    if (!isReworded) return 'changed';
  }
  // The words before a field may be a heading that stands before whichever field comes first.
  const isOnlyBeside = (text: string, { nearby, attributes }: Traits, words: string[]): boolean =>
    text === nearby && words.length > 1 && !/^(e\.?g\b|\d)|@/i.test(attributes.placeholder ?? '');
  const grades = before.flatMap((a) =>
    after.map((b) => {
      const grade = likeness(a, b, about);
      return isMatch(grade) && isOnlyBeside(a, recorded, before) && isOnlyBeside(b, now, after) ? 'loose' : grade;
    }),
  );
  return grades.sort((a, b) => WORDING_POINTS[b] - WORDING_POINTS[a])[0] ?? 'unrelated';
}

function overlap(a: string[], b: string[]): number {
  const shared = a.filter((each) => b.includes(each)).length;
  return shared === 0 ? 0 : shared / (a.length + b.length - shared);
}

function identityPoints(recorded: Traits, now: Traits): number {
  const [was, is] = [identityOf(recorded), identityOf(now)];
  if (was.some(([name, value]) => now.attributes[name] === value)) return 3;
  const words = (all: [string, string][]): string[] => all.flatMap(([, value]) => conceptsOf(codeWords(value)));
  // A form's field keeps its name through a redesign, since the server reads it.
  const isOtherField = recorded.attributes.name && now.attributes.name;
  return 2 * overlap([...new Set(words(was))], [...new Set(words(is))]) - (isOtherField ? 1 : 0);
}

function addressPoints({ attributes: { href: was } }: Traits, { attributes: { href: is } }: Traits): number {
  if (!was || !is) return 0;
  const last = (href: string): string | undefined => href.split('/').findLast(Boolean);
  return was === is ? 2 : last(was) === last(is) ? -0.75 : -1.5;
}

function textPoints(was: string | undefined, is: string | undefined, agreeing: number, differing: number): number {
  if (!was || !is) return was === is ? agreeing / 3 : 0;
  return isMatch(likeness(was, is)) ? agreeing : differing;
}

function placePoints(a: Box, b: Box): number {
  const away = Math.hypot(a.x - b.x, a.y - b.y);
  const isSameSize = Math.abs(a.height - b.height) <= 4 && Math.abs(a.width - b.width) <= a.width / 4;
  return (away < NEAR_PIXELS ? 0.75 : away < NEAR_PIXELS * 6 ? 0.25 : 0) + (isSameSize ? 0.25 : 0);
}

/** All the evidence but the element's own words. */
export function likenessPoints(recorded: Traits, now: Traits): number {
  const parts = ({ shape }: Traits): string[] => [...new Set(shape.split('>').slice(0, -1))];
  const [look, lookNow] = [recorded.look?.split(' '), now.look?.split(' ')];
  return (
    identityPoints(recorded, now) +
    addressPoints(recorded, now) +
    (recorded.role === now.role ? 0.75 : 0) +
    (recorded.tag === now.tag ? 0.5 : 0) +
    (recorded.attributes.type && recorded.attributes.type === now.attributes.type ? 0.25 : 0) +
    textPoints(recorded.section, now.section, 1.5, -0.5) +
    textPoints(recorded.nearby, now.nearby, 1, 0) +
    (recorded.column ? textPoints(recorded.column, now.column, 1.5, -3) : 0) +
    overlap(recorded.classes, now.classes) * 1.5 +
    (recorded.shape === now.shape ? 1.5 : overlap(parts(recorded), parts(now))) +
    (look && lookNow
      ? (look[0] === lookNow[0] && look[1] === lookNow[1] ? 1 : -1) + (look[2] === lookNow[2] ? 1 : -2)
      : 0) +
    placePoints(recorded.box, now.box)
  );
}

function wordingPoints(recorded: Traits, now: Traits, circumstances: Circumstances): number | undefined {
  const wording = wordingOf(recorded, now, circumstances);
  // A link with other words and another address is another link.
  if ((wording === 'near' || wording === 'loose') && addressPoints(recorded, now) < -1) return undefined;
  return isMatch(wording) && !(wording === 'loose' && circumstances.isStrict) ? WORDING_POINTS[wording] : undefined;
}

/** With no words, it takes a name from the site's developers, or most of the rest. */
function wordlessPoints(recorded: Traits, now: Traits, { isStrict }: Circumstances): number | undefined {
  if (identityPoints(recorded, now) >= 2 || addressPoints(recorded, now) === 2) return 0;
  return hasWords(now) || isStrict ? undefined : -1;
}

/** Undefined if it cannot be the recorded element, whatever else agrees. */
export function scoreOf(recorded: Traits, now: Traits, circumstances: Circumstances): number | undefined {
  const roles = [recorded.role, now.role];
  if (familyOf(recorded) !== familyOf(now) || (roles.includes('combobox') && roles.includes('link'))) return undefined;
  const own = hasWords(recorded)
    ? wordingPoints(recorded, now, circumstances)
    : wordlessPoints(recorded, now, circumstances);
  if (own === undefined || opposes(recorded.section ?? '', now.section ?? '')) return undefined;
  return own + likenessPoints(recorded, now);
}

/**
 * Recording tells apart only the namesakes of one role. Where it did not note the others, one of another role may have
 * been there all along, so it must have more in common with the target than its words.
 */
function mayBeOldNamesake(fingerprint: Fingerprint, now: Traits): boolean {
  if (fingerprint.rivals || fingerprint.role === now.role || familyOf(now) !== 'pressed') return false;
  const agrees = (key: 'section' | 'nearby' | 'column'): boolean =>
    fingerprint[key] !== undefined && fingerprint[key] === now[key];
  const isInPlace = placePoints(fingerprint.box, now.box) >= 0.75;
  const isMarked = identityPoints(fingerprint, now) >= 1 || overlap(fingerprint.classes, now.classes) >= 0.5;
  return !(isInPlace || isMarked || fingerprint.row || agrees('section') || agrees('nearby') || agrees('column'));
}

export interface Scored<T> {
  candidate: T;
  score: number;
}

/** The candidates that could be the recorded element, the best first. */
export function ranked<T extends { traits: Traits }>(
  fingerprint: Fingerprint,
  candidates: T[],
  circumstances: Circumstances,
): Scored<T>[] {
  const lenient = { ...circumstances, isStrict: false };
  return candidates
    .flatMap((candidate) => {
      const score = scoreOf(fingerprint, candidate.traits, circumstances);
      // What stood beside the target when it was recorded is still itself, however well it would do.
      const isRival = (rival: Traits): boolean =>
        (scoreOf(rival, candidate.traits, lenient) ?? -Infinity) > (score ?? 0) - 0.75;
      return score === undefined || mayBeOldNamesake(fingerprint, candidate.traits) || fingerprint.rivals?.some(isRival)
        ? []
        : [{ candidate, score }];
    })
    .sort((a, b) => b.score - a.score);
}

export function clearWinner<T>([best, next]: Scored<T>[], isStrict: boolean): T | 'none' | 'many' {
  const { least, lead } = isStrict ? NEEDED.strict : NEEDED.plain;
  if (!best || best.score < least) return 'none';
  return next && best.score - next.score < lead ? 'many' : best.candidate;
}
