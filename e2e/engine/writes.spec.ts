/** Retries before a change, none after it, and telling a refusal from a save. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { electronPath, ROOT } from '../support/cli';
import { type Reply, redirect } from './site';
import { point, type Studio, test, type } from './studio';

const FIELD = '<label>Name <input id=who name=name form=save></label>';
const FORM = `${FIELD}<form id=save method=post action=/save><button>Save</button></form>`;
const slow = { tag: '@slow' };

function recordSave(studio: Studio, url: string, confirmation: string) {
  return studio.record(url, async (page) => {
    page.setDefaultTimeout(8000);
    await type(page.getByLabel('Name'), 'Acme');
    await page.getByRole('button').click();
    await page.getByText(confirmation).waitFor();
  });
}

test('a form is retried before its change, sent once, and judged by the site’s words', async ({ studio, site }) => {
  site.on('/', FORM).on('/save', ({ fields }) => `<p>Customer 7 saved as ${fields.name}</p>`);
  const flow = await recordSave(studio, site.url, 'saved');
  let isDown = true;
  site.on('/', () => {
    const reply = isDown ? { status: 503 } : FORM;
    isDown = false;
    return reply;
  });
  expect(await flow.run({ name: 'Error Ltd' })).toMatchObject({
    status: 'done',
    restarts: [expect.stringContaining('503')],
  });
  site.on('/save', '<p>Sorry, we have that name already.</p>');
  expect(await flow.run({ name: 'Globex' })).toMatchObject({
    status: 'failed',
    problem: { message: 'The site did not accept it. It says: “Sorry, we have that name already.”' },
  });
  site.on('/save', (_, response) => void response.socket?.destroy());
  expect((await flow.run({ name: 'Initech' })).status).toBe('unknown');
  expect(site.posted('/save').map(({ name }) => name)).toEqual(['Acme', 'Error Ltd', 'Globex', 'Initech']);
});

test(
  'a script’s answer is read though the page ignores it, and its change goes out once',
  slow,
  async ({ studio, site }) => {
    const cors = {
      'access-control-allow-origin': '*',
      'access-control-allow-headers': '*',
      'access-control-max-age': '0',
    };
    let answer: Reply | undefined = { json: { ok: true } };
    site.on('/save', ({ method }, response) => {
      if (method !== 'POST') return { headers: cors };
      return answer ? { ...answer, headers: cors } : void response.socket?.destroy();
    });
    // It hears clicks on its window, saves to another origin, and tries again after a failure.
    site.on(
      '/',
      `${FIELD}<button>Save</button><p id=said></p><script>
    const post = () => fetch('${site.otherUrl}/save', { method: 'POST', headers: { 'x-app': '1' }, body: 'name=' + who.value });
    addEventListener('click', ({ target }) => target.matches('button') && post().catch(post).then(() => (said.textContent = 'Thanks')), true);
    </script>`,
    );
    const flow = await recordSave(studio, site.url, 'Thanks');
    await flow.hurry();
    expect((await flow.run({ name: 'a' })).problem).toBeUndefined();
    answer = { json: { ok: false, error: 'On hold' } };
    expect(await flow.run({ name: 'b' })).toMatchObject({
      status: 'failed',
      problem: { message: expect.stringContaining('On hold') },
    });
    answer = { status: 422, json: { message: 'Too short' } };
    expect(await flow.run({ name: 'c' })).toMatchObject({
      status: 'failed',
      problem: { message: expect.stringContaining('Too short') },
    });
    answer = undefined;
    expect((await flow.run({ name: 'd' })).status).toBe('unknown');
    expect(site.posted('/save').map(({ name }) => name)).toEqual(['Acme', 'a', 'b', 'c', 'd']);
  },
);

test('work in progress is waited for, and a message with nothing sent is a refusal', slow, async ({ studio, site }) => {
  site.on(
    '/',
    `${FIELD}<button id=go>Save</button><span id=hint></span><p id=said></p><script>go.onclick = async () => {
      if (who.value.length < 3) return (hint.textContent = 'Use at least 3 characters');
      said.textContent = 'Saving…';
      const reply = await (await fetch('/save', { method: 'POST', body: new URLSearchParams({ name: who.value }) })).json();
      said.textContent = reply.text;
      if (reply.error) alert(reply.error);
      if (reply.later) setTimeout(() => (said.textContent = reply.later), 1500);
    }</script>`,
  );
  const answer = (json: object, status = 200): unknown => site.on('/save', () => ({ status, json }));
  answer({ text: 'Shift assigned' });
  const flow = await recordSave(studio, site.url, 'Shift assigned');
  const outcome = async (name: string): Promise<string> => {
    const { status, problem } = await flow.run({ name });
    return `${status}: ${problem?.message ?? ''}`;
  };
  expect.soft(await outcome('x')).toBe('failed: The site did not accept it. It says: “Use at least 3 characters”');
  answer({ text: 'Working…', later: 'Could not assign the shift' }, 202);
  expect.soft(await outcome('Globex')).toMatch(/^failed.*Could not assign/);
  answer({ text: 'Working…', later: 'Shift assigned' }, 202);
  expect.soft(await outcome('Initech')).toBe('done: ');
  answer({ text: 'All set!' });
  expect.soft(await outcome('Umbrella')).toBe('done: ');
  answer({ text: '', error: 'Worker is on leave' });
  expect.soft(await outcome('Wayne')).toMatch(/^failed.*on leave/);
  await flow.hurry();
  answer({ text: 'Working…' });
  expect.soft(await outcome('Hooli')).toMatch(/^unknown.*Working…/);
});

test('an alert on the new record is no refusal, but one back on the form is', slow, async ({ studio, site }) => {
  site.on('/', FORM).on('/again', `<div class=flash>Sorry, Dr Hale is fully booked that day.</div>${FORM}`);
  site.on('/save', ({ fields: { name = '' } }) =>
    redirect({ Acme: '/visits/1', Globex: '/visits/2' }[name] ?? '/again'),
  );
  site.on('/visits/1', '<h1>Visit 1</h1><p>Patient: Acme</p>');
  site.on(
    '/visits/2',
    '<h1>Visit 2</h1><p>Patient: Globex</p><div role=alert class=alert-danger>Rabies vaccination is overdue.</div>',
  );
  const flow = await recordSave(studio, site.url, 'Patient');
  expect((await flow.run({ name: 'Globex' })).status).toBe('done');
  expect(await flow.run({ name: 'Hooli' })).toMatchObject({
    status: 'failed',
    problem: { message: expect.stringContaining('fully booked') },
  });
});

test('neither a reload nor Back sends a change again', slow, async ({ studio, site }) => {
  site.on('/', FORM).on('/save', '<p>Saved</p><a href=/other>Other</a>').on('/other', 'Elsewhere');
  const flow = await studio.record(site.url, async (page) => {
    await page.getByRole('button').click();
    await page.getByText('Other').click();
    await page.getByText('Elsewhere').waitFor();
  });
  await flow.hurry();
  const { steps } = flow.flow;
  await flow.edit({ steps: [...steps.slice(0, 2), { id: 'again', kind: 'history', go: 'reload' }] });
  expect((await flow.run()).problem?.message).toContain('a second time');
  await flow.edit({ steps: [...steps, { id: 'again', kind: 'history', go: 'back' }] });
  await flow.run();
  expect(site.posted('/save')).toHaveLength(3);
});

test('a list that a save leads to is compared with the recorded one', slow, async ({ studio, site }) => {
  const names = ['Globex', 'Initech'];
  let note = '';
  site.on('/', FORM).on('/login', 'Who are you?');
  site.on(
    '/list',
    () =>
      `<h1>Customers</h1>${note}<table>${names.map((name) => `<tr><td>${name}<td>in ${name}ville`).join('')}</table>`,
  );
  site.on('/save', ({ fields }) => {
    if (!note) names.push(fields.name ?? '');
    return redirect(note === 'out' ? '/login' : '/list');
  });
  const flow = await recordSave(studio, site.url, 'Acmeville');
  expect((await flow.run({ name: 'Cannot & Sons' })).problem).toBeUndefined();
  note = '<p>The shop rests for stocktaking.</p>';
  expect(await flow.run({ name: 'Hooli' })).toMatchObject({
    status: 'unknown',
    problem: { message: expect.stringContaining('stocktaking') },
  });
  note = 'out';
  expect(await flow.run({ name: 'Hooli' })).toMatchObject({ status: 'failed', problem: { code: 'sign_in' } });
});

test(
  'a read is retried twice at most, and not after a change that the recording did not see',
  slow,
  async ({ studio, site }) => {
    const page = (script: string): string =>
      `<button onclick="${script}.then(() => (location = '/report'))">Report</button>`;
    site.on('/', page('Promise.resolve()')).on('/report', '<p>Total 12</p>').on('/seen', 'ok');
    const flow = await studio.record(site.url, async (recorded) => {
      await recorded.getByRole('button').click();
      await point(recorded.getByText('Total'));
    });
    const restarts = async (reply: Reply): Promise<number> => {
      site.on('/report', () => reply);
      const run = await flow.run();
      expect(run.status).not.toBe('done');
      return run.restarts?.length ?? 0;
    };
    expect(await restarts({ status: 502 })).toBe(2);
    expect(await restarts({ status: 404 })).toBe(0);
    expect(await restarts({ status: 429, headers: { 'retry-after': '3600' } })).toBe(0);
    site.on('/', page("fetch('/seen', { method: 'PUT' })"));
    expect(await restarts({ status: 502 })).toBe(0);
    expect(site.asked.filter(({ method }) => method === 'PUT')).toHaveLength(1);
  },
);

test('a change whose mark cannot be stored is not sent', slow, async ({ studio, site }) => {
  site.on('/', FORM).on('/save', 'Saved');
  const flow = await recordSave(studio, site.url, 'Saved');
  const inLibrary = (sql: string): unknown =>
    execFileSync(
      electronPath(),
      [
        '-e',
        "require('better-sqlite3')(process.argv[1]).exec(process.argv[2])",
        join(studio.cli.home, 'library.sqlite'),
        sql,
      ],
      { cwd: ROOT, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } },
    );
  inLibrary(
    "CREATE TRIGGER no_room BEFORE UPDATE OF wrote ON runs BEGIN SELECT RAISE(FAIL, 'database or disk is full'); END",
  );
  const run = await flow.run({ name: 'Globex' }).finally(() => inLibrary('DROP TRIGGER no_room'));
  expect(run).toMatchObject({ status: 'failed', problem: { message: expect.stringContaining('disk is full') } });
  expect(site.posted('/save')).toHaveLength(1);
});
