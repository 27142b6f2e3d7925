/** Telling whether a change was made, by comparing the site's answer with its answer in the recording. */

import type { Receipt } from '../../shared/receipt';
import {
  type Answer,
  type Doubt,
  isDeferred,
  isLike,
  isSentence,
  isSentToSignIn,
  isShown,
  messagesIn,
  newLines,
  progressIn,
  type Said,
  SHORT_ANSWER,
  sentOnTo,
  showsSignIn,
  study,
  typedTexts,
} from './answer';
import { judgePage } from './page-verdict';
import { judgeReply, readReply } from './replies';
import { onlyAcknowledges, tellsOfBreakdown, tellsOfProgress } from './tone';
import { ownWords, wordingOf } from './wording';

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
