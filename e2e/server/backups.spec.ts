import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { textOf } from '../support/cli';
import { FIXED_TOOLS, test } from './fixtures';

test('a backup takes the place of a library that is damaged', async ({ cli, site }) => {
  await cli.publish(site.flow('search'));
  await cli.output('backup', 'my backup');
  await cli.endHost();
  writeFileSync(join(cli.home, 'library.sqlite'), 'ruined');
  expect(await cli.run(['restore', 'my backup'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Restored 1 flow and 0 runs.'),
  });
  expect(await cli.output('list')).toMatch(/search +yes/);
  expect(readdirSync(join(cli.home, 'backups'))).toContainEqual(expect.stringMatching(/^damaged-/));
});

test('a restore waits for a run, and tells clients of their new tools', { tag: '@slow' }, async ({ cli, site }) => {
  const client = await cli.relay();
  await cli.publish(site.flow('search'));
  await cli.output('backup', 'backup');
  await cli.publish(site.flow('held'));
  const call = client.call('held', { query: 'a' });
  await expect.poll(() => site.held.size).toBe(1);
  const { listChanges } = client;

  const restoring = cli.run(['restore', 'backup']);
  await expect.poll(() => readdirSync(join(cli.home, 'backups')).join()).toContain('.unfinished');
  site.release();
  expect(textOf(await call)).toContain('Released at last');
  expect(await restoring).toMatchObject({ code: 0, stderr: expect.stringContaining('before-restore') });
  await expect.poll(() => client.listChanges).toBe(listChanges + 1);
  expect(await client.toolNames()).toEqual(['search', ...FIXED_TOOLS]);
  expect(textOf(await client.call('search', { query: 'b' }))).toContain('Found b');
});
