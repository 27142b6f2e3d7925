import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Handlers } from '../../shared/contract';
import type { Restored, StorageView, storageOperations } from '../../shared/operations/storage';
import { AppError } from '../../shared/problem';
import { copiesFolder, listCopies } from '../library/copies';
import type { Library } from '../library/library';
import type { HostEmitter } from './types';

/** After the call that started the host has begun, and before a host that one command started leaves. */
const FIRST_UPKEEP_MS = 3000;
const UPKEEP_MS = 10 * 60_000;
const QUIET_WAIT_MS = 30_000;
const POLL_MS = 25;

export interface StorageParts {
  library: Library;
  home: string;
  events: HostEmitter;
  log: Logger;
  isRunning(): boolean;
  isRecording(): boolean;
  /** Drops the browsers' kept sessions. */
  forgetSessions(): Promise<void>;
}

async function bytesIn(folder: string): Promise<number> {
  let bytes = 0;
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => [])) {
    if (entry.isFile()) bytes += (await stat(join(entry.parentPath, entry.name)).catch(() => undefined))?.size ?? 0;
  }
  return bytes;
}

/** Backups, restores and the history's limits. They take turns, since each works on the whole library. */
export class StorageService {
  private queue: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout;
  private isClosed = false;

  constructor(private readonly parts: StorageParts) {
    this.timer = setTimeout(() => this.upkeep(), FIRST_UPKEEP_MS).unref();
  }

  handlers(): Handlers<typeof storageOperations> {
    return {
      getStorage: () => this.inTurn(() => this.view()),
      getContents: () => contentsOf(this.parts.library),
      backUp: ({ path }) => this.inTurn(() => this.parts.library.backups.write(path).then(() => path)),
      restoreBackup: ({ path }) => this.inTurn(() => this.restore(path)),
    };
  }

  /** Setting a limit is the user's word that it applies to the whole history. */
  onSetting(key: string): void {
    if (key !== 'historyDays' && key !== 'historyMegabytes') return;
    const { settings, history } = this.parts.library;
    if (settings.all()[key] > 0) history.release();
    this.upkeep();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.queue;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(() => {
      if (this.isClosed) throw new AppError('stopped', 'ShowOnce is closing, so nothing was done.');
      return work();
    });
    this.queue = done.catch(() => {});
    return done;
  }

  private upkeep(): void {
    const { library, log, isRunning, isRecording } = this.parts;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.upkeep(), UPKEEP_MS).unref();
    const chores = [
      async () => library.backups.copyDaily(),
      async () => {
        const removed = await library.history.trim(library.settings.all());
        if (removed > 0) log.info({ removed }, 'trimmed the history');
      },
      async () => isRunning() || library.batches.trim(library.settings.all().historyDays),
      () => library.history.shrink(!isRunning() && !isRecording()),
    ];
    for (const chore of chores) {
      this.inTurn(chore).catch((err: unknown) => this.isClosed || log.error({ err }, 'upkeep failed'));
    }
  }

  private async view(): Promise<StorageView> {
    const { library, home } = this.parts;
    return {
      ...(await library.history.usage()),
      downloadsBytes: await bytesIn(join(home, 'downloads')),
      automaticBytes: await bytesIn(copiesFolder(home)),
      automaticAt: listCopies(home)[0]?.madeAt,
    };
  }

  private async restore(path: string): Promise<Restored> {
    const { library, events, log, forgetSessions } = this.parts;
    const keptAt = await library.backups.restore(path, async (freeze) => {
      const giveUpAt = performance.now() + QUIET_WAIT_MS;
      while (this.mustWait(giveUpAt)) await delay(POLL_MS);
      freeze();
      await forgetSessions();
    });
    log.info({ keptAt }, 'restored a backup');
    events.emit('flowsChanged', null);
    events.emit('settings', library.settings.all());
    return { ...contentsOf(library), keptAt };
  }

  /** A run is never stopped for a restore: that could leave a change half made. */
  private mustWait(giveUpAt: number): boolean {
    const { library, isRunning, isRecording } = this.parts;
    const busy = (what: string, advice: string): AppError =>
      new AppError('busy', `${what}, so nothing was restored.`, { advice });
    if (this.isClosed) throw busy('ShowOnce is closing', 'Try again.');
    if (isRecording()) throw busy('A recording is under way', 'Stop it and try again.');
    if (!isRunning() && !library.backlog.isWaiting) return false;
    if (performance.now() < giveUpAt) return true;
    throw busy('Runs are still under way', 'Let them end, or pause serving and stop them, and try again.');
  }
}

function contentsOf({ flows, history, backups }: Library): Restored {
  return { flows: flows.list().length, runs: history.count(), signInsToRenew: backups.signInsToRenew() };
}
