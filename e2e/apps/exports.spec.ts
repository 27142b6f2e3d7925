/** Both exports of tasks on apps that were not written for the exporter. Each app's own record is the judge. */
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { serverName } from '../../electron/formats/mcp-server/folder';
import type { Flow } from '../../shared/flow';
import { AWKWARD, LINES, passes, runTests, startServer } from '../engine/exported';
import { point, type Recorded, type Studio, type } from '../engine/studio';
import { App } from '../support/app';
import { Cli, textOf } from '../support/cli';
import { wheelTo } from '../widgets/situation';
import { recordSignedOut, rowTexts, signInIfAsked, signIn as signInTo, test } from './fixtures';
import { ACCOUNT } from './servers/app';
import type { Gitea } from './servers/gitea';

/** By what the person entered for each input. */
type Instead = Record<string, string>;

/** Writes a flow's test into the folder's `tests`, and its server beside that. */
type Exporter = (studio: Studio, flow: Flow, folder: string) => Promise<void>;

const byCommand: Exporter = async ({ cli }, flow, folder) => {
  await cli.output('export', flow.name, '--format', 'playwright-test', '--out', `${folder}/tests/`);
  await cli.output('export', flow.name, '--format', 'mcp-server', '--out', join(folder, serverName([flow])));
};

const byWindow: Exporter = async (_studio, flow, folder) => {
  const cli = new Cli();
  const app = new App(cli);
  try {
    const window = await app.launch();
    await app.addFlow(flow);
    mkdirSync(join(folder, 'tests'));
    await app.electron.evaluate(({ dialog }, folder) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: `${folder}/tests/saved.spec.ts` });
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] });
    }, folder);
    for (const [choice, button, done] of [
      ['A test for developers', 'Save…', 'The file holds no passwords.'],
      ['runs without ShowOnce', 'Choose a folder…', 'The folder is ready.'],
    ] as const) {
      await window.getByRole('button', { name: 'More for' }).click();
      await window.getByRole('menuitem', { name: 'Export…' }).click();
      await window.getByRole('radio', { name: choice }).click();
      await window.getByRole('button', { name: button }).click();
      await expect(window.getByText(done)).toBeVisible({ timeout: 60_000 });
    }
  } finally {
    await app.quit();
    await cli.dispose();
  }
};

/** Runs the exported test with `inTest` and then the exported server with `inServer`, and gives the server's result. */
async function runBoth(
  studio: Studio,
  recorded: Recorded,
  [inTest, inServer]: [Instead, Instead],
  { exportTo = byCommand, password = ACCOUNT.password } = {},
): Promise<unknown> {
  const { name, inputs, signIn } = recorded.flow;
  const secrets = Object.fromEntries(signIn ? [['SHOWONCE_SECRET_PASSWORD', password]] : []);
  expect.soft(inputs.map(({ example }) => String(example))).toEqual(expect.arrayContaining(Object.keys(inTest)));
  await recorded.edit({
    inputs: inputs.map((input) => ({ ...input, example: inTest[String(input.example)] ?? input.example })),
  });
  await recorded.hurry(10);
  writeFileSync(test.info().outputPath('flow.json'), JSON.stringify(recorded.flow, null, 2));
  const folder = mkdtempSync(join(studio.cli.folder, 'exports-'));
  await exportTo(studio, recorded.flow, folder);
  expect.soft((await runTests(folder, secrets)).output).toMatch(passes(1));

  const { client, call } = await startServer(join(folder, serverName([recorded.flow])), secrets, [], () => true);
  const values = inputs.map((input) => [input.name, inServer[String(input.example)] ?? input.example]);
  const reply = await call(name, Object.fromEntries(values));
  await client.close();
  expect(reply.structuredContent?.status, textOf(reply)).toBe('done');
  return Object.values(reply.structuredContent ?? {})[1];
}

function onGitea(studio: Studio, gitea: Gitea, task: (page: Page) => Promise<unknown>): Promise<Recorded> {
  return studio.record(`${gitea.url}/user/login?redirect_to=${new URL(gitea.issuesUrl).pathname}`, async (page) => {
    page.setDefaultTimeout(15_000);
    await signInIfAsked(page, gitea);
    await task(page);
  });
}

