/** Judges the page that followed a change against the one that followed it in the recording. */

import type { Receipt } from '../../shared/receipt';
import { holdsWord } from '../../shared/words';
import type { Line } from '../page/lines';
import {
  type Answer,
  type Doubt,
  doubtFrom,
  isLike,
  isSentence,
  isShown,
  messagesIn,
  newLines,
  type Said,
  SHORT_ANSWER,
  sentOnTo,
  showsSignIn,
  study,
  typedTexts,
} from './answer';
import { isOutright, mayQualify } from './tone';
import { likeness } from './wording';

/** A page's new lines, and those of them that the recording did not see. */
interface News {
  fresh: Line[];
  said: Said[];
  novel: Said[];
  bad: Said[];
}

const AKIN = 0.4;
/** A list this long may have the new entry on another page. */
const LONG_LIST = 10;

/** The recorded page showed what had been typed, and this one does not. */
function lacksTypedText(answer: Answer, receipt: Receipt): boolean {
  const typed = typedTexts(answer, receipt);
  return typed.length > 0 && !typed.some((text) => isShown(text, answer.after));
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

export function judgePage(answer: Answer, receipt: Receipt | undefined): Doubt | undefined {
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
