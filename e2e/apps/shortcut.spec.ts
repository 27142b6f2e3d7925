import { expect } from '@playwright/test';
import { point, type } from '../engine/studio';
import { rowTexts, signInIfAsked, test } from './fixtures';

test.use({ shortcuts: true });

test('Gitea’s issue search is soon answered by one request', async ({ studio, gitea }) => {
  const { pathname } = new URL(gitea.issuesUrl);
  const recorded = await studio.record(`${gitea.url}/user/login?redirect_to=${pathname}`, async (page) => {
    page.setDefaultTimeout(15_000);
    await signInIfAsked(page, gitea);
    await type(page.getByRole('searchbox').first(), 'Rudder\n');
    await page.waitForURL(/q=Rudder/);
    await point(page.locator('#issue-list .issue-title'));
  });
  const open = (await gitea.issues()).filter(({ state }) => state === 'open');
  const uses = [];
  for (const word of ['Rudder', 'Radar', 'Curlew', 'Rudder', 'Radar', 'Curlew']) {
    const run = await recorded.run({ [recorded.flow.inputs[0]?.name ?? '']: word });
    expect(rowTexts(Object.values(run.result ?? {})[0])).toEqual(
      open.filter(({ title }) => title.includes(word)).map(({ title }) => expect.stringContaining(title)),
    );
    uses.push(run.shortcut);
  }
  expect(uses).toContainEqual({ used: true, kind: 'request' });
});
