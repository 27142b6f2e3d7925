import { expect, mergeTests } from '@playwright/test';
import { test as withOrders } from '../server/deliveries';
import { test as withApp } from '../support/app';

const test = mergeTests(withApp, withOrders);

test('a test is stepped through, ends at a chosen step, and is watched slowly', { tag: '@slow' }, async ({
  app,
  orders,
  visitors,
}) => {
  const window = await app.launch();
  await app.addFlow({ ...orders, steps: orders.steps.slice(0, 4) });
  await window.getByRole('button', { name: 'Orders', exact: true }).click();
  await window.getByRole('tab', { name: 'Test' }).click();
  const button = (name: string) => window.getByRole('button', { name, exact: true });
  const steps = window.getByRole('list', { name: 'Steps of this run' }).getByRole('listitem');
  const rows = window.getByRole('region', { name: 'Result: orders' });

  await window.getByLabel('Query').fill('9');
  await window.getByLabel('Most rows').fill('0');
  await window.getByRole('radio', { name: 'Step by step' }).click();
  await button('Run test').click();
  await expect(window.getByLabel('Most rows')).toHaveAccessibleDescription(/from 1 to 10000/);
  await window.getByLabel('Most rows').fill('4');
  await button('Run test').click();
  await expect(steps).toHaveText([/Next$/, /Waiting$/, /Waiting$/, /Waiting$/], { timeout: 30_000 });
  expect(visitors).toEqual([]);
  await button('Next step').click();
  await expect(steps).toHaveText([/Done$/, /Next$/, /Waiting$/, /Waiting$/]);
  await window.keyboard.press('Enter');
  await expect(steps).toHaveText([/Done$/, /Done$/, /Next$/, /Waiting$/]);
  await button('Run the rest').click();
  await expect(window.getByText('It worked, in')).toBeVisible();
  await expect(rows).toContainText(/4 rows.*The site has more rows/);

  await window.getByRole('radio', { name: 'Slowly, in a window' }).click();
  await window.getByLabel('Run as far as').click();
  await window.getByRole('option', { name: /^2\. Return the table/ }).click();
  await button('Run test').click();
  await expect(window.getByText('It worked as far as this step.')).toBeVisible({ timeout: 30_000 });
  await expect(steps).toHaveText([/Done$/, /Done$/, /Not run$/, /Not run$/]);
  await expect(rows.getByRole('row')).toHaveCount(5);
  expect([visitors[0], visitors.at(-1)].map((name) => name?.includes('Headless'))).toEqual([true, false]);
  await expect(button('Publish this flow')).toHaveCount(0);
});
