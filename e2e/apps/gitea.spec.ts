import { expect, type Page } from '@playwright/test';
import { point, type Studio, type } from '../engine/studio';
import { replay, rowTexts, signInIfAsked, test } from './fixtures';
import type { Gitea } from './servers/gitea';

/** Signs in, and then does the task from the list of issues. */
function record(studio: Studio, gitea: Gitea, task: (page: Page) => Promise<unknown>) {
  const { pathname } = new URL(gitea.issuesUrl);
  return studio.record(`${gitea.url}/user/login?redirect_to=${pathname}`, async (page) => {
    page.setDefaultTimeout(15_000);
    await signInIfAsked(page, gitea);
    await task(page);
  });
}

test('filters by a label through its dropdown, and reads the list', async ({ studio, gitea }) => {
  const recorded = await record(studio, gitea, async (page) => {
    const filter = page.locator('.label-filter');
    await filter.click();
    await filter.getByText('hull', { exact: true }).click();
    await page.waitForURL(/labels=\d/);
    await point(page.locator('#issue-list .issue-title'));
  });

  // "safety" is also the start of another label.
  for (const label of ['safety', 'safety check']) {
    const wanted = (await gitea.issues()).filter(({ state, labels }) => state === 'open' && labels[0]?.name === label);
    expect(wanted.length).toBeGreaterThan(5);
    expect(rowTexts(await replay(recorded, { hull: label }))).toEqual(
      wanted.map(({ title }) => expect.stringContaining(title)),
    );
  }
});

test('creates an issue with a title and a body', async ({ studio, gitea }) => {
  const recorded = await record(studio, gitea, async (page) => {
    await page.getByRole('link', { name: 'New Issue' }).click();
    await page.waitForURL(/new$/);
    await type(page.getByPlaceholder('Title'), 'Mast light is out');
    await type(page.getByPlaceholder('Leave a comment'), 'Seen from the quay.');
    await page.getByRole('button', { name: 'Create Issue' }).click();
    await page.waitForURL(/issues\/\d+$/);
  });
  expect(recorded.flow.steps.filter(({ changes }) => changes)).toHaveLength(1);

  const before = await gitea.issues();
  const [title, body] = ['Tür klemmt: "aft" <hatch> & {{more}}', 'Two faults:\n- hinge\n- lock\n\nAsk @noor about #3'];
  await replay(recorded, { 'Mast light is out': title, 'Seen from the quay.': body });
  const [created, ...others] = await gitea.issues();
  expect([created?.title, created?.body.replaceAll('\r', '')]).toEqual([title, body]);
  expect(others.map(({ number }) => number)).toEqual(before.map(({ number }) => number));
});

test('searches, opens the matching issue and assigns it, which a click on blank space saves', async ({
  studio,
  gitea,
}) => {
  const recorded = await record(studio, gitea, async (page) => {
    await type(page.getByRole('searchbox').first(), 'Rudder sticks on Curlew\n');
    await page.waitForURL(/q=Rudder/);
    await page.getByRole('link', { name: 'Rudder sticks on Curlew' }).click();
    await page.waitForURL(/issues\/\d+$/);
    const assignees = page.locator('.issue-sidebar-combo', { hasText: 'Assignees' });
    await assignees.getByText('Assignees', { exact: true }).click();
    await assignees.locator('.menu').getByText('noor').click();
    await page.mouse.click(8, 500);
    await page.locator('.timeline-item', { hasText: 'assigned' }).waitFor();
    await page.waitForLoadState();
  });

  await replay(recorded, { 'Rudder sticks on Curlew': 'Radar shows no echo on Möwe', noor: 'tomas' });
  const assigned = (await gitea.issues()).flatMap(({ title, assignees }) =>
    (assignees ?? []).map(({ login }) => [title, login]),
  );
  expect(assigned).toEqual([
    ['Radar shows no echo on Möwe', 'tomas'],
    ['Rudder sticks on Curlew', 'noor'],
  ]);
});
