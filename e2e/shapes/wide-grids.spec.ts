/** A grid that draws only some rows and some columns must give all of both. */
import { expect } from '@playwright/test';
import { point, test, type } from '../engine/studio';
import { type Customer, widened } from './pages/kit';
import { serveLibrary } from './serve';

const rowsFor = (word: string): Customer[] =>
  Array.from({ length: word === 'acme' ? 4 : 90 }, (_, at) => ({
    name: `${word} ${at}`,
    city: 'Leeds',
    code: `00${at}`,
    status: 'Active',
  }));

for (const page of ['ag-grid/wide', 'mui/wide']) {
  test(`${page}, with more rows than it draws`, async ({ studio, site }) => {
    serveLibrary(site, page, rowsFor);
    const flow = await studio.record(site.url, async (tab) => {
      await type(tab.getByLabel('Customer', { exact: true }), 'acme\n');
      await point(tab.getByText('Leeds'));
    });
    expect(await flow.result({ customer: 'globex' })).toEqual(rowsFor('globex').map(widened));
  });
}
