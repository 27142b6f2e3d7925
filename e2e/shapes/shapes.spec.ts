/** One click on one search's answer must return exactly what the server holds for other searches. */
import { expect } from '@playwright/test';
import type { Site } from '../engine/site';
import { point, type Studio, test } from '../engine/studio';
import { accounts, customers } from './customers';
import { LIBRARIES, LIBRARY_PANELS } from './libraries';
import { LISTS } from './lists';
import { PANELS } from './panels';
import { searchPage, serveLibrary } from './serve';
import { escaped } from './shape';
import { TABLES } from './tables';

function record(studio: Studio, site: Site, word: string, text: string) {
  return studio.record(site.url, async (page) => {
    page.setDefaultTimeout(15_000);
    await page.getByLabel('Customer', { exact: true }).fill(word);
    await page.keyboard.press('Enter');
    await page.waitForURL(/q=/);
    await point(page.getByText(text).filter({ visible: true }));
  });
}

/** Several rows, one row, and for lists none. */
async function judge(flow: Awaited<ReturnType<typeof record>>, isPanel: boolean, rowsFor: (word: string) => object[]) {
  await flow.hurry(10);
  for (const customer of isPanel ? ['globex &', 'initech'] : ['globex', 'initech', 'nobody']) {
    const rows = rowsFor(customer);
    expect(await flow.result({ customer }), customer).toEqual(isPanel ? rows[0] : rows);
  }
}

for (const [name, shape] of Object.entries({ ...TABLES, ...LISTS, ...PANELS })) {
  test(name, async ({ studio, site }) => {
    const { word = 'acme', isPanel = false } = shape;
    let isLater = false;
    site.on('/', ({ fields: { q } }) => searchPage(q ? shape.draw(escaped(accounts(q)), { word: q, isLater }) : ''));
    const flow = await record(studio, site, word, shape.at ?? accounts(word)[0]?.city ?? '');
    isLater = true;
    await judge(flow, isPanel, (customer) => accounts(customer).map((row) => shape.gives(row, site.url)));
  });
}

for (const [page, gives] of Object.entries(LIBRARIES)) {
  test(page, async ({ studio, site }) => {
    serveLibrary(site, page, customers);
    const flow = await record(studio, site, 'acme', 'Leeds');
    await judge(flow, LIBRARY_PANELS.includes(page), (customer) => customers(customer).map(gives));
  });
}
