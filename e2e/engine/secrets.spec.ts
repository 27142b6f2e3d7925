/** Secrets are planted on a site that repeats them wherever it can, and are then looked for wherever ShowOnce writes. */
import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { Authenticator } from '../../shared/totp';
import { textOf } from '../support/cli';
import { filesIn, type Haystacks, hasRed, leaksIn, loud, storedPictures } from './leaks';
import { type Asked, html, type Reply, redirect, type Site } from './site';
import { point, test, type } from './studio';

const PASSWORD = 'Kd7Wq9Tz4Hb2Lm8F &/é+';
const SEED = 'KRSXG5CTMVRXEZLUKN2XAZLSKNSWG23F';
const COOKIE = 'Hx41Bf9Dk2Tq7Zr5Nw8Lc3Vm';
const TOKEN = 'Tb62Lq8Xf1Kd9Hw4Rz7Pn3Mc';
const SECRETS = [PASSWORD, SEED, COOKIE, TOKEN];

class Chatterbox {
  /** What it repeats. */
  known = [PASSWORD, COOKIE, TOKEN];
  isSignedIn = false;
  acceptsPassword = true;
  /** In place of the report. */
  trouble?: () => Reply | string;

  constructor(site: Site) {
    const inside = (page: () => Reply | string) => (asked: Asked) =>
      this.isSignedIn && asked.headers.cookie?.includes(COOKIE) ? page() : redirect('/login');
    site.on('/login', ({ method, fields }) => {
      if (method === 'GET') return this.form('');
      if (fields.password === PASSWORD && this.acceptsPassword) return redirect('/code');
      return `<p class=error>“${html(fields.password ?? '')}” is wrong.</p>${this.form(fields.password ?? '')}`;
    });
    site.on('/code', ({ method, fields }) => {
      if (method === 'GET' || !/^\d{6}$/.test(fields.code ?? ''))
        return '<form method=post><label>Code <input name=code autocomplete=one-time-code></label></form>';
      this.isSignedIn = true;
      return redirect(`/?${this.query}`, { 'set-cookie': `session=${COOKIE}; HttpOnly` });
    });
    site.on(
      '/',
      inside(
        () => `<script>localStorage.authToken = '${TOKEN}'</script><title>${html(PASSWORD)}</title>
      <h1>${html(PASSWORD)}</h1><a href="/report?${this.query}">Report</a>${this.shouted}`,
      ),
    );
    site.on(
      '/report',
      inside(() => this.trouble?.() ?? this.report),
    );
    site.on('/file', () => ({ json: 1, headers: { 'content-disposition': `attachment; filename=${COOKIE}.txt` } }));
  }

  get query(): string {
    return this.known.map((secret, index) => `s${index}=${encodeURIComponent(secret)}`).join('&');
  }

  get said(): string {
    return html(this.known.join(' '));
  }

  /** The last is a field with a secret that ShowOnce was never told. */
  get shouted(): string {
    return (
      this.known.map((secret) => loud(secret)).join('') +
      loud(PASSWORD, 'aria-label=Note') +
      loud('HIDDEN', 'name=api_key')
    );
  }

  private get report(): string {
    const rows = this.known.map((secret) => {
      const inBase64 = Buffer.from(`alice:${secret}`).toString('base64');
      return `<tr><td>Item<td>${html(secret)}<td>${inBase64}<td>${encodeURIComponent(encodeURIComponent(secret))}`;
    });
    return `<h1>${COOKIE}</h1><table><thead><tr><th>Kind<th>Plain<th>Packed<th>Escaped<tbody>${rows.join('')}</table>
      <a href=/file>Download</a>${this.shouted}`;
  }

  /** After a refusal it shows the password, as if the person had asked for that. */
  private form(refused: string): string {
    const kind = refused ? 'text' : 'password';
    return `<form method=post action=/login><label>User <input name=user></label>
      ${loud(refused, `type=${kind} name=password aria-label=Password oninput="fetch('/typed')"`)}
      <button type=button onclick="form.password.type = 'text'">Show</button><button>Sign in</button></form>`;
  }
}

