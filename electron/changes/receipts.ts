/** Telling whether a change was made, by comparing the site's answer with its answer in the recording. */
import type { Receipt } from '../../shared/receipt';
import { holdsWord, SIGN_IN_WORDS } from '../../shared/words';
import type { Exchange } from '../browser/traffic';
import type { Line } from '../page/lines';
import { judgeReply, readReply } from './replies';
import {
  hasNegation,
  isOutright,
  mayQualify,
  onlyAcknowledges,
  tellsOfBreakdown,
  tellsOfProgress,
  toneOf,
  trailsOff,
} from './tone';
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

interface Said extends Line {
  own: string;
  wording: string;
  tone: ReturnType<typeof toneOf>;
}

const MOST_STUDIED = 300;
const SAME = 0.8;
const AKIN = 0.4;
/** A list this long may have the new entry on another page. */
const LONG_LIST = 10;
/** An answer of no more lines than this is a message, and not a page. */
const SHORT_ANSWER = 4;
const PASSWORD_WORDS = /password|passwort|mot de passe|contraseña|senha|wachtwoord|пароль|密码|パスワード|비밀번호/i;
const SIGN_IN_PATH = /(^|[/_.=-])(log[-_]?[io]n|sign[-_]?in|sso|authorize|sessions?\/new)([/_.?&-]|$)/i;

function study(lines: Line[], values: string[]): Said[] {
  return lines.slice(0, MOST_STUDIED).flatMap((line) => {
    const own = ownWords(line.text, values);
    const wording = wordingOf(own);
    return wording ? { ...line, own, wording, tone: toneOf(own) } : [];
  });
}

function addedLines({ before, after }: Answer): Line[] {
  const known = new Set(before.map(({ text }) => text));
  return after.filter(({ text }) => !known.has(text) && known.add(text));
}

