/** Each way in which a list goes on is recorded once, and must then give exactly the server's rows for other searches. */
import { expect } from '@playwright/test';
import {
  FORM,
  found,
  LONG_LISTS,
  moreOf,
  pointAtList,
  RECORDED,
  recordList,
  rowsFor,
  searchFor,
} from '../engine/long-lists';
import { table } from '../engine/site';
import { point, test } from '../engine/studio';
import { serveLibrary } from '../shapes/serve';

for (const [name, { by, serve }] of Object.entries(LONG_LISTS)) {
  test(name, async ({ studio, site }) => {
    serve(site, name.includes('mark') ? 30 : 10);
    const flow = await recordList(studio, site);
    expect.soft(moreOf(flow)).toBe(by);
    const word = by === 'virtual' || by === 'scroll' ? 'globex87' : 'globex37';
    expect(await rowsFor(flow, word)).toEqual({ rows: found(word), more: false });
    expect(await rowsFor(flow, word, 20)).toEqual({ rows: found(word).slice(0, 20), more: true });
  });
}

const GRIDS = {
  'ag-grid/plain': 'virtual',
  'ag-grid/paged': 'next',
  'datatables/paged': 'numbers',
  'mui/plain': 'virtual',
  'mui/paged': 'next',
};

for (const [page, by] of Object.entries(GRIDS)) {
  test(page, async ({ studio, site }) => {
    const withStatus = (word: string) => found(word).map((row) => ({ ...row, status: 'Active' }));
    serveLibrary(site, page, withStatus);
    const flow = await recordList(studio, site);
    expect.soft(moreOf(flow)).toBe(by);
    // MUI's grid scrolls through pages of 100.
    const word = by === 'virtual' ? 'globex143' : 'globex33';
    expect(await rowsFor(flow, word)).toEqual({ rows: withStatus(word), more: false });
  });
}

test('a list that fitted on one page when recorded, with rows that a new record pushes on to the next', async ({
  studio,
  site,
}) => {
  site.on('/', ({ fields: { q, from = '0' } }) => {
    const [start, size] = [Number(from), q === RECORDED ? 100 : 10];
    const rows = found(q).slice(start, start + size);
    let id = start;
    const next = start + size < found(q).length ? `<a href="/?q=${q}&from=${start + size - 2}">Next</a>` : '';
    return FORM + table(rows).replace(/<tr>(?=<td>)/g, () => `<tr data-id=${id++}>`) + next;
  });
  const flow = await recordList(studio, site);
  expect(moreOf(flow)).toBe('auto');
  expect(await rowsFor(flow, 'globex25')).toEqual({ rows: found('globex25'), more: false });
});

test('an error in place of further rows fails the run', async ({ studio, site }) => {
  LONG_LISTS['Load more'].serve(site, 10);
  const flow = await recordList(studio, site);
  site.on('/rows', ({ fields }) =>
    fields.from === '0' ? { json: { total: 30, items: found('x10') } } : { status: 503 },
  );
  expect((await flow.run({ customer: 'x30' })).problem?.message).toContain('answered with an error (503)');
});

test('two pages of nothing but identical rows are both read', async ({ studio, site }) => {
  LONG_LISTS['a Next link'].serve(site, 2);
  expect(await rowsFor(await recordList(studio, site), 'globex15')).toEqual({ rows: found('globex15'), more: false });
});

test('a list without an end gives the rows that it had time for', async ({ studio, site }) => {
  LONG_LISTS['a Next link'].serve(site, 2);
  const flow = await recordList(studio, site);
  await flow.edit({ timeLimits: { stepSeconds: 30, runSeconds: 8 } });
  const { rows = [], more } = await rowsFor(flow, 'globex9000', 10_000);
  expect(more).toBe(true);
  expect(rows.length).toBeGreaterThan(0);
  expect(rows).toEqual(found('globex9000').slice(0, rows.length));
});

test('later steps find the list on its first page again', async ({ studio, site }) => {
  LONG_LISTS['buttons, on a site that remembers the page'].serve(site, 10);
  const flow = await studio.record(site.url, async (page) => {
    await searchFor(page);
    await pointAtList(page);
    await point(page.getByText('Page 1 of 7'));
  });
  const { result = {} } = await flow.run({ customer: 'globex25' });
  expect(Object.values(result)).toEqual([found('globex25'), 'Page 1 of 3']);
});

test('a later page that was opened by its address is the only one that is read', async ({ studio, site }) => {
  LONG_LISTS['page numbers, three at a time'].serve(site, 10);
  const flow = await studio.record(`${site.url}/?q=acme45&page=3`, pointAtList);
  expect(moreOf(flow)).toBe('never');
  expect(await flow.result()).toEqual(found('acme45').slice(20, 30));
});
