/** Starts the runs that are due, and keeps what became of them. */
import type { Logger } from 'pino';
import { AppError, toProblem } from '../../../shared/problem';
import type { Run } from '../../../shared/run';
import { SCHEDULE_LIMITS, type Schedule, type ScheduleEntry } from '../../../shared/schedule';
import type { FlowDetail } from '../../../shared/views';
import type { Library } from '../../library/library';
import type { RunService } from '../run-service';
import type { Caller, HostEmitter } from '../types';
import { requireFolder, saveResults } from './saving';
import { afterClockChange, dueAt } from './times';
import { argumentsFor } from './values';

const TICK_MS = 5000;
/** After a start or a sleep, the network gets this long. */
const CALM_MS = 10_000;
/** No tick for this long means that the computer slept. */
const SLEPT_MS = 60_000;
/** A change that is later than this is not made: the person chose its time. */
const GRACE_MS = 5 * 60_000;

export interface SchedulerParts {
  library: Library;
  runs: Pick<RunService, 'start' | 'wait'>;
  events: HostEmitter;
  log: Logger;
}
type Variables = Omit<Caller, 'kind' | 'name'>;

export function isAllowed({ allowedVersion }: Schedule, { readOnly, version }: FlowDetail): boolean {
  return readOnly || allowedVersion === version;
}

