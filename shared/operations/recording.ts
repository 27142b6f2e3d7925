import { z } from 'zod';
import type { Input } from '../inputs';
import type { Problem } from '../problem';
import type { Reading } from '../reading';
import type { RunResult } from '../run';
import type { Step } from '../steps';
import type { Target } from '../target';
import { None, returns } from './operation';

export interface RecordingView {
  /** `picking-…`: the next click in the page chooses an element. */
  mode: 'recording' | 'paused' | 'picking-result' | 'picking-wait' | 'picking-element';
  url: string;
  signInSteps: Step[];
  steps: Step[];
  inputs: Input[];
  /** Picture ids by step id. */
  thumbnails: Record<string, string>;
  /** The first rows or characters of each picked result, by its name. */
  previews: RunResult;
  /** Things that the person did and that could not be recorded. */
  notices: string[];
}

export interface RecordingEnd {
  /** Absent if it was discarded or could not be saved. */
  flowId?: string;
  problem?: Problem;
}

/** What the person pointed at. `text` is what it shows or holds, and `reading` comes with a result. */
export interface Pointed {
  target: Target;
  text: string;
  reading?: Reading;
}

export const recordingOperations = {
  /** Resolves once the browser listens. One recording at a time. */
  startRecording: returns<RecordingView>()(
    z.object({ url: z.string(), name: z.string().optional(), readOnly: z.boolean().optional() }),
  ),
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
