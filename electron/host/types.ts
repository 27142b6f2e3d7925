import type { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import type { coreOperations, Handlers, HostEvents, hostOperations } from '../../shared/contract';
import type { Flow } from '../../shared/flow';
import type { TestOptions } from '../../shared/operations/runs';
import type { Run, RunCaller } from '../../shared/run';
import type { Settings } from '../../shared/settings';
import type { Box } from '../../shared/target';
import type { Explorations } from '../assistant/exploring/types';
import type { Describing } from '../assistant/loop/describing';
import type { Fetch } from '../assistant/model/endpoint';
import type { BatchService } from '../batch/batch-service';
import type { Readiness } from '../browser/readiness';
import type { Asks } from './asks';
import type { HealthService } from './health/health-service';
import type { Repeats } from './repeats';
import type { Scheduler } from './schedules/scheduler';

/** Who asks, with the variables that apply to this caller and no other. */
export interface Caller extends RunCaller {
  /** Tells one client or command from another of the same name. */
  connection?: string;
  /** SHOWONCE_BROWSER: an absolute path, or http:// and ws:// addresses with commas between them. */
  browser?: string;
  /** SHOWONCE_SECRET_<NAME>, by lower-case name. */
  secrets?: Record<string, string>;
  /** Variables such as DISPLAY and HTTPS_PROXY, for browsers started on this caller's behalf. */
  environment?: Record<string, string>;
}

/** The system's own store for secrets. */
export interface Keychain {
  /** False where there is none, or only one that protects nothing. */
  isAvailable(): Promise<boolean>;
  encrypt(text: string): Promise<Buffer>;
  decrypt(data: Buffer): Promise<string>;
}

/** Cuts `area` out of a JPEG that shows `viewport` CSS pixels, and scales it to at most `width` pixels across. */
export type CropPicture = (
  jpeg: Buffer,
  viewport: { width: number; height: number },
  area: Box,
  width: number,
) => Buffer;

/** What the core needs from the process around it. */
export interface Platform {
  /** The data folder. */
  home: string;
  version: string;
  /** The build's `dist` folder. */
  distDir: string;
  keychain: Keychain;
  cropPicture: CropPicture;
  /** With the system's proxy and certificates. */
  fetch?: Fetch;
}

export type HostEmitter = EventEmitter<{ [K in keyof HostEvents]: [HostEvents[K]] }>;

export interface PublishedFlow {
  flowId: string;
  version: number;
  flow: Flow;
  /** Its first change waits for the person. */
  approval?: boolean;
}

/** The library, recorder and runner of one data folder. */
export interface Core {
  readonly events: HostEmitter;
  readonly log: Logger;
  readonly health: HealthService;
  readonly scheduler: Scheduler;
  readonly asks: Asks;
  readonly batches: BatchService;
  readonly explorations: Explorations;
  readonly describing: Describing;
  readonly readiness: Readiness;
  readonly repeats: Repeats;
  operations(caller: Caller): Handlers<typeof coreOperations>;
  settings(): Settings;
  /** The versions being served, by name. */
  publishedFlows(): PublishedFlow[];
  /** Starts that version and returns at once. Throws a `usage` error for wrong arguments. */
  startPublished(
    published: PublishedFlow,
    inputs: Record<string, unknown>,
    caller: Caller,
    options?: Pick<TestOptions, 'approved'>,
  ): Run;
  /** Starts the browser that this caller's calls would use, if any tool is being served. */
  expectCalls(caller: Caller): void;
  /** Its caller has gone. It is stopped, unless it has begun a change, was approved, or has another caller. */
  abandonRun(id: string): void;
  /** The generated bearer token, kept encrypted. Throws a `locked` error if the key cannot be opened. */
  httpToken(): string;
  /** A JPEG. */
  picture(id: string): Buffer | undefined;
  /** Whether a run or a recording is under way. */
  isBusy(): boolean;
  /** Saves a recording in progress, stops runs, and closes the browsers and the library. */
  close(): Promise<void>;
}

/** A core that holds its folder's lock and serves MCP. */
export interface RunningHost {
  readonly core: Core;
  readonly platform: Platform;
  operations(caller: Caller): Handlers<typeof hostOperations>;
  /** Takes no new tool calls, and waits a limited time for the runs under way. */
  finishRuns(): Promise<void>;
  /** Stops serving, closes the core and releases the lock. `quit` tells relays that the user ended the app. */
  close(reason: 'quit' | 'leave'): Promise<void>;
}
