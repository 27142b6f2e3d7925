/** Looking a result over in the page before it is kept, and using a picked value later. */
import { expect, type Page } from '@playwright/test';
import { clickInOverlay, findInOverlay, pressToolbar } from '../window/recording-browser';
import { CUSTOMERS, html } from './site';
import { point, type Studio, test, type } from './studio';

const STRICT = "default-src 'none'; script-src 'nonce-own'; require-trusted-types-for 'script'; trusted-types 'none'";
const LISTENER = `<script nonce=own>heard = [];
  for (const type of 'keydown keypress keyup beforeinput textInput input paste pointerdown mousedown click focusin'.split(' '))
    addEventListener(type, () => heard.push(type), true);</script>`;

const viewOf = (studio: Studio) => studio.host.call('getRecording', undefined);
const inMode = (studio: Studio, mode: string) =>
  expect.poll(async () => (await viewOf(studio))?.mode, { intervals: [30] }).toBe(mode);
const readingOf = async (studio: Studio) =>
  (await viewOf(studio))?.steps.findLast((step) => step.kind === 'read')?.reading;

/** The preview is gone once the toolbar is back. */
async function close(page: Page, button: string): Promise<void> {
  await pressToolbar(page, button);
  await findInOverlay(page, 'button', 'Stop');
}

test('a list’s columns are renamed, dropped and added under a strict policy, unheard by the page', async ({
  studio,
  site,
}) => {
  const cards = (from: number): string =>
    CUSTOMERS.slice(from, from + 3)
      .map(
        ({ name, city, code }) =>
          `<li><b class=name>${html(name)}</b> <i class=city>${city}</i> <button>Call ${code}</button>`,
      )
      .join('');
  site.on('/', ({ fields }) => ({
    headers: { 'content-security-policy': STRICT },
    html: `${LISTENER}<h1>Customers</h1><ul>${cards(fields.page ? 3 : 0)}</ul>${fields.page ? '' : '<a href=/?page=2>Next</a>'}`,
  }));
  const page = await studio.begin(site.url);
  await pressToolbar(page, 'Return this');
  await page.getByText('York').click();
  await findInOverlay(page, 'radio', 'List of 3 items');
  await clickInOverlay(page, 'checkbox', /^Return city/i);
  await clickInOverlay(page, 'textbox', /^Name of name/i);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('Company');
  await page.evaluate(`document.execCommand('insertText', false, 'forged')`);
  await page.getByText('Call 0013').click();
  await expect.poll(() => readingOf(studio)).toMatchObject({ columns: [{ name: 'company' }, { sample: 'Call 0012' }] });
  // The new column's name is selected, ready to be typed over.
  await expect.poll(async () => (await findInOverlay(page, 'textbox', /^Name of (?!name|city)/i)).isFocused).toBe(true);
  await page.keyboard.type('Phone');
  await findInOverlay(page, 'checkbox', 'Follows “Next” for further rows.');
  await page.keyboard.press('Enter');
  await inMode(studio, 'recording');
  expect(await page.evaluate('heard')).toEqual([]);

  const flow = await studio.end();
  expect(flow.flow.steps).toMatchObject([
    { kind: 'open' },
    { kind: 'read', more: { by: 'next' }, reading: { spare: [{ sample: 'Leeds' }] } },
  ]);
  const rows = CUSTOMERS.map(({ name, code }) => ({ company: name, phone: `Call ${code}` }));
  expect(await flow.result()).toEqual(rows);
});

test('another kind is chosen, in a tiny frame and in a dialog that holds the focus, and Cancel leaves no step', {
  tag: '@slow',
}, async ({ studio, site }) => {
  site.on('/frame', '<a href=/invoice/7>Invoice</a>').on(
    '/',
    `<iframe src=/frame width=140 height=40></iframe><button onclick="box.showModal()">Terms</button>
    <dialog id=box><input id=note><article><h2>Delivery</h2><p>Within <b>3 days</b>.</p></article></dialog>
    <script>addEventListener('focusin', () => box.open && note.focus(), true);</script>`,
  );
  const page = await studio.begin(site.url);
  await pressToolbar(page, 'Return this');
  await inMode(studio, 'picking-result');
  await page.getByRole('button', { name: 'Terms' }).click();
  await close(page, 'Point again');
  await page.frameLocator('iframe').getByText('Invoice').click();
  await clickInOverlay(page, 'radio', 'Its link');
  await expect.poll(async () => (await findInOverlay(page, 'textbox', 'Value')).value).toBe(`${site.url}/invoice/7`);
  await close(page, 'Keep');

  await page.getByRole('button', { name: 'Terms' }).click();
  await pressToolbar(page, 'Return this');
  await page.getByText('3 days').click();
  await findInOverlay(page, 'radio', 'Picture of the page');
  await page.keyboard.type('stray');
  await page.keyboard.press('Escape');
  await inMode(studio, 'recording');
  await pressToolbar(page, 'Return this');
  await page.getByText('3 days').click();
  await clickInOverlay(page, 'radio', 'Formatted text');
  await expect.poll(() => readingOf(studio)).toEqual({ as: 'markdown' });
  await expect(page.locator('#note')).toHaveValue('');

  // Stopping with the preview open keeps it.
  const flow = await studio.end();
  expect(flow.flow.steps.map(({ kind }) => kind)).toEqual(['open', 'read', 'click', 'read']);
  const run = await flow.run();
  expect(Object.values(run.result ?? {}), run.problem?.message).toEqual([
    `${site.url}/invoice/7`,
    expect.stringMatching(/## Delivery\s+Within \*\*3 days\*\*\./),
  ]);
});

test('a picked value that is typed or pasted on another site follows the pick, and is no input', async ({
  studio,
  site,
}) => {
  const parcels: Record<string, string> = { '1': 'ZX-4417', '2': 'QP-9082' };
  site
    .on('/', ({ fields: { order = '' } }) =>
      order
        ? `<h1>Order</h1><p id=parcel>${parcels[order]}</p><a href=${site.otherUrl}/claim>Carrier</a>`
        : '<form><label>Order <input name=order></label></form>',
    )
    .on(
      '/claim',
      '<form method=post><label>Parcel <input name=parcel></label><label>Note <input name=note></label><button>Send</button></form>',
    );
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Order'), '1\n');
    await point(page.getByText('ZX-4417'));
    await page.getByText('Carrier').click();
    await page.getByLabel('Parcel').click();
    await page.keyboard.insertText('ZX-4417');
    await type(page.getByLabel('Note'), 'Where is ZX-4417?');
    await page.getByRole('button', { name: 'Send' }).click();
  });
  expect(flow.flow.inputs.map(({ name }) => name)).toEqual(['order']);
  expect(await flow.result({ order: '2' })).toBe('QP-9082');
  expect(site.posted('/claim').at(-1)).toEqual({ parcel: 'QP-9082', note: 'Where is QP-9082?' });
});
