import { expect, type Page } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import type { Flow } from '../../shared/flow';
import { type App, test } from '../support/app';

async function openReview(app: App): Promise<{ window: Page; stored(): Promise<Flow> }> {
  const window = await app.launch();
  await app.call('setSetting', { key: 'guideDone', value: true });
  await app.addFlow(orderFlow({ name: 'taken', title: 'Another flow' }));
  const id = await app.addFlow(orderFlow());
  await window.getByRole('button', { name: 'Find orders', exact: true }).click();
  return { window, stored: async () => (await app.call('getFlow', { id })).flow };
}

test('a refused edit stays at its field, and nothing typed is lost', async ({ app, cli }) => {
  const { window, stored } = await openReview(app);
  const toolName = window.getByLabel('Tool name');
  const example = window.getByRole('group', { name: 'Input: Days' }).getByLabel('Example');
  await toolName.fill('taken');
  await example.fill('a week');
  await window.getByLabel('Title').fill('Orders ');
  await expect.poll(stored).toMatchObject({ name: 'find_orders', title: 'Orders', inputs: [{}, { example: 7 }] });
  await window.keyboard.type('by customer');
  await expect(window.getByLabel('Title')).toHaveValue('Orders by customer');
  await expect(toolName).toHaveAccessibleDescription(/taken/);
  await expect(example).toHaveAccessibleDescription(/must be a number/);

  await window.getByRole('tab', { name: 'Test' }).click();
  await window.getByRole('switch', { name: 'Publish' }).click();
  await expect(window.getByText(/^Not published: one of your edits/)).toBeVisible();
  await expect(toolName).toHaveValue('taken');

  await toolName.fill('orders');
  await window.getByLabel('Description').fill('Typed just before closing.');
  await app.closeWindow();
  expect(JSON.parse(await cli.output('export', 'orders'))).toMatchObject({
    title: 'Orders by customer',
    description: 'Typed just before closing.',
  });
});
