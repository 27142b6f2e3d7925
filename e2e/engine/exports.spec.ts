/** Recorded flows are exported and really run, outside the checkout. The site's own record is the judge. */
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import type { Step } from '../../shared/steps';
import { textOf } from '../support/cli';
import { CODE_FORM, Office, PASSWORD, signIn } from './accounts';
import { AWKWARD, BROWSER, LINES, passes, runAsTests, startServer } from './exported';
import { html, redirect, type Site, search, table } from './site';
import { point, type Recorded, type Studio, test, type } from './studio';

const SENT = LINES.replace('\n', '\r\n');
const SECRET = { SHOWONCE_SECRET_PASSWORD: PASSWORD };

/** Signs in, then saves a note under an awkward label. */
async function recordNote(studio: Studio, site: Site, name: string): Promise<Recorded> {
  const office = new Office(site);
  const label = html(AWKWARD);
  site.on('/', ({ headers }) =>
    [...office.sessions.keys()].some((session) => headers.cookie?.includes(session))
      ? `<form method=post action=/save><label>Note ${label} <textarea name=note></textarea></label>
         <button data-testid=save>Save</button></form>`
      : redirect('/login'),
  );
  site.on('/save', () => redirect('/done')).on('/done', '<h1>Saved</h1><p>Reference: <b id=reference>R-17</b>');
  const note = await studio.record(site.url, async (page) => {
    await signIn(page);
    await type(page.getByLabel('Note'), 'first');
    await page.getByRole('button').click();
    await point(page.locator('#reference'));
  });
  const steps = JSON.parse(JSON.stringify(note.flow.steps).replaceAll(`{{${note.flow.inputs[0]?.name}}}`, '{{note}}'));
  const inputs = note.flow.inputs.map((input) => ({ ...input, name: 'note', example: LINES }));
  await note.edit({ name, title: AWKWARD, description: LINES, inputs, steps });
  site.asked.length = 0;
  return note;
}

test('an exported test and an exported server both sign in and send an awkward value as it is', async ({
  studio,
  site,
}) => {
  const note = await recordNote(studio, site, 'save_note');
  const { text, output } = await runAsTests(studio, [note], SECRET);
  expect(output).toMatch(passes(1));
  expect(text).toContain('// Step 3: Click “Save”\n    await Promise.all([');
  expect(text).toContain("page.getByTestId('save').click()");
  expect(site.posted('/save')).toEqual([{ note: SENT }]);

  const folder = join(studio.cli.folder, 'a server');
  await studio.cli.output('export', 'save_note', '--format', 'mcp-server', '--out', folder);
  const answers = [false, true];
  const { client, call } = await startServer(folder, SECRET, [], () => answers.shift() ?? false);
  const { tool } = await studio.host.call('previewTool', { id: note.detail.id });
  expect((await client.listTools()).tools[0]).toEqual(tool);
  expect(textOf(await call('save_note', { note: LINES }))).toContain('The user declined');
  expect((await call('save_note', { note: LINES })).structuredContent).toEqual({ status: 'done', reference: 'R-17' });
  expect(textOf(await call('save_note', { note: LINES }))).toContain('nothing new was run');
  await client.close();
  expect(site.posted('/save')).toEqual([{ note: SENT }, { note: SENT }]);
  // One for the test, and one for all of the server's calls.
  expect(site.posted('/login')).toHaveLength(2);
});

