/** Measures a large history. HISTORY_RUNS=100000 turns it on. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sampleFlow } from '../../shared/testing';
import { scratchFolder } from '../host/process/testing';
import { LIBRARY_FILE } from './library';
import { libraryIn, sampleRun } from './testing';

const RUNS = Number(process.env.HISTORY_RUNS ?? 0);
const DAY = 86_400_000;

test.runIf(RUNS > 0)('a large history', { timeout: 600_000 }, async () => {
  const home = scratchFolder();
  const { runs, flows, pictures, history, backups, transaction } = await libraryIn(home);
  const flowId = flows.add(sampleFlow()).id;
  transaction(() => {
    for (let at = 0; at < RUNS; at++) {
      const pictureId = at % 100 === 0 ? pictures.add(Buffer.alloc(50_000)) : undefined;
      const startedAt = Date.now() - (at < RUNS / 2 ? 400 : 1) * DAY;
      runs.save(sampleRun(`run${at}`, { flowId, startedAt, pictureId, result: { text: 'x'.repeat(1000) } }));
    }
  });
  const figures: object[] = [];
  const time = async (what: string, work: () => Promise<unknown>): Promise<void> => {
    const pauses = monitorEventLoopDelay({ resolution: 1 });
    pauses.enable();
    await delay(5);
    const start = performance.now();
    await work();
    const ms = Math.round(performance.now() - start);
    await delay(5);
    pauses.disable();
    const megabytes = Math.round(statSync(join(home, LIBRARY_FILE)).size / 1e6);
    figures.push({ what, ms, longestPauseMs: Math.round(pauses.max / 1e6), megabytes });
  };
  const backup = join(home, 'backup');
  await time('first measuring', () => history.usage());
  await time('nothing to remove', () => history.trim({ historyDays: 500, historyMegabytes: 2000 }));
  await time('backup', () => backups.write(backup));
  await time('restore', () => backups.restore(backup, async (freeze) => freeze()));
  history.release();
  await time('removing half', () =>
    history.trim({ historyDays: 365, historyMegabytes: 2000 }).then(() => history.shrink(false)),
  );
  console.table(figures);
  expect(history.count()).toBe(Math.floor(RUNS / 2));
});