function temporaryFiles(home: string): Haystacks {
  const prefix = `showonce-${createHash('sha256').update(home).digest('hex').slice(0, 10)}-`;
  const folders = [...new Set([tmpdir(), '/tmp'])].flatMap((parent) =>
    readdirSync(parent).flatMap((name) => (name.startsWith(prefix) ? join(parent, name) : [])),
  );
  return folders.flatMap(filesIn);
}

test('planted secrets are in no file, export, error, MCP message or picture', async ({ studio, site }) => {
  test.setTimeout(120_000);
  const { cli, host } = studio;
  const talker = new Chatterbox(site);
  site.on('/typed', '');
  const picturesBefore = new Set(storedPictures(cli.home).map((picture) => picture.toString('hex')));
  const heard: Haystacks = [];
  const hear = <T>(place: string, data: T): T => {
    heard.push([place, Buffer.from(JSON.stringify(data))]);
    return data;
  };

  const first = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('User'), 'alice');
    await page.keyboard.press('Tab');
    await page.keyboard.type(PASSWORD);
    await page.getByRole('button', { name: 'Show' }).click();
    await page.getByRole('button', { name: 'Sign in' }).click();
    await type(page.getByLabel('Code'), `${new Authenticator(SEED).codeAt(Date.now()).code}\n`);
    await point(page.getByRole('heading'));
  });
  await host.call('setAuthenticator', { site: site.url, account: 'alice', key: SEED });
  talker.known.push(SEED);
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Report').click();
    await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
    await point(page.getByText('Item'));
    hear('the live view of a recording', await studio.recorder.call('getRecording', undefined));
  });
  await flow.hurry(2);
  await host.call('setPublished', { id: flow.detail.id, published: true });

  const client = await cli.relay({ SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER ?? '' });
  const { transport } = client;
  const deliver = transport?.onmessage;
  if (transport) transport.onmessage = (message, extra) => deliver?.(hear('MCP', message), extra);
  const call = async (): Promise<string> =>
    textOf(await client.call(flow.flow.name, {}, { onprogress: () => undefined }));
  await client.listTools();

  talker.isSignedIn = false;
  expect(await call()).toContain('"plain":"•••"');
  expect(site.posted('/code')).toHaveLength(2);
  const troubles: [() => Reply | string, string][] = [
    [
      () => ({ status: 500, html: `<p class=error>${'.'.repeat(180)} ${talker.said}</p>${talker.shouted}` }),
      'error (500)',
    ],
    [() => `<script>alert(${JSON.stringify(talker.known.join(' '))})</script>${talker.shouted}`, '••• •••'],
    [() => redirect(`${site.otherUrl}/${COOKIE}?${talker.query}`), 'localhost'],
  ];
  for (const [trouble, words] of troubles) {
    talker.trouble = trouble;
    expect.soft(await call()).toContain(words);
  }

  // The sign-in page has moved to another of the flow's sites.
  const typed = (): number => site.asked.filter(({ path }) => path === '/typed').length;
  const [typedBefore, { signIn }] = [typed(), first.flow];
  const moved = signIn?.steps.map((step) => (step.kind === 'open' ? { ...step, url: `${site.otherUrl}/login` } : step));
  await first.edit({ sites: [site.url, site.otherUrl], signIn: { account: 'alice', steps: moved ?? [] } });
  talker.isSignedIn = false;
  expect.soft(hear('a run', await first.run()).problem?.message).toContain(`typed only on ${site.url}`);
  expect(typed()).toBe(typedBefore);

  talker.acceptsPassword = false;
  const refused = hear(
    'the command',
    await cli.run(['run', flow.flow.name], { SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER }),
  );
  expect.soft(refused.stderr).toContain('“•••” is wrong');

  for (const { id } of [first.detail, flow.detail]) hear('an export', await host.call('exportFlow', { id }));
  for (const { id } of await host.call('listRuns', { limit: 7 })) hear('History', await host.call('getRun', { id }));
  hear('the list of sign-ins', await host.call('listSignIns', undefined));
  await host.call('backUp', { path: join(cli.folder, 'backup.sqlite') });
  const everything = (): Haystacks => [...heard, ...filesIn(cli.folder), ...temporaryFiles(cli.home)];
  const places = everything()
    .map(([place]) => place)
    .join('\n');
  for (const place of ['MCP', 'showonce.log', 'library.sqlite', 'backup.sqlite', 'downloads', 'profile'])
    expect(places).toContain(place);
  expect.soft(leaksIn(everything(), SECRETS)).toEqual([]);

  const viewer = await studio.browser.newPage();
  const newPictures = (): Buffer[] =>
    storedPictures(cli.home).filter((picture) => !picturesBefore.has(picture.toString('hex')));
  const reds = (): Promise<boolean[]> => Promise.all(newPictures().map((picture) => hasRed(viewer, picture)));
  const masked = await reds();
  expect(masked.length).toBeGreaterThanOrEqual(3);
  expect.soft(masked).not.toContain(true);

  // The search finds what is there: in a file in each spelling, and in a thumbnail and a failure's picture.
  const planted = join(cli.home, 'planted');
  for (const bytes of [
    SEED,
    encodeURIComponent(PASSWORD),
    Buffer.from(`a${COOKIE}`).toString('base64'),
    Buffer.from(PASSWORD, 'utf16le'),
  ]) {
    writeFileSync(planted, bytes);
    expect(
      leaksIn(
        filesIn(cli.home).filter(([path]) => path === planted),
        SECRETS,
      ),
    ).toHaveLength(1);
  }
  writeFileSync(planted, '');
  site.on('/public', `${loud('HARMLESS')}<p>Open</p>`);
  const control = await studio.record(`${site.otherUrl}/public`, () =>
    expect
      .poll(async () => Object.keys((await studio.recorder.call('getRecording', undefined))?.thumbnails ?? {}))
      .toHaveLength(1),
  );
  site.on('/public', () => ({ status: 500, html: loud('HARMLESS', '') }));
  await control.run();
  expect((await reds()).filter(Boolean)).toHaveLength(2);
  await viewer.close();
});

