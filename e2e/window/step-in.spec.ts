/** A person steps in where a run cannot go on. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, mergeTests, type Page } from '@playwright/test';
import type { Flow } from '../../shared/flow';
import { HOME, LOGIN, REPORT, reportFlow, signInOf, WIDGET } from '../engine/hurdles';
import { type Asked, redirect, type Site } from '../engine/site';
import { test as withSite } from '../engine/studio';
import { type App, test as withApp } from '../support/app';
import { textOf } from '../support/cli';
import { RecordingBrowser } from './recording-browser';

const test = mergeTests(withApp, withSite);

const has = ({ headers }: Asked, cookie: string): boolean => headers.cookie?.includes(cookie) ?? false;
const noticeIn = (window: Page) => window.getByRole('region', { name: 'Waiting for you' });

async function start(app: App, flowId: string): Promise<string> {
  return (await app.call('startRun', { flowId, inputs: {} })).id;
}

async function pageOf(browser: RecordingBrowser): Promise<Page> {
  let page: Page | undefined;
  await expect(async () => {
    page = await browser.page();
    // Restoring a session opens an empty tab at the site for a moment.
    expect(await page.locator('body > *').count()).toBeGreaterThan(0);
  }).toPass({ intervals: [200] });
  return page as Page;
}

/** Each password that is sent voids the code before. The code's page is the answer to that form, and has no address. */
function textsACode(site: Site): void {
  site.on('/', (asked) => (has(asked, 'session=in') ? HOME : redirect('/login')));
  site.on('/login', ({ method }) => {
    if (method === 'GET') return LOGIN;
    const html = '<p>We sent a code to your phone.</p><form method=post action=/code><input name=code></form>';
    return { html, headers: { 'set-cookie': `pending=${site.posted('/login').length}; HttpOnly` } };
  });
  site.on('/code', (asked) =>
    has(asked, `pending=${site.posted('/login').length}`) && asked.fields.code === '481516'
      ? '<p>Trust this device?</p><a href=/trusted>Yes</a>'
      : redirect('/login'),
  );
  site.on('/trusted', () => redirect('/', { 'set-cookie': 'session=in; HttpOnly' }));
}

test('runs that meet a texted code share one notice, and start again once it is typed', async ({ app, cli, site }) => {
  textsACode(site);
  const browser = new RecordingBrowser(cli.folder);
  const window = await app.launch({
    env: { SHOWONCE_BROWSER: browser.launcher, SHOWONCE_SECRET_PASSWORD: 'tulip-4471' },
  });
  const flowId = await app.addFlow(reportFlow(site, { signIn: signInOf(site) }));
  const [first, second, third] = [await start(app, flowId), await start(app, flowId), await start(app, flowId)];
  const notice = noticeIn(window);
  await expect(notice).toContainText('one-time code');
  await expect.poll(async () => (await app.call('getRun', { id: third })).waitingFor?.text).toContain('step in');
  await app.call('stopRun', { id: first });
  await expect.poll(async () => (await app.call('listAsks')).map(({ runId }) => runId)).toEqual([second]);

  await notice.getByRole('button', { name: 'Step in' }).click();
  const page = await pageOf(browser);
  await page.getByRole('textbox').fill('481516');
  await page.keyboard.press('Enter');
  await page.getByText('Yes').click();
  for (const id of [second, third]) {
    const run = await app.call('waitForRun', { id });
    expect(JSON.stringify(run.result ?? run.problem)).toContain('Total 42');
    expect(run.restarts).toEqual([expect.stringContaining('You stepped in')]);
  }
  expect(site.posted('/login')).toHaveLength(1);
  await expect(notice).toBeHidden();
});

