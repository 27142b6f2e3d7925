import type { Logger } from 'pino';

/** A recording's deferred work. Nothing runs once it is closed, and a failure is logged without ending the recording. */
export class Agenda {
  isClosed = false;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly log: Logger) {}

  /** Runs after all work queued before it, so that steps keep their order even when one takes a moment to describe. */
  enqueue(work: () => unknown): Promise<unknown> {
    this.queue = this.queue.then(() => this.run(work));
    return this.queue;
  }

  /** Replaces whatever was planned under the same key. */
  later(key: string, ms: number, work: () => unknown): void {
    clearTimeout(this.timers.get(key));
    const timer = setTimeout(() => {
      this.timers.delete(key);
      void this.run(work);
    }, ms);
    this.timers.set(key, timer);
  }

  /** Leaves what is planned under the same key as it is. */
  soon(key: string, ms: number, work: () => unknown): void {
    if (!this.timers.has(key)) this.later(key, ms, work);
  }

  close(): void {
    this.isClosed = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  private async run(work: () => unknown): Promise<void> {
    try {
      if (!this.isClosed) await work();
    } catch (error) {
      this.log.error({ err: error }, 'part of a recording failed');
    }
  }
}
