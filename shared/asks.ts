/** What a run can ask of the person, and the words for it. */
import type { RunCaller } from './run';

export const ASK_MINUTES = 10;

export interface ShownValue {
  label: string;
  text: string;
}

/** The change that a run is about to make. */
export interface Change {
  /** The sentence of the step that it waits before. */
  step: string;
  /** The caller's values, and those read from the page that the remaining steps use. */
  values: ShownValue[];
  /** The page as it stands, a JPEG in base64. */
  picture?: string;
}

/** Every kind of ask: what it shows, and how it can be answered. */
interface Kinds {
  approval: { shows: Change; answer: 'approve' | 'decline' };
  /** `reason` is a sentence or two. */
  'step-in': { shows: { host: string; account: string; reason: string }; answer: 'decline' | 'plain' | 'open' };
  'stepping-in': { shows: { host: string; isPlain: boolean }; answer: 'decline' | 'plain' | 'done' };
}

export type AskKind = keyof Kinds;
export type Question<K extends AskKind = AskKind> = { [Each in K]: { kind: Each } & Kinds[Each]['shows'] }[K];
export type Answer<K extends AskKind = AskKind> = Kinds[K]['answer'];

export type Ask<K extends AskKind = AskKind> = Question<K> & {
  id: string;
  runId: string;
  flowId: string;
  /** The flow's. */
  title: string;
  caller: RunCaller;
  /** Milliseconds since 1970. */
  expiresAt: number;
};

export interface AskWords<K extends AskKind = AskKind> {
  /** For the window, the system's notice and the tray. It holds no value of the run. */
  heading: string;
  text: string;
  /** For the caller. It completes “Waiting for …”. */
  waitsFor: string;
  /** The last is the main one. */
  choices: { answer: Answer<K>; label: string }[];
}

const WORDS: { [K in AskKind]: (ask: Ask<K>) => AskWords<K> } = {
  approval: ({ title, caller }) => ({
    heading: `Approve “${title}”?`,
    text: `${caller.name} wants to make this change. Nothing has been changed yet.`,
    waitsFor: 'the user to approve this change',
    choices: [
      { answer: 'decline', label: 'Decline' },
      { answer: 'approve', label: 'Approve' },
    ],
  }),
  'step-in': ({ host, account, reason, title }) => ({
    heading: `${host} needs you`,
    text: `${reason} Step in${account && ` as ${account}`}, and “${title}” starts again by itself.`,
    waitsFor: `the user to step in at ${host}, from the notice in ShowOnce, for a sign-in or a check that only a person can pass`,
    choices: [
      { answer: 'decline', label: 'Not now' },
      { answer: 'plain', label: 'Use a plain browser' },
      { answer: 'open', label: 'Step in' },
    ],
  }),
  'stepping-in': ({ host, isPlain }) => ({
    heading: `Finish in the browser, at ${host}`,
    text: isPlain
      ? 'Sign in as usual. ShowOnce does not watch this browser, so close it or press “I’m done” when you are in.'
      : 'ShowOnce closes it when it sees that you are through. If the site turns this browser away, use a plain one.',
    waitsFor: `the user to finish at ${host}, in the browser that ShowOnce opened`,
    choices: [
      { answer: 'decline', label: 'Cancel' },
      ...(isPlain ? [] : [{ answer: 'plain' as const, label: 'Use a plain browser' }]),
      { answer: 'done', label: 'I’m done' },
    ],
  }),
};

export function wordsOf<K extends AskKind>(ask: Ask<K>): AskWords<K> {
  return WORDS[ask.kind as K](ask);
}

/** What a run waits for, as its caller is told. */
export interface Waiting {
  askId: string;
  kind: AskKind;
  /** A whole sentence. */
  text: string;
  expiresAt: number;
}
