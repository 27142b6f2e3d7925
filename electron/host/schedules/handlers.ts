import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Handlers } from '../../../shared/contract';
import type { scheduleOperations } from '../../../shared/operations/schedules';
import { AppError } from '../../../shared/problem';
import { Plan, SCHEDULE_LIMITS, type Schedule, type ScheduleView } from '../../../shared/schedule';
import type { Caller } from '../types';
import { requireFolder, typedFolder } from './saving';
import { isAllowed, type Scheduler, type SchedulerParts } from './scheduler';
import { nextAfter } from './times';
import { argumentsFor } from './values';

export function scheduleHandlers(
  scheduler: Scheduler,
  { library, events }: Pick<SchedulerParts, 'library' | 'events'>,
  caller: Caller,
): Handlers<typeof scheduleOperations> {
  const { schedules, flows, settings } = library;

  function viewOf(schedule: Schedule): ScheduleView {
    const { mark, allowedVersion: _version, ...shown } = schedule;
    const detail = flows.get(schedule.flowId);
    const idle = settings.all().paused ? 'paused' : scheduler.isKept ? 'on' : 'unkept';
    const state = !schedule.isOn ? 'off' : isAllowed(schedule, detail) ? idle : 'unallowed';
    return { ...shown, tool: detail.name, title: detail.title, state, nextAt: nextAfter(schedule.when, mark) };
  }

  function store(wanted: Schedule, allowChanges = false): ScheduleView {
    const detail = flows.get(wanted.flowId);
    const schedule = allowChanges && !detail.readOnly ? { ...wanted, allowedVersion: detail.version } : wanted;
    if (schedule.isOn && !isAllowed(schedule, detail)) {
      throw new AppError('usage', `“${detail.title}” changes something, and on a schedule nobody is asked first.`, {
        advice: caller.kind === 'cli' ? 'Add --allow-changes to agree to that.' : 'Tick the box to agree to that.',
      });
    }
    schedules.save(schedule);
    events.emit('schedules', { flowId: schedule.flowId });
    return viewOf(schedule);
  }

  return {
    listSchedules: ({ flowId }) =>
      schedules
        .all()
        .filter((schedule) => flowId === undefined || schedule.flowId === flowId)
        .map(viewOf),
    saveSchedule({ id, flowId, plan: given, allowChanges }) {
      const { data: plan, error } = Plan.safeParse(given);
      if (!plan) throw new AppError('usage', error.issues[0]?.message ?? '');
      const old = id === undefined ? undefined : schedules.get(id);
      if (!old && schedules.all().length >= SCHEDULE_LIMITS.schedules)
        throw new AppError(
          'usage',
          `There are ${SCHEDULE_LIMITS.schedules} schedules already, the most that ShowOnce keeps.`,
        );
      argumentsFor(flows.get(old?.flowId ?? flowId).flow, plan.inputs);
      plan.folder = typedFolder(plan.folder);
      requireFolder(plan.folder);
      const mark = old && isDeepStrictEqual(old.when, plan.when) ? old.mark : { at: Date.now() };
      const fresh = { id: randomBytes(4).toString('hex'), flowId, isOn: true, entries: [] };
      return store({ ...fresh, ...old, ...plan, mark, allowedVersion: undefined }, allowChanges);
    },
    switchSchedule({ id, isOn, allowChanges }) {
      const old = schedules.get(id);
      const mark = old.isOn ? old.mark : { ...old.mark, at: Math.max(old.mark.at, Date.now()) };
      return store({ ...old, isOn, mark }, allowChanges);
    },
    deleteSchedule({ id }) {
      const { flowId } = schedules.get(id);
      schedules.delete(id);
      events.emit('schedules', { flowId });
    },
    async runSchedule({ id }) {
      await scheduler.runNow(id, caller);
      return viewOf(schedules.get(id));
    },
  };
}
