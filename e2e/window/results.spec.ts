import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, mergeTests } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import { test as withOrders } from '../server/deliveries';
import { test as withApp } from '../support/app';

const test = mergeTests(withApp, withOrders);

test('results show in History, and a table is saved as Excel and CSV', async ({ app, cli, orders }) => {
  const window = await app.launch();
  const flowId = await app.addFlow(orders);
  const { id } = await app.call('startRun', { flowId, inputs: { query: '250' } });
  expect((await app.call('waitForRun', { id })).problem).toBeUndefined();
  await window.getByRole('button', { name: 'History' }).click();
  await window.getByRole('button', { name: /Query: 250/ }).click();

  const result = (name: string) => window.getByRole('region', { name: `Result: ${name}` });
  await expect(result('orders')).toContainText('The site has more rows than these.');
  await expect(result('orders').getByRole('row').nth(1).getByRole('cell')).toHaveText([
    '00000',
    '=1+1',
    /^€.?1.234.50$|^1.234.50.€$/,
    /Apr/,
  ]);
  await expect(result('notes').getByRole('listitem')).toHaveText('Ships today');
  await result('chart').scrollIntoViewIfNeeded();
  await expect(result('chart').locator('img')).toHaveJSProperty('naturalWidth', 320);
  await expect(result('export').getByRole('button', { name: 'Show in folder: export.csv' })).toBeVisible();
  await result('orders').getByRole('searchbox').fill('customer 187');
  await expect(result('orders').getByRole('row')).toHaveText([/Code/, /^00187/]);

  const save = async (button: string, name: string): Promise<string> => {
    const filePath = join(cli.folder, name);
    // The system's own dialog is out of a test's reach.
    await app.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, filePath);
    await result('orders').getByRole('button', { name: button }).click();
    await expect(window.getByText(`Saved as “${name}”.`)).toBeVisible();
    return filePath;
  };
  const workbook = await readSheet(await save('Save as Excel', 'orders.xlsx'));
  expect(workbook).toHaveLength(201);
  expect(workbook.slice(0, 3)).toEqual([
    ['Code', 'Customer', 'Total (€)', 'Due'],
    ['00000', '=1+1', 1234.5, new Date('2027-04-03')],
    ['00001', 'Müller & Söhne', 'on request', null],
  ]);
  const text = readFileSync(await save('Save as CSV', 'orders.csv'), 'utf8');
  const lines = parse(text, { bom: true, delimiter: text.includes('";"') ? ';' : ',' });
  expect(lines).toHaveLength(201);
  expect(lines[1]).toEqual(['00000', "'=1+1", expect.stringMatching(/^1234[.,]5$/), '2027-04-03']);
});
