import { expect } from '@playwright/test';
import Ajv from 'ajv/dist/2020';
import schema from '../../docs/flow.schema.json';
import { search, table } from './site';
import { point, test, type } from './studio';

test('the export of a real recording fits the published schema', { tag: '@slow' }, async ({ studio, site }) => {
  site.on(
    '/',
    ({ fields }) => `<form><label>Name <input name=q></label><button>Search</button></form>${table(search(fields.q))}`,
  );
  const { detail, flow } = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Name'), 'Acme');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.waitForURL(/q=Acme/);
    await point(page.getByRole('cell'));
  });
  expect(flow.steps.map(({ kind }) => kind)).toEqual(['open', 'type', 'click', 'read']);
  const validate = new Ajv().compile(schema);
  validate(JSON.parse(await studio.host.call('exportFlow', { id: detail.id })));
  expect(validate.errors).toBeNull();
});
