import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { change, click, navigate } from '../../electron/formats/chrome-recorder/testing';
import { Site } from '../engine/site';
import { test } from '../support/cli';

test('a schedule whose host is killed in mid-change switches itself off', { tag: '@slow' }, async ({ cli }) => {
  const site = await new Site().start();
  site
    .on(
      '/',
      '<form method=post action=/orders><input id=item name=item aria-label=Item><button id=save>Save</button></form>',
    )
    .on('/orders', () => undefined);
  const steps = [navigate(site.url), change('Item', 'Nut'), click('Save')];
  writeFileSync(join(cli.folder, 'order.json'), JSON.stringify({ title: 'Order', steps }));
  await cli.serve();
  expect((await cli.run(['import', 'order.json'])).stderr).toContain(
    `${site.url}\nThese steps may change something:\n  Click “Save”`,
  );
  const add = 'schedule add order --every 24h --folder . --input item=Bolt'.split(' ');
  expect(await cli.run(add)).toMatchObject({ code: 2, stderr: expect.stringContaining('--allow-changes') });
  const id = (await cli.output(...add, '--allow-changes')).trim();
  cli.start(['schedule', 'run', id], { SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER });
  await expect.poll(() => site.posted('/orders'), { timeout: 30_000 }).toHaveLength(1);
  await cli.endHost('SIGKILL');
  await cli.serve();
  await expect
    .poll(() => cli.ask((host) => host.call('listSchedules', {})), { timeout: 30_000 })
    .toMatchObject([{ state: 'off', entries: [{ outcome: 'unknown' }] }]);
  expect(site.posted('/orders')).toEqual([{ item: 'Bolt' }]);
  await site.stop();
});
