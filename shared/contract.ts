/** Every operation and event between the host and its callers. The window reaches it by IPC, commands by socket. */

import { z } from 'zod';
import type { Ask } from './asks';
import type { BatchView } from './batch';
import type { Trouble } from './health';
import { askOperations } from './operations/asks';
import { batchOperations } from './operations/batches';
import { byHandOperations } from './operations/by-hand';
import { clientOperations } from './operations/clients';
import { type DescribingView, describingOperations, modelOperations } from './operations/describing';
import { desktopOperations } from './operations/desktop';
import { exportOperations, windowExportOperations } from './operations/exports';
import { flowOperations } from './operations/flows';
import { healthOperations } from './operations/health';
import { importOperations } from './operations/importing';
import { openedFileOperations } from './operations/opened-files';
import { None, type Operation, returns } from './operations/operation';
import { type RecordingEnd, type RecordingView, recordingOperations } from './operations/recording';
import { runOperations } from './operations/runs';
import { scheduleOperations, windowScheduleOperations } from './operations/schedules';
import { shortcutOperations } from './operations/shortcuts';
import { signInOperations } from './operations/sign-ins';
import { storageOperations, windowStorageOperations } from './operations/storage';
import type { Problem } from './problem';
import type { Run } from './run';
import type { Settings } from './settings';
import type { ClientConfig, PracticeSite, Serving, SystemInfo } from './views';

/** The library, recording, runs and settings. */
export const coreOperations = {
  getSystem: returns<SystemInfo>()(None),
  getSettings: returns<Settings>()(None),
  /** `value` may be text for any setting. */
  setSetting: returns<Settings>()(z.object({ key: z.string(), value: z.unknown() })),
  /** Starts the practice site if it is not running. */
  openPractice: returns<PracticeSite>()(None),
  /** Resolves when the browser is ready. Sends `browserDownload` meanwhile. */
  downloadBrowser: returns<SystemInfo>()(None),
  ...flowOperations,
  ...importOperations,
  ...exportOperations,
  ...recordingOperations,
  ...runOperations,
  ...batchOperations,
  ...byHandOperations,
  ...storageOperations,
  ...signInOperations,
  ...healthOperations,
  ...shortcutOperations,
  ...scheduleOperations,
  ...modelOperations,
};

/** The MCP server. */
export const servingOperations = {
  getServing: returns<Serving>()(None),
  getClientConfig: returns<ClientConfig>()(None),
  /** Starts the configured command as a client would, and lists its tools. `version` is the one that is installed now. */
  checkConnection: returns<{ tools: string[]; version?: string }>()(None),
  /** Starts or reaches the caller's browsers. */
  checkBrowser: returns<{ place: string; state: 'up' | 'down' | 'connecting'; reason?: string }[]>()(None),
  /** The .mcpb file, in base64. */
  getBundle: returns<string>()(None),
};

export const hostOperations = { ...coreOperations, ...servingOperations };
export const windowOperations = {
  ...hostOperations,
  ...desktopOperations,
  ...clientOperations,
  ...askOperations,
  ...openedFileOperations,
  ...describingOperations,
  ...windowExportOperations,
  ...windowStorageOperations,
  ...windowScheduleOperations,
};

export type Contract = Record<string, Operation<z.ZodType, unknown>>;
export type InputOf<O extends Contract[string]> = z.infer<O['input']>;
export type OutputOf<O extends Contract[string]> = O extends Operation<z.ZodType, infer Output> ? Output : never;
/** The side that does the work. It throws `AppError`. */
export type Handlers<C extends Contract> = {
  [K in keyof C]: (input: InputOf<C[K]>) => OutputOf<C[K]> | Promise<OutputOf<C[K]>>;
};

export interface HostEvents {
  /** A flow was added, changed, removed, published or unpublished. */
  flowsChanged: null;
  settings: Settings;
  serving: Serving;
  recording: RecordingView;
  recordingEnded: RecordingEnd;
  /** A run started, moved on or ended. */
  run: Run;
  /** A batch started, ended a row, or came to rest. */
  batch: BatchView;
  /** A health check was taken out of the history. */
  runRemoved: { id: string };
  /** A tool's health has changed. `broke` comes once, when it stops working. */
  health: { flowId: string; broke?: { title: string; trouble: Trouble } };
  /** A run has changed what `getShortcut` gives for this flow. */
  shortcut: { flowId: string };
  /** A flow's schedules have changed. `trouble` comes once for a row of runs that go wrong alike. */
  schedules: { flowId: string; trouble?: { title: string; problem: Problem } };
  /** Everything that runs are waiting on the person for, oldest first. */
  asks: Ask[];
  /** `jpeg` is base64. */
  runPicture: { runId: string; jpeg: string };
  /** Null once the task has been kept or discarded. */
  describing: DescribingView | null;
  describingPicture: { jpeg: string };
  browserDownload: { percent: number };
}

export interface WindowEvents extends HostEvents {
  /** There is something for `takeOpenedFiles`. */
  filesOpened: null;
  /** The tray or the menu asks for a screen. */
  show: { screen: 'library' | 'record' | 'settings' };
}
