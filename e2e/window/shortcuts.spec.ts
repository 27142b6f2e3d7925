import { expect, test } from '@playwright/test';
import { useDesk } from './editing-desk';

const getDesk = useDesk();

test('the flow’s page shows its shortcut and switches it, and History says how each call went', {
  tag: '@slow',
}, async () => {
  const desk = getDesk();
  const { window } = desk;
  const section = window.getByRole('region', { name: 'Shortcut' });
  // As a command, because the window's tests always follow the steps.
  const search = (customer: string) =>
    desk.cli.ask(async (host) => {
      const { id } = await host.call('startRun', { flowId: desk.flowId, inputs: { customer, days: 7 } });
      return host.call('waitForRun', { id });
    });
  await desk.open();
  await expect(section).toContainText('Still learning');
  await desk.shoot('shortcut-learning', section);

  for (const customer of ['Acme', 'Globex', 'Initech', 'Globex']) await search(customer);
  await expect(section).toContainText(/In use.*It has answered/);
  await desk.shoot('shortcut-on', section);
  await search('Nobody');

  await window.getByRole('tab', { name: 'History' }).click();
  const runs = window.getByRole('list', { name: 'Runs' }).getByRole('button', { name: /Customer:/ });
  await runs.first().click();
  await expect(window.getByText('The steps were followed, to be sure.')).toBeVisible();
  await desk.shoot('shortcut-fell-back');
  await expect(runs.nth(1).getByRole('img', { name: 'By the shortcut' })).toBeVisible();
  await runs.nth(1).click();
  await expect(window.getByText('Answered by the shortcut')).toBeVisible();
  await desk.shoot('shortcut-used');

  await window.getByRole('tab', { name: 'Review' }).click();
  await section.getByRole('switch').click();
  await expect(section.getByRole('switch')).not.toBeChecked();
  expect((await search('Globex')).shortcut?.used).not.toBe(true);
  await section.getByRole('switch').click();
  await expect(section.getByRole('switch')).toBeChecked();

  await desk.app.call('setSetting', { key: 'shortcuts', value: false });
  await expect(section).toContainText('Off for all flows');
  await desk.shoot('shortcut-off', section);
  await desk.press('Open Settings');
  await window.getByRole('switch', { name: 'Use shortcuts' }).click();
  await expect.poll(async () => (await desk.app.call('getShortcut', { id: desk.flowId })).state).not.toBe('off');
  await desk.shoot('shortcut-setting');
});
