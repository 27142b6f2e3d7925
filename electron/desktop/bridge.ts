/** What passes between the main process, the preload script and the window. The preload bundles this file: no values are imported. */
import type { WindowEvents } from '../../shared/contract';
import type { Result } from '../../shared/problem';

export const CHANNELS = {
  call: 'showonce:call',
  event: 'showonce:event',
  /** Sent to the window before it is destroyed, and sent back once its edits are saved. */
  closing: 'showonce:closing',
} as const;

export type Destination = WindowEvents['show'] | { screen: 'flow'; flowId: string };
export type BridgeEvents = Omit<WindowEvents, 'show'> & { show: Destination };

/** `window.showonce`. */
export interface Bridge {
  call(operation: string, input: unknown): Promise<Result<unknown>>;
  listen(listener: (event: string, payload: unknown) => void): void;
  beforeClosing(work: () => Promise<void>): void;
}
