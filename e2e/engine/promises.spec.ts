/** The locked path, never the wrong element, never twice, and nothing lost. */
import { expect } from '@playwright/test';
import { withEntry } from '../../renderer/flow/edits/targets';
import { warningFor } from '../../shared/warnings';
import { CUSTOMERS, html, redirect, Site, search } from './site';
import { point, test, type } from './studio';

function directory(rows: typeof CUSTOMERS): string {
  const row = ({ name, code }: (typeof CUSTOMERS)[number]): string =>
    `<tr><td><a href="/show?code=${code}">${html(name)}</a><td><form method=post action=/remove><button name=code value=${code}>Remove</button></form>`;
  return `<form><label>Customer <input name=q></label></form><table><tr><th>Name<th></th>${rows.map(row).join('')}</table>`;
}

test('a click on what was searched for follows the input', async ({ studio, site }) => {
  site.on('/', ({ fields }) => directory(search(fields.q))).on('/show', ({ fields }) => `<p>Code ${fields.code}</p>`);
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'Acme\n');
    await expect(page.getByText('Initech')).toHaveCount(0);
    await page.getByText('Acme Tools').click();
    await point(page.getByText('Code 0013'));
  });
  expect(flow.sentences[3]).toBe('Click the entry with [customer]');
  expect(await flow.result({ customer: 'Acme' })).toBe('Code 0013');
  expect(await flow.result({ customer: 'globex' })).toBe('Code 0450');
  expect(await flow.result({ customer: 'O\'Brien & "Sons"' })).toBe('Code 1000');
  expect((await flow.run({ customer: 'Glob' })).problem?.message).toBe(
    'More than one entry matches “Glob”: “Globex”, “Globex Europe”. ShowOnce does not guess.',
  );
  expect((await flow.run({ customer: 'Nobody' })).problem?.message).toBe('Nothing on the page matches “Nobody”.');
});

test('a button in the row of what was searched for follows the input', async ({ studio, site }) => {
  site.on('/', ({ fields }) => directory(search(fields.q))).on('/remove', 'Removed');
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'Initech\n');
    await expect(page.getByRole('button')).toHaveCount(1);
    await page.getByRole('button').click();
    await page.getByText('Removed').waitFor();
  });
  expect(flow.sentences[3]).toBe('Click “Remove” in the entry with [customer]');
  await flow.result({ customer: 'Globex' });
  expect((await flow.run({ customer: 'Acme' })).problem?.code).toBe('target_ambiguous');
  expect(site.posted('/remove')).toEqual([{ code: '0999' }, { code: '0450' }]);
});

test('a row’s button is found by its row, and no other row’s stands in for it', async ({ studio, site }) => {
  let rows = CUSTOMERS;
  site.on('/', () => directory(rows)).on('/remove', 'Removed');
  const flow = await studio.record(site.url, async (page) => {
    await page.getByRole('button').nth(1).click();
    await page.getByText('Removed').waitFor();
  });
  rows = CUSTOMERS.toReversed();
  await flow.result();
  await flow.hurry();
  rows = search('initech');
  const run = await flow.run();
  expect(run).toMatchObject({ status: 'failed', problem: { message: 'Could not find “Remove” on the page.' } });
  expect(run.pictureId).toBeDefined();
  expect(site.posted('/remove')).toEqual([{ code: '0013' }, { code: '0013' }]);
});

