/** The runs that wait on one sign-in, under one notice. */
import { type Answer, ASK_MINUTES, type AskKind, type Question } from '../../shared/asks';
import type { Asks } from '../host/asks';
import type { Setback } from '../host/attempts';

type Waiter = Pick<Setback, 'run' | 'request' | 'announce'>;

export class WaitingRoom {
  /** The notice is in the name of the first. */
  private readonly waiters: Waiter[] = [];

  constructor(
    private readonly asks: Asks,
    first: Waiter,
  ) {
    this.waiters.push(first);
  }

  /** Waits for `outcome`, or until this run is stopped. */
  async stay<T>(waiter: Waiter, outcome: Promise<T>): Promise<T> {
    const { signal } = waiter.request;
    if (!this.waiters.includes(waiter)) this.waiters.push(waiter);
    this.tellOthers();
    let leave = (): void => undefined;
    try {
      return await new Promise<T>((resolve, reject) => {
        leave = () => reject(signal.reason);
        signal.addEventListener('abort', leave);
        outcome.then(resolve, reject);
      });
    } finally {
      signal.removeEventListener('abort', leave);
      this.waiters.splice(this.waiters.indexOf(waiter), 1);
      waiter.run.waitingFor = undefined;
    }
  }

  /** `ended` if `unless` came first. `empty` once every run has been stopped. */
  async ask<K extends AskKind>(
    question: Question<K> & { kind: K },
    unless?: Promise<unknown>,
  ): Promise<Answer<K> | 'expired' | 'ended' | 'empty'> {
    const until = Date.now() + ASK_MINUTES * 60_000;
    const overtaken = new AbortController();
    const overtake = (): void => overtaken.abort();
    unless?.then(overtake, overtake);
    for (let first = this.first; first && !overtaken.signal.aborted; first = this.first) {
      const signal = AbortSignal.any([first.request.signal, overtaken.signal]);
      const asking = this.asks.ask<K>(first.run, question, { signal, ms: until - Date.now() });
      this.tellOthers();
      const answer = await asking.catch(() => undefined);
      this.tellOthers();
      if (answer) return answer;
    }
    return overtaken.signal.aborted ? 'ended' : 'empty';
  }

  private get first(): Waiter | undefined {
    return this.waiters.find(({ request }) => !request.signal.aborted);
  }

  private tellOthers(): void {
    const waitingFor = this.first?.run.waitingFor;
    for (const { run, announce } of this.waiters) {
      if (run.waitingFor === waitingFor) continue;
      run.waitingFor = waitingFor;
      announce();
    }
  }
}
