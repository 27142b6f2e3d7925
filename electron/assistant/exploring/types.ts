import type { Flow } from '../../../shared/flow';
import type { Problem } from '../../../shared/problem';
import type { Caller } from '../../host/types';

export interface ExplorationOptions {
  caller: Caller;
  /** Asked before every request for a page. Other schemes than http(s), and ShowOnce's own server, never get this far. */
  mayVisit(url: string): boolean;
  /** Whether the saved sign-in of this origin may be used. */
  mayUseSignIn(site: string): boolean;
  /** Whether `evaluate_script` works. */
  allowScripts(): boolean;
  /** In a window, which the person can take over. */
  isVisible?: boolean;
  /** By name. The model types one as `{{secret:name}}`, and only on the site where the exploration started. */
  secrets?: Record<string, string>;
  /**
   * Asked before a step that may change something. Without it, the model's own steps are done unasked, and a flow is
   * replayed only up to its first change.
   */
  confirm?(sentence: string, signal: AbortSignal): Promise<boolean>;
  /** Gets a JPEG, secrets masked, after each action. */
  onPicture?(jpeg: Buffer): void;
  /** The person has pressed Stop in the page's toolbar, after `handOver`. */
  onHandBack?(): void;
  /** The browser has gone by itself, as when the person closes its window. The journal can still be saved. */
  onClosed?(): void;
}

export interface Saved {
  flowId: string;
  /** The tool's name. */
  name: string;
  version: number;
  /** For a repair, the version that it would replace. */
  repairs?: number;
}

export interface Reply {
  /** For the model, with secrets taken out. */
  text: string;
  /** A JPEG, secrets masked. */
  picture?: Buffer;
  isError: boolean;
  /** Why it failed. `stopped` also stands for a step that the person declined. */
  problem?: Problem;
  /** What was done, as a sentence for people. */
  sentence?: string;
  saved?: Saved;
}

/** One model's browser and journal. The browser starts with the first action that needs it. */
export interface Exploration {
  /** Never throws: unknown names and wrong arguments are failed replies too. Calls take turns. */
  act(name: string, args: unknown, signal?: AbortSignal): Promise<Reply>;
  /** The flow that `save_flow` would store, given its arguments. Only a sign-in that it has learnt is stored. Throws an `AppError`. */
  draft(args: unknown): Promise<Flow>;
  /** The person works in the visible browser, and what they do is recorded. Actions are refused meanwhile. */
  handOver(): Promise<void>;
  /** Ends that. The reply says what the person did, and what the page now shows. */
  takeBack(): Promise<Reply>;
  /** Drops what was not saved. */
  close(): Promise<void>;
}

export interface Explorations {
  open(options: ExplorationOptions): Exploration;
}
