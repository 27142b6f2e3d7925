import { expect, type Page } from '@playwright/test';
import { point, type Studio, type } from '../engine/studio';
import { replay, rowTexts, signInIfAsked, test } from './fixtures';
import type { DokuWiki } from './servers/dokuwiki';

function record(studio: Studio, wiki: DokuWiki, task: (page: Page) => Promise<unknown>) {
  return studio.record(`${wiki.url}/doku.php`, async (page) => {
    page.setDefaultTimeout(15_000);
    await signInIfAsked(page, wiki);
    await task(page);
  });
}

async function search(page: Page, word: string): Promise<void> {
  await type(page.locator('#qsearch__in'), `${word}\n`);
  await page.waitForURL(/do=search/);
}

test('searches, and reads the pages that were found', async ({ studio, wiki }) => {
  const recorded = await record(studio, wiki, async (page) => {
    await search(page, 'sloop');
    await point(page.locator('.search_results dt a'));
  });

  for (const [word, count] of Object.entries({ trawler: 4, diesel: 2, crane: 1, zeppelin: 0 })) {
    const ids = Object.entries(wiki.pages()).flatMap(([id, text]) => (text.toLowerCase().includes(word) ? [id] : []));
    expect(ids).toHaveLength(count);
    const rows = rowTexts(await replay(recorded, { sloop: word }));
    expect(rows.map((row) => ids.find((id) => row.includes(id))).sort(), rows.join('\n')).toEqual(ids.sort());
  }
});

test('adds a note to a customer’s page, and keeps what the page held', async ({ studio, wiki }) => {
  const recorded = await record(studio, wiki, async (page) => {
    await search(page, 'Brandt');
    await page.locator('.search_quickhits a').click();
    await page.waitForURL(/customers:brandt/);
    await page.getByRole('link', { name: 'Edit this page' }).click();
    await page.waitForURL(/do=edit/);
    await page.locator('#wiki__text').click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type(' Wants a larger berth.');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.locator('p', { hasText: 'Wants a larger berth.' }).waitFor();
  });

  const before = wiki.pages();
  expect(before['customers:brandt']).toMatch(/2012\. Wants a larger berth\.$/);
  const note = 'Paid 1,150 € for “winter” & crane.';
  await replay(recorded, { Brandt: 'Haddad', 'Wants a larger berth.': note });
  expect(wiki.pages()).toEqual({ ...before, 'customers:haddad': `${before['customers:haddad']} ${note}` });
});

test('finds a user in the user manager, and changes the address', async ({ studio, wiki }) => {
  const recorded = await record(studio, wiki, async (page) => {
    await page.getByRole('link', { name: 'Admin' }).click();
    await page.getByRole('link', { name: 'User Manager' }).click();
    await page.waitForURL(/usermanager/);
    await type(page.locator('table.inline input[name=userid]').first(), 'crew03\n');
    await expect(page.locator('tr.user_info')).toHaveCount(1);
    await page.getByRole('link', { name: 'crew03' }).click();
    await page.locator('#modify_usermail').click();
    await page.keyboard.press('Control+a');
    await page.keyboard.type('third@quay.test');
    await page.getByRole('button', { name: 'Save Changes' }).click();
    await page.getByText('User updated successfully').waitFor();
  });

  // Unfiltered, this user is on the second page.
  const before = wiki.users();
  await replay(recorded, { crew03: 'crew24', 'third@quay.test': 'night.watch@quay.test' });
  const wanted = before.map((user) => (user.login === 'crew24' ? { ...user, email: 'night.watch@quay.test' } : user));
  expect(new Set(wiki.users())).toEqual(new Set(wanted));
});
