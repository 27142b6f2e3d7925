import { randomUUID } from 'node:crypto';
import { type Answer, ASK_MINUTES, type Ask, type AskKind, type Question, wordsOf } from '../../shared/asks';
import { AppError } from '../../shared/problem';
import type { Run } from '../../shared/run';
import type { HostEmitter } from './types';

export interface AskOptions {
  /** Takes the ask back. The wait then fails with the signal's reason. */
  signal: AbortSignal;
  /** Ten minutes unless given. */
  ms?: number;
}

/** The questions that runs are waiting on. */
export class Asks {
  /** The desktop app is running, so a window is open or can be opened. */
  hasWindow = false;
  private readonly open = new Map<string, { ask: Ask; settle(answer: Answer): void; fail(error: unknown): void }>();

  constructor(private readonly events: HostEmitter) {}

  /** Waits for the person. Meanwhile `run`, which must be the live one, says what it waits for. */
  ask<K extends AskKind>(
    run: Run,
    question: Question<K> & { kind: K },
    { signal, ms = ASK_MINUTES * 60_000 }: AskOptions,
  ): Promise<Answer<K> | 'expired'> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const { id: runId, flowId, title, caller } = run;
      const ask = { ...question, id: randomUUID(), runId, flowId, title, caller, expiresAt: Date.now() + ms } as Ask;
      const close = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', abort);
        this.open.delete(ask.id);
        if (run.waitingFor?.askId === ask.id) run.waitingFor = undefined;
        this.announce(run);
      };
      const settle = (answer: Answer | 'expired'): void => {
        close();
        resolve(answer as Answer<K> | 'expired');
      };
      const fail = (error: unknown): void => {
        close();
        reject(error);
      };
      const abort = (): void => fail(signal.reason);
      const timer = setTimeout(settle, ms, 'expired');
      signal.addEventListener('abort', abort);
      this.open.set(ask.id, { ask, settle, fail });
      const text = `Waiting for ${wordsOf(ask).waitsFor}.`;
      run.waitingFor = { askId: ask.id, kind: ask.kind, text, expiresAt: ask.expiresAt };
      this.announce(run);
    });
  }

  list(): Ask[] {
    return [...this.open.values()].map(({ ask }) => ask);
  }

  /** Only for what the person has said, in the window or in a client's own dialog. */
  answer(id: string, answer: string): void {
    const open = this.open.get(id);
    if (!open) throw new AppError('not_found', 'The run is no longer waiting for this answer.');
    const choice = wordsOf(open.ask).choices.find((each) => each.answer === answer);
    if (!choice) throw new AppError('usage', 'That is not one of the answers to this question.');
    open.settle(choice.answer);
  }

  /** The question could not be put to the person. */
  fail(id: string, error: AppError): void {
    this.open.get(id)?.fail(error);
  }

  private announce(run: Run): void {
    this.events.emit('asks', this.list());
    this.events.emit('run', structuredClone(run));
  }
}