test('an id that now belongs to another element, or a new look-alike, is not believed', async ({ studio, site }) => {
  const page = (buttons: string): string => `<form method=post action=/do>${buttons}</form>`;
  site.on('/do', 'Done').on('/', page('<button id=go data-testid=go name=what value=save>Save</button>'));
  const flow = await studio.record(site.url, async (recorded) => {
    await recorded.getByRole('button').click();
    await recorded.getByText('Done').waitFor();
  });
  await flow.hurry();
  site.on(
    '/',
    page(
      '<button id=go data-testid=go name=what value=delete>Delete</button><div><button name=what value=save>Save</button></div>',
    ),
  );
  await flow.result();
  site.on('/', page('<button id=go data-testid=go name=what value=delete>Delete</button>'));
  expect((await flow.run()).problem?.code).toBe('target_missing');
  site.on('/', page('<p><button name=what value=a>Save</button><p><button name=what value=b>Save</button>'));
  expect((await flow.run()).problem?.code).toBe('target_ambiguous');
  expect(site.posted('/do')).toEqual([{ what: 'save' }, { what: 'save' }]);
});

test('a change whose answer never comes is sent once, and its outcome is unknown', async ({ studio, site }) => {
  site.on('/', '<form method=post action=/order><button>Place order</button></form>').on('/order', 'Placed');
  const flow = await studio.record(site.url, async (page) => {
    await page.getByRole('button').click();
    await page.getByText('Placed').waitFor();
  });
  await flow.hurry();
  site.on('/order', () => undefined);
  expect(await flow.run()).toMatchObject({
    status: 'unknown',
    problem: { advice: 'Check the site before you run this again.' },
  });
  site.on('/order', () => ({ status: 422, html: '<p class=error>Out of stock</p>' }));
  expect(await flow.run()).toMatchObject({
    status: 'failed',
    problem: { message: expect.stringContaining('Out of stock') },
  });
  expect(site.posted('/order')).toHaveLength(3);
});

test('a run stays on the recorded sites, and stops at its time limit', async ({ studio, site }) => {
  const other = await new Site().start();
  site.on('/', '<a href=/next>Next</a>').on('/next', 'Here');
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Next').click();
    await page.getByText('Here').waitFor();
  });
  site.on('/next', () => redirect(other.url));
  expect((await flow.run()).problem?.code).toBe('off_site');
  expect(other.asked).toEqual([]);
  await other.stop();
  site.on('/next', () => undefined);
  await flow.edit({ timeLimits: { stepSeconds: 30, runSeconds: 2 } });
  expect((await flow.run()).problem?.message).toBe('The run took longer than its limit of 2 seconds.');
});

test('a site that is down is named, when recording and when running', async ({ studio }) => {
  const site = (await new Site().start()).on('/', 'Up');
  const flow = await studio.record(site.url, async () => undefined);
  await site.stop();
  const sentence = `Could not reach ${new URL(site.url).host}: it refused the connection, so it may be down.`;
  expect((await flow.run()).problem?.message).toBe(sentence);
  await expect(studio.begin(site.url)).rejects.toThrow(sentence);
});

test('closing the browser, or a crash of ShowOnce, loses no step', async ({ studio, site }) => {
  site.on('/', '<label>Customer <input></label>');
  const latest = async () =>
    studio.host.call('getFlow', { id: (await studio.host.call('listFlows', undefined))[0]?.id ?? '' });
  const live = async () => (await studio.host.call('getRecording', undefined))?.inputs[0]?.example;

  let page = await studio.begin(site.url);
  await type(page.getByLabel('Customer'), 'closed');
  await page.close();
  await expect.poll(() => studio.host.call('getRecording', undefined)).toBeNull();
  expect((await latest()).flow.inputs[0]?.example).toBe('closed');

  page = await studio.begin(site.url);
  await type(page.getByLabel('Customer'), 'crashed');
  await expect.poll(live).toBe('crashed');
  await studio.cli.endHost('SIGKILL');
  await page.close();
  await studio.connect();
  expect((await latest()).flow.inputs[0]?.example).toBe('crashed');
});

