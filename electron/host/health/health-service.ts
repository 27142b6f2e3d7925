import type { Logger } from 'pino';
import { isReadOnly } from '../../../shared/flow';
import { intervalMs } from '../../../shared/intervals';
import { AppError, toProblem } from '../../../shared/problem';
import type { Run, RunSummary } from '../../../shared/run';
import { ONE_TIME_CODE } from '../../../shared/secret-names';
import type { FlowSummary } from '../../../shared/views';
import type { Library } from '../../library/library';
import { signInKeyOf } from '../../library/sign-ins';
import type { RunService } from '../run-service';
import type { Caller, HostEmitter, PublishedFlow } from '../types';
import { removeCheckFiles } from './check-files';
import { type Candidate, Schedule, tickMs } from './schedule';
import { type Ended, examplesOf, judge } from './verdict';

export type CheckVariables = Omit<Caller, 'kind' | 'name'>;

interface HealthParts {
  library: Library;
  runs: RunService;
  events: HostEmitter;
  log: Logger;
  home: string;
  published(): PublishedFlow[];
  isBusy(): boolean;
}

const CHECKER = { kind: 'check', name: 'Health check' } as const;

function outcomeText({ status, problem, healed }: RunSummary): string {
  return [status, problem?.code, problem?.stepId, healed].join();
}

/** Learns from every run of a published tool whether it works, and runs checks of those that only read. */
export class HealthService {
  private readonly schedule = new Schedule();
  /** By flow id: the check under way, and those that wait for it. */
  private readonly pending = new Map<string, Promise<void>>();
  /** The scheduled check under way, which ends as soon as anyone else starts a run. */
  private yielding?: string;
  private timer?: NodeJS.Timeout;
  private isClosed = false;

  constructor(private readonly parts: HealthParts) {
    parts.events.on('run', (run) => {
      if (run.status === 'running') {
        if (this.yielding && run.caller.kind !== 'check') parts.runs.stop(this.yielding);
      } else if (!run.upTo) this.safely(() => this.learn(run));
    });
  }

  /** Only a host that stays, the desktop app or `serve`, keeps the schedule. */
  startSchedule(variables: CheckVariables): void {
    const follow = (): void => {
      clearInterval(this.timer);
      const { healthChecks, paused } = this.parts.library.settings.all();
      const interval = intervalMs(healthChecks);
      if (interval === undefined || paused || this.isClosed) {
        if (this.yielding) this.parts.runs.stop(this.yielding);
        return;
      }
      this.timer = setInterval(() => this.safely(() => this.tick(interval, variables)), tickMs(interval)).unref();
    };
    follow();
    this.parts.events.on('settings', follow);
  }

  /** The library, with the health of each flow that is served. */
  listFlows(): FlowSummary[] {
    const { library, published } = this.parts;
    const served = new Map(published().map((each) => [each.flowId, each]));
    const optedOut = library.health.optedOut();
    const recordOf = library.health.all();
    return library.flows.list().map((summary) => {
      const { flow, version } = served.get(summary.id) ?? {};
      if (!flow || !version) return summary;
      const { health } = recordOf(summary.id, version);
      // The user may have said that it writes, and not published that yet.
      if (!isReadOnly(flow) || !summary.readOnly) return { ...summary, health };
      const checks = flow.browser.visible ? 'visible' : optedOut.has(summary.id) ? 'opted-out' : 'scheduled';
      return { ...summary, health, checks };
    });
  }

  checkNow(flowId: string, variables: CheckVariables): Promise<void> {
    // The user now waits for a check that was only scheduled.
    if (this.pending.has(flowId) && this.yielding && this.parts.runs.get(this.yielding).flowId === flowId)
      this.yielding = undefined;
    return this.pending.get(flowId) ?? this.enqueue(flowId, variables, false);
  }

  setChecked(flowId: string, checked: boolean): void {
    this.parts.library.flows.get(flowId);
    this.parts.library.health.setChecked(flowId, checked);
    this.parts.events.emit('health', { flowId });
  }

