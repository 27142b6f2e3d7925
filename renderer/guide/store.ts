import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { PracticeSite } from '../../shared/views';
import { useConnect } from '../connect/store';
import { startRecording, useRecord } from '../record/store';
import { changeSetting } from '../settings/store';
import { go } from '../shell/navigation';
import { attempt } from '../shell/toasts';

interface GuideState {
  /** When the guide was last reopened. It follows only flows that are newer. */
  since: number;
  /** Show the welcome even though the library has flows. */
  welcome: boolean;
  practice?: PracticeSite;
}

export const useGuide = create<GuideState>()(
  persist((): GuideState => ({ since: 0, welcome: false }), { name: 'guide', partialize: ({ since }) => ({ since }) }),
);

useRecord.subscribe(({ view }) => {
  if (view && useGuide.getState().welcome) useGuide.setState({ welcome: false });
});

export async function loadPractice(): Promise<PracticeSite | undefined> {
  const result = await attempt('openPractice');
  if (result.ok) useGuide.setState({ practice: result.value });
  return result.ok ? result.value : undefined;
}

export async function recordPractice(): Promise<void> {
  const practice = await loadPractice();
  if (practice) await startRecording(practice.url);
}

export async function reopenGuide(): Promise<void> {
  useGuide.setState({ since: Date.now(), welcome: true });
  useConnect.setState({ copied: false });
  await changeSetting('guideDone', false);
  go({ screen: 'library' });
}

export function closeGuide(): Promise<void> {
  return changeSetting('guideDone', true);
}