export class Scheduler {
  /** By schedule id. */
  private readonly underWay = new Map<string, Promise<void>>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly parts: SchedulerParts) {}

  get isKept(): boolean {
    return this.timer !== undefined;
  }

  get isBusy(): boolean {
    return this.underWay.size > 0;
  }

  /** Only a host that stays, the desktop app or `serve`, keeps the schedules. */
  start(variables: Variables): void {
    let [lastTick, wokeAt] = [Date.now(), Date.now()];
    this.timer = setInterval(() => {
      const now = Date.now();
      if (Math.abs(now - lastTick) > SLEPT_MS) wokeAt = now;
      lastTick = now;
      if (Math.abs(now - wokeAt) >= CALM_MS) void this.tick(now, variables).catch(this.logFault);
    }, TICK_MS).unref();
  }

  /** Resolves when the runs that it has started are over. */
  async tick(now: number, variables: Variables = {}): Promise<void> {
    const { schedules, settings } = this.parts.library;
    const all = schedules.all().filter(({ id }) => !this.underWay.has(id));
    const isPaused = all.length > 0 && settings.all().paused;
    await Promise.all(
      all.map(async (schedule) => {
        const [last] = schedule.entries;
        // ShowOnce ended in the middle of it.
        if (last?.outcome === 'running') return this.follow(schedule, last);
        if (schedule.isOn && !isPaused) await this.runIfDue(schedule, now, variables);
      }),
    );
  }

  async runNow(id: string, variables: Variables): Promise<void> {
    const schedule = this.parts.library.schedules.get(id);
    const [last] = schedule.entries;
    if (this.underWay.has(id)) throw new AppError('busy', 'This schedule is running already.');
    if (last?.outcome === 'running') await this.follow(schedule, last);
    return this.run(this.parts.library.schedules.get(id), { at: Date.now() }, variables);
  }

  /** Call `stop` before the runs are stopped, and await this afterwards. */
  async ended(): Promise<void> {
    await Promise.all(this.underWay.values());
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private async runIfDue(stored: Schedule, now: number, variables: Variables): Promise<void> {
    const { library } = this.parts;
    const mark = afterClockChange(stored.when, stored.mark, now);
    if (mark !== stored.mark) library.schedules.save({ ...stored, mark });
    const due = dueAt(stored.when, mark, now);
    if (!due) return;
    // Stored first, so that no crash can bring this time round again.
    const schedule = { ...stored, mark: due.mark };
    library.schedules.save(schedule);
    const { readOnly } = library.flows.get(schedule.flowId);
    if (!readOnly && now - due.mark.at > GRACE_MS) {
      const { problem } = new AppError(
        'stopped',
        'ShowOnce was closed, asleep, paused or busy at that time. A flow that changes something is not run late.',
      );
      return this.note(schedule, { at: due.mark.at, outcome: 'missed', missed: due.missed || undefined, problem });
    }
    // A restored backup has an older mark, and the history still has the latest changes.
    const hasRun = library.runs
      .list({ flowId: schedule.flowId, limit: 50 })
      .some(({ caller, startedAt }) => caller.name === schedule.id && startedAt >= due.mark.at && startedAt <= now);
    if (readOnly || !hasRun) await this.run(schedule, { at: now, missed: due.missed || undefined }, variables);
  }

  private async run(schedule: Schedule, entry: Omit<ScheduleEntry, 'outcome'>, variables: Variables): Promise<void> {
    const { library, runs } = this.parts;
    let runId: string;
    try {
      const detail = library.flows.get(schedule.flowId);
      if (!isAllowed(schedule, detail)) {
        throw new AppError('usage', 'The flow has been edited and changes something, so it was not run.', {
          advice: 'Allow its changes again.',
        });
      }
      requireFolder(schedule.folder);
      const { id: flowId, version, flow } = detail;
      const caller: Caller = { ...variables, kind: 'schedule', name: schedule.id };
      runId = runs.start({ flowId, version, flow }, argumentsFor(flow, schedule.inputs), caller).id;
    } catch (error) {
      return this.note(schedule, { ...entry, outcome: 'failed', problem: toProblem(error) });
    }
    const running: ScheduleEntry = { ...entry, outcome: 'running', runId };
    this.note(schedule, running);
    return this.follow(schedule, running);
  }

  private follow(schedule: Schedule, entry: ScheduleEntry): Promise<void> {
    const ended = this.endOf(schedule, entry.runId ?? '')
      .then((end) => this.note(schedule, { ...entry, ...end }))
      .catch(this.logFault)
      .finally(() => this.underWay.delete(schedule.id));
    this.underWay.set(schedule.id, ended);
    return ended;
  }

  private async endOf(schedule: Schedule, runId: string): Promise<Omit<ScheduleEntry, 'at'>> {
    let run: Run | undefined;
    try {
      run = await this.parts.runs.wait(runId);
      if (run.status !== 'done')
        return { outcome: run.status === 'unknown' ? 'unknown' : 'failed', problem: run.problem };
      return { outcome: 'saved', files: await saveResults(run, schedule), isPartial: Boolean(run.partial?.length) };
    } catch (error) {
      const problem = toProblem(error);
      if (!run) return { outcome: 'failed', problem };
      return {
        outcome: 'unsaved',
        problem: { ...problem, advice: 'The result is in the history, and can be saved from there.' },
      };
    }
  }

  /** The schedule may have been edited or removed meanwhile. One whose change is in doubt waits for the person. */
  private note({ id }: Schedule, entry: ScheduleEntry): void {
    const { library, events } = this.parts;
    const schedule = library.schedules.all().find((each) => each.id === id);
    if (!schedule) return;
    const earlier = schedule.entries.filter(({ runId }) => !runId || runId !== entry.runId);
    const entries = [entry, ...earlier].slice(0, SCHEDULE_LIMITS.entries);
    library.schedules.save({ ...schedule, entries, isOn: schedule.isOn && entry.outcome !== 'unknown' });
    const { flowId } = schedule;
    const isNews = entry.problem && (entry.outcome !== earlier[0]?.outcome || entry.outcome === 'unknown');
    const trouble =
      isNews && entry.problem ? { title: library.flows.get(flowId).title, problem: entry.problem } : undefined;
    events.emit('schedules', { flowId, trouble });
  }

  private readonly logFault = (err: unknown): void => this.parts.log.error({ err }, 'a schedule could not be kept');
}
