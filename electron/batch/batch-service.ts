/** Runs a batch's rows, one after the other. A row is tied to its run before that begins, which is what outlasts a crash. */
import { setTimeout as delay } from 'node:timers/promises';
import type { BatchRowView, BatchView, RowState } from '../../shared/batch';
import { isReadOnly } from '../../shared/flow';
import { AppError, type Problem, type ProblemCode, toProblem } from '../../shared/problem';
import { ROW_LIMIT_ARGUMENT, takesRowLimit } from '../../shared/row-limit';
import type { Run } from '../../shared/run';
import type { RunService } from '../host/run-service';
import type { Caller, HostEmitter, PublishedFlow } from '../host/types';
import type { RowOutcome, StoredBatch, StoredRow } from '../library/batches';
import type { Library } from '../library/library';
import { rowView } from './output';

/** This many rows in a row that fail for a cause beyond their values pause the batch. */
const MOST_SETBACKS = 5;
const ROWS_OWN_FAULTS: ProblemCode[] = ['value_refused', 'target_missing', 'target_ambiguous', 'check', 'stop_step'];
const QUEUE_WAIT_MS = 500;

interface Active {
  isPausing: boolean;
  runId?: string;
  latest?: BatchRowView;
  ended: Promise<void>;
}

export class BatchService {
  private readonly active = new Map<string, Active>();
  /** Why a batch paused, when the library could not store that. */
  private readonly unsaved = new Map<string, Problem>();

  constructor(
    private readonly library: Library,
    private readonly runs: RunService,
    private readonly events: HostEmitter,
  ) {
    this.recover();
  }

  get isBusy(): boolean {
    return this.active.size > 0;
  }

  /** Settles the rows that a host left behind when it died, or that a full disk kept it from noting. */
  recover(): void {
    for (const { id, line, runId } of this.library.batches.underWay()) {
      if (this.active.has(id)) continue;
      const lost: Problem = { code: 'stopped', message: 'ShowOnce ended before this run did.' };
      if (this.library.runs.has(runId)) this.settle(id, line, this.library.runs.get(runId));
      else this.library.batches.end(id, line, 'unknown', { problem: lost });
    }
  }

  requireIdle({ id, fileNames }: StoredBatch): void {
    if (this.active.has(id))
      throw new AppError('busy', `The rows of “${fileNames[0]}” are being run right now.`, {
        advice: 'Wait for that batch to end, or pause it.',
      });
  }

  view(id: string): BatchView {
    const { flowId, fileNames, startedAt, isReplaced, problem } = this.library.batches.get(id);
    const counts = this.library.batches.counts(id);
    const active = this.active.get(id);
    const resting = isReplaced ? 'replaced' : counts.waiting + counts.running > 0 ? 'paused' : 'finished';
    return {
      id,
      flowId,
      fileName: fileNames[0] ?? '',
      startedAt,
      state: active ? (active.isPausing ? 'pausing' : 'running') : resting,
      total: Object.values(counts).reduce((sum, count) => sum + count),
      counts,
      problem: this.unsaved.get(id) ?? problem,
      latest: active?.latest,
    };
  }

  /** With the flow's current version, so that a fix applies to the rows that are left. */
  run(id: string, caller: Caller, withFailed: boolean): BatchView {
    this.recover();
    const stored = this.library.batches.get(id);
    this.requireIdle(stored);
    if (stored.isReplaced) throw new AppError('usage', 'A later batch has taken over these rows.');
    const { flow, version } = this.library.flows.get(stored.flowId);
    const batch = { ...stored, changes: !isReadOnly(flow), problem: undefined };
    this.library.batches.save(batch);
    this.unsaved.delete(id);
    // Least tried first, so that rows which always fail cannot keep the others from their turn.
    const rows = this.library.batches
      .lightRows(id)
      .filter(({ state }) => state === 'waiting' || (withFailed && state === 'failed'))
      .sort((one, other) => triesOf(one) - triesOf(other));
    const source = { flowId: batch.flowId, version, flow };
    const asBatch: Caller = { ...caller, kind: 'batch', name: batch.fileNames[0] ?? '', connection: id };
    const active: Active = {
      isPausing: false,
      ended: new Promise(setImmediate)
        .then(() => this.work(batch, rows, source, asBatch, active))
        .catch((error: unknown) => this.noteProblem(batch, toProblem(error)))
        .finally(() => {
          this.active.delete(id);
          this.announce(id);
        }),
    };
    this.active.set(id, active);
    this.announce(id);
    return this.view(id);
  }

