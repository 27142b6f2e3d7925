/** Models call again after their client's time-out, and a change must not be made twice for that. */
import { isDeepStrictEqual } from 'node:util';
import { callerInputs, runInputs } from '../../shared/flow';
import { resolveValues } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { splitRowLimit } from '../../shared/row-limit';
import { REPEAT_MINUTES, type Run } from '../../shared/run';
import type { RunStore } from '../library/runs';
import type { RunService } from './run-service';
import type { HostEmitter, PublishedFlow } from './types';

export class Repeats {
  constructor(
    private readonly store: Pick<RunStore, 'recentCalls' | 'save'>,
    private readonly runs: Pick<RunService, 'get' | 'join'>,
    private readonly events: HostEmitter,
  ) {}

  /** The run that answers this call in place of a new one. Throws a `usage` error for wrong arguments. */
  earlier({ flowId, flow }: PublishedFlow, given: Record<string, unknown>): Run | undefined {
    const values = resolveValues(runInputs(flow), splitRowLimit(flow, given).inputs, flow.browser.timeZone);
    const open = new Set(callerInputs(flow).map(({ name }) => name));
    // As they are stored.
    const wanted: unknown = JSON.parse(
      JSON.stringify(Object.fromEntries(Object.entries(values).filter(([name]) => open.has(name)))),
    );
    const latest = this.store
      .recentCalls(flowId, Date.now() - REPEAT_MINUTES * 60_000)
      .filter(({ summary }) => isDeepStrictEqual(summary.inputs, wanted))
      .find(({ summary, wrote }) => this.runs.join(summary.id) || wrote);
    if (!latest || latest.summary.mayRepeat) return undefined;
    const run = this.runs.get(latest.summary.id);
    if (!run.calledAgain && run.status !== 'running') this.keep({ ...run, calledAgain: true });
    return run;
  }

  /** Only for what the person has said. The next identical call then makes its change. */
  allow(id: string): void {
    const run = this.runs.get(id);
    if (run.status === 'running') throw new AppError('busy', 'A run can be repeated only once it has ended.');
    this.keep({ ...run, mayRepeat: true });
  }

  private keep(run: Run): void {
    this.store.save(run);
    this.events.emit('run', run);
  }
}
