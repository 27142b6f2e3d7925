import { z } from 'zod';
import { ById, returns } from './operation';

const ByRun = z.object({ runId: z.string() });

/** An element that a run found by healing, beside the recorded one. */
export interface HealedView {
  key: string;
  sentence: string;
  before: { words: string; pictureId?: string };
  after: { words: string; pictureId?: string };
  /** `edited`: the step has been changed or deleted since. `unproven`: it did not then succeed. */
  state: 'open' | 'kept' | 'edited' | 'unproven';
}

export interface HealingReview {
  items: HealedView[];
  /**
   * What keeping, or undoing it, means for the tool. `same`: the flow has no other unpublished edits, so the tool
   * follows. `behind`: it has, so the tool stays as it is. `deleted`: the flow is gone.
   */
  tool: 'unpublished' | 'same' | 'behind' | 'deleted';
}

export const healthOperations = {
  /** Runs the published version with its examples, after any check that is under way. Resolves when it has ended. */
  checkNow: returns<void>()(ById),
  /** Whether the schedule includes this flow. */
  setChecked: returns<void>()(ById.extend({ checked: z.boolean() })),
  /** The lists that came back empty are rightly so. */
  acceptEmpty: returns<void>()(ById),
  reviewHealing: returns<HealingReview>()(ByRun),
  /** Stores what the run found as a new version, or with `keep` off puts back what was there. `publish` needs `tool: same`. */
  keepHealing: returns<HealingReview>()(ByRun.extend({ keep: z.boolean(), publish: z.boolean() })),
};
