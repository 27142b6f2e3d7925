/** Recording more, and pointing at another element, from a flow's own screen. */
import { expect, type Locator, type Page } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import { CUSTOMERS, Site, table } from '../engine/site';
import { test as base } from '../support/app';
import { clickInOverlay, pressToolbar, RecordingBrowser, typeInto } from './recording-browser';

const FORM = `<form><label>Customer <input name=customer></label><label>Days <input name=days></label>
  <label>City <input name=city></label><button>Search</button><button name=all value=yes>Search everywhere</button></form>
  ${table(CUSTOMERS)}`;

const test = base.extend<{ scene: { window: Page; browser: RecordingBrowser; flowId: string; site: Site } }>({
  scene: async ({ app, cli }, use) => {
    const site = (await new Site().start()).on('/search', FORM);
    const browser = new RecordingBrowser(cli.folder);
    const window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
    await app.call('setSetting', { key: 'guideDone', value: true });
    const flow = orderFlow({}, site.url);
    const steps = flow.steps.map((step) => (step.id === 'search' ? { ...step, changes: true } : step));
    const flowId = await app.addFlow({ ...flow, steps });
    await window.getByRole('button', { name: 'Find orders', exact: true }).click();
    await use({ window, browser, flowId, site });
    await site.stop();
  },
});

async function choose(window: Page, step: string, item: string): Promise<void> {
  await window.getByRole('button', { name: `More for the step: ${step}` }).click();
  await window.getByRole('menuitem', { name: item }).click();
}

/** The page is black and white, so any colour in a picture of it is the overlay's. */
function colouredShare(picture: Locator): Promise<number> {
  return picture.evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    let coloured = 0;
    for (let at = 0; at < data.length; at += 4) {
      const channels = [...data.subarray(at, at + 3)];
      if (Math.max(...channels) - Math.min(...channels) > 16) coloured++;
    }
    return coloured / (width * height);
  });
}

test('a step is pointed elsewhere, and more is recorded after it without doing what it changes', {
  tag: '@slow',
}, async ({ app, scene }) => {
  const { window, browser, flowId, site } = scene;
  const steps = async () => (await app.call('getFlow', { id: flowId })).flow.steps;

  await test.step('point at another element', async () => {
    await choose(window, 'Click “Search”', 'Point at another element');
    await expect(window.getByRole('dialog')).toContainText('click the thing to use', { timeout: 30_000 });
    const page = await browser.page();
    await page.getByRole('button', { name: 'Search everywhere' }).hover();
    // The browser closes before the press is acknowledged.
    await page.mouse.down().catch(() => undefined);
    await expect
      .poll(async () => (await steps())[3])
      .toMatchObject({ kind: 'click', changes: true, target: { fingerprint: { name: 'Search everywhere' } } });
  });

  await test.step('record more in the middle', async () => {
    await choose(window, 'Click “Search everywhere”', 'Record more after this');
    await expect(window.getByRole('alertdialog')).toContainText('Step 4: Click “Search everywhere”');
    await window.getByRole('button', { name: 'Get there by hand' }).click();
    const dialog = window.getByRole('dialog', { name: 'Record more' });
    await expect(dialog).toContainText('Step 4 changes something, and was not done', { timeout: 30_000 });
    const page = await browser.page();
    await expect(page.getByLabel('Days')).toHaveValue('7');
    await dialog.getByRole('button', { name: 'Record from here' }).click();
    await expect(dialog).toContainText('No new steps yet');
    await typeInto(page, 'City', 'York');
    await pressToolbar(page, 'Return this');
    await page.getByRole('cell', { name: 'Bath' }).click();
    await expect(dialog).toContainText('look over the preview');
    await clickInOverlay(page, 'checkbox', 'Return Code');
    await pressToolbar(page, 'Keep');
    await expect(dialog).toContainText('Go on in the browser');
    await expect(dialog.getByRole('listitem')).toHaveText([/Type city into “City”/, /Return the table/]);
    expect(await colouredShare(dialog.getByRole('listitem').last().getByAltText('Picture of this step'))).toBeLessThan(
      0.05,
    );
    await dialog.getByRole('button', { name: 'Stop and add' }).click();
    await expect(window.getByRole('button', { name: 'More for the step: Type [city]' })).toBeVisible();
  });

  const all = await steps();
  expect(all.map(({ kind }) => kind)).toEqual(['open', 'type', 'type', 'click', 'type', 'read', 'read']);
  expect(all[5]).toMatchObject({ reading: { columns: [{ name: 'name' }, { name: 'city' }] } });
  expect(
    site.asked.filter(({ fields }) => 'customer' in fields),
    'the form was never sent',
  ).toEqual([]);
});
