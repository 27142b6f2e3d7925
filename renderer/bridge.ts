/** What the preload script gives the window. Types only: the main process reads them too. */
import type { WindowEvents } from '../shared/contract';
import type { Result } from '../shared/problem';

export type Destination = WindowEvents['show'] | { screen: 'flow'; flowId: string };
export type BridgeEvents = Omit<WindowEvents, 'show'> & { show: Destination };

/** `window.showonce`. */
export interface Bridge {
  call(operation: string, input: unknown): Promise<Result<unknown>>;
  listen(listener: (event: string, payload: unknown) => void): void;
  beforeClosing(work: () => Promise<void>): void;
}
