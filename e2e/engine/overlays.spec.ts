/** Banners and overlays that were not there when recording, or no longer are. e2e/widgets has real consent libraries. */
import { expect } from '@playwright/test';
import { BANNER, DISMISSED, LEFT_ALONE, NEWSLETTER, now, recordForm, serveForm, told } from './overlay-pages';
import { redirect } from './site';
import { test } from './studio';

const slow = { tag: '@slow' };

test('a recorded “Accept all” is replayed as a refusal, and skipped when no banner comes', async ({ studio, site }) => {
  const both = now(BANNER, { bar: true }) + now(NEWSLETTER);
  serveForm(site, both);
  const flow = await recordForm(studio, site, 'No thanks', 'Accept all');
  expect(flow.flow.steps.filter(({ changes }) => changes)).toHaveLength(1);
  serveForm(site, both);
  const run = await flow.run({ name: 'Bob' });
  expect([run.problem, told(site)]).toEqual([undefined, ['Reject all', 'No thanks']]);
  expect(run.steps.flatMap(({ notes = [] }) => notes)).toEqual([
    'Refused optional cookies with “Reject all”.',
    'Closed a newsletter offer with “No thanks”.',
  ]);
  serveForm(site);
  expect((await flow.run({ name: 'Bob' })).steps.map(({ state }) => state).join()).toBe(
    'done,skipped,skipped,done,done,done',
  );
});

test('overlays are dismissed by the choice that consents to least', slow, async ({ studio, site }) => {
  serveForm(site);
  const flow = await recordForm(studio, site);
  await flow.hurry(5);
  for (const [kind, [markup, expected]] of Object.entries(DISMISSED)) {
    serveForm(site, markup);
    const { problem, result } = await flow.run({ name: 'Bob' });
    expect
      .soft([problem?.message, Object.values(result ?? {}), told(site), site.posted('/add')], kind)
      .toEqual([undefined, ['Added Bob'], expected, [{ who: 'Bob' }]]);
  }
});

test('a dialog that is not ShowOnce’s to answer fails the run, and is named', slow, async ({ studio, site }) => {
  serveForm(site);
  const flow = await recordForm(studio, site);
  await flow.hurry(2);
  for (const [kind, [markup, named]] of Object.entries(LEFT_ALONE)) {
    serveForm(site, now(BANNER, { bar: true }) + markup);
    const { status, problem } = await flow.run({ name: 'Bob' });
    expect
      .soft([status, problem?.code, problem?.message, told(site), site.posted('/add')], kind)
      .toEqual(['failed', 'covered', expect.stringContaining(named), ['Reject all'], []]);
  }
});

test('a consent page, a reload, a task’s own dialog, and the page as the result', slow, async ({ studio, site }) => {
  const prices = `<h1>Prices</h1><p>Tea costs 3.</p><button onclick="news.showModal()">Open</button>
    <dialog id=news><h2>Newsletter</h2><p>Sent to 40 readers</p><button onclick="news.close()">Close</button>
    <button onclick="this.after('Opened by 31')">Figures</button></dialog>`;
  site.on('/', prices);
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Open', { exact: true }).click();
    await page.getByText('Figures').click();
  });
  await flow.hurry(5);
  expect.soft(await flow.result()).toContain('Opened by 31');

  const choice = (name: string) =>
    `<form method=post action=/choose><button name=what value="${name}">${name}</button></form>`;
  site.on('/', () => (site.posted('/choose').length > 0 ? prices : redirect('/consent')));
  site.on(
    '/consent',
    `<h1>Before you continue</h1><div><p>We use cookies and data to show ads.</p>${choice('Accept all')}${choice('Reject all')}</div>`,
  );
  site.on('/choose', () => redirect('/'));
  expect.soft(await flow.result()).toContain('Opened by 31');
  expect.soft(site.posted('/choose')).toEqual([{ what: 'Reject all' }]);

  await flow.edit({ steps: flow.flow.steps.slice(0, 1) });
  site.on(
    '/',
    `${prices}<div style="position:fixed;bottom:0">We use cookies. <button>Accept</button><button>Pay €2</button></div>`,
  );
  expect.soft(await flow.result()).toBe('# Prices\n\nTea costs 3.');

  serveForm(site);
  const form = await recordForm(studio, site);
  const reloading = `<div hidden id=bar style="position:fixed;inset:0;background:white">We use cookies. <button>Accept</button>
    <button onclick="document.cookie = 'no=1'; location.reload()">Reject</button></div>
    <script>who.oninput = () => bar.hidden = document.cookie.includes('no=1')</script>`;
  serveForm(site, reloading);
  expect(await form.result({ name: 'Bob' })).toBe('Added Bob');
  expect(site.posted('/add')).toEqual([{ who: 'Bob' }]);
});
