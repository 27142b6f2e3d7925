import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import { callerInputs, isReadOnly, runInputs } from '../../shared/flow';
import { resolveValues, type Values } from '../../shared/inputs';
import { omissionsOf } from '../../shared/omissions';
import type { TestOptions } from '../../shared/operations/runs';
import { AppError, type Problem } from '../../shared/problem';
import { splitRowLimit } from '../../shared/row-limit';
import type { Run, RunStep } from '../../shared/run';
import { sentenceText } from '../../shared/sentences';
import type { Step } from '../../shared/steps';
import type { Target } from '../../shared/target';
import type { Library } from '../library/library';
import { Stepper } from '../replay/pacing';
import type { Outcome, RunRequest } from '../replay/runner';
import type { TaskHooks } from '../replay/task';
import type { Shortcuts } from '../shortcuts/shortcuts';
import { callerKey, requirePlace } from './admission';
import { Approval } from './approval';
import type { Asks } from './asks';
import { type Remedy, runAttempts } from './attempts';
import { logHealings } from './health/healing-log';
import { retryPassingFaults } from './retries';
import { presentResult } from './run-result';
import type { Caller, HostEmitter, PublishedFlow } from './types';

/** The part of the library that runs use. An exported server has its own, without SQLite. */
export interface RunRecords {
  runs: Pick<Library['runs'], 'get' | 'save' | 'saveEnded' | 'markWrote' | 'clearWrote' | 'hasWritten' | 'unfinished'>;
  signIns: Pick<Library['signIns'], 'withRenewal'>;
  settings: Pick<Library['settings'], 'all'>;
  pictures: Pick<Library['pictures'], 'add' | 'delete'>;
  fingerprints?: Library['fingerprints'];
}

interface ActiveRun {
  run: Run;
  /** Whose place in the queue it takes. */
  holder: string;
  /** Of the imported targets that it has found. They are kept if it ends well. */
  fingerprints: Map<string, Target>;
  abort: AbortController;
  ended: Promise<Run>;
  stepper?: Stepper;
  consent?: Approval;
}

/** What a failure becomes once a step that changes something has begun. */
export function asUnknown(problem: Problem): Problem {
  const doubt = 'A step that changes something had already begun, so it is unknown whether the change was made.';
  const advice = 'Check the site before you run this again.';
  // The message of a stop is the user's own.
  if (problem.code === 'stop_step')
    return { ...problem, advice: [problem.advice, doubt, advice].filter(Boolean).join(' ') };
  return { ...problem, message: `${problem.message} ${doubt}`, advice };
}

function describeRun({ flow, flowId, version }: PublishedFlow, values: Values, caller: Caller): Run {
  const waiting = (steps: Step[], signIn: boolean): RunStep[] =>
    steps.map((step) => ({ id: step.id, sentence: sentenceText(step, values), signIn, state: 'waiting' }));
  const open = new Set(callerInputs(flow).map((input) => input.name));
  return {
    id: randomBytes(9).toString('hex'),
    flowId,
    title: flow.title,
    tool: flow.name,
    version,
    caller: { kind: caller.kind, name: caller.name },
    inputs: Object.fromEntries(Object.entries(values).filter(([name]) => open.has(name))),
    inputLabels: Object.fromEntries(callerInputs(flow).map(({ name, label }) => [name, label])),
    status: 'running',
    startedAt: Date.now(),
    steps: [...waiting(flow.signIn?.steps ?? [], true), ...waiting(flow.steps, false)],
  };
}

/** Starts runs for every kind of caller, and keeps their history. */
export class RunService {
  /** Asked in order when an attempt fails before anything was written. */
  readonly remedies: Remedy[] = [Approval.remedy, retryPassingFaults];
  private readonly active = new Map<string, ActiveRun>();
  private isClosed = false;

  constructor(
    private readonly library: RunRecords,
    private readonly shortcuts: Pick<Shortcuts, 'run' | 'close'>,
    private readonly asks: Asks,
    private readonly events: HostEmitter,
    private readonly log: Logger,
  ) {
    for (const { run, wrote } of library.runs.unfinished()) {
      const problem: Problem = { code: 'stopped', message: 'ShowOnce ended before this run did.' };
      library.runs.save({
        ...run,
        status: wrote ? 'unknown' : 'failed',
        problem: wrote ? asUnknown(problem) : problem,
      });
    }
  }

  get isBusy(): boolean {
    return this.active.size > 0;
  }

