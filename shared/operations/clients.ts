import { z } from 'zod';
import type { Problem } from '../problem';
import { None, returns } from './operation';

export const AppId = z.enum(['claude-desktop', 'claude-code', 'cursor', 'vscode', 'codex', 'gemini', 'cherry-studio']);
export type AppId = z.infer<typeof AppId>;

/** `manual`: ShowOnce does not edit this app's settings. `by-address`: the person has set it up over HTTP. */
export type AppState = 'missing' | 'found' | 'connected' | 'by-address' | 'outdated' | 'unreadable' | 'manual';

export interface AppView {
  id: AppId;
  name: string;
  state: AppState;
  /** Why it is unreadable, or why the app itself may not read the file. */
  problem?: Problem;
  /** Where its servers are listed. */
  files: string[];
  /** The text to paste there. */
  config: string;
}

export interface Finding {
  title: string;
  /** `note`: it is not in use, which is no fault. */
  state: 'ok' | 'note' | 'warning' | 'failed';
  text: string;
  advice?: string;
  /** The screen on which it is put right. */
  screen?: 'connect' | 'settings';
}

const ByApp = z.object({ app: AppId });

/** Other apps' files are found by the caller's variables, so commands do this work themselves, and not the host. */
export const clientOperations = {
  listApps: returns<AppView[]>()(None),
  connectApp: returns<void>()(ByApp),
  disconnectApp: returns<void>()(ByApp),
  showAppFile: returns<void>()(ByApp),
  /** These two ask where to save. They return the path, or null if the person cancels. */
  saveBundle: returns<string | null>()(None),
  saveReport: returns<string | null>()(None),
  examine: returns<Finding[]>()(None),
};

/** What the person does once the app's settings have changed. */
export function restartText({ id, name }: Pick<AppView, 'id' | 'name'>): string {
  if (id === 'claude-desktop')
    return 'Quit Claude Desktop completely, then start it again. Closing its window is not enough.';
  if (id === 'claude-code') return 'Start a new Claude Code session to see the change.';
  return `Restart ${name} to see the change.`;
}

/** How the copied text joins what the app's file holds already. */
export function pasteText({ id }: Pick<AppView, 'id'>): string {
  // In TOML, the settings that follow a table become part of it.
  if (id === 'codex') return 'Paste it at the very end of the file, and save.';
  return 'If the file is empty, paste all of it. Otherwise add only the “showonce” part to its list of servers.';
}
