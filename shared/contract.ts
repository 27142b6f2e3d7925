/** Every operation and event between the host and its callers. The window reaches it by IPC, commands by socket. */
import { z } from 'zod';
import { LIMITS } from './limits';
import type { Result } from './problem';
import type { Run, RunSummary } from './run';
import type { Settings } from './settings';
import type {
  ClientConfig,
  FlowDetail,
  FlowSummary,
  PracticeSite,
  RecordingEnd,
  RecordingView,
  Serving,
  SystemInfo,
} from './views';

interface Operation<Schema extends z.ZodType, Output> {
  input: Schema;
  /** Carries the type only. */
  output?: Output;
}
const returns =
  <Output>() =>
  <Schema extends z.ZodType>(input: Schema): Operation<Schema, Output> => ({ input });

const None = z.void();
const ById = z.object({ id: z.string() });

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

  /** Most recently changed first. */
  listFlows: returns<FlowSummary[]>()(None),
  getFlow: returns<FlowDetail>()(ById),
  /** By tool name. */
  findFlow: returns<FlowDetail>()(z.object({ name: z.string() })),
  /** Checks `flow` and stores it as a new version. The published tool stays as it is. */
  saveFlow: returns<FlowDetail>()(ById.extend({ flow: z.unknown() })),
  renameFlow: returns<FlowDetail>()(ById.extend({ title: z.string() })),
  duplicateFlow: returns<FlowDetail>()(ById),
  deleteFlow: returns<void>()(ById),
  /** Undoes `deleteFlow`. */
  restoreFlow: returns<FlowDetail>()(ById),
  /** Publishes the current version and turns the switch on: "Publish changes". */
  publishFlow: returns<FlowDetail>()(ById),
  /** The switch. On serves the last published version, or the current one if there is none. */
  setPublished: returns<FlowDetail>()(ById.extend({ published: z.boolean() })),
  /** `base64` is the file's bytes. The flow arrives unpublished. */
  importFlow: returns<FlowDetail>()(
    z.object({ base64: z.string().max(LIMITS.flowFileBytes * 2), name: z.string().optional() }),
  ),
  /** The text of a flow file. */
  exportFlow: returns<string>()(ById),

  /** Resolves once the browser listens. One recording at a time. */
  startRecording: returns<RecordingView>()(
    z.object({ url: z.string(), name: z.string().optional(), readOnly: z.boolean().optional() }),
  ),
  getRecording: returns<RecordingView | null>()(None),
  setRecordingMode: returns<void>()(
    z.object({ mode: z.enum(['recording', 'paused', 'picking-result', 'picking-wait']) }),
  ),
  /** Shows the guide's hint in the page's toolbar, since the browser covers the window. Empty hides it. */
  setRecordingHint: returns<void>()(z.object({ text: z.string().max(500) })),
  undoRecordedStep: returns<void>()(None),
  /** `recordingEnded` follows too, as it does when the toolbar's Stop is pressed or the browser is closed. */
  stopRecording: returns<RecordingEnd>()(z.object({ discard: z.boolean().optional() })),

  /** Starts the current version and returns at once. With `watch`, `runPicture` events follow. */
  startRun: returns<Run>()(
    z.object({ flowId: z.string(), inputs: z.record(z.string(), z.unknown()), watch: z.boolean().optional() }),
  ),
  /** Resolves when the run has ended. */
  waitForRun: returns<Run>()(ById),
  stopRun: returns<void>()(ById),
  getRun: returns<Run>()(ById),
  /** Newest first. `before` is the id of the last run of the previous page. */
  listRuns: returns<RunSummary[]>()(
    z.object({ flowId: z.string().optional(), before: z.string().optional(), limit: z.int().min(1).max(500) }),
  ),
};

/** The MCP server. */
export const servingOperations = {
  getServing: returns<Serving>()(None),
  getClientConfig: returns<ClientConfig>()(None),
  /** Starts the configured command as a client would, and lists its tools. */
  checkConnection: returns<{ tools: string[] }>()(None),
};

/** What only the desktop app can do. */
export const desktopOperations = {
  copyText: returns<void>()(z.object({ text: z.string().max(LIMITS.resultChars) })),
  /** Asks for a file and imports it. Null if the person cancels. */
  importFlowFile: returns<FlowDetail | null>()(None),
  /** Asks where to save. Returns the path, or null if the person cancels. */
  exportFlowFile: returns<string | null>()(ById),
  showDataFolder: returns<void>()(None),
};

export const hostOperations = { ...coreOperations, ...servingOperations };
export const windowOperations = { ...hostOperations, ...desktopOperations };

export type Contract = Record<string, Operation<z.ZodType, unknown>>;
export type InputOf<O extends Contract[string]> = z.infer<O['input']>;
export type OutputOf<O extends Contract[string]> = O extends Operation<z.ZodType, infer Output> ? Output : never;
/** The side that does the work. It throws `AppError`. */
export type Handlers<C extends Contract> = {
  [K in keyof C]: (input: InputOf<C[K]>) => OutputOf<C[K]> | Promise<OutputOf<C[K]>>;
};
/** The calling side. */
export type Api<C extends Contract> = { [K in keyof C]: (input: InputOf<C[K]>) => Promise<Result<OutputOf<C[K]>>> };

export interface HostEvents {
  /** A flow was added, changed, removed, published or unpublished. */
  flowsChanged: null;
  settings: Settings;
  serving: Serving;
  recording: RecordingView;
  recordingEnded: RecordingEnd;
  /** A run started, moved on or ended. */
  run: Run;
  /** `jpeg` is base64. */
  runPicture: { runId: string; jpeg: string };
  browserDownload: { percent: number };
}

export interface WindowEvents extends HostEvents {
  /** The tray or the menu asks for a screen. */
  show: { screen: 'library' | 'record' | 'settings' };
}
