import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { change, click, navigate } from '../../electron/formats/chrome-recorder/testing';
import { target } from '../../renderer/flow/testing';
import { Audit } from './audit';
import { LONG, useDesk } from './editing-desk';

const currentDesk = useDesk();

test('axe finds nothing serious on any screen, tab or dialog, in light or dark', { tag: '@slow' }, async () => {
  test.setTimeout(600_000);
  const desk = currentDesk();
  const { app, window } = desk;
  const audit = new Audit(app, window);
  const button = (name: string | RegExp) => window.getByRole('button', { name, exact: true }).first();
  const goTo = (name: string) => window.getByRole('navigation').getByRole('button', { name, exact: true }).click();
  const tab = (name: string) => window.getByRole('tab', { name }).click();
  const part = async (name: string, visit: () => Promise<void>): Promise<void> => {
    if (!new RegExp(process.env.SHOWONCE_TEST_PARTS ?? '').test(name)) return;
    await test
      .step(name, visit)
      .finally(() =>
        console.log(name, audit.seen.size, new Date().toISOString(), JSON.stringify(audit.findings, null, 1)),
      ); // TEMP
  };
  await audit.choose();

  // An audit that finds nothing must be able to find something.
  const planted = await window.getByRole('main').evaluateHandle((main) => {
    const faint = Object.assign(document.createElement('p'), { textContent: 'Too faint' });
    faint.style.color = 'var(--gray-6)';
    return main.appendChild(faint);
  });
  await audit.look('Planted');
  expect(Object.values(audit.findings).flat()).toEqual(['Planted (light)', 'Planted (dark)']);
  await planted.evaluate((element) => element.remove());
  audit.findings = {};

  await part('screens', async () => {
    mkdirSync(join(app.userFolder, '.cursor'));
    writeFileSync(join(app.userFolder, '.cursor', 'mcp.json'), '{"mcpServers": {"showonce": {}}}');
    writeFileSync(join(app.userFolder, '.claude.json'), '{');
    for (const name of await window.getByRole('navigation').getByRole('button').allInnerTexts()) {
      await goTo(name);
      if (name === 'Connect') await button('Copy config for Codex').click();
      if (name === 'Help') await expect(window.getByRole('listitem', { name: 'Browser' })).toBeVisible(LONG);
      await audit.screen(name);
    }
    await goTo('Settings');
    await desk.press('Open the guide');
    await expect(button('Start the guide')).toBeVisible();
    await audit.look('Welcome');
    await desk.press('Start the guide');
    await expect(button('Stop and review')).toBeVisible(LONG);
    await audit.look('Recording, with the guide');
    await audit.dialog('Discard', () => desk.press('Discard'));
    await app.call('stopRecording', { discard: true });
    await app.call('setSetting', { key: 'guideDone', value: true });
  });

  await part('editing', async () => {
    await desk.open();
    await audit.screen('Review');
    const more = desk.steps.nth(1).getByRole('button', { name: 'More for the step' });
    await audit.menu('Step', more);
    await audit.menu('Add', more, { submenu: 'Add after this' });
    await window.getByRole('combobox').first().click();
    await audit.look('A list of choices');
    await window.keyboard.press('Escape');
    await audit.dialog('Publish', () => window.getByRole('switch', { name: 'Publish' }).click());
    await app.call('publishFlow', { id: desk.flowId });
    await desk.menu(3, 'Switch off');
    await audit.look('Review after an edit');
    await tab('Versions');
    await expect(button('Restore…')).toBeVisible();
    await audit.screen('Versions');
    await goTo('Library');
    await audit.screen('Library with a flow');
    await audit.menu('Flow', button(/^More for/));
  });

  await part('runs', async () => {
    await desk.open();
    await tab('Test');
    await audit.screen('Test');
    await desk.test({ Days: 'soon' });
    await audit.look('Test with a wrong value');
    await desk.test({ Days: '3' });
    await expect(window.getByRole('region', { name: 'Result: orders' })).toBeVisible(LONG);
    await audit.screen('Test with a result');
    await desk.test({ Customer: 'Broken' });
    await expect(window.getByRole('alert')).toContainText('At this step', LONG);
    await audit.screen('Test that failed');
    await tab('History');
    await window.getByRole('list', { name: 'Runs' }).getByRole('button').first().click();
    await audit.screen('A flow’s history');
    await goTo('History');
    await audit.screen('History with runs');

    await desk.open(({ steps }) => ({
      steps: steps.map((step) => (step.id === 'search' ? { ...step, changes: true } : step)),
    }));
    await desk.test({});
    await expect(button('Stop here')).toBeEnabled(LONG);
    await audit.look('Approval');
    await desk.press('Stop here');
  });

  await part('files', async () => {
    await desk.open();
    await tab('Spreadsheet');
    await audit.look('Spreadsheet');
    const pick = (text: string): Promise<void> =>
      window
        .locator('input[type=file]')
        .setInputFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
    await pick(`Customer,Days\n${'Acme,soon\n'.repeat(30)}`);
    await expect(window.getByText('Line 2:')).toBeVisible();
    await audit.look('Spreadsheet with faults');
    await desk.press('Cancel');
    await pick('Customer,Days\nAcme,1\nBroken,2');
    await expect(button('Run 2 rows')).toBeEnabled();
    await audit.look('Spreadsheet preview');
    await desk.press('Run 2 rows');
    await expect(window.getByRole('row', { name: /Broken.*Failed/ })).toBeVisible(LONG);
    await audit.look('Batch');
    await audit.menu('Save results', button('Save results'));

    await tab('Schedule');
    await audit.look('Schedule');
    await desk.press('Add a schedule');
    await desk.choose('How often', 'On chosen days');
    await desk.dialog.getByLabel('Folder for the results').fill(desk.cli.folder);
    await audit.look('Add a schedule');
    await desk.save();
    await audit.screen('Schedule with one');

    const file = join(desk.cli.folder, 'recording.json');
    const script = { type: 'waitForExpression', expression: 'true' };
    const steps = [navigate(desk.site.url), change('Customer', 'Acme'), script, click('Save')];
    writeFileSync(file, JSON.stringify({ title: 'Imported', steps }));
    await audit.choose(file);
    await goTo('Library');
    await desk.press('Import');
    await audit.dialog('Import', () => expect(desk.dialog).toBeVisible());
    await audit.choose();
  });

  await part('sign-ins', async () => {
    const site = desk.site.url;
    const password = target('input', 'textbox', 'Password');
    await desk.open(() => ({
      signIn: {
        account: 'alice',
        steps: [
          { id: 'in-1', kind: 'open', url: `${site}/login` },
          { id: 'in-2', kind: 'secret', secret: 'password', site, target: password },
        ],
      },
    }));
    await audit.look('Review with a sign-in');
    await goTo('Sign-ins');
    await audit.screen('Sign-ins with one');
    await audit.menu('Sign-in', button(/^More for alice/));
  });

  expect(audit.findings).toEqual({});
});
