/** Going on from a place in a flow: recording more there, and pointing at something. */
import { randomUUID } from 'node:crypto';
import { expect, type Page } from '@playwright/test';
import type { RecordingEnd, ResumeRequest } from '../../shared/operations/recording';
import { clickInOverlay, pressToolbar } from '../window/recording-browser';
import { html, redirect, type Site, search } from './site';
import { point, Recorded, type Studio, test, type } from './studio';

const SEARCH =
  '<form><label>Customer <input name=q></label><label>City <input name=city></label><button>Search</button></form>';

function results({ q, city }: Record<string, string>): string {
  const rows = search(q)
    .filter((row) => !city || row.city === city)
    .map(({ name, city, code }) => `<tr><td>${html(name)}<td>${city}<td><a href=/customer?code=${code}>Edit</a>`);
  return q === undefined ? '' : `<table><thead><tr><th>Name<th>City<th>Action</thead>${rows.join('')}</table>`;
}

function serve(site: Site): Site {
  return site
    .on('/', ({ fields }) => SEARCH + results(fields))
    .on('/customer', ({ fields }) => `<h1>Customer</h1><p>Code ${fields.code}</p>`);
}

function recordSearch(studio: Studio, site: Site, before?: (page: Page) => Promise<void>): Promise<Recorded> {
  return studio.record(site.url, async (page) => {
    await before?.(page);
    await type(page.getByLabel('Customer'), 'globex');
    await page.getByRole('button', { name: 'Search' }).click();
    await point(page.getByText('Bath'));
  });
}

const viewOf = (studio: Studio) => studio.host.call('getRecording', undefined);
const reaches = (studio: Studio, phase: string) =>
  expect.poll(async () => (await viewOf(studio))?.resumed?.phase, { timeout: 20_000 }).toBe(phase);
const reread = async (studio: Studio, { detail }: Recorded) =>
  new Recorded(studio.host, await studio.host.call('getFlow', { id: detail.id }));

/** Opens the flow after its step of that number, and waits until the person has the browser. */
async function resume(
  studio: Studio,
  { detail, flow }: Recorded,
  number: number,
  { phase = 'ready', ...rest }: Partial<ResumeRequest> & { phase?: string } = {},
): Promise<{ page: Page; ended: Promise<RecordingEnd> }> {
  await studio.browser.clearCookies();
  const ended = new Promise<RecordingEnd>((resolve) => studio.recorder.on('recordingEnded', resolve));
  const afterStepId = flow.steps[number - 1]?.id ?? '';
  const [page] = await Promise.all([
    studio.browser.waitForEvent('page'),
    studio.recorder.call('resumeFlow', { flowId: detail.id, afterStepId, purpose: 'record', ...rest }),
  ]);
  await reaches(studio, phase);
  return { page, ended };
}

test('steps are recorded into the middle of a flow that signs in, and the flow is edited meanwhile', {
  tag: '@slow',
}, async ({ studio, site }) => {
  let session = '';
  site
    .on('/', ({ headers, fields }) =>
      session && headers.cookie?.includes(session) ? SEARCH + results(fields) : redirect('/login'),
    )
    .on('/login', ({ method }) => {
      if (method === 'GET')
        return '<form method=post><label>User <input name=user></label><label>Password <input type=password name=password></label><button>Sign in</button></form>';
      session = randomUUID();
      return redirect('/', { 'set-cookie': `session=${session}; HttpOnly` });
    });
  const first = await recordSearch(studio, site, async (page) => {
    await type(page.getByLabel('User'), 'alice');
    await type(page.getByLabel('Password'), 'c0rrect horse\n');
  });
  const { sentences } = first;
  session = '';

  const { page } = await resume(studio, first, 2);
  expect(site.posted('/login')).toHaveLength(2);
  await expect(page.getByLabel('Customer')).toHaveValue('globex');
  expect((await viewOf(studio))?.steps).toEqual([]);
  await first.edit({ description: 'Edited meanwhile.' });
  await type(page.getByLabel('City'), 'Bath');
  await expect.poll(async () => Object.keys((await viewOf(studio))?.thumbnails ?? {})).toHaveLength(1);
  expect(await studio.recorder.call('stopRecording', {})).toEqual({ resumed: { flowId: first.detail.id, added: 1 } });

  const flow = await reread(studio, first);
  expect(flow.sentences).toEqual(sentences.toSpliced(2, 0, 'Type [city] into “City”'));
  expect(flow.flow.description).toBe('Edited meanwhile.');
  expect(flow.detail.thumbnails).toMatchObject({
    ...first.detail.thumbnails,
    [flow.flow.steps[2]?.id ?? '']: expect.any(String),
  });
  expect(await flow.result({ customer: 'acme', city: 'York' })).toMatchObject([{ name: 'Acme Tools' }]);
  expect(site.posted('/login'), 'the session of the lead-in is kept').toHaveLength(2);
});

test('new steps follow an input into another tab and site, and later steps keep their tab', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  serve(site)
    .on('/', ({ fields }) => `${SEARCH}${results(fields)}<a target=_blank href=${site.otherUrl}/notes>Notes</a>`)
    .on(
      '/notes',
      ({ fields }) => `<form><label>About <input name=about></label></form><p>Notes on ${html(fields.about ?? '')}`,
    );
  const first = await recordSearch(studio, site);
  const { page } = await resume(studio, first, 3);
  const [notes] = await Promise.all([page.waitForEvent('popup'), page.getByText('Notes').click()]);
  await expect.poll(() => notes.locator('showonce-toolbar').count()).toBe(1);
  await type(notes.getByLabel('About'), 'globex\n');
  await point(notes.getByText('Notes on globex'));
  await studio.recorder.call('stopRecording', {});

  const flow = await reread(studio, first);
  expect(flow.sentences.slice(3, -1)).toEqual([
    'Click “Notes”',
    'Go to tab 2',
    'Type [customer] into “About”',
    'Press Enter',
    expect.stringMatching(/^Return the text/),
    'Go back to the first tab',
  ]);
  const run = await flow.run({ customer: 'init' });
  expect(Object.values(run.result ?? {}), run.problem?.message).toMatchObject(['Notes on init', [{ name: 'Initech' }]]);
});