test('Gitea: a filter in a dropdown, and a list', async ({ studio, gitea }) => {
  const recorded = await onGitea(studio, gitea, async (page) => {
    await Promise.all([page.waitForEvent('load'), page.getByRole('link', { name: /^\s*Issues \d+/ }).click()]);
    const filter = page.locator('.label-filter');
    await filter.click();
    await filter.getByText('hull', { exact: true }).click();
    await page.waitForURL(/labels=\d/);
    await point(page.locator('#issue-list .issue-title'));
  });
  const rows = await runBoth(studio, recorded, [{ hull: 'safety' }, { hull: 'electrical' }]);
  const wanted = (await gitea.issues()).filter(
    ({ state, labels }) => state === 'open' && labels[0]?.name === 'electrical',
  );
  expect(rowTexts(rows)).toEqual(wanted.map(({ title }) => expect.stringContaining(title)));
});

test('Gitea: a new issue with awkward values', async ({ studio, gitea }) => {
  const recorded = await onGitea(studio, gitea, async (page) => {
    await page.getByRole('link', { name: 'New Issue' }).click();
    await page.waitForURL(/new$/);
    await type(page.getByPlaceholder('Title'), 'Mast');
    await type(page.getByPlaceholder('Leave a comment'), 'Seen');
    await page.getByRole('button', { name: 'Create Issue' }).click();
    await page.waitForURL(/issues\/\d+$/);
  });
  const before = (await gitea.issues()).length;
  await runBoth(
    studio,
    recorded,
    [
      { Mast: `Test ${AWKWARD}`, Seen: LINES },
      { Mast: `Server ${AWKWARD}`, Seen: LINES },
    ],
    { exportTo: byWindow },
  );
  const created = (await gitea.issues()).slice(0, -before);
  expect(created.map(({ title, body }) => [title, body.replaceAll('\r', '')])).toEqual([
    [`Server ${AWKWARD}`, LINES],
    [`Test ${AWKWARD}`, LINES],
  ]);
});

test('Gitea: a search, the matching issue and its assignee', async ({ studio, gitea }) => {
  const [first, second, third] = ['Rudder sticks on Curlew', 'Radar shows no echo on Möwe', 'Bilge pump leaks on Skua'];
  const recorded = await onGitea(studio, gitea, async (page) => {
    await type(page.getByRole('searchbox').first(), `${first}\n`);
    await page.waitForURL(/q=Rudder/);
    await page.getByRole('link', { name: first }).click();
    await page.waitForURL(/issues\/\d+$/);
    const assignees = page.locator('.issue-sidebar-combo', { hasText: 'Assignees' });
    await assignees.getByText('Assignees', { exact: true }).click();
    await assignees.locator('.menu').getByText('noor').click();
    await page.mouse.click(8, 500);
    await page.locator('.timeline-item', { hasText: 'assigned' }).waitFor();
    await page.waitForLoadState();
  });
  await runBoth(studio, recorded, [
    { [first]: second, noor: 'tomas' },
    { [first]: third, noor: 'tomas' },
  ]);
  const assigned = (await gitea.issues()).flatMap(({ title, assignees }) =>
    (assignees ?? []).map(({ login }) => [title, login]),
  );
  expect(Object.fromEntries(assigned)).toEqual({ [first]: 'noor', [second]: 'tomas', [third]: 'tomas' });
});

test('DokuWiki: a note at the end of a page', async ({ studio, wiki }) => {
  const recorded = await studio.record(`${wiki.url}/doku.php`, async (page) => {
    await signInIfAsked(page, wiki);
    await type(page.locator('#qsearch__in'), 'Brandt\n');
    await page.locator('.search_quickhits a').click();
    await page.waitForURL(/customers:brandt/);
    await page.getByRole('link', { name: 'Edit this page' }).click();
    await page.waitForURL(/do=edit/);
    await page.locator('#wiki__text').click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type(' Paid.');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.locator('p', { hasText: 'Paid.' }).waitFor();
  });
  const before = wiki.pages();
  await runBoth(studio, recorded, [
    { Brandt: 'Haddad', 'Paid.': LINES },
    { Brandt: 'Farrow', 'Paid.': LINES },
  ]);
  const noted = ['customers:haddad', 'customers:farrow'].map((id) => [id, `${before[id]} ${LINES}`]);
  expect(wiki.pages()).toEqual({ ...before, ...Object.fromEntries(noted) });
});

