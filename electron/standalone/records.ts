/** An exported server's runs. They are kept in memory, and those that began a change on the disk too, for a while. @english-only */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { AppError } from '../../shared/problem';
import { REPEAT_MINUTES, type Run, type RunSummary } from '../../shared/run';
import { fileFault, writeWhole } from '../host/process/home';
import { asUnknown, type RunRecords } from '../host/run-service';

/** Ended runs that `get_run` can still give. */
const KEPT_RUNS = 100;
/** Longer than the longest run that a flow may have. */
const KEPT_MS = 25 * 60 * 60_000;

type Runs = RunRecords['runs'];

const endOf = ({ startedAt, durationMs = 0 }: Run): number => startedAt + durationMs;

/** Clients restart a server that has crashed and then call again, and several clients each start their own. */
export class Records implements Runs {
  private readonly own = new Map<string, { run: Run; wrote: boolean }>();

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.othersChanges();
  }

  get(id: string): Run {
    const run = this.own.get(id)?.run ?? this.othersChanges().find((each) => each.id === id);
    if (!run) throw new AppError('not_found', `There is no run with the id “${id.slice(0, 100)}”.`);
    return run;
  }

  save(run: Run): void {
    const known = this.own.get(run.id);
    const isOwn = known !== undefined || run.status === 'running';
    if (isOwn) this.own.set(run.id, { run, wrote: known?.wrote ?? false });
    if (known?.wrote || !isOwn) this.write(run);
  }

  saveEnded(run: Run): void {
    const ended = [...this.own.values()].filter((each) => each.run.status !== 'running' && each.run.id !== run.id);
    for (const old of ended.slice(0, -KEPT_RUNS)) this.own.delete(old.run.id);
    this.save(run);
  }

  /** It is on the disk when this returns. If it cannot be, the change is not made. */
  markWrote(id: string): void {
    const run = this.get(id);
    try {
      this.write({ ...run, durationMs: Date.now() - run.startedAt });
    } catch (error) {
      throw new AppError('internal', `The change was not sent, because ${this.folder} cannot be written to.`, {
        advice: 'Check the disk, or start the server with --data and another folder.',
        details: fileFault(error),
      });
    }
    this.own.set(id, { run, wrote: true });
  }

  clearWrote(id: string): void {
    this.own.set(id, { run: this.get(id), wrote: false });
    rmSync(join(this.folder, `${id}.json`), { force: true });
  }

  hasWritten(id: string): boolean {
    return this.own.get(id)?.wrote ?? false;
  }

  /** None: another process may still be at work on one that looks unfinished. */
  unfinished(): [] {
    return [];
  }

  recentCalls(flowId: string, since: number): { summary: RunSummary; wrote: boolean }[] {
    return [...this.own.values(), ...this.othersChanges().map((run) => ({ run, wrote: true }))]
      .filter(({ run, wrote }) => run.flowId === flowId && (run.status === 'running' || (wrote && endOf(run) > since)))
      .sort((a, b) => b.run.startedAt - a.run.startedAt)
      .map(({ run, wrote }) => ({ summary: run, wrote }));
  }

  private write(run: Run): void {
    writeWhole(join(this.folder, `${run.id}.json`), JSON.stringify(run), 0o600);
  }

  /** The runs on the disk that are not in memory. Those too old to be repeated are removed on the way. */
  private othersChanges(): Run[] {
    return readdirSync(this.folder).flatMap((name): Run[] => {
      const file = join(this.folder, name);
      const id = /^(\w+)\.json$/.exec(name)?.[1];
      try {
        const age = Date.now() - statSync(file).mtimeMs;
        const isOld = age > REPEAT_MINUTES * 60_000;
        const own = id && this.own.get(id)?.run;
        const run = own || (id ? (JSON.parse(readFileSync(file, 'utf8')) as Run) : undefined);
        if (run?.status === 'running' ? age > KEPT_MS : isOld) rmSync(file, { force: true });
        if (own || !run || isOld) return [];
        if (run.status !== 'running') return [run];
        const problem = asUnknown({ code: 'stopped', message: 'The server did not see this run end.' });
        return [{ ...run, status: 'unknown', waitingFor: undefined, problem }];
      } catch {
        // Another process has just removed it.
        return [];
      }
    });
  }
}
