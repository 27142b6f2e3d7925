/** The pool by itself, with limits short enough to be reached. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import pino from 'pino';
import { Browsers } from '../../electron/browser/launch';
import { ContextPool } from '../../electron/browser/pool';
import { PageScripts } from '../../electron/browser/scripts';
import { ROOT } from '../support/cli';

const SLOW = { tag: '@slow' };
const choice = { browser: process.env.SHOWONCE_TEST_BROWSER || undefined };
const browser = { width: 800, height: 600, locale: 'en-US', timeZone: 'UTC', visible: false };

type Tuning = ConstructorParameters<typeof ContextPool>[3];

const test = base.extend<{ poolWith: (tuning: Tuning) => ContextPool }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  poolWith: async ({}, use) => {
    const home = mkdtempSync(join(tmpdir(), 'showonce-test-'));
    const browsers = new Browsers(home, new PageScripts(join(ROOT, 'dist')));
    let pool: ContextPool | undefined;
    await use((tuning) => {
      pool = new ContextPool(browsers, pino({ enabled: false }), () => ({ atOnce: 4, perSite: 4 }), tuning);
      return pool;
    });
    await pool?.close();
    await browsers.scratch.close();
    rmSync(home, { recursive: true, force: true });
  },
});

async function begin(pool: ContextPool, signIn: string) {
  const turn = await pool.takeTurn({ signIn, site: signIn, caller: 'test' }, new AbortController().signal);
  return { turn, context: await pool.context({ turn, revision: 0, choice, browser }) };
}

for (const [cause, limit] of Object.entries({ age: { ageMs: 1000 }, memory: { megabytes: 20 } })) {
  test(`a browser is replaced for its ${cause}, and lasts until its run has ended`, SLOW, async ({ poolWith }) => {
    const pool = poolWith({ wear: { ageMs: Infinity, megabytes: Infinity, checkEveryMs: 1000, ...limit } });
    const long = await begin(pool, 'long');
    const [old, page] = [long.context.browser(), await long.context.newPage()];
    const isReplaced = async (): Promise<boolean> => {
      const { turn, context } = await begin(pool, 'short');
      await context.cookies();
      turn.end();
      return context.browser() !== old;
    };
    await expect.poll(isReplaced).toBe(true);
    expect(await page.evaluate(() => 6 * 7)).toBe(42);
    long.turn.end();
    await expect.poll(() => old?.isConnected()).toBe(false);
  });
}

test('the browser is released when idle, never during a run, and comes back', SLOW, async ({ poolWith }) => {
  const pool = poolWith({ idleMs: 50 });
  pool.wake(choice);
  const first = await begin(pool, 'alice');
  const page = await first.context.newPage();
  expect(await page.evaluate(() => new Promise((done) => setTimeout(done, 150, 'alive')))).toBe('alive');
  const old = first.context.browser();
  first.turn.end();
  await expect.poll(() => old?.isConnected()).toBe(false);
  const second = await begin(pool, 'alice');
  expect(await second.context.cookies()).toEqual([]);
  second.turn.end();
});

test('a context in which a tab was left over is replaced', SLOW, async ({ poolWith }) => {
  const pool = poolWith({});
  const isKeptAfterOneMoreTab = async (): Promise<boolean> => {
    const first = await begin(pool, 'alice');
    await first.context.newPage();
    first.turn.end();
    const second = await begin(pool, 'alice');
    second.turn.end();
    return second.context === first.context;
  };
  expect([await isKeptAfterOneMoreTab(), await isKeptAfterOneMoreTab()]).toEqual([true, false]);
});
