/** A published tool whose site changes, as its owner sees it. */
import { expect, test } from '@playwright/test';
import { type Desk, LONG, useDesk } from './editing-desk';
import { typeInto } from './recording-browser';

const getDesk = useDesk();

const FIELDS = '<label>Customer <input name=customer></label> <label>Days <input name=days></label>';
const shop = (buttons: string): string =>
  `<title>Orders</title><h1>Orders</h1><form action=/search>${FIELDS} ${buttons}</form>`;

async function publish(desk: Desk): Promise<void> {
  desk.window.setDefaultTimeout(6000);
  desk.site.on('/start', shop('<button>Search</button>'));
  await desk.open(({ steps }) => ({
    timeLimits: { stepSeconds: 4, runSeconds: 60 },
    steps: [{ id: 'open', kind: 'open', url: `${desk.site.url}/start` }, ...steps.slice(1)],
  }));
  await desk.app.call('publishFlow', { id: desk.flowId });
}

/** Notes the labels of each menu that the tray is given, and passes it on. */
async function watchTray({ app }: Desk): Promise<() => Promise<string[]>> {
  const labels = await app.electron.evaluateHandle(({ Tray }) => {
    const seen = { labels: [] as string[] };
    const { setContextMenu } = Tray.prototype;
    Tray.prototype.setContextMenu = function (menu) {
      seen.labels = menu?.items.map(({ label }) => label) ?? [];
      setContextMenu.call(this, menu);
    };
    return seen;
  });
  return () => labels.evaluate((seen) => seen.labels);
}

test('a check finds a broken tool, and pointing mends, tests and publishes it', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, site } = desk;
  const tray = await watchTray(desk);
  const row = window.getByRole('listitem', { name: 'Find orders' });
  await publish(desk);
  await window.getByRole('tab', { name: 'History' }).click();
  await desk.press('Check now');
  await expect(window.getByRole('region', { name: 'Health checks' })).toContainText('It worked.', LONG);

  site.on('/start', () => ({ status: 500, html: 'Down' }));
  await desk.press('Check now');
  await expect(window.getByText('One outage is not a broken tool.')).toBeVisible();
  await desk.shoot('health-outage');
  expect(await tray()).toContain('Serving 1 tool');

  site.on('/start', shop('<p><button type=reset>Clear</button> <button>Fetch</button>'));
  await desk.press('Check again');
  await expect(window.getByRole('alert')).toContainText('This tool is broken. The site has changed.');
  await desk.shoot('health-broken');
  expect(await tray()).toEqual(
    expect.arrayContaining(['Serving 1 tool, 1 broken', '⚠ Find orders: The site has changed']),
  );
  await desk.press('Settings');
  await desk.shoot('health-setting', window.getByText('Health checks', { exact: true }));
  await desk.press('Library');
  await expect(row).toContainText('Broken: the site has changed');
  await expect(row).toContainText('Not run yet');
  await desk.shoot('health-library');
  expect(await desk.cli.output('list')).toContain('Broken: the site has changed');

  // From History, it goes there with that run's values.
  await desk.run({ customer: 'Globex', days: 2 });
  await desk.press('History');
  await window.getByRole('button', { name: /Customer: Globex/ }).click();
  await desk.shoot('health-history');
  await desk.press('Show me where it is');
  await expect(desk.dialog).toContainText('click “Search”, or what has taken its place', LONG);
  await expect((await desk.browser.page()).getByLabel('Customer')).toHaveValue('Globex');
  await desk.pointAt((page) => page.getByRole('button', { name: 'Fetch' }));
  await expect(window.getByText('AI apps still get the earlier version.')).toBeVisible(LONG);
  await expect(window.getByRole('region', { name: 'Result: orders' })).toContainText('0013');
  await desk.shoot('health-mended');
  await window.getByRole('tab', { name: 'Review' }).click();
  await expect(window.getByRole('alert')).toContainText('You have changed that step since.');
  await desk.shoot('health-unpublished');
  await desk.press('Test your changes');
  await desk.press('Publish this flow');
  await desk.dialog.getByRole('button', { name: /^Publish/ }).click();
  await expect.poll(tray).toContain('Serving 1 tool');
  await desk.press('Library');
  await expect(row).not.toContainText('Broken');
});

test('a healed step is shown before and after, kept with one click, and undone', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, site, app } = desk;
  window.setDefaultTimeout(6000);
  const page = (field: string): string =>
    `<title>Orders</title><h1>Orders</h1><form action=/search>${field} <button>Search</button></form>`;
  site.on('/desk', page('<label>Customer <input id=customer name=customer></label>'));
  await app.call('startRecording', { url: `${site.url}/desk`, name: 'desk_orders' });
  const recorded = await desk.browser.page();
  await typeInto(recorded, 'Customer', 'Acme');
  // A field's picture is taken a moment after the typing.
  await expect(async () => {
    const view = await app.call('getRecording');
    expect(view?.thumbnails[view.steps.find(({ kind }) => kind === 'type')?.id ?? '']).toBeDefined();
  }).toPass({ timeout: 8000 });
  await recorded.getByRole('button', { name: 'Search' }).click();
  await recorded.getByRole('table').waitFor();
  const { flowId: id = '' } = await app.call('stopRecording', {});
  const { title, flow } = await app.call('publishFlow', { id });

  site.on('/desk', page('<p><label>Customer name <input id=customer name=customer></label></p>'));
  await desk.test({ Customer: 'Globex' });
  const healed = window.getByRole('region', { name: 'Healed steps' });
  await expect(healed.getByAltText('As found')).not.toHaveJSProperty('naturalWidth', 0, LONG);
  await expect(healed.getByAltText('As recorded')).not.toHaveJSProperty('naturalWidth', 0);
  await desk.shoot('healed-test', healed);
  await window.getByRole('tab', { name: 'Review' }).click();
  await expect(healed).toContainText('This tool is working by healing.');
  await desk.shoot('healed-notice');
  await desk.press('Library');
  const row = window.getByRole('listitem', { name: title, exact: true });
  await expect(row).toContainText('Working by healing');

  await desk.press('History');
  await window.getByRole('button', { name: /Customer: Globex.*Healed/ }).click();
  await desk.press('Keep and publish');
  await expect(healed).toContainText('Kept and published.');
  await desk.shoot('healed-kept');
  expect(await app.call('getFlow', { id })).toMatchObject({ version: 2, hasUnpublishedChanges: false });
  const { id: runId } = await app.call('startRun', { flowId: id, inputs: { customer: 'Acme' } });
  const again = await app.call('waitForRun', { id: runId });
  expect([again.status, again.healed]).toEqual(['done', undefined]);

  await desk.press('Undo keeping');
  await expect(healed.getByRole('button', { name: 'Keep and publish' })).toBeVisible();
  expect(await app.call('getFlow', { id })).toMatchObject({ flow, hasUnpublishedChanges: false });
  await app.call('renameFlow', { id, title: 'Not ready' });
  await desk.press('Keep');
  await expect(healed).toContainText('AI apps get it when you publish your changes.');
  expect(await app.call('getFlow', { id })).toMatchObject({ title: 'Not ready', hasUnpublishedChanges: true });
});
