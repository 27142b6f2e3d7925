import { expect, test } from '@playwright/test';
import { LONG, useDesk } from './editing-desk';

const theDesk = useDesk();

test('a test shows its place in the queue, and the limits can be changed', { tag: '@slow' }, async () => {
  const desk = theDesk();
  const { window, site, app } = desk;
  site.on('/search', () => undefined);
  await desk.open();
  desk.cli.start(['run', (await desk.stored()).name, '--input', 'customer=Acme', '--input', 'days=7']);
  await expect.poll(() => desk.searched, LONG).toBeDefined();
  await desk.test({ Customer: 'Globex', Days: '7' });
  const place = window.getByText('Waiting for its turn: next in the queue.');
  await expect(place).toBeVisible(LONG);
  await desk.shoot('queue-test');
  await window.getByRole('tab', { name: 'History' }).click();
  await expect(window.getByText('Number 1 in line')).toBeVisible();
  await desk.shoot('queue-history');

  await window.getByRole('tab').first().click();
  const toggle = window.getByRole('switch', { name: 'Let runs go side by side' });
  await toggle.click();
  await expect.poll(async () => (await desk.stored()).sideBySide).toBe(true);
  await desk.shoot('queue-switch', toggle);

  await desk.press('Settings');
  const field = window.getByLabel('Most runs on one site');
  await field.fill('0');
  await field.press('Enter');
  await expect(window.getByText('Not saved. Type a whole number from 1 to 64.')).toBeVisible();
  await desk.shoot('queue-settings', field);
  await field.fill('2');
  await field.press('Enter');
  await expect.poll(async () => (await app.call('getSettings', undefined)).runsPerSite).toBe(2);
});
