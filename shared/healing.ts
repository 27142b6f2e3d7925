import type { Reading } from './reading';
import type { Target } from './target';

/** A run found an element that was no longer as recorded. */
export interface Healing {
  /** A step of the task, or of signing in. */
  stepId: string;
  /** Which of `targetsOf(step)` it is. */
  index: number;
  /** What would replace it. It keeps the old one's `frames`, `entry` and `place`, and follows the same input. */
  target: Target;
  /** What would replace a read step's reading, if its items or headings changed too. The columns keep their names. */
  reading?: Reading;
}
