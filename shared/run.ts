import type { Waiting } from './asks';
import type { Healing } from './healing';
import type { Values } from './inputs';
import type { Omission } from './omissions';
import type { Problem } from './problem';
import type { ResultSpec } from './results';
import type { ShortcutUse } from './shortcuts';

/** `unknown`: the run broke off after a step that changes something had begun, so only the site can tell. */
export type RunStatus = 'running' | 'done' | 'failed' | 'stopped' | 'unknown';
export type StepState = 'waiting' | 'running' | 'done' | 'skipped' | 'failed';

export type Row = Record<string, string>;
/** What replay read. A property for each result: a text, or rows whose keys are the columns' names. */
export type RunResult = Record<string, string | Row[]>;

/** Dates are texts, as YYYY-MM-DD. */
export type Cell = string | number;
export type TypedRow = Record<string, Cell>;
/** What callers get: typed values with their companions, and a panel as one object. */
export type TypedResult = Record<string, Cell | TypedRow | TypedRow[]>;

/** What it takes to show or deliver a result, after its flow has changed or gone. */
export interface ResultFacts {
  specs: ResultSpec[];
  /** The lists that a higher row limit would make longer, if the site has more. */
  limited: string[];
  /** Running it again would change something again. */
  changes: boolean;
}

export interface RunCaller {
  kind: 'test' | 'cli' | 'mcp' | 'check' | 'batch' | 'schedule';
  /** For `mcp`, the name that the client gave. For `schedule`, the schedule's id. */
  name: string;
}

export interface RunStep {
  id: string;
  /** With this run's values in it. */
  sentence: string;
  signIn: boolean;
  state: StepState;
  durationMs?: number;
  /** What it is at, such as “Item 2 of 5”. */
  progress?: string;
  /** The banners and overlays that were dismissed at this step, a sentence for each. */
  notes?: string[];
}

/** For this long after it ends, a run that wrote something answers identical calls over MCP. */
export const REPEAT_MINUTES = 10;

export interface RunSummary {
  id: string;
  flowId: string;
  title: string;
  tool: string;
  version: number;
  caller: RunCaller;
  /** The caller's values with defaults added, without fixed inputs. */
  inputs: Values;
  /** The inputs' labels on the site, by name. */
  inputLabels: Record<string, string>;
  status: RunStatus;
  /** A test that ends after this step. It says nothing of the whole flow. */
  upTo?: string;
  /** Milliseconds since 1970. */
  startedAt: number;
  durationMs?: number;
  problem?: Problem;
  /** It found an element that was no longer as recorded. */
  healed?: boolean;
  /** The flow's shortcut answered in place of the steps, or why it did not. */
  shortcut?: ShortcutUse;
  /** Why it was started again, once for each time. Nothing had been changed by then. */
  restarts?: string[];
  /** A run under way that cannot go on without the person. */
  waitingFor?: Waiting;
  /** Its place while it waits in the queue. 1 is next. */
  position?: number;
  /** It has answered an identical call, in place of a new run. */
  calledAgain?: boolean;
  /** The person lets the next identical call make its change again. */
  mayRepeat?: boolean;
}

/** A test that went well as far as a chosen step is `partial`: it does not show that the flow works. */
export function outcomeOf({ status, upTo }: Pick<RunSummary, 'status' | 'upTo'>): RunStatus | 'partial' {
  return status === 'done' && upTo ? 'partial' : status;
}

/** A health check with nothing to report is listed only in its own flow's history. */
export function isRoutine({ caller, status, healed }: RunSummary): boolean {
  return caller.kind === 'check' && status !== 'failed' && !(status === 'done' && healed);
}

export interface Run extends RunSummary {
  /** Sign-in steps first. They are `skipped` when the session held. */
  steps: RunStep[];
  result?: TypedResult;
  /** Absent in older runs. */
  resultFacts?: ResultFacts;
  /** The lists in the result of which the site has more rows. */
  partial?: string[];
  /** Each with a picture of the page in which the element is ringed. */
  healings?: (Healing & { pictureId?: string })[];
  /** What a run that ended well left undone. */
  omissions?: Omission[];
  /** For each list in the result, its columns' labels by name, in order. */
  columns?: Record<string, Record<string, string>>;
  /** The page when the run failed, or when a watched run ended. */
  pictureId?: string;
  /** A test that is stepped through waits before this step. */
  pausedBefore?: string;
}
