import type { Row } from '../../../shared/run';
import type { Miss } from '../protocol';

export type ReadOutcome =
  | Miss
  | { found: 'one'; value: string | Row[] }
  /** The list is not on the page, and no other has taken its place. */
  | { found: 'absent' }
  | { found: 'changed'; how: string };
