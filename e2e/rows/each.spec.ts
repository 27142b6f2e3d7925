/** The person opens the first row and returns two values. A run returns them for each row of each page. */
import { expect } from '@playwright/test';
import { rowsFor } from '../engine/long-lists';
import { ROW_PAGES, recordEachRow, withDetails } from '../engine/row-pages';
import { test } from '../engine/studio';

for (const [name, pages] of Object.entries(ROW_PAGES)) {
  test(name, async ({ studio, site }) => {
    const flow = await recordEachRow(studio, site, pages);
    expect(flow.sentences.at(-1), flow.sentences.join('\n')).toContain('open each row');
    expect(await rowsFor(flow, 'globex7')).toEqual({ rows: withDetails('globex7'), more: false });
    expect(site.posted('/delete')).toEqual([]);
  });
}

test('a row whose page fails is named', async ({ studio, site }) => {
  const flow = await recordEachRow(studio, site, ROW_PAGES.links);
  site.on('/customer', () => ({ status: 500, html: 'Broken' }));
  expect((await flow.run({ customer: 'globex7' })).problem?.message).toMatch(/^At row 1, “globex7 shop 1”: .*\(500\)/);
});
