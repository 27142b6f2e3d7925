import { z } from 'zod';
import type { Difference } from '../differences';
import type { Flow } from '../flow';
import { LIMITS } from '../limits';
import type { Problem } from '../problem';
import type { Run } from '../run';
import { ById, None, returns } from './operation';

export const MAX_TASK_CHARS = 10_000;

export const modelOperations = {
  /** Whether a key is stored for the address in the settings. Nothing gives the key itself. */
  hasModelKey: returns<boolean>()(None),
  /** An empty key removes the stored one. */
  setModelKey: returns<void>()(z.object({ key: z.string() })),
  /** The names that the endpoint offers. */
  listModels: returns<string[]>()(None),
  /** Has the model choose one action on a made-up page. */
  testModel: returns<{ callsFunctions: boolean }>()(None),
};

export const TaskRequest = z.object({
  task: z.string(),
  url: z.string(),
  /** The saved sign-in to start from. Left out, the browser starts signed out. */
  account: z.string().optional(),
  password: z.string().max(LIMITS.valueChars).optional(),
});
export type TaskRequest = z.infer<typeof TaskRequest>;

export interface Move {
  sentence: string;
  /** The model's own words for why. */
  intent?: string;
  failure?: string;
  /** Technical text about the failure. */
  details?: string;
}

/** `change`: `text` is the step. `site`: it is the site. */
export interface Question {
  id: string;
  kind: 'change' | 'site';
  text: string;
}

/** A flow that is not in the library yet, and how it fared without the model. */
export interface Offer {
  flow: Flow;
  /** For a repair. */
  differences?: Difference[];
  /** `to_change`: it worked up to its first change, which was not made. */
  replay: 'whole' | 'to_change' | 'failed';
  problem?: Problem;
  results?: Pick<Run, 'result' | 'columns' | 'resultFacts'>;
}

export interface DescribingView {
  /** The task, or the title of the flow under repair. */
  title: string;
  isRepair: boolean;
  /** `halted`: nothing happens until the person chooses, and `problem` says why. `person`: they have taken over. */
  phase: 'opening' | 'thinking' | 'acting' | 'person' | 'halted' | 'replaying' | 'offered';
  moves: Move[];
  /** The model's turns since the person last let it go on, and their limit. */
  turn: number;
  turns: number;
  hasBrowser: boolean;
  question?: Question;
  problem?: Problem;
  offer?: Offer;
}

/** Only the window has these, because they answer for the person. `describing` events follow. */
export const describingOperations = {
  getDescribing: returns<DescribingView | null>()(None),
  describeTask: returns<void>()(TaskRequest),
  /** With the values of the run that failed, if the history has it. */
  repairWithModel: returns<void>()(z.object({ flowId: z.string(), runId: z.string().optional() })),
  /** With `go_on`, `remark` is added to the task. */
  steerDescribing: returns<void>()(
    z.object({ to: z.enum(['stop', 'go_on', 'take_over', 'finish']), remark: z.string().optional() }),
  ),
  answerDescribing: returns<void>()(ById.extend({ yes: z.boolean() })),
  /** Stores the offered flow, unpublished. */
  acceptDescribing: returns<{ flowId: string }>()(None),
  discardDescribing: returns<void>()(None),
};
