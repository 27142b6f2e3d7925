import { create } from 'zustand';
import type { AppView } from '../../shared/operations/clients';
import type { Result } from '../../shared/problem';
import type { ClientConfig, Serving } from '../../shared/views';
import { call, on } from '../host';
import { attempt } from '../shell/toasts';

interface ConnectState {
  serving: Serving;
  config?: Result<ClientConfig>;
  apps?: Result<AppView[]>;
  /** The config was copied since the window opened. */
  copied: boolean;
  checking: boolean;
  check?: Result<{ tools: string[] }>;
}

export const useConnect = create<ConnectState>(() => ({
  serving: { httpUrl: null, token: null, clients: [] },
  copied: false,
  checking: false,
}));

on('serving', (serving) => useConnect.setState({ serving }));
on('flowsChanged', () => useConnect.setState({ check: undefined }));

export async function loadServing(): Promise<void> {
  const result = await attempt('getServing');
  if (result.ok) useConnect.setState({ serving: result.value });
}

export async function loadConfig(): Promise<void> {
  useConnect.setState({ config: await call('getClientConfig') });
}

export async function loadApps(): Promise<void> {
  useConnect.setState({ apps: await call('listApps') });
}

export async function checkConnection(): Promise<void> {
  useConnect.setState({ checking: true, check: undefined });
  useConnect.setState({ check: await call('checkConnection'), checking: false });
}
