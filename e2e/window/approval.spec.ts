import { expect, mergeTests } from '@playwright/test';
import { test as withDesk } from '../server/order-desk';
import { test as withApp } from '../support/app';
import { textOf } from '../support/cli';

const test = mergeTests(withApp, withDesk);

test('a call waits for Approve on any screen, and a repeat for the person too', async ({ app, cli, desk }) => {
  const window = await app.launch();
  await app.call('publishFlow', { id: await app.addFlow(desk.flow()) });
  const { httpUrl, token } = await app.call('getServing');
  const client = await cli.http(httpUrl ?? '', token ?? '');
  await client.listTools();
  const order = async () => (await client.call('place_order', { customer: '<b>Acme</b>' })).structuredContent;
  const panel = window.getByRole('region', { name: 'Waiting for you' });

  const waiting = await order();
  expect(waiting).toMatchObject({ status: 'needs_person', more: expect.stringContaining('to approve') });
  expect(await order()).toMatchObject({ status: 'needs_person', run_id: waiting?.run_id });
  await window.getByRole('button', { name: 'History' }).click();
  await expect(panel).toContainText(/Approve “Place order”.*test client.*<b>Acme<\/b>.*\$10.*Click/);
  await expect(panel.getByAltText('The page before the change')).not.toHaveJSProperty('naturalWidth', 0);
  await expect(window.getByRole('list', { name: 'Runs' })).toContainText('Needs you');
  expect(desk.orders).toEqual([]);
  const result = client.call('get_run', { run_id: waiting?.run_id });
  await panel.getByRole('button', { name: 'Approve' }).click();
  expect((await result).structuredContent).toEqual({ status: 'done', price: '$10' });
  expect(await order()).toMatchObject({ status: 'done', more: expect.stringContaining('Allow a repeat') });

  await window.getByRole('list', { name: 'Runs' }).getByRole('button').click();
  await window.getByRole('button', { name: 'Allow a repeat' }).click();
  await expect(window.getByText('You allowed one repeat')).toBeVisible();
  const again = await order();
  await panel.getByRole('button', { name: 'Decline' }).click();
  expect(textOf(await client.call('get_run', { run_id: again?.run_id }))).toContain('declined');
  expect(desk.orders).toEqual(['<b>Acme</b>']);
});

test('a test stops before its change, and approval is turned off for one tool @slow', async ({ app, cli, desk }) => {
  const window = await app.launch();
  const id = await app.addFlow(desk.flow());
  const panel = window.getByRole('region', { name: 'Waiting for you' });
  await window.getByRole('button', { name: 'Place order', exact: true }).click();
  await window.getByRole('tab', { name: 'Test' }).click();
  await window.getByRole('button', { name: 'Run test' }).click();
  await expect(panel.getByRole('button', { name: 'Stop here' })).toBeEnabled({ timeout: 30_000 });
  await panel.getByRole('button', { name: 'Stop here' }).click();
  await expect(window.getByText('The test stopped before making its change')).toBeVisible();
  expect(desk.orders).toEqual([]);
  await window.getByRole('button', { name: 'Run test' }).click();
  await panel.getByRole('button', { name: 'Go on and make the change' }).click();
  await window.getByRole('button', { name: 'Publish this flow' }).click();
  expect(desk.orders).toEqual(['Acme']);

  const asksFirst = window.getByRole('switch', { name: 'Ask me before each change' });
  await expect(asksFirst).toBeChecked();
  await asksFirst.click();
  await window
    .getByRole('dialog')
    .getByRole('button', { name: /^Publish/ })
    .click();
  await expect(window.getByRole('dialog')).toBeHidden();
  await expect(asksFirst).not.toBeChecked();
  const { httpUrl, token } = await app.call('getServing');
  const client = await cli.http(httpUrl ?? '', token ?? '');
  expect((await client.call('place_order', { customer: 'Globex' })).structuredContent).toMatchObject({
    status: 'done',
  });

  await asksFirst.click();
  await expect(asksFirst).toBeChecked();
  const run = await app.call('startRun', { flowId: id, inputs: { customer: 'Initech' }, approved: true });
  expect(await app.call('waitForRun', { id: run.id })).toMatchObject({ status: 'done' });
  await app.closeWindow();
  for (const customer of ['Hooli', 'Wayne']) {
    expect((await client.call('place_order', { customer })).structuredContent).toMatchObject({
      status: 'needs_person',
    });
  }
  await cli.output();
  const reopened = (await app.window()).getByRole('region', { name: 'Waiting for you' });
  await expect(reopened).toContainText(/1 of 2.*Hooli/);
  await reopened.getByRole('button', { name: 'Next question' }).click();
  await expect(reopened).toContainText(/2 of 2.*Wayne/);
  await reopened.getByRole('button', { name: 'Approve' }).click();
  await expect(reopened).toContainText('Hooli');
  await expect.poll(() => desk.orders).toEqual(['Acme', 'Globex', 'Initech', 'Wayne']);
});