test('the picture of a healed step hides secrets too', { tag: '@slow' }, async ({ studio, site }) => {
  const form = (button: string, after = ''): Reply => ({
    html: `<h1>Note</h1><form method=post action=/save><label>Text <input name=text></label>${button}</form>${after}`,
    headers: { 'set-cookie': `session=${COOKIE}; HttpOnly` },
  });
  site.on('/', () => form('<button id=save>Save</button>')).on('/save', '<h1>Saved</h1>');
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Text'), 'one');
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  await flow.hurry(5);
  const viewer = await studio.browser.newPage();
  const redsWith = async (shown: string): Promise<boolean[]> => {
    const before = storedPictures(studio.cli.home);
    site.on('/', () => form('<div><button>Save changes</button></div>', shown));
    expect((await flow.run({ text: 'two' })).healings).toMatchObject([{ pictureId: expect.any(String) }]);
    const added = storedPictures(studio.cli.home).filter((picture) => !before.some((old) => old.equals(picture)));
    return Promise.all(added.map((picture) => hasRed(viewer, picture)));
  };
  expect(await redsWith(loud(COOKIE) + loud('HIDDEN', 'name=api_key'))).toEqual([false]);
  // What was healed once may be remembered, so the second look is at a fresh version.
  await flow.hurry(6);
  expect(await redsWith(loud('HARMLESS'))).toEqual([true]);
  await viewer.close();
});
