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

test('edits save themselves, and a published tool changes only on request', async ({ app, cli }) => {
  const { window, stored } = await openReview(app);
  await window.getByRole('switch', { name: 'Publish' }).click();
  const client = await cli.relay();
  const servedInputs = async (): Promise<string[]> => {
    const tool = (await client.listTools()).tools.find(({ name }) => name === 'find_orders');
    return Object.keys(tool?.inputSchema.properties ?? {});
  };
  await expect.poll(servedInputs).toEqual(['customer', 'days']);

  const customer = window.getByRole('group', { name: 'Input: Customer' });
  await customer.getByLabel('Name').fill('Company Name');
  await customer.getByLabel('Example').fill('Any company');
  const days = window.getByRole('group', { name: 'Input: Days' });
  await days.getByRole('switch').click();
  await days.getByLabel('Always use').fill('30');
  await window.getByLabel('Name of the column Total').fill('amount');
  await window.getByRole('button', { name: 'Leave out the column Customer' }).click();
  await window.getByRole('radio', { name: /makes changes/ }).click();
  await window.getByLabel('Time limit for a step').fill('45');
  await expect.poll(stored).toMatchObject({
    readOnly: false,
    timeLimits: { stepSeconds: 45 },
    inputs: [{ name: 'company_name', example: 'Any company' }, { fixed: 30 }],
    steps: [
      {},
      { value: '{{company_name}}' },
      {},
      {},
      { reading: { columns: [{ name: 'number' }, { name: 'amount' }] } },
    ],
  });
  await expect(window.getByText('Type “30” into “Days”')).toBeVisible();

  const before = await stored();
  await expect(window.getByRole('button', { name: /^Delete the step: Open/ })).toHaveCount(0);
  await window.getByRole('button', { name: /^Delete the step: Type .*Customer/ }).click();
  await expect(customer).toBeHidden();
  await window.keyboard.press('ControlOrMeta+z');
  await expect.poll(stored).toEqual(before);

  expect(await servedInputs()).toEqual(['customer', 'days']);
  await window.getByRole('button', { name: 'Publish changes' }).click();
  await expect.poll(servedInputs).toEqual(['company_name']);
});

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
