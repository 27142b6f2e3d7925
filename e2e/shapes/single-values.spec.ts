/** Tiles, prices in pieces, and what is said in place of a record. */
import { expect } from '@playwright/test';
import { point, test, type } from '../engine/studio';
import { searchPage } from './serve';

type Figures = [caption: string, value: string][];

const grid = (tiles: string): string => `<div style="display:flex;gap:24px">${tiles}</div>`;
const big = (value: string): string => `<div style="font-size:28px">${value}</div>`;
const boxes = (tile: (caption: string, value: string) => string) => (figures: Figures) =>
  figures.map(([caption, value]) => tile(caption, value)).join('');

const TILES: Record<string, (figures: Figures) => string> = {
  'captions beneath': (figures) =>
    grid(boxes((caption, value) => `<div>${big(value)}<div>${caption}</div></div>`)(figures)),
  'links with a heading, a caption and a trend': (figures) =>
    grid(
      boxes(
        (caption, value) =>
          `<div class=col><a href=/more><div class=inner><h3>${value}</h3><p class=label>${caption}</p></div><small>+5% this week</small></a></div>`,
      )(figures),
    ),
  'captions after, as loose words': (figures) =>
    `<ul>${boxes((caption, value) => `<li><b>${value}</b> ${caption}</li>`)(figures)}</ul>`,
  'no box for each': (figures) => `<dl>${boxes((caption, value) => `<dd>${value}<dt>${caption}`)(figures)}</dl>`,
  'captions above, and a note beneath': (figures) =>
    grid(
      boxes((caption, value) => `<div><h4>${caption}</h4><div>${big(value)}<small>since May</small></div></div>`)(
        figures,
      ),
    ),
};

for (const [name, draw] of Object.entries(TILES)) {
  test(`tiles: ${name}`, async ({ studio, site }) => {
    let figures: Figures = [
      ['Open orders', '1,204'],
      ['Late parcels', '17'],
      ['Revenue', '$9,100.50'],
    ];
    site.on('/', () => searchPage(draw(figures)));
    const value = await studio.record(site.url, (page) =>
      page.getByText('17', { exact: true }).click({ modifiers: ['Alt', 'Shift'] }),
    );
    const panel = await studio.record(site.url, (page) => point(page.getByText('1,204')));
    figures = [
      ['Late parcels', '2,300'],
      ['Returns', '4'],
      ['Visitors', '88'],
      ['Open orders', '0'],
    ];
    expect((await value.run()).result).toEqual({ late_parcels: 2300 });
    expect(await panel.result()).toEqual({ open_orders: 0, late_parcels: 2300 });
    if (name !== 'captions beneath') return;
    figures = [['Open orders', '5']];
    expect(await panel.result()).toEqual({ open_orders: 5 });
    await value.hurry(2);
    expect((await value.run()).problem?.code).toBe('target_missing');
  });
}

test('tiles without captions: the error says what has changed', async ({ studio, site }) => {
  let values = ['12', '34', '56'];
  site.on('/', () => searchPage(grid(values.map(big).join(''))));
  const flow = await studio.record(site.url, (page) => page.getByText('34').click({ modifiers: ['Alt', 'Shift'] }));
  values = ['78'];
  expect((await flow.run()).problem?.message).toMatch(/was one of 3 that look alike.* now has 1: “78”/);
});

test('a missing record is reported in the site’s words, and a panel pointed at twice is returned once', async ({
  studio,
  site,
}) => {
  const answers: Record<string, string> = {
    acme: '<dl><dt>Name<dd>Acme<dt>City<dd>Leeds<dt>Status<dd>Active</dl>',
    nobody: '<p>No such customer: <b>nobody</b></p>',
    hooli: '<p>Ask the archive about this one.</p>',
  };
  site.on('/', ({ fields: { q = '' } }) =>
    q === 'gone' ? { status: 404, html: '<h1>Customer gone has been deleted</h1>' } : searchPage(answers[q] ?? ''),
  );
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'acme\n');
    await point(page.getByText('Leeds'));
    await point(page.getByText('Active'));
  });
  expect((await flow.run({ customer: 'acme' })).result).toEqual({
    details: { name: 'Acme', city: 'Leeds', status: 'Active' },
  });
  const said = async (customer: string) => (await flow.run({ customer })).problem?.message;
  expect(await said('nobody')).toBe('In place of the result, the site says: “No such customer: nobody”');
  expect(await said('gone')).toContain('The site says: “Customer gone has been deleted”');
  await flow.hurry(2);
  expect(await said('hooli')).toContain('“Ask the archive about this one.”');
});