test('a server answers as the app does, and never repeats a change, even after it is killed', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const { cli } = studio;
  await recordNote(studio, site, 'keep_note');
  site.on(
    '/find',
    ({ fields: { q } }) => `<form><label>Name <input name=q></label></form>${q ? table(search(q)) : ''}`,
  );
  const find = await studio.record(`${site.otherUrl}/find`, async (page) => {
    await type(page.getByLabel('Name'), 'Acme\n');
    await point(page.getByRole('cell'));
  });
  await find.edit({ name: 'find_customers' });
  await cli.output('publish', 'find_customers');
  const folder = join(cli.folder, 'tools');
  await cli.output('export', 'keep_note', 'find_customers', '--format', 'mcp-server', '--out', folder);

  const app = await cli.relay(BROWSER);
  const plain = await startServer(folder, {});
  const others = (await plain.client.listTools()).tools.filter(({ name }) => name !== 'keep_note');
  expect(others).toEqual((await app.listTools()).tools);
  for (const values of [{ name: 'O\'Brien & "Sons" {{x}}' }, { name: LINES.replace('\n', ' ') }, { wrong: 1 }])
    expect(await plain.call('find_customers', values)).toEqual(await app.call('find_customers', values));
  expect(textOf(await plain.call('keep_note', { note: 'a' }))).toMatch(/^Nothing was run.*with --no-approval/);
  await plain.client.close();
  expect(readdirSync(`${folder}-data/processes`)).toEqual([]);

  const without = await startServer(folder, {}, ['--no-approval']);
  expect(textOf(await without.call('keep_note', { note: 'a' }))).toMatch(/\. Set SHOWONCE_SECRET_PASSWORD\.$/);
  await without.client.close();

  site.on('/save', () => undefined);
  const doomed = await startServer(folder, SECRET, ['--no-approval']);
  const lost = doomed.call('keep_note', { note: LINES }).catch(() => 'lost');
  await expect.poll(() => site.posted('/save')).toHaveLength(1);
  process.kill(doomed.pid, 'SIGKILL');
  expect(await lost).toBe('lost');
  const next = await startServer(folder, SECRET, ['--no-approval']);
  expect(textOf(await next.call('keep_note', { note: LINES }))).toMatch(/nothing new was run.*outcome is unknown/);
  await next.client.close();
  expect(site.posted('/save')).toEqual([{ note: SENT }]);

  await cli.output('export', 'find_customers', '--format', 'mcp-server', '--out', folder);
  expect(existsSync(join(folder, 'flows', 'keep_note.flow.json'))).toBe(false);

  rmSync(join(folder, 'node_modules'), { recursive: true });
  const copy = await startServer(folder, {});
  expect(textOf(await copy.call('find_customers', { name: 'Acme' }))).toContain(`Run “npm install” in ${folder}`);
  await copy.client.close();
});

test('tests of a form, of rows that follow an input and of a dropdown send what the person sent', {
  tag: '@slow',
}, async ({ studio, site }) => {
  site.on('/save', () => redirect('/done')).on('/done', '<main><h1>Saved</h1></main>');
  site.on(
    '/form',
    `<style>.icon::before{content:"\\f0c7"}</style><form method=post action=/save>
    <label>Size <select name=size><option value="">Choose…<option value=xl>Extra large<option value=l>Large</select></label>
    <label><input type=checkbox name=gift style="display:none"> Gift wrap</label>
    <fieldset><legend>Delivery</legend><label><input type=radio name=way value=post checked> By van or post</label>
      <label><input type=radio name=way value=van> By van</label></fieldset>
    <label for=city>City</label><input id=city name=city role=combobox readonly onclick="cities.hidden=false">
    <ul id=cities role=listbox hidden style="position:absolute;background:#fff" onclick="city.value=event.target.textContent;this.hidden=true">
      <li role=option>New York<li role=option>York</ul>
    <button type=button>Save draft</button><button><i class=icon></i> Save</button></form>`,
  );
  const form = await studio.record(`${site.url}/form`, async (page) => {
    await page.getByLabel('Size').focus();
    await page.keyboard.press('l');
    await page.getByText('Gift wrap').click();
    await page.getByLabel('By van', { exact: true }).click();
    await page.getByLabel('City').click();
    await page.getByRole('option', { name: 'York', exact: true }).click();
    await page.getByRole('button').last().click();
    await page.getByText('Saved').waitFor();
  });
  site.on('/api', ({ fields }) => ({ json: search(fields.q), delayMs: 300 })).on('/close', () => ({ json: {} }));
  const listing = (
    start: string,
    row: string,
    end: string,
  ): string => `<label>Name <input id=q></label><div id=out></div><script>
    const draw = async () => { out.innerHTML = '${start}' + (await (await fetch('/api?q=' + q.value)).json()).map((c) => \`${row}\`).join('') + '${end}'; };
    const shut = (code) => confirm('Close this account?') && fetch('/close', { method: 'POST', body: new URLSearchParams({ code }) }).then(() => { out.textContent = 'Closed'; });
    q.onkeyup = draw; draw();</script>`;
  // biome-ignore-start lint/suspicious/noTemplateCurlyInString: the page fills these in.
  const button = '<button onclick="shut(\'${c.code}\')">Close</button>';
  site.on('/rows', listing('<table>', `<tr><td>\${c.name}<td>\${c.city}<td>${button}`, '</table>'));
  site.on('/cards', listing('', `<div class=card><h3>\${c.name}</h3><p>\${c.city}</p><div>${button}</div></div>`, ''));
  // biome-ignore-end lint/suspicious/noTemplateCurlyInString: as above.
  const lists: Recorded[] = [];
  for (const [path, query, count] of [
    ['rows', 'Acme', 2],
    ['cards', 'Initech', 1],
  ] as const) {
    const recorded = await studio.record(`${site.url}/${path}`, async (page) => {
      page.on('dialog', (dialog) => dialog.accept());
      await page.getByRole('button').first().waitFor();
      await page.getByLabel('Name').click();
      await page.keyboard.insertText(query);
      await page.keyboard.press('Shift');
      await expect(page.getByRole('button')).toHaveCount(count);
      await page.getByRole('button').last().click();
      await page.getByText('Closed').waitFor();
    });
    lists.push(recorded);
  }
  const cards = lists[1] as Recorded;
  await cards.edit({ inputs: cards.flow.inputs.map((input) => ({ ...input, example: 'Globex Europe' })) });
  const [recorded] = site.posted('/save');
  site.asked.length = 0;
  expect((await runAsTests(studio, [form, ...lists])).output).toMatch(passes(3));
  expect(site.posted('/save')).toEqual([{ size: 'l', gift: 'on', way: 'van', city: 'York' }]);
  expect(site.posted('/save')).toEqual([recorded]);
  expect(
    site
      .posted('/close')
      .map(({ code }) => code)
      .sort(),
  ).toEqual(['0013', '0451']);
});

