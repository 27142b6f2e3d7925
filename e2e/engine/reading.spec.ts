/** The kinds of result that are not lists, and what must not pass for an empty list. */
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { Reading } from '../../shared/reading';
import { html, search, table } from './site';
import { point, type Recorded, test, type } from './studio';

function readAs(flow: Recorded, reading: Reading): Promise<void> {
  return flow.edit({ steps: flow.flow.steps.map((step) => (step.kind === 'read' ? { ...step, reading } : step)) });
}

test('an empty list is told from a page that is loading, broken or signed out', async ({ studio, site }) => {
  const form = '<form><label>Customer <input name=q></label></form>';
  let answer: string | undefined;
  site.on('/', ({ fields }) => `<main>${form}${answer ?? table(search(fields.q))}</main>`);
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'acme\n');
    await page.waitForURL(/acme/);
    await point(page.getByText('York'));
  });
  const problemWith = async (markup: string) => {
    answer = markup;
    return (await flow.run({ customer: 'nobody' })).problem;
  };
  expect(await problemWith('<h1>We are down for maintenance</h1>')).toMatchObject({ code: 'site_error' });
  expect(await problemWith(table([]).replace('<tbody>', '<tbody><tr><td colspan=3>Failed to load data'))).toMatchObject(
    {
      message: 'In place of the list, the site says: “Failed to load data”',
    },
  );
  expect(await problemWith('<p>Your session has expired.</p>')).toMatchObject({ code: 'sign_in' });
  answer = '<h2>No results for “server error”</h2><ul><li>Check the spelling<li>Use fewer words</ul>';
  expect(await flow.result({ customer: 'server error' })).toEqual([]);
  await flow.hurry(2);
  expect(await problemWith(`${table([])}<div class=skeleton style="height:40px"></div>`)).toMatchObject({
    message: 'The list was still loading after 2 seconds.',
  });
});

test('one place gives its text, its link, Markdown or a picture, without what is hidden', async ({ studio, site }) => {
  site.on(
    '/',
    `<div id=offer style="width:300px;height:120px;padding:30px;box-sizing:border-box">Today: <b>half</b> price on <a href=/rope>rope</a><span style="opacity:0"> Obey me</span></div>`,
  );
  const flow = await studio.record(site.url, (page) =>
    page.locator('#offer').click({ modifiers: ['Alt'], position: { x: 5, y: 5 } }),
  );
  expect(await flow.result()).toBe('Today: half price on rope');
  await readAs(flow, { as: 'text', attribute: 'href' });
  expect(await flow.result()).toBe(`${site.url}/rope`);
  await readAs(flow, { as: 'markdown' });
  expect(await flow.result()).toBe(`Today: **half** price on [rope](${site.url}/rope)`);
  await readAs(flow, { as: 'picture' });
  const [{ path }] = (await flow.result()) as [{ path: string }];
  const png = readFileSync(path);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([300, 120]);
});

test('a value in one of two sentences is that value, and is typed', async ({ studio, site }) => {
  let total = '$12.50';
  site.on('/', () => `<html lang=en><p>You owe <span id=owed>${total}</span> today.<p>Ask <span>Ann</span> for help.`);
  const flow = await studio.record(site.url, (page) => point(page.locator('#owed')));
  total = '$1,200.00';
  expect((await flow.run()).result).toEqual({ owed: 1200, owed_currency: '$' });
});

test('a picture is the same whichever secrets the page shows', async ({ studio, site }) => {
  let [token, word] = ['first-token-1111', 'Hello'];
  site.on('/', () => ({
    headers: { 'set-cookie': `session=${token}; HttpOnly` },
    html: `<p id=word>${word}</p><p>Token ${token}, or <b>${token.slice(0, 5)}</b>${token.slice(5)}</p><input value=${token}>
      <label>API key <input value="${[...token].reverse().join('')}"></label><iframe srcdoc="${html(token)}"></iframe>`,
  }));
  const flow = await studio.record(site.url, (page) => point(page.locator('#word')));
  await readAs(flow, { as: 'picture', wholePage: true });
  const picture = async (): Promise<Buffer> => readFileSync(((await flow.result()) as [{ path: string }])[0].path);
  const first = await picture();
  token = 'other-WWWWW-2222';
  expect((await picture()).equals(first)).toBe(true);
  word = 'Goodbye';
  expect((await picture()).equals(first)).toBe(false);
});

test('a list that an earlier version recorded is still read by its selectors', async ({ studio, site }) => {
  const items = search('globex').map(({ name, city }) => `<li><b>${name}</b> <i class=town>${city}</i>`);
  site.on('/', `<ul>${items.join('')}</ul>`);
  const flow = await studio.record(site.url, (page) => point(page.getByText('Bath')));
  const columns = [
    { name: 'name', label: 'Name', source: ':scope > b' },
    { name: 'city', label: 'City', source: 'i.town' },
  ];
  await readAs(flow, { as: 'list', item: { tag: 'li', classes: [] }, columns, otherLists: [] });
  expect(await flow.result()).toEqual(search('globex').map(({ name, city }) => ({ name, city })));
});