test('DokuWiki: a user in a filtered table', async ({ studio, wiki }) => {
  const recorded = await studio.record(`${wiki.url}/doku.php`, async (page) => {
    await signInIfAsked(page, wiki);
    await page.getByRole('link', { name: 'Admin' }).click();
    await page.getByRole('link', { name: 'User Manager' }).click();
    await page.waitForURL(/usermanager/);
    await type(page.locator('table.inline input[name=userid]').first(), 'crew03\n');
    await expect(page.locator('tr.user_info')).toHaveCount(1);
    await page.getByRole('link', { name: 'crew03' }).click();
    await page.locator('#modify_usermail').click();
    await page.keyboard.press('Control+a');
    await page.keyboard.type('a@quay.test');
    await page.getByRole('button', { name: 'Save Changes' }).click();
    await page.getByText('User updated successfully').waitFor();
  });
  const before = wiki.users();
  await runBoth(studio, recorded, [
    { crew03: 'crew24', 'a@quay.test': 'crew24@quay.test' },
    { crew03: 'crew25', 'a@quay.test': 'crew25@quay.test' },
  ]);
  const wanted = before.map((user) =>
    /^crew2[45]$/.test(user.login) ? { ...user, email: `${user.login}@quay.test` } : user,
  );
  expect(new Set(wiki.users())).toEqual(new Set(wanted));
});

test('Verdaccio: a package far down a virtual list', async ({ studio, verdaccio }) => {
  const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
    const link = page.getByRole('link', { name: 'pilot-charts', exact: true });
    await wheelTo(page.getByRole('link', { name: 'anchor-charts' }).or(page.getByRole('grid')).first(), link, 500);
    await link.click();
    await point(page.getByText('Ask at desk'));
  });
  const { readme } = await verdaccio.package('pilot-charts');
  expect(await runBoth(studio, recorded, [{}, {}])).toBe(readme.trim().split('\n').at(-1));
});

test('Verdaccio: a sign-in dialog, a suggestion and a tab', async ({ studio, verdaccio }) => {
  const recorded = await recordSignedOut(studio, verdaccio.url, async (page) => {
    await page.getByRole('button', { name: 'Login' }).click();
    await signInTo(page, verdaccio);
    await page.getByRole('link', { name: '@harbour/anchor-keys' }).waitFor();
    await type(page.getByRole('combobox'), 'berth');
    await page.getByRole('option').getByText('berth-charts', { exact: true }).click();
    await page.getByText('Ask at desk').waitFor();
    await page.getByRole('tab', { name: 'Versions' }).click();
    await point(page.getByRole('link', { name: '3.1.7' }));
  });
  const [inTest, inServer] = ['@harbour/berth-keys', '@harbour/tide-keys'];
  const rows = await runBoth(studio, recorded, [{ 'berth-charts': inTest }, { 'berth-charts': inServer }]);
  const versions = Object.keys((await verdaccio.package(inServer)).versions).reverse();
  expect(rowTexts(rows)).toEqual(versions.map((version) => expect.stringContaining(version)));
});

test('the practice site: a search and an order', async ({ studio }) => {
  test.slow();
  const { url, username, password } = await studio.host.call('openPractice', undefined);
  const search = await studio.record(url, async (page) => {
    await type(page.getByLabel('Username'), username);
    await type(page.getByLabel('Password'), `${password}\n`);
    await page.getByRole('link', { name: 'Orders', exact: true }).click();
    await type(page.getByLabel('Customer'), 'a');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.waitForResponse(/customer=a/);
    await point(page.getByRole('cell').nth(1));
  });
  const order = await studio.record(url, async (page) => {
    await page.getByRole('link', { name: 'New order' }).click();
    await type(page.getByLabel('Customer'), 'Acme');
    await page.getByLabel('Product').focus();
    await page.keyboard.press('ArrowDown');
    await type(page.getByLabel('Quantity'), '2');
    await page.getByLabel('Delivery date').focus();
    await page.keyboard.type('01022040');
    await page.getByLabel('Express delivery').click();
    await type(page.getByLabel('Notes'), 'Ring');
    await page.getByRole('button', { name: 'Place order' }).click();
    await point(page.getByRole('status').filter({ hasText: 'Acme' }));
  });
  await runBoth(
    studio,
    order,
    [
      { Acme: `Test ${AWKWARD}`, Ring: LINES },
      { Acme: `Server ${AWKWARD}`, Ring: LINES },
    ],
    { password },
  );
  expect(
    rowTexts(await runBoth(studio, search, [{ a: AWKWARD }, { a: AWKWARD }], { password, exportTo: byWindow })),
  ).toEqual([expect.stringContaining(`Server ${AWKWARD}`), expect.stringContaining(`Test ${AWKWARD}`)]);
});