  start(saved: PublishedFlow, given: Record<string, unknown>, caller: Caller, options: TestOptions = {}): Run {
    const source = {
      ...saved,
      flow: this.library.signIns.withRenewal(this.library.fingerprints?.applyTo(saved) ?? saved.flow),
    };
    const { watch, upTo, pace } = options;
    if (upTo !== undefined && !source.flow.steps.some(({ id }) => id === upTo))
      throw new AppError('not_found', 'The step to test up to is no longer in the flow.');
    const { inputs, rowLimit } = splitRowLimit(source.flow, given);
    const values = resolveValues(runInputs(source.flow), inputs, source.flow.browser.timeZone);
    if (this.isClosed)
      throw new AppError('stopped', 'ShowOnce is closing, so nothing was run.', { advice: 'Try again.' });
    const holders = [...this.active.values()].map(({ holder }) => holder);
    requirePlace(holders, callerKey(caller), this.library.settings.all().queueSize);
    const run = { ...describeRun(source, values, caller), ...(upTo && { upTo }) };
    this.library.runs.save(run);
    const abort = new AbortController();
    const onPause = (stepId?: string): void => {
      run.pausedBefore = stepId;
      this.announce(run);
    };
    const onPicture = (jpeg: Buffer): void => {
      this.events.emit('runPicture', { runId: run.id, jpeg: jpeg.toString('base64') });
    };
    const stepper = pace === 'steps' ? new Stepper(onPause) : undefined;
    const mustAsk = (source.approval || caller.kind === 'test') && !options.approved && !isReadOnly(source.flow);
    const consent = mustAsk ? new Approval(this.asks, run, abort.signal) : undefined;
    const fingerprints = new Map<string, Target>();
    const request: RunRequest = {
      ...this.hooksFor(run),
      flow: source.flow,
      values,
      rowLimit,
      caller,
      signal: abort.signal,
      upTo,
      stepper,
      consent,
      isSlow: pace === 'slow',
      onPicture: watch ? onPicture : undefined,
      onPosition: (position) => {
        run.position = position;
        this.announce(run);
      },
      onHeal: logHealings(run, this.library.pictures),
      onFingerprint: (stepId, target) => fingerprints.set(stepId, target),
      onNote: (stepId, note) => {
        const step = run.steps.find(({ id }) => id === stepId);
        if (step) step.notes = [...new Set([...(step.notes ?? []), note])];
      },
    };
    // Deferred, so that the caller has the run's id before any of its steps is reported.
    const ended = new Promise(setImmediate).then(() => this.execute(run, request, inputs));
    this.active.set(run.id, { run, holder: callerKey(caller), fingerprints, abort, ended, stepper, consent });
    this.announce(run);
    return structuredClone(run);
  }

  get(id: string): Run {
    const active = this.active.get(id);
    return active ? structuredClone(active.run) : this.library.runs.get(id);
  }

  wait(id: string): Promise<Run> | Run {
    return this.active.get(id)?.ended ?? this.library.runs.get(id);
  }

  goOn(id: string, toTheEnd: boolean): void {
    this.active.get(id)?.stepper?.goOn(toTheEnd);
  }

  stop(id: string): void {
    this.active.get(id)?.abort.abort(new AppError('stopped', 'The run was stopped.'));
  }

  /** Keeps a run going for a second caller. False if it has ended, or is being stopped. */
  join(id: string): boolean {
    const active = this.active.get(id);
    if (!active || active.abort.signal.aborted) return false;
    active.run.calledAgain = true;
    return true;
  }

  abandon(id: string): void {
    const active = this.active.get(id);
    if (!active?.run.calledAgain && !active?.consent?.isGiven && !this.library.runs.hasWritten(id)) this.stop(id);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const all = [...this.active.values()];
    for (const { abort } of all) abort.abort(new AppError('stopped', 'ShowOnce was closed during the run.'));
    await Promise.all([this.shortcuts.close(), ...all.map(({ ended }) => ended)]);
  }

  private hooksFor(run: Run): TaskHooks {
    const steps = new Map(run.steps.map((step) => [step.id, step]));
    let stepStartedAt = 0;
    const change = <K extends keyof RunStep>(id: string, field: K, value: RunStep[K]): void => {
      const step = steps.get(id);
      if (!step || step[field] === value) return;
      step[field] = value;
      this.announce(run);
    };
    return {
      onStep(id, state) {
        const step = steps.get(id);
        if (state === 'running') stepStartedAt = Date.now();
        else if (step?.state === 'running') step.durationMs = (step.durationMs ?? 0) + Date.now() - stepStartedAt;
        change(id, 'state', state);
      },
      onProgress: (id, progress) => change(id, 'progress', progress),
      onValues: (step, values) => change(step.id, 'sentence', sentenceText(step, values)),
      onWrite: () => this.library.runs.markWrote(run.id),
    };
  }

  private async execute(run: Run, request: RunRequest, given: Record<string, unknown>): Promise<Run> {
    const outcome = await runAttempts({
      run,
      request,
      remedies: this.remedies,
      attempt: (each) => this.shortcuts.run(run, each),
      announce: () => this.announce(run),
    });
    if (run.waitingFor) this.asks.fail(run.waitingFor.askId, new AppError('stopped', 'The run has ended.'));
    const omissions = outcome.problem ? [] : omissionsOf(request.flow, given, outcome.taken ?? [], request.upTo);
    if (omissions.length > 0) run.omissions = omissions;
    this.finish(run, request, outcome);
    return run;
  }

  private finish(
    run: Run,
    { flow, rowLimit }: RunRequest,
    { result, partial, problem, picture, change }: Outcome,
  ): void {
    run.durationMs = Date.now() - run.startedAt;
    if (problem) {
      run.status =
        change === 'unknown' || change === 'partly' ? 'unknown' : problem.code === 'stopped' ? 'stopped' : 'failed';
      run.problem = change === 'unknown' ? asUnknown(problem) : problem;
    } else {
      Object.assign(run, { status: 'done', partial }, presentResult(flow, result ?? {}, rowLimit));
    }
    for (const step of run.steps) {
      if (step.state === 'running') step.state = run.status === 'stopped' ? 'waiting' : 'failed';
    }
    try {
      if (picture) run.pictureId = this.library.pictures.add(picture);
      this.library.runs.saveEnded(run);
      if (!problem) this.library.fingerprints?.add(run, this.active.get(run.id)?.fingerprints ?? new Map());
      if (change === 'refused') this.library.runs.clearWrote(run.id);
    } catch (error) {
      // The caller still gets its answer.
      this.log.error({ err: error, run: run.id }, 'could not store a run');
    }
    this.active.delete(run.id);
    const { id, tool, status, durationMs } = run;
    this.log.info({ run: id, tool, caller: run.caller.kind, status, durationMs, code: problem?.code }, 'run ended');
    this.announce(run);
  }

  private announce(run: Run): void {
    this.events.emit('run', structuredClone(run));
  }
}
