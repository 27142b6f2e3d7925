import { chromium, expect, test } from '@playwright/test';
import { findBrowser } from '../../electron/browser/find';
import { browserFlags } from '../../electron/browser/flags';

test('the browser keeps off every feature that Playwright turns off', async () => {
  const server = await chromium.launchServer({ executablePath: findBrowser('')?.path, args: browserFlags(false) });
  const lists = server.process().spawnargs.flatMap((flag) => /^--disable-features=(.*)/.exec(flag)?.[1] ?? []);
  await server.close();
  expect(lists).toHaveLength(2);
  expect(lists[1]?.split(',')).toEqual(expect.arrayContaining(lists[0]?.split(',') ?? []));
});
