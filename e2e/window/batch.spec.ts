import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Locator } from '@playwright/test';
import { OrderDesk } from '../server/order-desk';
import { test } from '../support/app';

const LONG = { timeout: 20_000 };

async function drop(target: Locator, name: string, bytes: Buffer, copies = 1): Promise<void> {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, bytes, copies]) => {
      const transfer = new DataTransfer();
      for (let copy = 0; copy < copies; copy++) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes], copies] as const,
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

test('a dropped file is previewed, run, paused, continued and saved', { tag: '@slow' }, async ({ app, cli }) => {
  const desk = new OrderDesk();
  await desk.start();
  const window = await app.launch();
  const shoot = (name: string) =>
    process.env.SCREENSHOTS &&
    window.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, animations: 'disabled' });
  const press = (name: string, within: Pick<Locator, 'getByRole'> = window) =>
    within.getByRole('button', { name, exact: true }).click();
  const flow = desk.flow();
  const due = { name: 'due', label: 'Due date', description: '', type: 'date', example: '2026-05-01' } as const;
  const steps = flow.steps.map((step) => (step.kind === 'type' ? { ...step, value: '{{customer}} {{due}}' } : step));
  await app.addFlow({ ...flow, inputs: [...flow.inputs, due], steps });

  const row = window.getByRole('listitem', { name: 'Place order' });
  await drop(row, 'stock.showflow', Buffer.from(JSON.stringify(desk.stockFlow())));
  await expect(window.getByRole('region', { name: 'Sites that it visits' })).toContainText(desk.site.url);
  await press('Cancel');

  await drop(row, 'may.csv', Buffer.from('Customer\nAcme'), 2);
  await expect(window.getByText('Drop them one at a time.').first()).toBeVisible();
  await drop(row, 'may.csv', Buffer.from('Customer,Due\nAcme,soon\n,2026-05-01'));
  await expect(window.getByText('Line 2: “Due” must be a date, not “soon”.')).toBeVisible();
  await shoot('batch-faults');
  await press('Cancel');
  await shoot('batch-empty');

  const text = 'Aufträge\n\nKunde;DUE DATE;Notiz\nMüller;01/02/2026;a\nAcme;03/02/2026;b\nAcme;03/02/2026;b\n';
  const file = { name: 'may.csv', mimeType: 'text/csv', buffer: Buffer.from(text, 'latin1') };
  await window.locator('input[type=file]').setInputFiles(file);
  await expect(window.getByText('No column was found for “Customer”.')).toBeVisible();
  await shoot('batch-questions');
  await window.getByRole('combobox', { name: 'Customer' }).click();
  await window.getByRole('option', { name: 'Kunde' }).click();
  await expect(window.getByRole('button', { name: 'Run 3 rows' })).toBeDisabled();
  await window.getByRole('radio', { name: 'February' }).click();
  await expect(window.getByRole('cell', { name: '2026-02-01' })).toBeVisible();
  await shoot('batch-ready');

  desk.isHolding = true;
  await press('Run 3 rows');
  await press('Run 3 rows', window.getByRole('alertdialog'));
  await expect.poll(() => desk.orders, LONG).toHaveLength(1);
  await shoot('batch-running');
  await press('Pause');
  await expect(window.getByText('Pausing after this row')).toBeVisible();
  desk.release();
  await press('Continue');
  await press('Run them');
  await expect.poll(() => desk.orders, LONG).toHaveLength(2);
  await cli.endHost('SIGKILL');

  desk.isHolding = false;
  const again = await app.launch();
  await again.getByRole('button', { name: 'Place order', exact: true }).click();
  await again.getByRole('tab', { name: 'Spreadsheet' }).click();
  await expect(again.getByText('Outcome unknown: 1')).toBeVisible();
  if (process.env.SCREENSHOTS) await again.screenshot({ path: `${process.env.SCREENSHOTS}/batch-crashed.png` });
  await press('Continue', again);
  await press('Run them', again);
  await expect(again.getByText('Finished')).toBeVisible(LONG);
  expect(desk.orders).toEqual(['Müller 2026-02-01', 'Acme 2026-02-03', 'Acme 2026-02-03']);

  const filePath = join(cli.folder, 'saved.csv');
  await app.electron.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, filePath);
  await press('Save results', again);
  await again.getByRole('menuitem', { name: 'As a CSV file…' }).click();
  await expect(again.getByText(`Saved to ${filePath}`).first()).toBeVisible();
  expect(readFileSync(filePath, 'utf8')).toMatch(/"Müller"."01\/02\/2026"."a"."Done"."".."?\$10"/);
  await desk.site.stop();
});
