import { library } from './001-library';
import { health } from './002-health';
import { historyLimits } from './003-history-limits';
import { approval } from './004-approval';
import { shortcuts } from './005-shortcuts';
import { recentWrites } from './006-recent-writes';
import { fingerprintsAndSchedules } from './007-fingerprints-and-schedules';
import { batches } from './008-batches';

/** Append only: a migration that has shipped never changes. `user_version` counts those applied. */
export const MIGRATIONS: readonly string[] = [
  library,
  health,
  historyLimits,
  approval,
  shortcuts,
  recentWrites,
  fingerprintsAndSchedules,
  batches,
];