test('a test fails when the site shows its form again, and says that it has no check', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const form = '<form method=post action=/save><label>Name <input name=name></label><button>Save</button></form>';
  site.on('/', form).on('/done', '<h1>Saved</h1>');
  site.on('/save', () => (site.posted('/save').length === 1 ? redirect('/done') : `That name is taken. ${form}`));
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Name'), 'Acme');
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  const { told, output } = await runAsTests(studio, [flow]);
  expect(output).toMatch(/The site did not accept the form\..*1 failed/s);
  expect(told).toContain('No check follows the change');
});

test('a test fails at an error page, whether a click or an address led to it', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  site.on('/', '<a href=/report>Report</a>').on('/report', '<h1>All is well</h1>');
  const clicks = await studio.record(site.url, async (page) => {
    await page.getByRole('link').click();
    await page.getByRole('heading').waitFor();
  });
  const opens = await studio.record(`${site.url}/report`, (page) => page.getByRole('heading').waitFor());
  site.on('/report', () => ({ status: 500, html: '<h1>Server error</h1>' }));
  const { output } = await runAsTests(studio, [clicks, opens]);
  expect(output.match(/Received: +500/g)).toHaveLength(2);
  expect(output).toContain('2 failed');
});

test('a test finds what ShowOnce names otherwise than Playwright does', { tag: '@slow' }, async ({ studio, site }) => {
  let count = 43;
  const tab = (name: string, badge: number): string =>
    `<li><a href=/${name}?from=tabs><span>${name}</span> <b class=badge>${badge}</b></a>`;
  site.on('/', () => `<ul>${tab('Issues', count)}${tab('Pulls', 2)}</ul><footer><a href=/all>Issues</a></footer>`);
  site.on('/save', () => redirect('/done')).on('/done', '<h1>Saved</h1>');
  site.on(
    '/Issues',
    `<form method=post action=/save><input name=word placeholder=Search title="[F]">
    <div><input type=hidden name=code value=old><input name=code></div>
    <section><div role=combobox tabindex=0 onclick="kinds.hidden=!kinds.hidden"><span>Kind</span><input type=hidden id=kind name=kind>
      <ul id=kinds role=listbox hidden style="position:absolute;background:#fff" onclick="kind.value=event.target.textContent">
        <li role=option>Fault<li role=option>Wish</ul></div></section>
    <button>Save</button></form>`,
  );
  const flow = await studio.record(site.url, async (page) => {
    await page.locator('li a').first().click();
    await type(page.getByPlaceholder('Search'), 'mast');
    await type(page.locator('[name=code]').last(), 'K9');
    await page.getByRole('combobox').click();
    await page.getByRole('option', { name: 'Wish' }).click();
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  count = 44;
  expect((await runAsTests(studio, [flow])).output).toMatch(passes(1));
  const [recorded, exported] = site.posted('/save');
  expect(exported).toMatchObject({ word: 'mast', code: expect.stringContaining('K9'), kind: 'Wish' });
  expect(exported).toEqual(recorded);
});

test('a test waits as long as its flow does, and finds a link whose count has changed', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  let [open, delay] = [48, 0];
  site.on('/', () => `<nav><a href=/open>${open} Open</a> <a href=/>Inbox <b class=badge>${open}</b></a></nav>`);
  site.on(
    '/open',
    () =>
      `<main hidden>${table(search())}</main><script>setTimeout(() => document.querySelector('main').hidden = false, ${delay})</script>`,
  );
  const flow = await studio.record(site.url, async (page) => {
    await Promise.all([page.waitForEvent('load'), page.getByText('Inbox').click()]);
    await page.getByText('Open').click();
    await point(page.getByRole('cell'));
  });
  // Playwright's own limit for an expect is five seconds.
  [open, delay] = [7, 6000];
  const { text, output } = await runAsTests(studio, [flow]);
  expect(output).toMatch(passes(1));
  expect(text).toContain("page.getByRole('table')");
});

test('a test goes through a code, a frame, a tab, an upload and a download', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const office = new Office(site);
  office.codeForm = CODE_FORM;
  site.on('/', ({ headers }) =>
    [...office.sessions.keys()].some((session) => headers.cookie?.includes(session))
      ? `<iframe title=Desk src="${site.otherUrl}/desk" width=600></iframe><a href=/files target=_blank>Files</a>`
      : redirect('/login'),
  );
  site.on('/desk', '<form method=post action=/told><label>Word <input name=word></label><button>Tell</button></form>');
  site.on('/told', 'Told').on('/upload', () => redirect('/report'));
  site.on(
    '/files',
    '<form method=post action=/upload enctype=multipart/form-data><label>File <input type=file name=file></label><button>Send</button></form>',
  );
  site.on('/report', `${table(search())}<a href=/report.csv>Download</a>`);
  site.on('/report.csv', () => ({ html: 'a,b', headers: { 'content-disposition': 'attachment; filename=r.csv' } }));
  const file = join(studio.cli.folder, 'note.txt');
  writeFileSync(file, 'A note to upload');
  const tour = await studio.record(site.url, async (page) => {
    await signIn(page);
    await type(page.getByLabel('Code'), `${office.totp.generate({ timestamp: Date.now() })}\n`);
    const desk = page.frameLocator('iframe');
    await type(desk.getByLabel('Word'), 'hello');
    await desk.getByRole('button').click();
    await desk.getByText('Told').waitFor();
    const [tab] = await Promise.all([page.waitForEvent('popup'), page.getByText('Files').click()]);
    const [chooser] = await Promise.all([tab.waitForEvent('filechooser'), tab.getByLabel('File').click()]);
    await chooser.setFiles(file);
    await tab.getByRole('button', { name: 'Send' }).click();
    await point(tab.getByRole('cell'));
    await Promise.all([tab.waitForEvent('download'), tab.getByText('Download').click()]);
  });
  // The site takes each code once, so the test gets a key of its own.
  Object.assign(office.totp, { period: 30 });
  site.asked.length = 0;
  const { output } = await runAsTests(studio, [tour], { ...SECRET, SHOWONCE_SECRET_TOTP: office.totp.toString() });
  expect(output).toMatch(passes(1));
  expect(site.posted('/told')).toEqual([{ word: 'hello' }]);
  expect(site.asked.find(({ path }) => path === '/upload')?.body).toContain('A note to upload');
  expect(site.asked.map(({ path }) => path)).toContain('/report.csv');
});

