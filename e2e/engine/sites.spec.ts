import { expect } from '@playwright/test';
import { ROW_PAGES, recordEachRow } from './row-pages';
import { redirect, Site } from './site';
import { point, test } from './studio';

const WAYS_OUT: Record<string, (to: string) => string> = {
  'a link with a target': (to) => `<a href="${to}" target=_blank>Report</a>`,
  'a redirect in the new tab': () => '<a href=/away target=_blank>Report</a>',
  'a form with a target': (to) =>
    `<form id=form method=post action="${to}" target=out><input type=hidden name=card value=1></form><a href=# onclick="form.submit()">Report</a>`,
  'a script, with no opener': (to) => `<a href=# onclick="window.open('${to}', '', 'noopener')">Report</a>`,
  'a blank tab that is sent on': (to) => `<a href=# onclick="window.open().location = '${to}'">Report</a>`,
};

test('no request of a pop-up reaches another site until that is allowed', async ({ studio, site }) => {
  const other = await new Site().start();
  other.on('*', '<h1>Total</h1><p id=total>12</p>');
  site.on('/', '<a href=/report target=_blank>Report</a>').on('/report', '<h1>Total</h1><p id=total>7</p>');
  site.on('/away', () => redirect(other.url));
  const flow = await studio.record(site.url, async (page) => {
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Report').click()]);
    await popup.locator('showonce-toolbar').waitFor({ state: 'attached' });
    await point(popup.locator('#total'));
  });
  await flow.hurry();
  for (const [way, markup] of Object.entries(WAYS_OUT)) {
    site.on('/', markup(other.url));
    expect.soft((await flow.run()).problem, way).toMatchObject({ code: 'off_site', site: other.url });
    expect.soft(other.asked.splice(0), way).toEqual([]);
  }
  await flow.edit({ sites: [...flow.flow.sites, other.url] });
  site.on('/', '<a href=/away target=_blank>Report</a>');
  expect(await flow.result()).toBe(12);
  await other.stop();
});

for (const kind of ['links', 'a script that opens a tab'] as const) {
  test(`the tab of each row stays on the sites: ${kind}`, { tag: '@slow' }, async ({ studio, site }) => {
    const other = await new Site().start();
    const flow = await recordEachRow(studio, site, ROW_PAGES[kind]);
    site.on('/customer', () => redirect(other.url));
    const run = await flow.run({ [flow.flow.inputs[0]?.name ?? '']: 'globex5' });
    expect(run.problem).toMatchObject({ code: 'off_site', site: other.url });
    expect(other.asked).toEqual([]);
    await other.stop();
  });
}
