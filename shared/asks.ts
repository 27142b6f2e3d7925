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