test('a test repeats, checks and stops as its flow does, and fails at a step that it lacks', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  site.on(
    '/',
    '<p>Code: <b id=code>K9</b><form method=post action=/add><label>Item <input name=item></label><button>Add</button></form>',
  );
  site.on('/add', () => redirect('/'));
  const record = async (name: string, edit: (steps: Step[]) => Step[]): Promise<Recorded> => {
    const flow = await studio.record(site.url, async (page) => {
      await point(page.locator('#code'));
      await type(page.getByLabel('Item'), 'one');
      await Promise.all([page.waitForEvent('load'), page.getByRole('button').click()]);
    });
    const inputs = flow.flow.inputs.map((input) => ({ ...input, type: 'list' as const, example: [name, AWKWARD] }));
    await flow.edit({ name, inputs, steps: edit(flow.flow.steps) });
    return flow;
  };
  const shows = (text: string) => ({ is: 'text', text }) as const;
  const repeats = await record('repeats', ([open, read, typing, click]) => [
    ...([open, read] as Step[]),
    { ...typing, value: '{{code}}: {{item}}', forEach: 'item' } as Step,
    { ...click, forEach: 'item', onlyIf: shows('K9') } as Step,
    { ...click, id: 'never', onlyIf: shows('Absent') } as Step,
    { id: 'check', kind: 'expect', condition: shows('{{code}}') },
  ]);
  const stops = await record('stops', (steps) =>
    steps.toSpliced(2, 0, { id: 'stop', kind: 'stop', condition: shows('K9'), message: 'Found `{{code}}`' }),
  );
  const lacks = await record('lacks', (steps) =>
    steps.toSpliced(2, 0, { id: 'day', kind: 'date', value: '2030-01-02' }),
  );
  site.asked.length = 0;
  const { told, text, output } = await runAsTests(studio, [repeats, stops, lacks]);
  expect(told).toContain('Step 3 (Pick the date “2030-01-02” in the calendar) is not written');
  expect(text).toContain('// NOT WRITTEN: step 3 (Pick the date');
  for (const said of ['1 passed', '2 failed', 'Error: Found `K9`', 'Error: Step 3 could not be exported'])
    expect(output).toContain(said);
  expect(site.posted('/add')).toEqual([{ item: 'K9: repeats' }, { item: `K9: ${AWKWARD}` }]);
});
