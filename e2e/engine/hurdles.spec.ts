/** Which pages end a run because they need a person. This host has no window, so it can only say so. */
import { expect } from '@playwright/test';
import type { Flow } from '../../shared/flow';
import { HOME, LOGIN, named, reportFlow, WIDGET } from './hurdles';
import { type Reply, redirect, search, table } from './site';
import { Recorded, type Studio, test } from './studio';

async function add({ host }: Studio, flow: Flow): Promise<Recorded> {
  const base64 = Buffer.from(JSON.stringify(flow)).toString('base64');
  return new Recorded(host, await host.call('importFlow', { base64 }));
}

const ROBOT = 'wants to check that a person is there';
const CHECKING = '<title>Just a moment...</title><h1>Checking your browser before you go on</h1>';
const BADGE = `<div class=grecaptcha-badge style="position:fixed;right:0;bottom:0">${WIDGET}</div>`;

test('a page that needs a person is named at once', { tag: '@slow' }, async ({ studio, site }) => {
  const flow = await add(studio, reportFlow(site, { name: 'hurdles' }));
  const cover = `<div style="position:fixed;inset:0;background:white">${WIDGET}</div>`;
  const cases: [string | Reply, string][] = [
    [{ status: 503, html: CHECKING }, ROBOT],
    [table(search()) + cover, ROBOT],
    ['<p>We sent a code to your phone.</p><input>', 'asks for a one-time code'],
    ['<h1>Approve sign in request</h1>', 'confirm the sign-in on your phone'],
    [redirect(`${site.otherUrl}/o?client_id=1&redirect_uri=2`), 'sends you to another site to sign in'],
    [{ status: 401, html: LOGIN }, 'has no saved way'],
  ];
  for (const [page, words] of cases) {
    site.on('/', () => page);
    const { problem, steps, restarts } = await flow.run();
    expect.soft(problem).toMatchObject({ code: 'sign_in', message: expect.stringContaining(words) });
    expect.soft(problem?.advice).toContain('Open the ShowOnce app');
    expect.soft(restarts).toBeUndefined();
    expect.soft(steps[1]?.durationMs ?? 0, 'the step’s time is not used up').toBeLessThan(30_000);
  }
  site.on('/', HOME).on('/report', CHECKING);
  expect((await flow.run()).problem?.message).toContain(ROBOT);
});

test('a CAPTCHA that is not in the way is no reason to ask, and none is clicked', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const flow = await add(studio, reportFlow(site, { name: 'badges' }));
  await flow.hurry();
  site.on('/', HOME + BADGE + WIDGET);
  expect(await flow.result()).toContain('Total 42');
  for (const page of [
    `<p>Nothing here</p>${BADGE}<iframe src="/recaptcha/anchor?size=invisible"></iframe>`,
    `${table(search())}<form><input type=email>${WIDGET}</form>`,
    { status: 404, html: '<a href=/login>Sign in</a> No such report' },
    redirect(`${site.otherUrl}/offers`),
  ]) {
    site.on('/', () => page);
    expect.soft((await flow.run()).problem?.code).toMatch(/target_missing|site_error|off_site/);
  }

  site.on('/', HOME + WIDGET);
  const target = { ...named('input', 'checkbox', 'I’m not a robot'), frames: [named('iframe', '', 'reCAPTCHA')] };
  await flow.edit({ steps: flow.flow.steps.toSpliced(1, 0, { id: 'tick', kind: 'click', target }) });
  expect((await flow.run()).problem?.message).toContain(ROBOT);
  site.on('/', HOME);
  expect(await flow.result()).toContain('Total 42');
  expect(site.asked.filter(({ path }) => path === '/ticked')).toEqual([]);
});
