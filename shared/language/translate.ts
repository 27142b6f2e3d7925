/** Shows English texts in the current language. It holds no catalog, so it costs a bundle next to nothing. */
import type { Language } from './languages';

export interface Translator {
  text(english: string): string;
  step(english: string): string;
}

declare global {
  /** Known before any module runs, in the window and in a recorded page. */
  var showOnceLanguage: Language | undefined;
}

export const current: { language: Language; translator?: Translator } = {
  language: globalThis.showOnceLanguage ?? 'en',
};

/** For texts that ShowOnce made, such as a problem's message. Never for a user's or a site's own. */
export function translate<T extends string | undefined>(english: T): T | string {
  return english && current.translator ? current.translator.text(english) : english;
}

/** For what `sentenceText` and `conditionText` made. */
export function translateStep(english: string): string {
  return current.translator?.step(english) ?? english;
}

/** For dates and times. In English they follow the computer's region, unless that would write them in Chinese. */
export function dateLocale(): string | undefined {
  if (current.language !== 'en') return current.language;
  return new Intl.DateTimeFormat().resolvedOptions().locale.startsWith('zh') ? 'en' : undefined;
}

/** “a, b and c” */
export function listed(items: string[], english: 'en' | 'en-GB' = 'en'): string {
  return new Intl.ListFormat(current.language === 'en' ? english : current.language).format(items);
}

/** “Label: text”. With no words of its own, it has no entry in a catalog. */
export function labelled(label: string, text: string | number): string {
  return `${label}${current.language === 'en' ? ': ' : '：'}${text}`;
}

export function withFullStop(text: string): string {
  return text + (current.language === 'en' ? '.' : '。');
}

export const HOLE = /\{(\d+)(?::(own|step|number))?\}/g;
const QUOTED_LIST = /^“[^“”]*”((,| and| or|, and) “[^“”]*”)*( and \d+ more)?$/;

/** Changes only what stands between the quotes. */
function chineseList(text: string): string {
  if (!QUOTED_LIST.test(text)) return text;
  return text
    .replace(/”,? (and|or) “/g, (_, word) => (word === 'or' ? '”或“' : '”和“'))
    .replaceAll('”, “', '”、“')
    .replace(/ and (\d+) more$/, '及另外 $1 项');
}

/** Chinese has a space before and after Latin letters and digits, and none between its own characters. */
function spaced(before: string, after: string): string {
  const joint = `${before.slice(-2)}\0${after.slice(0, 2)}`;
  if (/\p{sc=Han}\0[a-z\d]|[a-z\d]\0\p{sc=Han}/iu.test(joint)) return `${before} ${after}`;
  if (/\p{sc=Han} \0[\p{sc=Han}“]/u.test(joint)) return before.slice(0, -1) + after;
  return /[\p{sc=Han}”]\0 \p{sc=Han}/u.test(joint) ? before + after.slice(1) : before + after;
}

/** The wording as one text, with the values in its holes. */
export function filledText(wording: string, values: readonly string[]): string {
  const pieces = filled(wording, values);
  return current.language === 'en' ? pieces.join('') : pieces.reduce(spaced, '');
}

/** The wording's pieces, with the values in its holes. */
export function filled<T>(wording: string, values: readonly T[]): (string | T)[] {
  const parts = wording.split(HOLE);
  const pieces: (string | T)[] = [parts[0] ?? ''];
  for (let at = 1; at < parts.length; at += 3) {
    const [value, kind] = [values[Number(parts[at])] as T, parts[at + 1]];
    if (typeof value !== 'string' || current.language === 'en') pieces.push(value);
    else if (kind === 'own') pieces.push(translate(chineseList(value.trim())));
    else if (kind === 'step') pieces.push(translateStep(value));
    else pieces.push(parts[at - 1]?.endsWith('“') ? value : chineseList(value));
    pieces.push(parts[at + 2] ?? '');
  }
  return pieces.filter((piece) => piece !== '');
}

/** The build puts this call in place of a literal. Source files never call it. */
export function say(english: string, chinese: string, values: readonly unknown[]): string {
  return filledText(current.language === 'en' ? english : chinese, values.map(String));
}
