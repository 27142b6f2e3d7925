import { z } from 'zod';
import type { Input } from '../inputs';
import type { Problem } from '../problem';
import type { Reading } from '../reading';
import type { MoreRows } from '../rows';
import type { RunResult } from '../run';
import type { Step } from '../steps';
import type { Target } from '../target';
import { None, returns } from './operation';
import { SignInKey } from './sign-ins';

const RecordRequest = z.object({
  /** A `name:password@` in it answers the browser's own prompt, and stays out of the flow. */
  url: z.string(),
  name: z.string().optional(),
  readOnly: z.boolean().optional(),
  /** The saved sign-in to start from, or null to start signed out. By default, the one that was saved last. */
  account: z.string().nullable().optional(),
  /** Starts signed out, and keeps only how to sign in. */
  renews: SignInKey.optional(),
});
export type RecordRequest = z.infer<typeof RecordRequest>;

const ResumeRequest = z.object({
  flowId: z.string(),
  afterStepId: z.string(),
  /** To record more steps there, or to point: at an element, at a result, or at a value or a list for a check. */
  purpose: z.enum(['record', 'element', 'result', 'value', 'list']),
  /** The values to get there with, in place of the examples. */
  inputs: z.record(z.string(), z.unknown()).optional(),
  /** Needed if a step on the way changes something: do it, or stop before it and leave the rest to the person. */
  changes: z.enum(['do', 'by-hand']).optional(),
});
export type ResumeRequest = z.infer<typeof ResumeRequest>;

/** How things stand in a browser that was opened at a place in a flow. */
export interface Resumed extends Pick<ResumeRequest, 'flowId' | 'purpose'> {
  /** The flow runs to the place, the person goes there unrecorded, or they are recording or pointing. */
  phase: 'running' | 'by-hand' | 'ready';
  /** How many steps lead to the place. */
  stepCount: number;
  /** The one that is running, has failed, or was left to the person. One that signs in has no number. */
  step?: { number?: number; sentence: string };
  /** Why the flow did not get there. */
  problem?: Problem;
}

export interface RecordingView {
  /** `picking-…`: the next click in the page chooses an element. `previewing`: the person looks a result over. */
  mode: 'recording' | 'paused' | 'previewing' | `picking-${'result' | 'wait' | 'element' | 'value' | 'list'}`;
  url: string;
  /** Set if only this sign-in is being recorded. */
  renews?: SignInKey;
  signInSteps: Step[];
  steps: Step[];
  inputs: Input[];
  /** Picture ids by step id. */
  thumbnails: Record<string, string>;
  /** The first rows or characters of each picked result, by its name. */
  previews: RunResult;
  /** Things that the person did and that could not be recorded. */
  notices: string[];
  /** Set if it goes on from a place in a flow. `steps` are then the new ones alone. */
  resumed?: Resumed;
}

export interface RecordingEnd {
  /** The new flow. Absent if it was discarded, could not be saved, or was resumed. */
  flowId?: string;
  /** `added`: how many steps the flow gained. `wasDeleted`: it was brought back to take them. */
  resumed?: { flowId: string; added: number; wasDeleted?: boolean; pointed?: Pointed };
  /** After recording only a sign-in: the one that was stored, or null if none was finished. */
  renewed?: SignInKey | null;
  problem?: Problem;
}

/** What the person pointed at. `text` is what it shows or holds, and `reading` comes with a result. */
export interface Pointed {
  target: Target;
  text: string;
  reading?: Reading;
  more?: MoreRows;
  /** What the result could be called. */
  name?: string;
}

export const recordingOperations = {
  /** Resolves once the browser listens. One recording at a time. */
  startRecording: returns<RecordingView>()(RecordRequest),
  /** Opens the browser and runs a flow as far as a step. Resolves once it is open, and is a recording from then on. */
  resumeFlow: returns<RecordingView>()(ResumeRequest),
  /** The person has got there by hand. While they point, it lets them click around first. */
  proceedResumed: returns<void>()(None),
  getRecording: returns<RecordingView | null>()(None),
  setRecordingMode: returns<void>()(
    z.object({ mode: z.enum(['recording', 'paused', 'picking-result', 'picking-wait', 'picking-element']) }),
  ),
  /** Shows the guide's hint in the page's toolbar, since the browser covers the window. Empty hides it. */
  setRecordingHint: returns<void>()(z.object({ text: z.string().max(500) })),
  undoRecordedStep: returns<void>()(None),
  /** `recordingEnded` follows too, as it does when the toolbar's Stop is pressed or the browser is closed. */
  stopRecording: returns<RecordingEnd>()(z.object({ discard: z.boolean().optional() })),
};
