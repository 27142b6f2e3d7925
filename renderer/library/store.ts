import { create } from 'zustand';
import type { FlowSummary } from '../../shared/views';
import { on } from '../host';
import { attempt, toast } from '../shell/toasts';

export const useLibrary = create<{ flows: FlowSummary[]; search: string }>(() => ({ flows: [], search: '' }));

export async function loadFlows(): Promise<void> {
  const result = await attempt('listFlows');
  if (result.ok) useLibrary.setState({ flows: result.value });
}

on('flowsChanged', loadFlows);
on('health', loadFlows);
on('run', (run) => {
  if (run.caller.kind === 'check') return;
  const { flows } = useLibrary.getState();
  const { id, flowId, status, startedAt, upTo } = run;
  const shown = flows.find((flow) => flow.id === flowId)?.lastRun;
  if (shown && (startedAt < shown.startedAt || (shown.id === id && shown.status === status))) return;
  // Asking the host for the whole list would hold up the run.
  const lastRun = { id, status, startedAt, upTo };
  useLibrary.setState({ flows: flows.map((flow) => (flow.id === flowId ? { ...flow, lastRun } : flow)) });
});

export function matchesSearch(flow: FlowSummary, search: string): boolean {
  const text = [flow.title, flow.name, flow.description, flow.site].join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export async function duplicateFlow({ id }: FlowSummary): Promise<void> {
  const result = await attempt('duplicateFlow', { id });
  if (result.ok) toast(`Added “${result.value.title}”.`);
}

export async function deleteFlow({ id, title }: FlowSummary): Promise<void> {
  const result = await attempt('deleteFlow', { id });
  if (result.ok) toast(`Deleted “${title}”.`, { undo: () => attempt('restoreFlow', { id }) });
}
