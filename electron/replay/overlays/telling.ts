/** What History and a failure say about an overlay. */
import { quoteList } from '../../../shared/inputs';
import { AppError } from '../../../shared/problem';
import type { Verdict } from '../../page/overlays';
import type { Move } from '../../page/overlays/choice';
import type { Topic, Veto } from '../../page/overlays/topics';

const NAMES: Record<Topic, string> = {
  consent: 'a cookie banner',
  newsletter: 'a newsletter offer',
  survey: 'a survey',
  news: 'an announcement',
  app: 'an offer of an app',
  offer: 'an offer',
};

const VETOES: Record<Veto, { name: string; advice: string }> = {
  captcha: { name: 'a check that you are a person', advice: 'ShowOnce does not answer such checks.' },
  'sign-in': { name: 'a request to sign in', advice: 'Sign in again.' },
  terms: {
    name: 'terms that must be agreed to',
    advice: 'ShowOnce does not agree to terms for you. Answer them on the site yourself, then run this again.',
  },
  payment: {
    name: 'a choice between agreeing and paying',
    advice:
      'ShowOnce makes neither choice for you. Record the task again and choose there, so that the site remembers it.',
  },
  question: {
    name: 'a question that was not asked when recording',
    advice: 'Check the values. If the site now always asks this, record the task again.',
  },
  notice: {
    name: 'a notice that may bear on the change',
    advice: 'Read it. If it does not matter, record the task again and close it there.',
  },
  error: { name: 'an error', advice: 'Check the values, and the site.' },
};

export function noteOf({ topic = 'offer', label }: Verdict, move: Move): string | undefined {
  const how = label ? ` with “${label}”` : '';
  return {
    reject: `Refused optional cookies${how}.`,
    save: `Saved the cookie settings${how}, with everything optional off.`,
    settings: undefined,
    close: `Closed ${NAMES[topic]}${how}.`,
    accept: `Confirmed a cookie notice${how}, since it offered no other choice.`,
  }[move];
}

export function coverSentence({ topic, veto, words }: Verdict): string {
  const name = veto ? VETOES[veto].name : topic ? NAMES[topic] : 'something that ShowOnce does not know';
  return `The page is covered by ${name}${words ? `: ${quoteList([words], 1, 200)}` : '.'}`;
}

export function coveredError(cover: Verdict, details?: string): AppError {
  const advice = cover.veto
    ? VETOES[cover.veto].advice
    : 'ShowOnce found no safe way to dismiss it. Record the task again, and dismiss it there.';
  return new AppError('covered', coverSentence(cover), { advice, details });
}
