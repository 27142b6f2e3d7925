import { create } from 'zustand';
import { Settings } from '../../shared/settings';
import type { SystemInfo } from '../../shared/views';
import { on } from '../host';
import { attempt } from '../shell/toasts';

export const useSettings = create<{ settings: Settings; system?: SystemInfo }>(() => ({
  settings: Settings.parse({}),
}));

on('settings', (settings) => useSettings.setState({ settings }));

export async function loadSettings(): Promise<void> {
  const result = await attempt('getSettings');
  if (result.ok) useSettings.setState({ settings: result.value });
}

/** Asked afresh by each screen that shows it, since a browser may have been installed meanwhile. */
export async function loadSystem(): Promise<void> {
  const result = await attempt('getSystem');
  if (result.ok) useSettings.setState({ system: result.value });
}

export async function changeSetting<K extends keyof Settings>(key: K, value: Settings[K]): Promise<void> {
  const result = await attempt('setSetting', { key, value });
  if (result.ok) useSettings.setState({ settings: result.value });
}
