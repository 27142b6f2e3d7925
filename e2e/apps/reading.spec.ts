/** One click on a real app's list, judged cell by cell against what the app holds. */
import { expect } from '@playwright/test';
import { point, type } from '../engine/studio';
import { recordSignedOut, replay, signInIfAsked, test } from './fixtures';

test('Gitea: the issues that a search finds', async ({ studio, gitea }) => {
  const { pathname } = new URL(gitea.issuesUrl);
  const recorded = await studio.record(`${gitea.url}/user/login?redirect_to=${pathname}`, async (page) => {
    page.setDefaultTimeout(15_000);
    await signInIfAsked(page, gitea);
    await type(page.getByRole('searchbox').first(), 'Fulmar\n');
    await page.waitForURL(/q=Fulmar/);
    await point(page.locator('#issue-list .issue-title'));
  });
  for (const word of ['Puffin', 'Anchor', 'zeppelin']) {
    const issues = (await gitea.issues()).filter(({ state, title }) => state === 'open' && title.includes(word));
    const rows = await replay(recorded, { Fulmar: word });
    expect(rows).toMatchObject(
      issues.map(({ title, labels, number }) => ({
        title,
        label: labels.map(({ name }) => name).join(', '),
        number: `#${number}`,
        link: `${gitea.issuesUrl}/${number}`,
      })),
    );
  }
});

test('DokuWiki: the users that a filter finds, and a customer’s details', async ({ studio, wiki }) => {
  const users = await studio.record(`${wiki.url}/doku.php`, async (page) => {
    page.setDefaultTimeout(15_000);
    await signInIfAsked(page, wiki);
    await page.getByRole('link', { name: 'Admin' }).click();
    await page.getByRole('link', { name: 'User Manager' }).click();
    await page.waitForURL(/usermanager/);
    await type(page.locator('table.inline input[name=userid]').first(), 'crew0\n');
    await expect(page.locator('tr.user_info')).toHaveCount(9);
    await point(page.getByText('Deckhand 03'));
  });
  for (const word of ['crew1', 'maria', 'nobody']) {
    expect(await replay(users, { crew0: word })).toEqual(
      wiki
        .users()
        .filter(({ login }) => login.includes(word))
        .map(({ login, name, email, groups }) => ({ user: login, real_name: name, email, groups: groups.join(', ') })),
    );
  }

  const details = await studio.record(`${wiki.url}/doku.php`, async (page) => {
    page.setDefaultTimeout(15_000);
    await type(page.locator('#qsearch__in'), 'Brandt\n');
    await page.locator('.search_quickhits a').click();
    await page.waitForURL(/customers:brandt/);
    await point(page.getByText('B-12'));
  });
  expect(await replay(details, { Brandt: 'Farrow' })).toEqual({ berth: 'B-16', boat: 'trawler' });
});

test('Verdaccio: every package of the virtual list', async ({ studio, verdaccio }) => {
  const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
    await point(page.getByText('Part 202 of'));
  });
  const rows = (await replay(recorded, {})) as { title: string }[];
  // A sign-in that an earlier test has left shows the private packages too.
  const isSignedIn = rows.some(({ title }) => title.startsWith('@'));
  const names = verdaccio.names.filter((name) => isSignedIn || !name.startsWith('@')).sort();
  const packages = await Promise.all(names.map((name) => verdaccio.package(name)));
  expect(rows).toMatchObject(
    packages.map(({ name, versions, 'dist-tags': { latest } }) => ({
      title: name,
      description: versions[latest]?.description,
    })),
  );
});
