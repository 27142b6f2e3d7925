import { create } from 'zustand';
import { TROUBLE_WORDS } from '../../shared/health';
import { labelled, withFullStop } from '../../shared/language/translate';
import type { FlowSummary } from '../../shared/views';
import { loadFlows, useLibrary } from '../library/store';
import { attempt, toast } from '../shell/toasts';

/** By flow id: a check that the user asked for is under way. */
export const useChecking = create<Record<string, boolean>>(() => ({}));

/** The library hears of every run and check, which a flow's editor does not. */
export function useSummary(flowId: string): FlowSummary | undefined {
  return useLibrary((state) => state.flows.find(({ id }) => id === flowId));
}

export async function checkNow({ id, title }: FlowSummary): Promise<void> {
  const askedAt = Date.now();
  useChecking.setState({ [id]: true });
  const { ok } = await attempt('checkNow', { id });
  await loadFlows();
  useChecking.setState({ [id]: false });
  const { checkedAt = 0, passed, trouble } = useLibrary.getState().flows.find((flow) => flow.id === id)?.health ?? {};
  if (!ok || checkedAt < askedAt) return;
  if (passed) toast(trouble ? `“${title}” ran, but a list came back empty.` : `“${title}” works.`);
  else {
    const what = trouble ? TROUBLE_WORDS[trouble.cause] : 'The check ended at one of its stop steps';
    toast(withFullStop(labelled(`“${title}”`, what)));
  }
}