/** “Saving…” is no answer yet. */
function newLines(answer: Answer): Line[] {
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

function isDeferred({ writes }: Answer): boolean {
  return writes.some(({ status }) => status === 202);
}

function messagesIn(lines: Line[], values: string[]): Said[] {
  const outsideLists = lines.filter(({ place }) => place !== 'row');
  return study(
    outsideLists.sort((a, b) => Number(b.place === 'notice') - Number(a.place === 'notice')),
    values,
  );
}

function isShown(value: string, lines: Line[]): boolean {
  const start = value.trim().split('\n')[0]?.replace(/\s+/g, ' ').slice(0, 20) ?? '';
  return lines.some(({ text }) => holdsWord(text, start));
}

function isSentToSignIn({ writes }: Answer): boolean {
  return writes.some(
    ({ location }) =>
      location !== undefined &&
      SIGN_IN_PATH.test(location.replace(/^\w+:\/\/[^/]+/, '').replace(/[?&](?!do=|action=)[^&]*/g, '')),
  );
}

function showsSignIn(lines: Line[]): boolean {
  return [SIGN_IN_WORDS, PASSWORD_WORDS].every((words) => lines.some(({ text }) => words.test(text)));
}

function sentOnTo({ writes }: Answer): string | undefined {
  const { url, location } = writes.findLast(({ kind }) => kind === 'page') ?? {};
  return url && location && pathWording(location) !== pathWording(url) ? pathWording(location) : undefined;
}

/** `sawPage`: the recording stayed long enough to see how the page answered. */
export function receiptOf(answer: Answer, sawPage: boolean): Receipt {
  const fresh = sawPage ? newLines(answer) : [];
  const said = messagesIn(fresh, answer.values);
  // Those that sound bad come first: a run must know that they are normal here.
  const lines = said.toSorted((a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'));
  const shows = Object.entries(answer.typed).flatMap(([id, text]) =>
    /^\p{L}{3}[\p{L}\s]*$/u.test(text.slice(0, 20)) && isShown(text, fresh) ? id : [],
  );
  return {
    confirmation: said.find(({ tone }) => tone === 'good' || tone === 'mixed')?.wording,
    lines: sawPage ? [...new Set(lines.map(({ wording }) => wording))].slice(0, 60) : undefined,
    shows: shows.length > 0 ? shows.slice(0, 20) : undefined,
    path: sentOnTo(answer),
    signsOut: isSentToSignIn(answer) || showsSignIn(fresh) || undefined,
    deferred: isDeferred(answer) || undefined,
    reply: readReply(answer.writes[0]?.reply ?? '')?.shape,
  };
}

function doubtFrom(lines: Said[], isCertain: boolean): Doubt {
  const isRefusal = isCertain && !lines.some(({ own }) => tellsOfBreakdown(own));
  return { is: isRefusal ? 'refused' : 'unclear', said: lines.map(({ text }) => text) };
}

export function judgeReplies({ writes }: Pick<Answer, 'writes'>, receipt: Receipt | undefined): Doubt | undefined {
  const judged = writes.map(({ reply: body = '' }, index) => {
    const reply = readReply(body);
    // Only the first reply is recorded, and the others may be of any kind.
    return { is: reply && judgeReply(reply, index === 0 ? receipt?.reply : undefined), said: reply?.message ?? [] };
  });
  const doubts = judged.filter(({ is }) => is);
  if (doubts.length === 0) return undefined;
  const said = doubts.flatMap((doubt) => doubt.said);
  const isRefusal = judged.every(({ is }) => is === 'refused') && !said.some(tellsOfBreakdown);
  return { is: isRefusal ? 'refused' : 'unclear', said };
}

function isLike(wording: string, line: Said): boolean {
  return (
    line.wording === wording ||
    (likeness(wording, line.wording) >= SAME && line.tone !== 'bad' && !hasNegation(line.own))
  );
}

/** A page's new lines, and those of them that the recording did not see. */
interface News {
  fresh: Line[];
  said: Said[];
  novel: Said[];
  bad: Said[];
}

function typedTexts({ typed }: Answer, { shows = [] }: Receipt): string[] {
  return shows.flatMap((id) => typed[id]?.trim() || []);
}

/** The recorded page showed what had been typed, and this one does not. */
function lacksTypedText(answer: Answer, receipt: Receipt): boolean {
  const typed = typedTexts(answer, receipt);
  return typed.length > 0 && !typed.some((text) => isShown(text, answer.after));
}

function isSentence({ wording, place }: Said): boolean {
  return place === 'notice' || wording.split(' ').length >= 3;
}

function judgeByConfirmation(answer: Answer, receipt: Receipt, { said, novel, bad }: News): Doubt | undefined {
  const { confirmation = '' } = receipt;
  const confirms = (line: Said): boolean =>
    isLike(confirmation, line) ||
    (line.tone === 'good' && likeness(confirmation, line.wording) >= AKIN) ||
    (line.tone === 'good' && novel.includes(line) && bad.length === 0 && line.wording.split(' ').length <= 5);
  // It may still be showing from the change before.
  const standing = novel.length === 0 ? messagesIn(answer.after, answer.values) : [];
  const confirming = said.find(confirms) ?? standing.find((line) => isLike(confirmation, line));
  if (confirming) {
    // Outside a notice, it may be a heading such as “Orders placed”, which a refusal shows too.
    const isWeak = confirming.place !== 'notice';
    const isMissing = isWeak && lacksTypedText(answer, receipt);
    const doubts = novel.filter(
      (line) =>
        line !== confirming &&
        (line.tone === 'bad'
          ? isOutright(line.own) || isMissing || (isWeak && line.place === 'notice')
          : isMissing && line.tone === undefined && isSentence(line)),
    );
    return doubts.length > 0 ? doubtFrom(doubts, false) : undefined;
  }
  const isCertain = bad.length > 0 && !novel.some(({ tone }) => tone === 'mixed');
  return doubtFrom(bad.length > 0 ? bad : novel, isCertain);
}

/** The site led, as recorded, to an address with a number that the request did not have, and all that was typed is there. */
function showsNewRecord(answer: Answer, receipt: Receipt, fresh: Line[]): boolean {
  const { url = '', body = '', location } = answer.writes.findLast(({ kind }) => kind === 'page') ?? {};
  if (!location || receipt.path === undefined || receipt.path !== sentOnTo(answer)) return false;
  const sent = `${new URL(url).pathname} ${new URL(url).search} ${body}`;
  const id = new URL(location).pathname.split('/').findLast((part) => /\d/.test(part));
  const typed = typedTexts(answer, receipt);
  const content = fresh.filter(({ place }) => place !== 'notice');
  return id !== undefined && !holdsWord(sent, id) && typed.length > 0 && typed.every((text) => isShown(text, content));
}

/** It shares no word with the recorded page, and casts no doubt on the record. */
function isAside({ wording, own }: Said, { lines = [] }: Receipt): boolean {
  return !mayQualify(own) && lines.every((recorded) => likeness(recorded, wording) === 0);
}

/** The recorded page confirmed nothing in words, so this one has to resemble it. */
function judgeByLikeness(answer: Answer, receipt: Receipt, { fresh, novel, bad }: News): Doubt | undefined {
  const { lines = [], path } = receipt;
  const all = study(fresh, answer.values);
  const found = lines.filter((wording) => all.some((line) => isLike(wording, line)));
  const typed = typedTexts(answer, receipt);
  const isListed = typed.some((text) =>
    isShown(
      text,
      fresh.filter(({ place }) => place === 'row'),
    ),
  );
  const isMissing = lacksTypedText(answer, receipt);
  const isAlike =
    (lines.length > 0 && found.length >= lines.length / 2) || (path !== undefined && path === sentOnTo(answer));
  const isNewRecord = showsNewRecord(answer, receipt, fresh);
  if (bad.length > 0) {
    const isPlain =
      !isNewRecord && (bad.some(({ place }) => place === 'notice') || isMissing || (!isAlike && !isListed));
    return doubtFrom(bad, isPlain && !novel.some(({ tone }) => tone === 'good' || tone === 'mixed'));
  }
  if (novel.some(({ tone }) => tone === 'good')) return undefined;
  if (isMissing && (novel.length > 0 || fresh.length < LONG_LIST)) return doubtFrom(novel, false);
  const sentences = novel.filter(isSentence);
  if (isAlike) {
    // A short answer is all message, so a new sentence in it counts as a notice does on a page.
    const isShort = lines.length <= SHORT_ANSWER && found.length < lines.length && path === undefined;
    const notices = sentences.filter(({ place }) => place === 'notice' || isShort);
    if (isNewRecord && found.length === lines.length && notices.every((line) => isAside(line, receipt)))
      return undefined;
    return notices.length > 0 && !isListed ? doubtFrom(notices, false) : undefined;
  }
  if (isListed) return undefined;
  // The recorded page answered with a few words, and this one with none, unless they still stand from the change before.
  if (fresh.length === 0 && lines.length > 0 && lines.length <= SHORT_ANSWER) {
    const standing = messagesIn(answer.after, answer.values);
    if (!lines.some((wording) => standing.some((line) => isLike(wording, line)))) return doubtFrom([], false);
  }
  const isDocument = answer.writes.some(({ kind }) => kind === 'page');
  const isOther = lines.length > 0 && (isDocument || novel.length > 0) && (typed.length === 0 || sentences.length > 0);
  return isOther || sentences.length > 0 ? doubtFrom(novel, false) : undefined;
}

function judgePage(answer: Answer, receipt: Receipt | undefined): Doubt | undefined {
  const fresh = newLines(answer);
  const said = messagesIn(fresh, answer.values);
  const novel = said.filter((line) => !receipt?.lines?.some((wording) => isLike(wording, line)));
  const news = { fresh, said, novel, bad: novel.filter(({ tone }) => tone === 'bad') };
  if (receipt?.confirmation) return judgeByConfirmation(answer, receipt, news);
  if (!receipt?.lines && answer.writes.length === 0) return undefined;
  const isPraised = said.some(({ tone }) => tone === 'good' || tone === 'mixed');
  if (showsSignIn(fresh) && !receipt?.signsOut && !isPraised) return { is: 'unclear', said: [], isSignedOut: true };
  if (receipt?.lines) return judgeByLikeness(answer, receipt, news);
  // With nothing to compare, only a plain message counts.
  const bad = news.bad.filter(({ place }) => place === 'notice' || said.length <= SHORT_ANSWER);
  return bad.length > 0 && !isPraised
    ? doubtFrom(
        bad,
        bad.some(({ own }) => isOutright(own)),
      )
    : undefined;
}

/** Whether the site has promised the change, or said that it is at work, and has not yet shown it made. */
function awaitsOutcome(answer: Answer, receipt: Receipt | undefined, progress: string[]): boolean {
  const { confirmation, lines = [], deferred } = receipt ?? {};
  // A whole page may have said “Pending” of the recorded entry too.
  const isUsual = (text: string): boolean =>
    lines.length > SHORT_ANSWER && lines.includes(wordingOf(ownWords(text, answer.values)));
  const isWorking = progress.some((text) => !answer.gone?.includes(text) && !isUsual(text));
  const isPromised = isDeferred(answer);
  if (!isWorking && !isPromised && progress.length === 0) return false;
  const fresh = newLines(answer);
  // Once the work has ended, the words may be those that the change before left standing.
  const shown = study(isWorking || (isPromised && !deferred) ? fresh : answer.after, answer.values);
  const wanted = confirmation ? [confirmation] : lines;
  const found = wanted.filter((wording) => shown.some((line) => isLike(wording, line)));
  if (wanted.length > 0 && found.length === wanted.length) return false;
  if (isWorking) return true;
  const isPraised = messagesIn(fresh, answer.values).some(
    ({ tone, own }) => tone === 'good' && !tellsOfProgress(own) && !(isPromised && onlyAcknowledges(own)),
  );
  if (isPraised || (wanted.length > SHORT_ANSWER && found.length >= wanted.length / 2)) return false;
  if (isPromised) return wanted.length > 0 || !deferred;
  const isListed = receipt && typedTexts(answer, receipt).some((text) => isShown(text, fresh));
  return (
    wanted.length > 0 &&
    found.length === 0 &&
    !isListed &&
    messagesIn(fresh, answer.values).every(({ text }) => progress.includes(text))
  );
}

/** The page's new message about a change that it did not send, if it shows no sign of going on with it. */
export function objectionsIn(answer: Answer, receipt: Receipt | undefined): string[] {
  const standing = new Set(study(answer.before, answer.values).map(({ wording }) => wording));
  const said = messagesIn(newLines(answer), answer.values).filter(({ wording }) => !standing.has(wording));
  const goesOn = (line: Said): boolean =>
    line.tone === 'good' ||
    (line.tone !== 'bad' && /^\p{L}+ing\b|\bundo\b/iu.test(line.own)) ||
    (receipt?.lines ?? []).some((wording) => isLike(wording, line));
  if (said.some(goesOn) || progressIn(answer).some((text) => !answer.gone?.includes(text))) return [];
  return said.filter((line) => line.tone === 'bad' || isSentence(line)).map(({ text }) => text);
}

/** Nothing if the change was made. */
export function judge(answer: Answer, receipt: Receipt | undefined): Doubt | undefined {
  if (isSentToSignIn(answer) && !receipt?.signsOut)
    return { is: receipt && answer.writes.length === 1 ? 'refused' : 'unclear', said: [], isSignedOut: true };
  const [byReply, byPage] = [judgeReplies(answer, receipt), judgePage(answer, receipt)];
  const progress = progressIn(answer);
  const isOver =
    byReply?.is === 'refused' ||
    byPage?.isSignedOut ||
    (byPage?.is === 'refused' && byPage.said.some((text) => !progress.includes(text)));
  if (!isOver && awaitsOutcome(answer, receipt, progress))
    return {
      is: 'unclear',
      said: [...new Set([...(byPage?.said ?? []), ...(byReply?.said ?? []), ...progress])],
      isUnderWay: true,
    };
  if (!byReply) return byPage;
  return byReply.said.length > 0 ? byReply : { ...byReply, said: byPage?.said ?? [] };
}

/** The site's own words about a change that it answered with an error status. */
export function errorWords(answer: Answer): string[] {
  const stated = answer.writes.flatMap(({ reply = '' }) => readReply(reply)?.message ?? []);
  if (stated.length > 0) return stated;
  const said = messagesIn(newLines(answer), answer.values).filter(({ tone }) => tone !== 'good');
  const marked = said.filter(({ place, tone }) => place === 'notice' || tone === 'bad');
  return (marked.length > 0 || said.length > SHORT_ANSWER ? marked : said).map(({ text }) => text);
}
