import { create } from 'zustand';
import type { DescribingView } from '../../shared/operations/describing';
import { on } from '../host';
import { useSettings } from '../settings/store';
import { go, openFlow } from '../shell/navigation';
import { attempt } from '../shell/toasts';

interface DescribeState {
  /** The form, which outlasts a discarded attempt. */
  task: string;
  address: string;
  /** What the person is writing to the model. */
  remark: string;
  view: DescribingView | null;
  /** The latest picture, as base64. */
  live?: string;
}

export const useDescribe = create<DescribeState>(() => ({ task: '', address: '', remark: '', view: null }));

on('describing', (view) => useDescribe.setState({ view, ...(!view && { live: undefined, remark: '' }) }));
on('describingPicture', ({ jpeg }) => useDescribe.setState({ live: jpeg }));

/** A window that opens while the model has a task goes straight back to it. */
export async function loadDescribing(): Promise<void> {
  const result = await attempt('getDescribing');
  if (!result.ok || !result.value) return;
  useDescribe.setState({ view: result.value });
  go({ screen: 'describe' });
}

export function useHasModel(): boolean {
  return useSettings(({ settings }) => settings.useModel && settings.modelAddress !== '' && settings.modelName !== '');
}

export async function letGoOn(): Promise<void> {
  const result = await attempt('steerDescribing', { to: 'go_on', remark: useDescribe.getState().remark });
  if (result.ok) useDescribe.setState({ remark: '' });
}

export async function acceptOffer(): Promise<void> {
  const isRepair = useDescribe.getState().view?.isRepair;
  const result = await attempt('acceptDescribing');
  if (!result.ok) return;
  if (!isRepair) useDescribe.setState({ task: '', address: '' });
  openFlow(result.value.flowId);
}