test('a lead-in that fails names its step, and the person goes on by hand', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const first = await recordSearch(studio, serve(site));
  await first.hurry(1);
  site.on(
    '/',
    ({ fields }) => SEARCH.replace('<button>Search</button>', '<input type=submit value=Fetch>') + results(fields),
  );
  const { page, ended } = await resume(studio, first, 3, { phase: 'by-hand' });
  expect((await viewOf(studio))?.resumed).toMatchObject({
    step: { number: 3, sentence: 'Click “Search”' },
    problem: { code: 'target_missing' },
  });
  await page.getByRole('button', { name: 'Fetch' }).click();
  await page.getByText('Bath').waitFor();
  await pressToolbar(page, 'Record from here');
  await reaches(studio, 'ready');
  await page.getByText('Edit').first().click();
  await page.getByText('Code 0450').waitFor();
  await page.close();
  expect((await ended).resumed?.added).toBe(1);
  expect((await reread(studio, first)).sentences[3]).toBe('Click “Edit” in the entry with [customer]');
});

test('a step that changes something is done only when asked for, and Discard changes nothing', {
  tag: '@slow',
}, async ({ studio, site }) => {
  site.on('/', ({ method }) =>
    method === 'POST' ? '<label>Note <input></label>' : '<form method=post><button>Save</button></form>',
  );
  const first = await studio.record(site.url, async (page) => {
    await page.getByText('Save').click();
    await page.getByLabel('Note').waitFor();
  });
  const request = { flowId: first.detail.id, afterStepId: first.flow.steps[1]?.id ?? '', purpose: 'record' } as const;
  await expect(studio.recorder.call('resumeFlow', request)).rejects.toThrow(
    'Step 2 (Click “Save”) is on the way there',
  );

  const byHand = await resume(studio, first, 2, { changes: 'by-hand', phase: 'by-hand' });
  await pressToolbar(byHand.page, 'Cancel');
  await byHand.ended;
  expect(site.posted('/')).toHaveLength(1);

  const { page } = await resume(studio, first, 2, { changes: 'do' });
  expect(site.posted('/')).toHaveLength(2);
  await type(page.getByLabel('Note'), 'never kept');
  await studio.recorder.call('stopRecording', { discard: true });
  expect((await reread(studio, first)).detail).toEqual(first.detail);
});

test('pointing gives a target that follows the given value, a reading, or nothing after Esc', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const first = await recordSearch(studio, serve(site));
  const link = await resume(studio, first, 2, { purpose: 'element', inputs: { customer: 'initech' } });
  await pressToolbar(link.page, 'Click around first');
  await reaches(studio, 'by-hand');
  await link.page.getByRole('button', { name: 'Search' }).click();
  await link.page.getByText('Derby').waitFor();
  await pressToolbar(link.page, 'Point now');
  await reaches(studio, 'ready');
  await link.page.getByText('Edit').hover();
  await link.page.mouse.down().catch(() => undefined);
  expect((await link.ended).resumed?.pointed).toMatchObject({
    text: 'Edit',
    target: { holds: { text: '{{customer}}', in: 'row' } },
  });

  const list = await resume(studio, first, 3, { purpose: 'result' });
  await list.page.getByText('Bath').click();
  await clickInOverlay(list.page, 'checkbox', 'Return Name');
  await pressToolbar(list.page, 'Keep');
  expect((await list.ended).resumed?.pointed).toMatchObject({
    reading: {
      as: 'table',
      columns: expect.arrayContaining([expect.objectContaining({ name: 'city', sample: 'Leeds' })]),
    },
    more: { by: 'auto' },
  });

  const check = await resume(studio, first, 3, { purpose: 'value' });
  await check.page.getByText('Bath').hover();
  await check.page.mouse.down().catch(() => undefined);
  expect((await check.ended).resumed?.pointed).toMatchObject({ text: 'Bath', reading: { as: 'text' } });

  const nothing = await resume(studio, first, 1, { purpose: 'element' });
  await nothing.page.keyboard.down('Escape').catch(() => undefined);
  expect(await nothing.ended).toEqual({ resumed: { flowId: first.detail.id, added: 0 } });
  expect((await reread(studio, first)).flow).toEqual(first.flow);
});

test('a crash loses no new step and adds no flow, even if the flow was deleted meanwhile', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const first = await recordSearch(studio, serve(site));
  const ids = async () => (await studio.host.call('listFlows', undefined)).map(({ id }) => id).sort();
  const before = await ids();
  const { page } = await resume(studio, first, 2);
  await type(page.getByLabel('City'), 'Bath');
  await expect.poll(async () => (await viewOf(studio))?.inputs[1]?.example).toBe('Bath');
  await studio.host.call('deleteFlow', { id: first.detail.id });
  await studio.cli.endHost('SIGKILL');
  await page.close();
  await studio.connect();
  expect(await ids()).toEqual(before);
  expect((await reread(studio, first)).sentences).toEqual(first.sentences.toSpliced(2, 0, 'Type [city] into “City”'));
});
