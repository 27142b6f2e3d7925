/** What a run needs of its browser, when that is a Playwright server's. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { connectToHost, type HostLink } from '../../electron/host/process/link';
import { PlaywrightServer } from '../support/playwright-server';
import { Site } from './site';
import { test as base, point, Recorded, type } from './studio';

const SLOW = { tag: '@slow' };

const test = base.extend<{ remote: (flow: Recorded) => Recorded }>({
  remote: async ({ studio }, use) => {
    const server = await new PlaywrightServer().start();
    const host = (await connectToHost(studio.cli.home, 'command', { browser: server.address })) as HostLink;
    await use((flow) => new Recorded(host, flow.detail));
    host.channel.end();
    await server.kill();
  },
});

test('a Playwright server signs in to the practice site and reads its table', SLOW, async ({ studio, remote }) => {
  const { url, username, password } = await studio.host.call('openPractice', undefined);
  const flow = await studio.record(url, async (page) => {
    await type(page.getByLabel('Username'), username);
    await type(page.getByLabel('Password'), password);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await type(page.getByLabel('Product'), 'chair');
    await page.getByRole('button', { name: 'Search' }).click();
    await point(page.getByRole('cell', { name: 'Folding chair' }));
  });
  const rows = await remote(flow).result({ product: 'desk' });
  expect(JSON.stringify(rows)).toMatch(/desk/i);
  expect(rows).toEqual(await flow.result({ product: 'desk' }));
});

test('files go to and from a Playwright server', SLOW, async ({ studio, site, remote }) => {
  const folder = join(studio.cli.folder, 'uploads');
  mkdirSync(folder);
  for (const name of ['first', 'second']) writeFileSync(join(folder, `${name}.txt`), `the ${name} note`);
  await studio.host.call('setSetting', { key: 'uploadFolders', value: folder });
  site.on(
    '/',
    `<label>Note <input type=file onchange="this.files[0].text().then((text) => {
      out.innerHTML = '<a href=/file?text=' + encodeURIComponent(text) + '>Receipt</a>'; })"></label><p id=out></p>`,
  );
  site.on('/file', ({ fields }) => ({
    json: fields.text,
    headers: { 'content-disposition': 'attachment; filename=r.txt' },
  }));
  const flow = await studio.record(site.url, async (page) => {
    const session = await page.context().newCDPSession(page);
    await Promise.all([page.waitForEvent('filechooser'), page.getByLabel('Note').click()]);
    // Unlike Playwright's own way, this makes the events that a person's choice makes.
    const { result } = await session.send('Runtime.evaluate', { expression: 'document.querySelector("input")' });
    await session.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [join(folder, 'first.txt')] });
    await Promise.all([page.waitForEvent('download'), page.getByText('Receipt').click()]);
  });
  const file = await remote(flow).result({ note: join(folder, 'second.txt') });
  expect(readFileSync((file as [{ path: string }])[0].path, 'utf8')).toBe('"the second note"');
});

test('the fence holds on a Playwright server', SLOW, async ({ studio, site, remote }) => {
  const other = await new Site().start();
  site.on('/', '<a href=/report target=_blank>Report</a>').on('/report', '<h1>Total</h1><p id=total>7</p>');
  const flow = remote(
    await studio.record(site.url, async (page) => {
      const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Report').click()]);
      await popup.locator('showonce-toolbar').waitFor({ state: 'attached' });
      await point(popup.locator('#total'));
    }),
  );
  expect(await flow.result()).toBe(7);
  site.on('/', `<a href=${other.url} target=_blank>Report</a>`);
  expect((await flow.run()).problem).toMatchObject({ code: 'off_site', site: other.url });
  expect(other.asked).toEqual([]);
  await other.stop();
});
