/** Lists that go on, and rows with pages of their own. e2e/rows has many more kinds of each. */
import { expect } from '@playwright/test';
import { found, LONG_LISTS, moreOf, pointAtList, recordList, rowsFor, searchFor } from './long-lists';
import { ROW_PAGES, recordEachRow, withDetails } from './row-pages';
import { test } from './studio';

test('a list is read page after page up to the limit, however the person leafed through it', async ({
  studio,
  site,
}) => {
  LONG_LISTS['a Next link'].serve(site, 50);
  const flow = await studio.record(site.url, async (page) => {
    await searchFor(page);
    await page.getByText('Next').click();
    await page.waitForURL(/page=2/);
    await pointAtList(page);
  });
  expect(flow.flow.steps.map(({ kind }) => kind)).toEqual(['open', 'type', 'press', 'read']);
  expect(await rowsFor(flow, 'globex230')).toEqual({ rows: found('globex230').slice(0, 200), more: true });
  expect(await rowsFor(flow, 'globex100', 100)).toEqual({ rows: found('globex100'), more: false });

  // As a flow was recorded before lists went on.
  await flow.edit({
    steps: flow.flow.steps.map((step) => (step.kind === 'read' ? { ...step, more: undefined } : step)),
  });
  LONG_LISTS['a Next link'].serve(site, 220);
  expect(await rowsFor(flow, 'globex230')).toEqual({ rows: found('globex230').slice(0, 220), more: true });
});

for (const name of ['endless scroll with a mark, above a long footer', 'a virtual grid'] as const) {
  test(`all rows, identical ones too: ${name}`, { tag: '@slow' }, async ({ studio, site }) => {
    LONG_LISTS[name].serve(site, 30);
    const flow = await recordList(studio, site);
    expect(moreOf(flow)).toBe(LONG_LISTS[name].by);
    expect(await rowsFor(flow, 'globex95')).toEqual({ rows: found('globex95'), more: false });
  });
}

test('what is returned from the first row’s dialog is returned for each row', async ({ studio, site }) => {
  const flow = await recordEachRow(studio, site, ROW_PAGES['a dialog, which the person closes']);
  expect(flow.sentences.at(-1)).toContain('open each row to read “Phone”');
  expect(await rowsFor(flow, 'globex5', 3)).toEqual({ rows: withDetails('globex5').slice(0, 3), more: true });
  expect(site.posted('/delete')).toEqual([]);
});