test('a caller is told of a single sign-on, which the person declines and then makes', { tag: '@slow' }, async ({
  app,
  cli,
  site,
}) => {
  site.on('/', (asked) => (has(asked, 'session=in') ? HOME : redirect(`${site.otherUrl}/authorize`)));
  site.on('/authorize', `<a href="${site.url}/back">Continue as Alice</a>`);
  // ShowOnce cannot tell that this page is the end, so the person has to say so.
  site.on('/back', () => ({ html: 'Redirecting', headers: { 'set-cookie': 'session=in; HttpOnly' } }));
  const browser = new RecordingBrowser(cli.folder);
  const window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
  await cli.publish(reportFlow(site));
  const client = await cli.relay({ SHOWONCE_BROWSER: browser.launcher });
  const call = async (): Promise<object> => {
    const { structuredContent } = await client.call('report');
    expect(structuredContent).toMatchObject({ status: 'needs_person', more: expect.stringContaining('step in') });
    return { run_id: structuredContent?.run_id };
  };
  const declined = await call();
  await noticeIn(window).getByRole('button', { name: 'Not now' }).click();
  await expect.poll(async () => textOf(await client.call('get_run', declined))).toContain('The user did not step in');

  const made = await call();
  await noticeIn(window).getByRole('button', { name: 'Step in' }).click();
  const page = await pageOf(browser);
  await page.getByText('Continue as Alice').click();
  await page.getByText('Redirecting').waitFor();
  await noticeIn(window).getByRole('button', { name: 'I’m done' }).click();
  await expect.poll(async () => textOf(await client.call('get_run', made))).toContain('Total 42');
});

/** Its sign-in page turns automated browsers away. Nothing can reach into a plain one, so the page plays the person. */
function refusesRobots(site: Site): { session: string } {
  const state = { session: 'first-session-cookie' };
  const signIn = `if (!navigator.webdriver) { localStorage.token = sessionStorage.token = 'kept'; location = '/enter'; }`;
  const needsStorage = `<script>if (!localStorage.token || !sessionStorage.token) location = '/login'; else fetch('/arrived')</script>`;
  site.on('/', (asked) => (has(asked, state.session) ? HOME + needsStorage : redirect('/login')));
  site.on('/login', `${LOGIN}<script>${signIn}</script>`).on('/arrived', '').on('/report', REPORT);
  site.on('/enter', () => redirect('/', { 'set-cookie': `session=${state.session}; HttpOnly` }));
  return state;
}

const arrivals = (site: Site): number => site.asked.filter(({ path }) => path === '/arrived').length;

test('a plain browser is offered before recording, in the notice and for a sign-in, and leaves no profile', {
  tag: '@slow',
}, async ({ app, cli, site }) => {
  test.setTimeout(120_000);
  const state = refusesRobots(site);
  const browser = new RecordingBrowser(cli.folder);
  const started = (): string => readFileSync(join(cli.folder, 'browser-arguments'), 'utf8');
  const profile = (): string => /^--user-data-dir=(.*)$/m.exec(started())?.[1] ?? '';
  const window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
  await window
    .getByRole('button', { name: /^Record/ })
    .first()
    .click();
  await window.getByLabel('Where does the task start?').fill(site.url);
  await window.getByRole('button', { name: 'Sign in with a plain browser first' }).click();
  await window.getByRole('button', { name: 'Open the browser' }).click();
  await expect.poll(() => arrivals(site), { timeout: 30_000 }).toBe(1);
  expect(started()).not.toMatch(/remote-debugging|automation/i);
  const first = profile();
  await window.getByRole('button', { name: 'I’m done' }).click();
  await expect.poll(() => app.call('getRecording'), { timeout: 30_000 }).not.toBeNull();
  expect(existsSync(first)).toBe(false);
  const page = await pageOf(browser);
  await page.getByText('Report').click();
  await page.getByText('Total 42').waitFor();
  const { flowId = '' } = await app.call('stopRecording', {});
  const outcome = async (id: string): Promise<string> => {
    const { result, problem } = await app.call('waitForRun', { id });
    return JSON.stringify(result ?? problem);
  };
  expect(await outcome(await start(app, flowId))).toContain('Total 42');

  state.session = 'second-session-cookie';
  const usePlainBrowser = async (): Promise<string> => {
    const before = arrivals(site);
    const id = await start(app, flowId);
    await noticeIn(window).getByRole('button', { name: 'Use a plain browser' }).click();
    await expect.poll(() => arrivals(site), { timeout: 30_000 }).toBeGreaterThan(before);
    return id;
  };
  const id = await usePlainBrowser();
  await noticeIn(window).getByRole('button', { name: 'I’m done' }).click();
  expect(await outcome(id)).toContain('Total 42');

  const before = arrivals(site);
  await window.getByRole('button', { name: 'Sign-ins' }).click();
  await window.getByRole('button', { name: /^More for/ }).click();
  await window.getByRole('menuitem', { name: 'Sign in with a plain browser' }).click();
  await window.getByRole('button', { name: 'Open the browser' }).click();
  await expect.poll(() => arrivals(site), { timeout: 30_000 }).toBeGreaterThan(before);
  expect(existsSync(profile())).toBe(true);
  await cli.endHost('SIGKILL');
  await cli.serve();
  await expect.poll(() => existsSync(profile())).toBe(false);
});

