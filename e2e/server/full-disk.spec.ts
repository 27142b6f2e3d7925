import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { textOf } from '../support/cli';
import { type SmallDisk, withSmallDisk } from '../support/small-disk';
import { test as base } from './fixtures';

const test = base.extend<{ disk: SmallDisk }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  disk: ({}, use) => withSmallDisk(use, base.skip),
});
const FULL = { code: 1, stdout: '', stderr: expect.stringMatching(/^The disk is full/m) };

test('a full disk stops a start with its name, and harms nothing', { tag: '@slow' }, async ({ disk, cli, site }) => {
  cli.home = join(disk.folder, 'home');
  disk.fill();
  expect.soft(await cli.run(['list'])).toEqual(FULL);
  disk.free();
  await cli.import(site.flow('search'));
  await cli.endHost();
  disk.fill();
  expect.soft(await cli.run(['list'])).toEqual(FULL);
  disk.free();
  expect(await cli.output('list')).toContain('search');
});

test('a host outlasts a full disk, and then stores what had to wait', { tag: '@slow' }, async ({ disk, cli, site }) => {
  cli.home = join(disk.folder, 'home');
  const client = await cli.relay();
  await cli.publish(site.flow('held'));
  await cli.publish(site.flow('search'));
  const { pid } = cli.host() ?? {};
  const call = client.call('held', { query: 'a' });
  await expect.poll(() => site.held.size).toBe(1);
  const recording = cli.start(['record', `${site.origin}/search`, '--name', 'recorded']);
  await expect.poll(() => recording.stderr, { timeout: 45_000 }).toMatch(/^Recording .*\n {2}Open /);
  // The library's log may have room left over, which a write would use.
  disk.fill();
  await cli.ask(async (host) => {
    const write = (turn: number) => host.call('setSetting', { key: 'testIdAttribute', value: `a${turn}` });
    await expect(Promise.all(Array.from({ length: 2000 }, (_, turn) => write(turn)))).rejects.toThrow(
      'The disk is full',
    );
  });

  site.release();
  expect(textOf(await call)).toContain('Released at last');
  const statuses = async (): Promise<string[]> =>
    (await cli.ask((host) => host.call('listRuns', { limit: 9 }))).map(({ status }) => status);
  expect(await statuses()).toEqual(['done']);
  expect(textOf(await client.call('search', { query: 'b' }))).toContain('The disk is full');
  expect(await recording.pressCtrlC()).toEqual(FULL);
  expect(await cli.run(['backup', join(disk.folder, 'backup')])).toEqual(FULL);
  await cli.output('backup', 'elsewhere');
  expect(await cli.run(['restore', 'elsewhere'])).toEqual(FULL);

  disk.free();
  await expect.poll(() => cli.output('list')).toContain('recorded');
  expect(textOf(await client.call('search', { query: 'c' }))).toContain('Found c');
  expect(cli.host()?.pid).toBe(pid);
  await client.close();
  await cli.endHost();
  expect(readFileSync(join(cli.home, 'logs', 'showonce.log'), 'utf8')).toMatch(/"msg":"closed"}\n$/);
  await cli.output('list');
  expect(await statuses()).toEqual(['done', 'done']);
});
