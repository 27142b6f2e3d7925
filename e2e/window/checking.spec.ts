/** Checks, waits, partial tests and old versions, each made through the window and proved by a run. */
import { expect, test } from '@playwright/test';
import { target } from '../../renderer/flow/testing';
import { LONG, useDesk } from './editing-desk';

const getDesk = useDesk();

test('a text check and a wait until something appears decide how a run ends', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, steps } = desk;
  // Only the wait knows that the report is on its way: the page gives no sign.
  desk.site.on(
    '/report',
    ({
      fields,
    }) => `<title>Report</title><h1>Report for ${fields.customer === 'Hooli' ? 'nobody' : fields.customer}</h1>
      <p>Being made</p><script>new EventSource('/news').onmessage = ({ data }) => document.querySelector('p').textContent = data</script>`,
  );
  let announce = (_news: string): void => {};
  desk.site.on('/news', (_asked, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    announce = (news) => void response.write(`data: ${news}\n\n`);
    return undefined;
  });
  await desk.open(({ inputs }) => ({
    inputs: inputs.slice(0, 1),
    timeLimits: { stepSeconds: 30, runSeconds: 60 },
    steps: [{ id: 'open', kind: 'open', url: `${desk.site.url}/report?customer={{customer}}` }],
  }));

  await desk.menu(1, 'Add after this', 'A check');
  await window.getByLabel('Text to look for').fill('Report for ');
  await desk.press('Put in a value');
  await window.getByRole('menuitem', { name: 'The input “customer”' }).click();
  await desk.shoot('check-text');
  await desk.save();
  await desk.menu(2, 'Add after this', 'A wait');
  await window.getByLabel('Text to look for').fill('Finished');
  await desk.shoot('wait-appears');
  await desk.save();
  await expect(steps).toContainText(['Open', 'Report for customer', 'Wait until the text “Finished”']);

  await desk.test({ Customer: 'Hooli' });
  await expect(window.getByText(/^The flow checks that/)).toContainText(/Report for Hooli.*Report for nobody/, LONG);
  await desk.shoot('check-failed');
  await desk.test({ Customer: 'Globex' });
  await expect(desk.runSteps).toHaveText([/Done$/, /Done$/, /Running$/], LONG);
  await desk.shoot('waiting');
  announce('Finished: 3 orders');
  await expect(window.getByText(/^It worked, in/)).toBeVisible();
  await expect(window.getByRole('region', { name: /^Result:/ })).toContainText('Finished: 3 orders');
});

test('a test up to a step proves nothing of the flow, and an old version is found and run', {
  tag: '@slow',
}, async () => {
  const desk = getDesk();
  const { window, dialog, steps } = desk;
  await desk.open(({ steps }) => ({
    steps: steps.toSpliced(3, 0, { id: 'banner', kind: 'click', target: target('button', 'button', 'Accept') }),
    timeLimits: { stepSeconds: 5, runSeconds: 60 },
  }));
  const warnings = async (expected: string): Promise<void> => {
    await window.getByRole('switch', { name: /^Publish/ }).click();
    await expect(dialog.getByRole('status')).toContainText([expected]);
    await window.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
  };

  await test.step('test up to here', async () => {
    await desk.menu(3, 'Test up to here');
    await desk.press('Run test');
    await expect(window.getByText('It worked as far as this step.')).toBeVisible(LONG);
    await expect(desk.runSteps).toHaveText([/Done$/, /Done$/, /Done$/, /Not run$/, /Not run$/, /Not run$/]);
    expect(desk.searched).toEqual({});
    await desk.shoot('partial');
    await window.getByRole('tab', { name: 'History' }).click();
    await expect(window.getByRole('list', { name: 'Runs' })).toContainText('Partly run');
    await desk.shoot('partial-history');
    await desk.press('Library');
    await expect(window.getByRole('listitem', { name: 'Find orders' })).toContainText('Partly run');
    await desk.shoot('partial-library');
    await warnings('No test has got to the end yet.');
    await desk.press('Find orders');
  });

  await test.step('skip a step whose element is missing, move another, and test it all', async () => {
    await desk.menu(4, 'Only if');
    await desk.save();
    await desk.menu(3, 'Move down');
    await expect(steps.nth(3)).toContainText('Days');
    await desk.menu(4, 'Move down');
    await expect(steps.nth(4)).toContainText('Days');
    await window.getByRole('tab', { name: 'Test' }).click();
    await desk.press('Test the whole flow');
    await expect(window.getByText(/^It worked, in/)).toBeVisible(LONG);
    await expect(desk.runSteps.nth(2)).toContainText('Skipped');
    expect(desk.searched).toEqual({ customer: 'Acme', days: '' });
  });

  await test.step('a partial test does not hide a failure', async () => {
    expect((await desk.run({ customer: 'Broken', days: 1 })).status).toBe('failed');
    await desk.choose('Run as far as', /^2\./);
    await desk.press('Run test');
    await expect(window.getByText('It worked as far as this step.')).toBeVisible(LONG);
    await warnings('Its last run failed.');
  });

  await test.step('restore a version from beyond the first page', async () => {
    const flow = await desk.stored();
    for (let edit = 1; edit <= 30; edit++) {
      await desk.app.call('saveFlow', { id: desk.flowId, flow: { ...flow, description: `Wording ${edit}` } });
    }
    await window.getByRole('tab', { name: 'Versions' }).click();
    const versions = window.getByRole('listitem', { name: /^Version \d+$/ });
    await expect(versions).toHaveCount(30);
    const older = window.getByRole('button', { name: 'Show older versions' });
    await desk.shoot('older', older);
    await older.click();
    await expect(versions).toHaveCount(34);
    await expect(older).toBeHidden();
    await versions.nth(32).getByRole('button', { name: 'Restore' }).click();
    await desk.shoot('restore-old');
    await desk.save('Restore');
    await desk.result({ customer: 'Globex', days: 9 });
    expect(desk.searched).toEqual({ customer: 'Globex', days: '9' });
  });
});
