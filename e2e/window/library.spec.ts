import { expect } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import { test } from '../support/app';

test('the library searches, renames, duplicates, publishes, and deletes with undo', async ({ app }) => {
  const window = await app.launch();
  const rows = window.getByRole('list', { name: 'Flows' }).getByRole('listitem');
  const choose = async (title: string, action: string): Promise<void> => {
    await window.getByRole('button', { name: `More for ${title}`, exact: true }).click();
    await window.getByRole('menuitem', { name: action }).click();
  };

  await window.getByRole('button', { name: 'Skip the guide' }).click();
  await expect(window.getByRole('button', { name: 'Record your first flow' })).toBeVisible();
  await app.addFlow(orderFlow());
  await app.addFlow(orderFlow({ name: 'cha_xun', title: '查询 <b>库存</b>', description: '' }));
  await expect(rows).toContainText(['查询 <b>库存</b>', 'Find orders']);

  await window.getByLabel('Search flows').fill('ORDERS customer');
  await expect(rows).toHaveText([/Find orders.*Not run yet/]);
  await window.getByLabel('Search flows').fill('nothing like it');
  await window.getByRole('button', { name: 'Show all flows' }).click();

  await choose('Find orders', 'Rename');
  await window.getByLabel('Title').fill(' ');
  await window.keyboard.press('Enter');
  await expect(window.getByRole('alert')).toHaveText('The title is empty.');
  await window.getByLabel('Title').fill('Order lookup');
  await window.keyboard.press('Enter');
  await expect(window.getByRole('button', { name: 'More for Order lookup' })).toBeFocused();

  await window.getByRole('switch', { name: 'Publish Order lookup' }).press('Space');
  await window.getByRole('button', { name: 'Publish anyway' }).press('Enter');
  await expect(window.getByRole('navigation')).toContainText('Serving 1 tool');
  await choose('Order lookup', 'Duplicate');
  await expect(window.getByRole('switch', { name: 'Publish Order lookup (copy)' })).not.toBeChecked();

  await choose('Order lookup', 'Delete');
  await expect(rows).toHaveCount(2);
  await expect(window.getByRole('navigation')).toContainText('No tools yet');
  await window.getByRole('button', { name: 'Undo' }).click();
  await expect(rows).toHaveCount(3);
});

test('a long library shows its first flows, more on request, and searches them all @slow', async ({ app }) => {
  const window = await app.launch();
  await app.call('setSetting', { key: 'guideDone', value: true });
  for (let at = 1; at <= 35; at++) await app.addFlow(orderFlow({ name: `flow_${at}`, title: `Flow no${at}.` }));
  const rows = window.getByRole('list', { name: 'Flows' }).getByRole('listitem');
  const more = window.getByRole('button', { name: 'Show more flows (5 left)' });
  await expect(more).toBeVisible();
  await expect(rows).toHaveCount(30);
  await window.getByLabel('Search flows').fill('no1.');
  await expect(rows).toHaveText([/Flow no1\./]);
  await window.getByLabel('Search flows').clear();
  await more.click();
  await expect(rows).toHaveCount(35);
  await expect(more).toBeHidden();
});
