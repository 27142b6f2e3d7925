/** Each app shows in its own way that a session has ended. One sign-in must then serve every run that is waiting. */
import { expect } from '@playwright/test';
import { point, type Recorded, type } from '../engine/studio';
import { recordSignedOut, rowTexts, signIn, test } from './fixtures';

/** Starts the runs at once. Gives their results, and how many of them typed the password. */
async function together(recorded: Recorded, count: number) {
  const runs = await Promise.all(Array.from({ length: count }, () => recorded.run()));
  expect(runs.map(({ problem }) => problem)).toEqual(runs.map(() => undefined));
  const signedIn = runs.filter(({ steps }) =>
    steps.some(({ sentence, state }) => sentence.includes('saved password') && state === 'done'),
  );
  return { results: runs.map(({ result }) => Object.values(result ?? {})[0]), signIns: signedIn.length };
}

async function expectOneSignIn(recorded: Recorded, endSessions: () => void): Promise<string> {
  const { results, signIns } = await together(recorded, 1);
  expect(signIns).toBe(0);
  endSessions();
  expect(await together(recorded, 3)).toEqual({ results: [...results, ...results, ...results], signIns: 1 });
  return JSON.stringify(results[0]);
}

test('Gitea says that a private page does not exist', async ({ studio, gitea }) => {
  const address = `${gitea.issuesUrl}/3`;
  expect((await fetch(address, { redirect: 'manual' })).status).toBe(404);
  const recorded = await recordSignedOut(studio, address, async (page) => {
    await page.getByRole('link', { name: 'Sign In' }).first().click();
    await signIn(page, gitea);
    await point(page.getByText('Berth 103').first());
  });
  expect(await expectOneSignIn(recorded, gitea.endSessions)).toContain('Berth 103');
});

test('Gitea redirects to its form, from a page that has password fields of its own', async ({ studio, gitea }) => {
  const address = `${gitea.url}/user/settings/account`;
  expect((await fetch(address, { redirect: 'manual' })).status).toBe(303);
  const recorded = await recordSignedOut(studio, address, async (page) => {
    await type(page.getByLabel('Username'), gitea.account.name);
    await type(page.getByLabel('Password'), `${gitea.account.password}\n`);
    await point(page.getByText('maria@harbour.test'));
  });
  expect(await expectOneSignIn(recorded, gitea.endSessions)).toContain('maria@harbour.test');
});

test('DokuWiki shows its form with status 200', async ({ studio, wiki }) => {
  const address = `${wiki.url}/doku.php?id=customers:brandt`;
  expect((await fetch(address, { redirect: 'manual' })).status).toBe(200);
  const recorded = await recordSignedOut(studio, address, async (page) => {
    await signIn(page, wiki);
    await point(page.locator('p', { hasText: '2012' }));
  });
  expect(await expectOneSignIn(recorded, wiki.endSessions)).toContain('2012');
});

for (const how of ['is gone', 'has expired, and is still stored']) {
  test(`Verdaccio shows fewer rows when its token ${how}`, async ({ studio, verdaccio }) => {
    const listed = async (token: string): Promise<number> => {
      const headers = { authorization: `Bearer ${token}` };
      const reply = await fetch(`${verdaccio.url}/-/verdaccio/data/packages`, { headers });
      return ((await reply.json()) as unknown[]).length;
    };
    const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
      await page.getByRole('button', { name: 'Login' }).click();
      await signIn(page, verdaccio);
      await page.getByRole('link', { name: '@harbour/anchor-keys' }).waitFor();
      await point(page.getByText('Part 206 of'));
      // The recording saves what the page holds when it stops.
      const token = (await page.localStorage.getItem('token')) ?? '';
      const expired = verdaccio.expiring(token, Date.now() - 60_000);
      expect([await listed(verdaccio.expiring(token, Date.now() + 60_000)), await listed(expired)]).toEqual([36, 30]);
      await (how === 'is gone' ? page.localStorage.clear() : page.localStorage.setItem('token', expired));
    });
    const { results, signIns } = await together(recorded, 2);
    expect([signIns, ...results.map((rows) => rowTexts(rows).length)]).toEqual([1, 36, 36]);
  });
}
