import { isDiskFull } from '../../shared/problem';

const RETRY_MS = 1000;

/** Writes of what has already happened, which a full disk can delay but must not refuse. They wait in memory. */
export class Backlog {
  private readonly waiting = new Map<string, () => void>();
  private timer?: NodeJS.Timeout;

  /** Writes now, or once there is room. It replaces a write that waits under the same key. Whether it is written. */
  write(key: string, work: () => void): boolean {
    this.cancel(key);
    try {
      work();
      return true;
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      this.waiting.set(key, work);
      this.timer ??= setTimeout(() => this.flush(), RETRY_MS).unref();
      return false;
    }
  }

  cancel(key: string): void {
    this.waiting.delete(key);
  }

  get isWaiting(): boolean {
    return this.waiting.size > 0;
  }

  /** Tries each write again, oldest first. */
  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const faults: unknown[] = [];
    for (const [key, work] of [...this.waiting]) {
      try {
        if (this.waiting.get(key) === work) this.write(key, work);
      } catch (error) {
        faults.push(error);
      }
    }
    if (faults.length > 0) throw new AggregateError(faults, 'A write that had waited for room failed.');
  }

  /** One last try. */
  close(): void {
    try {
      this.flush();
    } finally {
      clearTimeout(this.timer);
      this.waiting.clear();
    }
  }
}
