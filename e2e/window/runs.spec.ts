import { expect, mergeTests, type Page } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import type { Flow } from '../../shared/flow';
import { test as withSite } from '../server/fixtures';
import { type App, test as withApp } from '../support/app';

const test = mergeTests(withApp, withSite);

async function openTest(app: App, flow: Flow): Promise<Page> {
  const window = await app.launch();
  await app.addFlow(flow);
  await window.getByRole('button', { name: flow.title, exact: true }).click();
  await window.getByRole('tab', { name: 'Test' }).click();
  return window;
}

test('a failure shows its step, a picture and what to do, in the test and in History', async ({ app, site }) => {
  const timeLimits = { stepSeconds: 3, runSeconds: 60 };
  const window = await openTest(app, orderFlow({ readOnly: false, timeLimits }, site.origin));
  await window.getByLabel('Days').fill('soon');
  await window.getByRole('button', { name: 'Run test' }).click();
  await expect(window.getByLabel('Days')).toHaveAccessibleDescription(/must be a number/);

  await window.getByLabel('Days').fill('3');
  await window.keyboard.press('Enter');

  const failure = window.getByRole('alert');
  await expect(failure).toContainText('At this step: Type “Acme” into “Customer”', { timeout: 45_000 });
  const [run] = await app.call('listRuns', { limit: 1 });
  await expect(failure).toContainText(run?.problem?.advice ?? 'some advice');
  await expect(failure.getByRole('button', { name: 'Show me where it is' })).toBeVisible();
  const steps = window.getByRole('list', { name: 'Steps of this run' }).getByRole('listitem');
  await expect(steps).toHaveText([/Done$/, /Failed$/, /Not run$/, /Not run$/, /Not run$/]);
  await expect(window.getByAltText('The page when the run ended')).not.toHaveJSProperty('naturalWidth', 0);

  await window.getByRole('tab', { name: 'History' }).click();
  await window.getByRole('button', { name: /Customer: Acme · Days: 3\s*Your test\s*Failed/ }).click();
  await expect(failure).toContainText('At this step');
  await window.getByRole('button', { name: 'Library' }).click();
  await expect(window.getByRole('listitem', { name: 'Find orders' })).toContainText('Failed');
});

test('a test shows the live browser, and Stop ends it', async ({ app, site }) => {
  const window = await openTest(app, orderFlow({}, site.origin));
  await window.getByRole('button', { name: 'Run test' }).click();
  await expect(window.getByAltText('Live picture of the browser')).toBeVisible({ timeout: 30_000 });
  await expect(window.getByRole('listitem').filter({ hasText: 'into “Customer”' })).toContainText('Running');
  await window.getByRole('button', { name: 'Stop', exact: true }).click();
  await expect(window.getByRole('button', { name: 'Run test' })).toBeVisible();
  expect(await app.call('listRuns', { limit: 5 })).toMatchObject([{ status: 'stopped' }]);
});

test('a long page comes in parts, and its text stays text', async ({ app, site }) => {
  const window = await openTest(app, site.flow('long'));
  await window.getByLabel('Query').fill('<img src=x>');
  await window.getByRole('button', { name: 'Run test' }).click();
  const result = window.getByRole('region', { name: 'Result: content' });
  await expect(result).toContainText('Shelf 0 holds one <img src=x>', { timeout: 45_000 });
  await expect(result.locator('img, a')).toHaveCount(0);
  await result.getByRole('button', { name: 'Next' }).click();
  await expect(result).toContainText('Part 2 of');
  await expect(result).not.toContainText('Shelf 0 ');
});

test('History shows runs as they come, and older ones a page at a time', { tag: '@slow' }, async ({ app, site }) => {
  const window = await app.launch();
  const flowId = await app.addFlow(site.flow('held'));
  const runs = window.getByRole('list', { name: 'Runs' }).getByRole('listitem');
  const addRun = async (query: string): Promise<void> => {
    const { id } = await app.call('startRun', { flowId, inputs: { query } });
    await app.call('stopRun', { id });
  };
  for (let number = 1; number <= 51; number++) await addRun(`run ${number}.`);

  await window.getByRole('button', { name: 'History' }).click();
  await expect(runs).toHaveCount(50);
  await addRun('the newest');
  await expect(runs.first()).toContainText(/the newest.*Stopped/);
  await window.getByRole('button', { name: 'Show older runs' }).click();
  await expect(runs).toHaveCount(52);
  await expect(runs.last()).toContainText('run 1.');
});