test('raised cents are part of a price, and footnotes and powers are not', async ({ studio, site }) => {
  const small = 'font-size:60%';
  const cells = {
    '$14<sup>95</sup>': '$14.95',
    '<sup>$</sup>1,299<sup style="font-size:inherit">00</sup>': '$1,299.00',
    [`$14<span style="${small};position:relative;top:-.6em">95</span>`]: '$14.95',
    [`<span style="display:flex;font-size:24px">$14<span style="${small}">95</span></span>`]: '$14.95',
    '$14.<sup>95</sup>': '$14.95',
    '$14<sup>1</sup>': '$14¹',
    '$14<sup><a href=#n>12</a></sup>': '$14¹²',
    '1,204<sup>12</sup>': '1,204¹²',
    '$14 per m<sup>2</sup>': '$14 per m2',
    [`$14<div style="${small}">95</div>`]: '$14\n95',
  };
  const rows = Object.keys(cells).map((cell, at) => `<tr><td>Item ${at}<td>${cell}`);
  site.on('/', searchPage(`<table><thead><tr><th>Name<th>Price<tbody>${rows.join('')}</table>`));
  const flow = await studio.record(site.url, (page) => point(page.getByText('Item 0')));
  expect(await flow.result()).toEqual(Object.values(cells).map((price, at) => ({ name: `Item ${at}`, price })));
});

test('a panel pointed at twice in a row’s page gives its columns once, with German thousands', async ({
  studio,
  site,
}) => {
  const firms = [
    ['Acme', '1.200'],
    ['Globex', '34.000'],
    ['Initech', '7'],
  ];
  const rows = firms.map(([name], at) => `<tr><td><a href=/firm?at=${at}>${name}</a><td>Ort ${at}`);
  site.on('/', `<html lang=de><table><thead><tr><th>Name<th>Ort<tbody>${rows.join('')}</table>`);
  site.on(
    '/firm',
    ({ fields }) =>
      `<html lang=de><dl><dt>Lager<dd>${firms[Number(fields.at)]?.[1]}<dt>Status<dd>Aktiv<dt>Kunde<dd>Ja</dl>`,
  );
  const flow = await studio.record(site.url, async (page) => {
    await point(page.getByText('Ort 1'));
    await page.getByText('Acme').click();
    await page.waitForURL(/firm/);
    await page.locator('showonce-toolbar').waitFor({ state: 'attached' });
    await point(page.getByText('1.200'));
    await point(page.getByText('Aktiv'));
  });
  expect(await flow.result()).toEqual(
    [1200, 34_000, 7].map((lager, at) => ({
      name: firms[at]?.[0],
      ort: `Ort ${at}`,
      lager,
      status: 'Aktiv',
      kunde: 'Ja',
    })),
  );
});

const NOT_TILES: Record<string, Figures> = {
  'prices above products': [
    ['Blue rope', '$12.00'],
    ['Brass hook', '$3.50'],
    ['Deck chair', '$48.00'],
  ],
  'votes beside links': [
    ['<a href=/1>Sorting rope</a>', '12'],
    ['<a href=/2>Tying knots</a>', '3'],
    ['<a href=/3>Folding chairs</a>', '48'],
  ],
};

for (const [name, figures] of Object.entries(NOT_TILES)) {
  test(`not tiles: ${name}`, async ({ studio, site }) => {
    const cards = boxes((caption, value) => `<div class=card>${big(value)}<div>${caption}</div></div>`);
    site.on('/', searchPage(grid(cards(figures))));
    const flow = await studio.record(site.url, (page) => point(page.getByText('48')));
    expect(await flow.result()).toHaveLength(3);
  });
}
