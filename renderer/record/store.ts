import { create } from 'zustand';
import { originOf, parseAddress } from '../../shared/address';
import type { RecordingView, RecordRequest } from '../../shared/operations/recording';
import { type SignInKey, type SignInView, signInSite } from '../../shared/operations/sign-ins';
import type { Problem } from '../../shared/problem';
import { call, on } from '../host';
import { useSettings } from '../settings/store';
import { go, openFlow, usePlace } from '../shell/navigation';
import { attempt, toast } from '../shell/toasts';
import { changed, nameOf, useSignIns } from '../sign-ins/store';

interface RecordState {
  address: string;
  /** The saved sign-in that the person chose to start from. Null is none. */
  account?: string | null;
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
on('recordingEnded', ({ flowId, problem, resumed, renewed }) => {
  if (resumed) return;
  useRecord.setState({ view: null, busy: undefined, problem, ...(flowId && { address: '', account: undefined }) });
  if (renewed !== undefined && usePlace.getState().screen === 'record') go({ screen: 'sign-ins' });
  if (renewed) void changed(renewed, `Saved the sign-in of ${nameOf(renewed)}.`);
  else if (renewed === null) toast('No sign-in was finished, so nothing was changed.');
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

/** The accounts that are saved for the address's site. The one that was used last comes first. */
export function accountsAt(address: string, signIns: SignInView[] = []): string[] {
  try {
    const site = signInSite(originOf(parseAddress(address)));
    const saved = signIns.filter((signIn) => signIn.site === site && signIn.isStored);
    return saved
      .sort((a, b) => Number(!a.account) - Number(!b.account) || (b.usedAt ?? 0) - (a.usedAt ?? 0))
      .map(({ account }) => account);
  } catch {
    return [];
  }
}

export function startRecording(address: string): Promise<void> {
  const accounts = accountsAt(address, useSignIns.getState().signIns);
  const chosen = useRecord.getState().account;
  const isOffered = accounts.length > 0 && chosen !== undefined && (chosen === null || accounts.includes(chosen));
  return begin({ url: address, account: isOffered ? chosen : accounts.length > 1 ? accounts[0] : undefined });
}

export function recordSignIn(url: string, renews: SignInKey): Promise<void> {
  return begin({ url, renews });
}

async function begin(request: RecordRequest): Promise<void> {
  go({ screen: 'record' });
  if (useRecord.getState().busy) return;
  useRecord.setState({ ...(!request.renews && { address: request.url }), busy: 'starting', problem: undefined });
  const started = await call('startRecording', request);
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
