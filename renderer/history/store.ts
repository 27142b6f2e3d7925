import { create } from 'zustand';
import type { Problem } from '../../shared/problem';
import { isRoutine, type Run, type RunSummary } from '../../shared/run';
import { call, on } from '../host';

const PAGE_SIZE = 50;

interface HistoryState {
  /** Whose runs are listed. Every flow's when absent. */
  flowId?: string;
  runs: RunSummary[];
  loaded: boolean;
  hasMore: boolean;
  problem?: Problem;
  /** The run that is unfolded, and its full record once that has arrived. */
  openId?: string;
  opened?: Run;
}

export const useHistory = create<HistoryState>(() => ({ runs: [], loaded: false, hasMore: false }));

on('runRemoved', ({ id }) => useHistory.setState(({ runs }) => ({ runs: runs.filter((run) => run.id !== id) })));

async function loadPage(before?: string): Promise<void> {
  const { flowId } = useHistory.getState();
  const result = await call('listRuns', { flowId, before, limit: PAGE_SIZE + 1 });
  useHistory.setState((state) => {
    if (state.flowId !== flowId) return state;
    if (!result.ok) return { loaded: true, problem: result.problem };
    const fresh = result.value.slice(0, PAGE_SIZE).filter(({ id }) => !state.runs.some((run) => run.id === id));
    const runs = [...state.runs, ...fresh].sort((a, b) => b.startedAt - a.startedAt);
    return { runs, loaded: true, hasMore: result.value.length > PAGE_SIZE, problem: undefined };
  });
}

/** Lists the runs and keeps them current, until the returned function is called. */
export function watchRuns(flowId: string | undefined): () => void {
  useHistory.setState({ flowId, runs: [], loaded: false, hasMore: false }, true);
  void loadPage();
  return on('run', (run) => {
    if (flowId ? run.flowId !== flowId : isRoutine(run)) return;
    const { result: _result, steps: _steps, ...summary } = run;
    useHistory.setState(({ runs, hasMore, openId, opened }) => {
      const known = runs.some(({ id }) => id === run.id);
      // A long run from before the loaded pages arrives with its own page.
      if (!known && hasMore && run.startedAt < (runs.at(-1)?.startedAt ?? 0)) return {};
      return {
        runs: known ? runs.map((old) => (old.id === run.id ? summary : old)) : [summary, ...runs],
        opened: run.id === openId ? run : opened,
      };
    });
  });
}

export function loadOlderRuns(): Promise<void> {
  return loadPage(useHistory.getState().runs.at(-1)?.id);
}

export async function toggleRun(id: string): Promise<void> {
  const openId = useHistory.getState().openId === id ? undefined : id;
  useHistory.setState({ openId, opened: undefined });
  if (!openId) return;
  const result = await call('getRun', { id });
  if (useHistory.getState().openId !== id) return;
  useHistory.setState(result.ok ? { opened: result.value } : { problem: result.problem });
}
