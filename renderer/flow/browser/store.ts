import { create } from 'zustand';
import type { RecordingView, ResumeRequest } from '../../../shared/operations/recording';
import { call, on } from '../../host';

export interface Question {
  /** The steps on the way that change something, as sentences. */
  changes: { number: number; sentence: string }[];
  answer(choice: ResumeRequest['changes']): void;
}

export interface Errand {
  title: string;
  text: string;
}

interface BrowserState {
  question?: Question;
  /** Set from the request until the browser has closed. */
  purpose?: ResumeRequest['purpose'];
  /** What to show in the browser, when the recording is for one thing. */
  errand?: Errand;
  /** Absent while the browser starts. */
  view?: RecordingView;
}

export const useBrowser = create<BrowserState>(() => ({}));

function show(view: RecordingView | null): void {
  if (view?.resumed) useBrowser.setState({ view, purpose: view.resumed.purpose });
}

export function forgetBrowser(): void {
  useBrowser.setState({}, true);
}

on('recording', show);
on('recordingEnded', ({ resumed }) => resumed && forgetBrowser());

/** For a window that opens while the browser is at work. */
export async function loadBrowser(): Promise<void> {
  const now = await call('getRecording');
  if (now.ok) show(now.value);
}