test('a CAPTCHA and a refused password ask, and a run that has made a change does not', { tag: '@slow' }, async ({
  app,
  cli,
  site,
}) => {
  const browser = new RecordingBrowser(cli.folder);
  const window = await app.launch({
    env: { SHOWONCE_BROWSER: browser.launcher, SHOWONCE_SECRET_PASSWORD: 'tulip-4471' },
  });
  const stepIn = async (flow: Flow, words: string, person: (page: Page) => Promise<void>): Promise<void> => {
    const id = await start(app, await app.addFlow(flow));
    await expect(noticeIn(window)).toContainText(words);
    await noticeIn(window).getByRole('button', { name: 'Step in' }).click();
    await person(await pageOf(browser));
    const { result, problem } = await app.call('waitForRun', { id });
    expect(JSON.stringify(result ?? problem)).toContain('Total 42');
  };

  const check = `${WIDGET}<script>setInterval(() => document.cookie.includes('human') && location.reload(), 200)</script>`;
  site.on('/', (asked) =>
    has(asked, 'human') ? '<a href=/login>Sign in</a> <a href=/report>Report</a>' : { status: 403, html: check },
  );
  site.on('/ticked', () => ({ headers: { 'set-cookie': 'human=1; Path=/' } }));
  await stepIn(reportFlow(site), 'that a person is there', async (page) => {
    expect(site.asked.filter(({ path }) => path === '/ticked')).toEqual([]);
    await page.frameLocator('iframe').getByRole('checkbox').click();
  });

  site.on('/', (asked) => (has(asked, 'session=in') ? HOME : redirect('/login')));
  site.on('/login', ({ method, fields }) => {
    if (fields.password === 'the new one') return redirect('/', { 'set-cookie': 'session=in; HttpOnly' });
    return method === 'POST' ? `<p class=error>Wrong password.</p>${LOGIN}` : LOGIN;
  });
  const signsIn = reportFlow(site, { name: 'signs_in', title: 'Sign in first', signIn: signInOf(site) });
  await stepIn(signsIn, 'Wrong password', async (page) => {
    await page.getByLabel('Password').fill('the new one');
    await page.keyboard.press('Enter');
  });
  expect(site.posted('/login').map(({ password }) => password)).toEqual(['tulip-4471', 'the new one']);

  const steps = signsIn.steps.map((step) => ({ ...step, changes: step.kind === 'click' || undefined }));
  const flowId = await app.addFlow({ ...signsIn, name: 'changes', title: 'Change it', steps });
  site.on('/report', '<p>We sent a code to your phone.</p><input>');
  const { problem, restarts } = await app.call(
    'waitForRun',
    await app.call('startRun', { flowId, inputs: {}, approved: true }),
  );
  expect(problem).toMatchObject({
    message: expect.stringContaining('one-time code'),
    advice: expect.stringContaining('Check the site'),
  });
  expect(restarts).toBeUndefined();
});
