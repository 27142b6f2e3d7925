/** What a site's answer to a change says. */

import { withoutValues } from '../../shared/questions';
import type { Receipt } from '../../shared/receipt';
import { holdsWord, SIGN_IN_WORDS } from '../../shared/words';
import type { Exchange } from '../browser/traffic';
import type { Line } from '../page/lines';
import { hasNegation, isOutright, tellsOfBreakdown, tellsOfProgress, toneOf, trailsOff } from './tone';
import { likeness, ownWords, pathWording, wordingOf } from './wording';

export interface Answer {
  /** The page before the action, and all that it has shown since. */
  before: Line[];
  after: Line[];
  /** Words of work in progress that no longer show. */
  gone?: string[];
  /** The requests that carried the change. */
  writes: (Pick<Exchange, 'url' | 'kind' | 'location' | 'reply' | 'status'> & { body?: string })[];
  /** Every value of the run, and what each step typed, by its id. */
  values: string[];
  typed: Record<string, string>;
}

/** `refused`: the change was certainly not made. `unclear`: only the site can tell. */
export interface Doubt {
  is: 'refused' | 'unclear';
  said: string[];
  isSignedOut?: boolean;
  /** The site is still at work, so its outcome is worth waiting for. */
  isUnderWay?: boolean;
}

export interface Said extends Line {
  own: string;
  wording: string;
  /** The same, if a file name or a path that holds a value is left out whole. */
  withoutCodes: string;
  tone: ReturnType<typeof toneOf>;
}

const MOST_STUDIED = 300;
const SAME = 0.8;
/** An answer of no more lines than this is a message, and not a page. */
export const SHORT_ANSWER = 4;
const PASSWORD_WORDS = /password|passwort|mot de passe|contraseña|senha|wachtwoord|пароль|密码|パスワード|비밀번호/i;
const SIGN_IN_PATH = /(^|[/_.=-])(log[-_]?[io]n|sign[-_]?in|sso|authorize|sessions?\/new)([/_.?&-]|$)/i;

export function study(lines: Line[], values: string[]): Said[] {
  return lines.slice(0, MOST_STUDIED).flatMap((line) => {
    const own = ownWords(line.text, values);
    const wording = wordingOf(own);
    const withoutCodes = wordingOf(ownWords(withoutValues(line.text, []), values));
    return wording ? { ...line, own, wording, withoutCodes, tone: toneOf(own) } : [];
  });
}

function addedLines({ before, after }: Answer): Line[] {
  const known = new Set(before.map(({ text }) => text));
  return after.filter(({ text }) => !known.has(text) && known.add(text));
}

/** “Saving…” is no answer yet. */
export function newLines(answer: Answer): Line[] {
  return addedLines(answer).filter(({ text }) => !trailsOff(text));
}

/** The new messages that tell of work in progress. On a whole page, “Pending” or “More…” is only part of its content. */
export function progressIn(answer: Answer): string[] {
  const said = messagesIn(addedLines(answer), answer.values);
  return said.flatMap(({ text, own, place }) => {
    const isMessage = place === 'notice' || said.length <= SHORT_ANSWER;
    const [trails, tells] = [trailsOff(text), tellsOfProgress(own) && !isOutright(own)];
    return (isMessage ? trails || tells : trails && tells && !/^loading/i.test(own)) ? text : [];
  });
}

export function isDeferred({ writes }: Answer): boolean {
  return writes.some(({ status }) => status === 202);
}

export function messagesIn(lines: Line[], values: string[]): Said[] {
  const outsideLists = lines.filter(({ place }) => place !== 'row');
  return study(
    outsideLists.sort((a, b) => Number(b.place === 'notice') - Number(a.place === 'notice')),
    values,
  );
}

export function isShown(value: string, lines: Line[]): boolean {
  const start = value.trim().split('\n')[0]?.replace(/\s+/g, ' ').slice(0, 20) ?? '';
  // A wiki or a forum shows a text's words with other marks between them.
  const words = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
  const isProse =
    words(start)
      .split(' ')
      .filter((word) => /\p{L}/u.test(word)).length >= 3;
  return lines.some(({ text }) => holdsWord(text, start) || (isProse && holdsWord(words(text), words(start))));
}

export function isSentToSignIn({ writes }: Answer): boolean {
  return writes.some(
    ({ location }) =>
      location !== undefined &&
      SIGN_IN_PATH.test(location.replace(/^\w+:\/\/[^/]+/, '').replace(/[?&](?!do=|action=)[^&]*/g, '')),
  );
}

export function showsSignIn(lines: Line[]): boolean {
  return [SIGN_IN_WORDS, PASSWORD_WORDS].every((words) => lines.some(({ text }) => words.test(text)));
}

export function sentOnTo({ writes }: Answer): string | undefined {
  const { url, location } = writes.findLast(({ kind }) => kind === 'page') ?? {};
  return url && location && pathWording(location) !== pathWording(url) ? pathWording(location) : undefined;
}

export function doubtFrom(lines: Said[], isCertain: boolean): Doubt {
  const isRefusal = isCertain && !lines.some(({ own }) => tellsOfBreakdown(own));
  return { is: isRefusal ? 'refused' : 'unclear', said: lines.map(({ text }) => text) };
}

export function isLike(wording: string, line: Said): boolean {
  return (
    line.wording === wording ||
    (Math.max(likeness(wording, line.wording), likeness(wording, line.withoutCodes)) >= SAME &&
      line.tone !== 'bad' &&
      !hasNegation(line.own))
  );
}

export function typedTexts({ typed }: Answer, { shows = [] }: Receipt): string[] {
  return shows.flatMap((id) => typed[id]?.trim() || []);
}

export function isSentence({ wording, place }: Said): boolean {
  return place === 'notice' || wording.split(' ').length >= 3;
}