test('the only hit of a search is opened even if it does not show the value, and a fixed pick is warned of', {
  tag: '@slow',
}, async ({ studio, site }) => {
  site.on('/', ({ fields }) => directory(CUSTOMERS.filter(({ code }) => code.startsWith(fields.q ?? ''))));
  site.on('/show', ({ fields }) => `<p>Code ${fields.code}</p>`);
  const record = (code: string, name: string) =>
    studio.record(site.url, async (page) => {
      await type(page.getByLabel('Customer'), `${code}\n`);
      await expect(page.getByText('Acme Ltd')).toHaveCount(0);
      await page.getByText(name, { exact: true }).click();
      await point(page.getByText('Code 0'));
    });
  const only = await record('0999', 'Initech');
  expect(only.sentences[3]).toBe('Click the only entry');
  expect(await only.result({ customer: '0451' })).toBe('Code 0451');
  expect((await only.run({ customer: '04' })).problem?.code).toBe('target_ambiguous');

  const fixed = await record('045', 'Globex');
  const { steps, inputs } = fixed.flow;
  expect(steps.flatMap((step) => warningFor(step, steps, inputs) ?? [])).toEqual([
    'Every run uses this same entry, whatever is searched for.',
  ]);
  await fixed.edit({
    steps: steps.map((step, at) =>
      at === 3 && step.kind === 'click' ? { ...step, target: withEntry(step.target, 'first', inputs) } : step,
    ),
  });
  expect(await fixed.result({ customer: '001' })).toBe('Code 0012');
});

test('a change that the site refuses fails, even if the page ignores the answer', async ({ studio, site }) => {
  site.on('/order', () => ({ json: {} }));
  site.on(
    '/',
    `<button onclick="fetch('/order', { method: 'POST' }).then(() => this.after('Thanks'))">Place order</button>`,
  );
  const flow = await studio.record(site.url, async (page) => {
    await page.getByRole('button').click();
    await page.getByText('Thanks').waitFor();
  });
  expect((await flow.run()).status).toBe('done');
  site.on('/order', () => ({ json: {}, status: 409 }));
  expect(await flow.run()).toMatchObject({ status: 'failed', problem: { code: 'site_error' } });
});

test('a form that was corrected is sent once, and one that comes back with a complaint fails', async ({
  studio,
  site,
}) => {
  const form = '<form method=post action=/save><label>Code <input name=code></label><button>Save</button></form>';
  let status = 422;
  site
    .on('/', form)
    .on('/save', ({ fields }) =>
      fields.code?.startsWith('A') ? 'Saved' : { status, html: `<p class=error>Codes start with A.</p>${form}` },
    );
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Code'), 'B1\n');
    await page.getByText('Codes start').waitFor();
    await type(page.getByLabel('Code'), 'A1\n');
    await page.getByText('Saved').waitFor();
  });
  expect(flow.sentences).toEqual(['Open site', 'Type [code] into “Code”', 'Press Enter']);
  expect(await flow.result({ code: 'A2' })).toBe('Saved');
  status = 200;
  expect(await flow.run({ code: 'B2' })).toMatchObject({
    status: 'failed',
    problem: { message: 'The site did not accept it. It says: “Codes start with A.”' },
  });
  expect(site.posted('/save').map(({ code }) => code)).toEqual(['B1', 'A1', 'A2', 'B2']);
});

test('a button that has gone dead fails at that step, and nothing is saved without its answer', async ({
  studio,
  site,
}) => {
  const form = (onClick: string): string => `<form method=post action=/save><input name=address aria-label=Address>
    <button type=button onclick="${onClick}">Find address</button><button>Save</button></form>`;
  site.on('/', form("fetch('/look').then(() => (address.value = '1 High St'))")).on('/look', 'ok').on('/save', 'Saved');
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Find address').click();
    await expect(page.getByLabel('Address')).toHaveValue('1 High St');
    await page.getByText('Save').click();
    await page.getByText('Saved').waitFor();
  });
  await flow.hurry();
  site.on('/', form(''));
  expect((await flow.run()).problem).toMatchObject({ code: 'no_effect', stepId: flow.flow.steps[1]?.id });
  expect(site.posted('/save')).toHaveLength(1);
});
