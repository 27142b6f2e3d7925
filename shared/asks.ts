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
  /** The caller's values, and those read from the page. */
  values: ShownValue[];
  /** The page as it stands, a JPEG in base64. */
  picture?: string;
  /** The person has agreed once, to what the page showed then. */
  isAgain?: boolean;
}

/** Every kind of ask: what it shows, and how it can be answered. */
interface Kinds {
  approval: { shows: Change; answer: 'approve' | 'decline' };
  test: { shows: Change; answer: 'approve' | 'decline' };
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

function unchanged(isAgain?: boolean): string {
  return `${isAgain ? 'The page differs from when you last agreed. ' : ''}Nothing has been changed yet.`;
}

const WORDS: { [K in AskKind]: (ask: Ask<K>) => AskWords<K> } = {
  approval: ({ title, caller, isAgain }) => ({
    heading: `Approve “${title}”?`,
    text: `${caller.name} wants to make this change. ${unchanged(isAgain)}`,
    waitsFor: 'the user to approve this change',
    choices: [
      { answer: 'decline', label: 'Decline' },
      { answer: 'approve', label: 'Approve' },
    ],
  }),
  test: ({ title, isAgain }) => ({
    heading: `The test of “${title}” is about to make a real change`,
    text: `${unchanged(isAgain)} If you go on, ShowOnce cannot undo it.`,
    waitsFor: 'the user to let the test make its change',
    choices: [
      { answer: 'decline', label: 'Stop here' },
      { answer: 'approve', label: 'Go on and make the change' },
    ],
  }),
  'step-in': ({ host, account, reason, title }) => ({
    heading: `${host} needs you`,
    text: `${reason} Step in${account && ` as ${account}`}, and “${title}” starts again by itself.`,
    waitsFor: `the user to step in at ${host}, from the notice in ShowOnce: ${reason.replace(/\.$/, '')}`,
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
