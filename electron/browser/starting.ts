/** Playwright waits out its whole time limit for a browser that ends while it starts, and does not hand out its process. */
import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';

export class EndedEarly extends Error {
  constructor(signal?: NodeJS.Signals) {
    super(`The browser ended while it started${signal ? `, by ${signal}` : ''}.`);
  }
}

/** Rejects as soon as the process that was given this profile is killed. */
export async function unlessKilled<T>(profile: string, start: () => Promise<T>): Promise<T> {
  let onKilled = (_error: EndedEarly): void => undefined;
  const killed = new Promise<never>((_resolve, reject) => {
    onKilled = reject;
  });
  const onChild = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process;
    child.once('exit', (_code, signal) => {
      if (signal && child.spawnargs.includes(`--user-data-dir=${profile}`)) onKilled(new EndedEarly(signal));
    });
  };
  subscribe('child_process', onChild);
  try {
    return await Promise.race([start(), killed]);
  } finally {
    unsubscribe('child_process', onChild);
  }
}
