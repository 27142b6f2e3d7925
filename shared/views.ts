/** What the host tells the window and the command line about its state. */

import type { Difference } from './differences';
import type { Flow } from './flow';
import type { Health } from './health';
import type { Value } from './inputs';
import type { Problem } from './problem';
import type { PublishWarning } from './publish-warnings';
import type { RunSummary } from './run';

export interface FlowSummary {
  id: string;
  name: string;
  title: string;
  description: string;
  site: string;
  version: number;
  readOnly: boolean;
  /** The Publish switch. */
  published: boolean;
  /** A call over MCP that changes something waits for the person. */
  approval: boolean;
  /** There is a published version, served or not, and the flow differs from it. */
  hasUnpublishedChanges: boolean;
  updatedAt: number;
  lastRun?: Pick<RunSummary, 'id' | 'status' | 'startedAt' | 'upTo'>;
  /** Of the tool that is served. Only `listFlows` gives it, and `checks`. */
  health?: Health;
  /** Absent if it can never be checked. `visible`: it opens a window, so it is checked only on request. */
  checks?: 'scheduled' | 'opted-out' | 'visible';
}

export interface FlowDetail extends FlowSummary {
  flow: Flow;
  /** Picture ids by step id. */
  thumbnails: Record<string, string>;
}

export interface VersionSummary {
  version: number;
  savedAt: number;
  /** From the version before it. */
  differences: Difference[];
}

export interface Versions {
  published?: { version: number; differences: Difference[] };
  /** Newest first. */
  versions: VersionSummary[];
}

/** The part of JSON Schema that tools use. */
export interface ToolSchema {
  type?: string;
  description?: string;
  enum?: string[];
  examples?: Value[];
  default?: Value;
  items?: ToolSchema;
  properties?: Record<string, ToolSchema>;
  required?: string[];
}

export interface ToolPreview {
  /** Exactly what MCP clients would be given. */
  tool: {
    name: string;
    title?: string;
    description?: string;
    inputSchema: ToolSchema;
    outputSchema?: ToolSchema;
    annotations?: { readOnlyHint?: boolean };
  };
  warnings: PublishWarning[];
  /** From the published version, if there is one. */
  differences?: Difference[];
}

export interface SystemInfo {
  version: string;
  platform: string;
  home: string;
  /** The browser that would be used. Null if none is installed. */
  browser: { name: string; path: string } | null;
  /** Where the key for sessions and passwords is kept. `locked`: it exists and cannot be opened. */
  keyProtection: 'keychain' | 'file' | 'locked';
}

export interface ConnectedClient {
  id: string;
  name: string;
  version: string;
  transport: 'stdio' | 'http';
  connectedAt: number;
}

export interface Serving {
  /** Null when the port could not be opened. `httpProblem` then says why. */
  httpUrl: string | null;
  httpProblem?: Problem;
  /** Null when the key cannot be unlocked. */
  token: string | null;
  clients: ConnectedClient[];
}

export interface ClientConfig {
  /** What starts the relay. */
  launch: { command: string; args: string[]; env: Record<string, string> };
  /** The same, as most clients' files hold it. */
  json: string;
  /** Set when the command would not keep working, as when the app runs from a disk image. */
  warning?: string;
}

export interface PracticeSite {
  url: string;
  username: string;
  password: string;
}