  acceptEmpty(flowId: string): void {
    const { library, events } = this.parts;
    const { health, notes } = library.health.get(flowId, this.served(flowId).version);
    if (health.trouble?.cause !== 'empty') return;
    library.health.save(flowId, { health: { ...health, trouble: undefined }, notes: { ...notes, filled: undefined } });
    events.emit('health', { flowId });
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.timer);
  }

  private served(flowId: string): PublishedFlow {
    const source = this.parts.published().find((each) => each.flowId === flowId);
    if (source) return source;
    throw new AppError('usage', 'Only a published flow is checked.', { advice: 'Use its Test tab instead.' });
  }

  private candidates(): Candidate[] {
    const { health: store, signIns } = this.parts.library;
    const recordOf = store.all();
    return this.listFlows().flatMap(({ id: flowId, checks, health }) => {
      if (checks !== 'scheduled' || !health) return [];
      const candidate = { flowId, ...recordOf(flowId, health.version) };
      if (health.trouble?.cause !== 'sign_in') return candidate;
      const { flow } = this.served(flowId);
      const isRenewed = signIns.get(signInKeyOf(flow)).savedAt > Math.max(health.checkedAt ?? 0, health.trouble.since);
      if (isRenewed) return { ...candidate, health: { ...health, checkedAt: undefined } };
      // Each further try at signing in could send the user a text message.
      return flow.signIn?.steps.some((step) => step.kind === 'secret' && step.secret === ONE_TIME_CODE)
        ? []
        : candidate;
    });
  }

  private tick(interval: number, variables: CheckVariables): void {
    const due = this.schedule.next(this.candidates(), interval, Date.now());
    if (!due || this.pending.size > 0 || this.parts.isBusy()) return;
    this.enqueue(due, variables, true).catch((err: unknown) => this.parts.log.warn({ err }, 'a check did not start'));
  }

  private enqueue(flowId: string, variables: CheckVariables, givesWay: boolean): Promise<void> {
    const ended = Promise.allSettled(this.pending.values())
      .then(() => this.check(flowId, variables, givesWay))
      .finally(() => {
        this.pending.delete(flowId);
        this.yielding = undefined;
        this.schedule.rest(Date.now());
      });
    this.pending.set(flowId, ended);
    return ended;
  }

  private async check(flowId: string, variables: CheckVariables, givesWay: boolean): Promise<void> {
    if (this.isClosed) return;
    const { runs } = this.parts;
    const source = this.served(flowId);
    if (!this.listFlows().find(({ id }) => id === flowId)?.checks)
      throw new AppError(
        'usage',
        'A flow that changes something is never checked, since the check would change it too.',
      );
    const inputs = examplesOf(source.flow);
    let run: Run;
    try {
      run = runs.start(source, inputs, { ...variables, ...CHECKER });
    } catch (error) {
      return this.record(source, { status: 'failed', inputs, caller: CHECKER, problem: toProblem(error) });
    }
    if (givesWay) this.yielding = run.id;
    await runs.wait(run.id);
  }

  private learn(run: Run): void {
    const { library, events, published } = this.parts;
    const { flowId, version } = run;
    const isCheck = run.caller.kind === 'check';
    const source = published().find((each) => each.flowId === flowId && each.version === version);
    const drop = (id: string): void => {
      if (library.runs.has(id)) removeCheckFiles(library.runs.get(id), this.parts.home);
      library.history.remove([id]);
      events.emit('runRemoved', { id });
    };
    if (!source || run.status === 'stopped') {
      // Deferred, so that no listener hears of the run after its removal.
      if (isCheck) queueMicrotask(() => this.safely(() => drop(run.id)));
      return;
    }
    const { lastCheck } = library.health.get(flowId, version).notes;
    const outcome = outcomeText(run);
    this.record(source, run, isCheck ? { runId: run.id, outcome } : undefined);
    if (!isCheck || lastCheck?.outcome !== outcome) return;
    const { trouble, healedRunId } = library.health.get(flowId, version).health;
    if (![trouble?.runId, healedRunId].includes(lastCheck.runId)) drop(lastCheck.runId);
  }

  private record(
    { flowId, version, flow }: PublishedFlow,
    run: Ended,
    lastCheck?: Candidate['notes']['lastCheck'],
  ): void {
    const { library, events } = this.parts;
    const old = library.health.get(flowId, version);
    const { health, notes, broke } = judge(old, flow, run, Date.now());
    const record = { health, notes: { ...notes, lastCheck: lastCheck ?? notes.lastCheck } };
    if (JSON.stringify(record) === JSON.stringify(old)) return;
    library.health.save(flowId, record);
    events.emit('health', {
      flowId,
      ...(broke && health.trouble && { broke: { title: flow.title, trouble: health.trouble } }),
    });
  }

  /** A caller's answer must not depend on this bookkeeping. */
  private safely(work: () => void): void {
    try {
      work();
    } catch (err) {
      this.parts.log.error({ err }, 'could not keep track of a tool’s health');
    }
  }
}
