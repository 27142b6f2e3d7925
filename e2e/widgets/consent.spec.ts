/** Real consent libraries, on a flow that was recorded without them. Each is judged by the consent that it stored. */
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { expect } from '@playwright/test';
import type { Site } from '../engine/site';
import { point, type Recorded, type Studio, test, type } from '../engine/studio';
import { type Banner, KNOWN, UNSEEN } from './consent-libraries';

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css' };

/** The form shows only once an answer is stored, so that a banner which comes late cannot be outrun. */
function serveWith(site: Site, banner?: Banner): void {
  site.asked.length = 0;
  site.on(
    '/',
    `<html lang=${banner?.lang ?? 'en'}><meta charset=utf-8><body><main id=app ${banner ? 'hidden' : ''}><h1>Visitors</h1><label>Name <input id=who></label>
      <button id=add>Add</button><p id=out></p></main>
      <script>
        if (window.name !== 'cleared') for (const cookie of document.cookie.split('; ')) document.cookie = cookie.split('=')[0] + '=; max-age=0; path=/';
        window.name = 'cleared';
        const stored = () => decodeURIComponent(document.cookie.split('; ').find((cookie) => cookie.startsWith('${banner?.cookie}='))?.replace(/^.*?=/, '') ?? '');
        setInterval(() => { if (stored() && !stored().includes('=wait')) app.hidden = false; }, 50);
        add.onclick = async () => { await fetch('/add', { method: 'POST', body: new URLSearchParams({ stored: stored() }) }); out.textContent = 'Added'; };
      </script>${banner?.markup ?? ''}`,
  );
  site.on('/add', () => ({ json: {} }));
  site.on('*', ({ path }, response) => {
    const contentType = TYPES[extname(path)];
    if (!contentType || !path.startsWith('/lib/')) return { status: 404 };
    const file = readFileSync(join(__dirname, 'node_modules', path.slice('/lib/'.length)));
    response.writeHead(200, { 'content-type': `${contentType}; charset=utf-8` }).end(file);
    return undefined;
  });
}

async function record(studio: Studio, site: Site, press?: string): Promise<Recorded> {
  const flow = await studio.record(site.url, async (page) => {
    if (press) await page.getByRole('button', { name: press }).click();
    await type(page.locator('#who'), 'Ann');
    await page.locator('#add').click();
    await point(page.getByText('Added'));
  });
  await flow.hurry(8);
  return flow;
}

async function expectLeast(flow: Recorded, site: Site, name: string, banner: Banner): Promise<void> {
  serveWith(site, banner);
  const { problem } = await flow.run({ name: 'Bob' });
  expect
    .soft([problem?.message, site.posted('/add')], name)
    .toEqual([undefined, [{ stored: expect.stringMatching(banner.least) }]]);
}

for (const [group, banners] of Object.entries({ known: KNOWN, unseen: UNSEEN })) {
  test(`consent libraries: ${group}`, async ({ studio, site }) => {
    serveWith(site);
    const flow = await record(studio, site);
    for (const [name, banner] of Object.entries(banners)) await expectLeast(flow, site, name, banner);
  });
}

test('consent libraries: the person accepted all when recording', async ({ studio, site }) => {
  const banner = KNOWN['vanilla-cookieconsent, with a refusal'];
  serveWith(site, banner);
  const flow = await record(studio, site, 'Accept all');
  expect(site.posted('/add')[0]?.stored).toContain('"analytics"');
  await expectLeast(flow, site, 'with the banner', banner);
  serveWith(site);
  expect(await flow.result({ name: 'Bob' })).toBe('Added');
});
