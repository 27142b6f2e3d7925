import { z } from 'zod';
import type { ScheduleView } from '../schedule';
import { ById, None, returns } from './operation';

/** The person agrees that the flow, as it is now, changes things with nobody asked. */
const allowChanges = z.boolean().optional();

export const scheduleOperations = {
  listSchedules: returns<ScheduleView[]>()(z.object({ flowId: z.string().optional() })),
  /** Checks `plan`, a `Plan`. With an id, it replaces that schedule's. */
  saveSchedule: returns<ScheduleView>()(
    z.object({ id: z.string().optional(), flowId: z.string(), plan: z.unknown(), allowChanges }),
  ),
  /** Times that passed while it was off are not made up for. */
  switchSchedule: returns<ScheduleView>()(ById.extend({ isOn: z.boolean(), allowChanges })),
  deleteSchedule: returns<void>()(ById),
  /** An extra run. Resolves when its result is saved, or it has failed. */
  runSchedule: returns<ScheduleView>()(ById),
};

export const windowScheduleOperations = {
  /** Null if the person cancels. */
  chooseScheduleFolder: returns<string | null>()(None),
  showScheduleFolder: returns<void>()(ById),
};
