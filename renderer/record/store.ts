import { create } from 'zustand';
import type { RecordingView } from '../../shared/operations/recording';
import type { Problem } from '../../shared/problem';
import { call, on } from '../host';
import { useSettings } from '../settings/store';
import { go, openFlow, usePlace } from '../shell/navigation';
import { attempt } from '../shell/toasts';

interface RecordState {
  address: string;
  view: RecordingView | null;
  busy?: 'starting' | 'stopping';
  /** Why the last recording did not start, or was not saved. */
  problem?: Problem;
  /** Present while a browser is being downloaded. */
  downloadPercent?: number;
  downloadProblem?: Problem;
}

export const useRecord = create<RecordState>(() => ({ address: '', view: null }));

// One that goes on from a place in a flow is shown over that flow's screen.
on('recording', (view) => view.resumed || useRecord.setState({ view }));
on('recordingEnded', ({ flowId, problem, resumed }) => {
  if (resumed) return;
  useRecord.setState({ view: null, busy: undefined, problem, ...(flowId && { address: '' }) });
  if (flowId && usePlace.getState().screen === 'record') openFlow(flowId);
});
on('browserDownload', ({ percent }) => useRecord.setState({ downloadPercent: percent }));

/** A window that opens in mid-recording goes straight back to it. */
export async function loadRecording(): Promise<void> {
  const result = await attempt('getRecording');
  if (!result.ok || !result.value || result.value.resumed) return;
  useRecord.setState({ view: result.value });
  go({ screen: 'record' });
}

export async function startRecording(address: string): Promise<void> {
  go({ screen: 'record' });
  if (useRecord.getState().busy) return;
  useRecord.setState({ address, busy: 'starting', problem: undefined });
  const started = await call('startRecording', { url: address });
  // The browser may have moved on, or been closed, since that answer was made.
  const now = await call('getRecording');
  useRecord.setState({
    busy: undefined,
    view: now.ok && !now.value?.resumed ? now.value : null,
    ...(!started.ok && { problem: started.problem }),
  });
}

export async function stopRecording(discard: boolean): Promise<void> {
  useRecord.setState({ busy: 'stopping' });
  await attempt('stopRecording', { discard });
  useRecord.setState({ busy: undefined });
}

export async function downloadBrowser(): Promise<void> {
  useRecord.setState({ downloadPercent: 0, downloadProblem: undefined });
  const result = await call('downloadBrowser');
  useRecord.setState({
    downloadPercent: undefined,
    ...(result.ok ? { problem: undefined } : { downloadProblem: result.problem }),
  });
  if (result.ok) useSettings.setState({ system: result.value });
}
