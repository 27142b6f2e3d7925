import type { Handlers } from '../../../shared/contract';
import type { healthOperations } from '../../../shared/operations/health';
import type { Library } from '../../library/library';
import type { RunService } from '../run-service';
import type { Caller, HostEmitter } from '../types';
import type { HealthService } from './health-service';
import { keepHealing, reviewHealing } from './keep-healing';

export function healthHandlers(
  { health, library, runs, events }: { health: HealthService; library: Library; runs: RunService; events: HostEmitter },
  caller: Caller,
): Handlers<typeof healthOperations> {
  return {
    checkNow: ({ id }) => health.checkNow(id, caller),
    setChecked: ({ id, checked }) => health.setChecked(id, checked),
    acceptEmpty: ({ id }) => health.acceptEmpty(id),
    reviewHealing: ({ runId }) => reviewHealing(library.flows, runs.get(runId)),
    keepHealing({ runId, ...choice }) {
      const run = runs.get(runId);
      library.transaction(() => keepHealing(library.flows, run, choice));
      events.emit('flowsChanged', null);
      return reviewHealing(library.flows, run);
    },
  };
}
