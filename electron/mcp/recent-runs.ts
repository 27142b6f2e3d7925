import type { Run } from '../../shared/run';

const MOST_RUNS = 8;
const KEPT_MS = 5 * 60_000;

/** Ended runs that clients are paging through, so that the whole result is not loaded and measured for each part. */
export class RecentRuns {
  private readonly runs = new Map<string, Run>();
  private idle?: NodeJS.Timeout;

  get(id: string): Run | undefined {
    return this.runs.get(id);
  }

  keep(run: Run): void {
    this.runs.delete(run.id);
    this.runs.set(run.id, run);
    for (const id of [...this.runs.keys()].slice(0, -MOST_RUNS)) this.runs.delete(id);
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.runs.clear(), KEPT_MS).unref();
  }
}