  pause(id: string): void {
    const active = this.active.get(id);
    if (!active) return;
    active.isPausing = true;
    const run = active.runId ? this.runs.get(active.runId) : undefined;
    // One that only waits could do so for long.
    if (run?.waitingFor || run?.position) this.runs.abandon(run.id);
    this.announce(id);
  }

  async wait(id: string): Promise<BatchView> {
    await this.active.get(id)?.ended;
    return this.view(id);
  }

  async pauseAll(): Promise<void> {
    const all = [...this.active];
    for (const [id] of all) this.pause(id);
    await Promise.all(all.map(([, { ended }]) => ended));
  }

  private async work(batch: StoredBatch, rows: StoredRow[], source: PublishedFlow, caller: Caller, active: Active) {
    const limit = takesRowLimit(source.flow) && { [ROW_LIMIT_ARGUMENT]: batch.maxRows };
    let setbacks = 0;
    for (const row of rows) {
      const started = await this.startRun(source, { ...row.values, ...limit }, caller, active, (run) =>
        this.library.batches.begin(batch.id, row.line, run.id),
      );
      if (!started) return;
      active.runId = started.id;
      const run = await this.runs.wait(started.id);
      active.runId = undefined;
      const { state, outcome } = this.settle(batch.id, row.line, run);
      active.latest = rowView({ ...row, state, outcome });
      this.announce(batch.id);
      if (run.problem?.code === 'stopped' && !active.isPausing) throw AppError.from(run.problem);
      const isOwnFault = state === 'failed' && run.problem && ROWS_OWN_FAULTS.includes(run.problem.code);
      setbacks = run.problem && !isOwnFault ? setbacks + 1 : 0;
      if (run.problem && setbacks >= MOST_SETBACKS && row !== rows.at(-1))
        throw new AppError(run.problem.code, `The batch paused, because ${MOST_SETBACKS} rows in a row went wrong.`, {
          advice: run.problem.message,
        });
    }
  }

  /** Waits for room in the queue. `tie` is called before the run takes its first step. Undefined if the batch is paused. */
  private async startRun(
    source: PublishedFlow,
    values: Record<string, unknown>,
    caller: Caller,
    active: Active,
    tie: (run: Run) => void,
  ): Promise<Run | undefined> {
    for (; !active.isPausing; await delay(QUEUE_WAIT_MS)) {
      let run: Run | undefined;
      try {
        // It throws once the flow is deleted.
        this.library.flows.get(source.flowId);
        run = this.runs.start(source, values, caller, { approved: true });
        tie(run);
        return run;
      } catch (error) {
        if (run) this.runs.stop(run.id);
        if (run || !(error instanceof AppError) || error.problem.code !== 'busy') throw error;
      }
    }
    return undefined;
  }

  private settle(id: string, line: number, run: Run): { state: RowState; outcome: RowOutcome } {
    const { result, resultFacts, problem, partial, omissions } = run;
    const state = stateOf(run, this.library.runs.hasWritten(run.id));
    const outcome = state === 'waiting' ? {} : { result, resultFacts, problem, partial, omissions };
    this.library.batches.end(id, line, state, outcome);
    return { state, outcome };
  }

  private noteProblem(batch: StoredBatch, problem: Problem): void {
    try {
      this.library.batches.save({ ...batch, problem });
    } catch {
      this.unsaved.set(batch.id, problem);
    }
  }

  private announce(id: string): void {
    this.events.emit('batch', this.view(id));
  }
}

const triesOf = ({ state, tries }: StoredRow): number => (state === 'waiting' ? 0 : tries);

function stateOf({ status, problem }: Run, wrote: boolean): RowState {
  if (status === 'done' || status === 'unknown') return status;
  if (wrote) return 'changed';
  return problem?.code === 'stopped' ? 'waiting' : 'failed';
}
