import { expect, type Page } from '@playwright/test';
import { point, type } from '../engine/studio';
import { wheelTo } from '../widgets/situation';
import { recordSignedOut, replay, rowTexts, signIn, test } from './fixtures';

/** Types a part of the name, and picks it from the suggestions. */
async function choose(page: Page, typed: string, name: string): Promise<void> {
  await type(page.getByRole('combobox'), typed);
  await page.getByRole('option').getByText(name, { exact: true }).click();
  await page.getByText('Ask at desk').waitFor();
}

test('opens a package far down the virtual list', async ({ studio, verdaccio }) => {
  const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
    const link = page.getByRole('link', { name: 'pilot-charts', exact: true });
    await wheelTo(
      page.getByRole('link', { name: 'anchor-charts', exact: true }).or(page.getByRole('grid')).first(),
      link,
      500,
    );
    await link.click();
    await point(page.getByText('Ask at desk'));
  });
  expect(await replay(recorded, {})).toContain('726');
});

test('returns the whole virtual list, and a value from each package’s page', async ({ studio, verdaccio }) => {
  const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
    await point(page.getByText('Part 201 of'));
    await page.getByRole('link', { name: 'anchor-alerts', exact: true }).click();
    await point(page.getByText('Ask at desk'));
  });
  const [first, second] = rowTexts(await recorded.result({ max_rows: 2 }));
  expect(first).toContain((await verdaccio.package('anchor-alerts')).readme.trim().split('\n').at(-1));
  expect(second).toContain((await verdaccio.package('anchor-charts')).readme.trim().split('\n').at(-1));

  await recorded.edit({
    steps: recorded.flow.steps.map((step) => (step.kind === 'read' ? { ...step, each: undefined } : step)),
  });
  const parts = rowTexts(await recorded.result()).map((row) => Number(/Part (\d+)/.exec(row)?.[1]));
  // Every sixth package is private.
  expect(parts).toEqual(Array.from({ length: 36 }, (_, index) => index + 201).filter((part) => (part - 200) % 6 > 0));
});

test('reads a tab of a package’s page', async ({ studio, verdaccio }) => {
  const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
    await choose(page, 'berth', 'berth-charts');
    await page.getByRole('tab', { name: 'Versions' }).click();
    await point(page.getByRole('link', { name: '3.1.7' }));
  });

  // "cargo-core" is also the start of another package's name.
  for (const name of ['cargo-core', 'ferry-planner', 'pilot-alerts']) {
    const versions = Object.keys((await verdaccio.package(name)).versions).reverse();
    expect(rowTexts(await replay(recorded, { 'berth-charts': name }))).toEqual(
      versions.map((version) => expect.stringContaining(version)),
    );
  }
});

test('signs in through the dialog, and finds a private package by its suggestion', async ({ studio, verdaccio }) => {
  const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
    await page.getByRole('button', { name: 'Login' }).click();
    await signIn(page, verdaccio);
    await page.getByRole('link', { name: '@harbour/anchor-keys' }).waitFor();
    await choose(page, 'keys', '@harbour/berth-keys');
    await point(page.getByText('Ask at desk'));
  });
  expect(recorded.flow.signIn?.account).toBe(verdaccio.account.name);
  expect(JSON.stringify(recorded.flow)).not.toContain(verdaccio.account.password);

  const { readme } = await verdaccio.package('@harbour/tide-keys');
  expect(await replay(recorded, { '@harbour/berth-keys': '@harbour/tide-keys' })).toBe(
    readme.trim().split('\n').at(-1),
  );
});
