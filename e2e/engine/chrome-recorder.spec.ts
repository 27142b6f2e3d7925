import { expect } from '@playwright/test';
import { change, click, leadsTo, navigate, press } from '../../electron/formats/chrome-recorder/testing';
import { html, redirect, type Site, search } from './site';
import { Recorded, type Studio, test } from './studio';

async function imported({ host }: Studio, title: string, ...steps: unknown[]): Promise<Recorded> {
  const base64 = Buffer.from(JSON.stringify({ title, steps: steps.flat() })).toString('base64');
  const flow = new Recorded(host, await host.call('importFlow', { base64 }));
  await flow.hurry(6);
  return flow;
}

const sent = (site: Site, path: string) =>
  site.asked.filter((asked) => asked.path === path).map(({ fields }) => fields);

test('an imported order signs in, and takes other values through a frame, a shadow root and a select', async ({
  studio,
  site,
}) => {
  let button = 'Place order';
  site
    .on(
      '/login',
      '<form method=post action=/session><label>User <input id=user name=u></label><label>Password <input id=password name=p type=password></label><button hidden>Go</button></form>',
    )
    .on('/session', () => redirect('/desk', { 'set-cookie': 'session=abcdef0123456789abcdef' }))
    .on('/desk', ({ headers }) =>
      headers.cookie
        ? '<h1>Desk</h1><iframe hidden></iframe><iframe src=/form width=600 height=300></iframe>'
        : redirect('/login'),
    )
    .on(
      '/form',
      () => `<x-item></x-item><select id=country><option value=uk>Britain<option value=de>Germany<option value=fr>France</select>
      <label><input type=checkbox id=express> Express</label><button id=order><span>${button}</span></button><p id=said></p>
      <script>
        const root = document.querySelector('x-item').attachShadow({ mode: 'open' });
        root.innerHTML = '<div><input></div>';
        order.onclick = async () => {
          const body = new URLSearchParams({ item: root.querySelector('input').value, country: country.value, express: express.checked });
          said.textContent = await (await fetch('/orders', { method: 'POST', body })).json();
        };
      </script>`,
    )
    .on('/orders', () => ({ json: 'Thank you' }));
  const frame = { frame: [1] };
  const flow = await imported(
    studio,
    'Order',
    navigate(`${site.url}/login`),
    change('User', 'ann'),
    press('Tab'),
    change('Password', 'hunter2-hunter2'),
    press('Enter', leadsTo(`${site.url}/desk`)),
    change([['x-item', 'input'], ['xpath//html/body/x-item', 'xpath//div/input'], ['pierce/input']], 'Nut', frame),
    click([['#country']], frame),
    change([['#country']], 'de', frame),
    click('Express', frame),
    click([['aria/Place order', 'aria/[role="generic"]'], ['#order > span'], ['text/Place order']], frame),
  );
  expect(flow.flow.steps.filter(({ changes }) => changes)).toHaveLength(1);
  await flow.result({ value: 'Bolt "M4"', country: 'de' });
  // Only a fingerprint lets a run heal.
  button = 'Place your order';
  const second = await flow.run({ value: 'Washer', country: 'France' });
  expect(second).toMatchObject({ status: 'done', healed: true, version: flow.detail.version });
  expect(site.posted('/orders')).toEqual([
    { item: 'Bolt "M4"', country: 'de', express: 'true' },
    { item: 'Washer', country: 'fr', express: 'true' },
  ]);
  expect(site.posted('/session')).toEqual([{ u: 'ann', p: 'hunter2-hunter2' }]);
  expect(await studio.host.call('exportFlow', { id: flow.detail.id })).not.toContain('hunter2');
});

function serveSearch(site: Site, api: string): void {
  const rows = (word: string): string =>
    search(word)
      .map(
        ({ name, code }) =>
          `<tr><td><a href="/view?code=${code}">${html(name)}</a><td><a href="/edit?code=${code}">Edit</a>`,
      )
      .join('');
  site
    .on(
      '/',
      `<input id=search aria-label=Search><table><tbody id=rows>${rows('')}</tbody></table><script>
      let timer;
      search.oninput = () => { clearTimeout(timer); timer = setTimeout(async () => {
        const reply = await fetch('${api}/rows?q=' + encodeURIComponent(search.value));
        if (reply.ok) rows.innerHTML = await reply.text();
      }, 500); };</script>`,
    )
    .on('/rows', ({ fields: { q = '' } }) => ({
      html: rows(q),
      status: q === 'broken' ? 500 : 200,
      delayMs: api ? 1800 : 100,
      headers: { 'access-control-allow-origin': '*' },
    }))
    .on('*', ({ path, fields }) => `<main><h1>${path} ${fields.code}</h1></main>`);
}

test('an imported search waits for a slow answer of another site, and fails with it', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  serveSearch(site, site.otherUrl);
  const flow = await imported(studio, 'Slow', navigate(site.url), change('Search', 'Acme'));
  const page = await flow.result({ search: 'Initech' });
  expect(page).toContain('Initech');
  expect(page).not.toContain('Acme');
  expect((await flow.run({ search: 'broken' })).problem?.code).toBe('site_error');
});

test('an imported click follows the value, before and after it has a fingerprint', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  serveSearch(site, '');
  const start = [navigate(site.url), change('Search', 'Initech')];
  const inRow = (cell: number) => [[`td:nth-of-type(${cell}) > a`], [`xpath///*[@id="rows"]/tr/td[${cell}]/a`]];
  const byName = await imported(
    studio,
    'View',
    start,
    click([['aria/Initech[role="link"]'], ...inRow(1)], leadsTo(`${site.url}/view`)),
  );
  const byRow = await imported(
    studio,
    'Edit',
    start,
    click([['aria/Edit[role="link"]'], ...inRow(2)], leadsTo(`${site.url}/edit`)),
  );
  for (const [flow, path] of [
    [byName, '/view'],
    [byRow, '/edit'],
  ] as const) {
    expect((await flow.run({ search: 'Acme' })).problem?.code).toBe('target_ambiguous');
    expect(await flow.result({ search: 'Globex' })).toContain(`${path} 0450`);
    expect(await flow.result({ search: 'Acme Tools' })).toContain(`${path} 0013`);
    expect(sent(site, path)).toHaveLength(2);
  }
});

test('imported steps reach another site’s frame and pop-up, and no renamed button', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  site
    .on(
      '/',
      `<iframe src="${site.otherUrl}/inner"></iframe><a id=help target=_blank href="${site.otherUrl}/inner">Help</a>
      <button id=search onclick="fetch('/wrong')">Delete all</button>`,
    )
    .on('/inner', '<form action=/found><input id=search name=q aria-label=Search></form>')
    .on('/found', ({ fields }) => `<main>Found ${fields.q}</main>`);
  const target = `${site.otherUrl}/inner`;
  const asking = [change('Search', 'one', { target }), press('Enter', { target })].flat();
  const framed = await imported(studio, 'Framed', navigate(site.url), asking);
  await framed.result({ search: 'two' });
  await framed.result({ search: 'three' });
  const popUp = await imported(studio, 'Pop-up', navigate(site.url), click('Help'), asking);
  expect(await popUp.result({ search: 'four' })).toContain('Found four');
  expect(await popUp.result({ search: 'five' })).toContain('Found five');
  expect(sent(site, '/found').map(({ q }) => q)).toEqual(['two', 'three', 'four', 'five']);
  const renamed = await imported(studio, 'Renamed', navigate(site.url), click('Search'));
  await renamed.hurry(2);
  expect((await renamed.run()).problem?.code).toBe('target_missing');
  expect(sent(site, '/wrong')).toEqual([]);
});

test('an imported click takes neither another value’s row nor a button named like the value', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  let names = ['Acme'];
  const row = (name: string): string =>
    `<tr><td><a href="/open?name=${name}">${name}</a><td>Leeds<td><button onclick="fetch('/delete?name=${name}')">Delete</button>`;
  site
    .on(
      '/',
      () =>
        `<input id=search aria-label=Search><a href=/open?name=wrong>Settings</a><table>${names.map(row).join('')}</table>`,
    )
    .on('*', '<main>Done</main>');
  const start = [navigate(site.url), change('Search', 'Acme')];
  const opening = await imported(studio, 'Open', start, click([['aria/Acme[role="link"]'], ['td > a']]));
  const deleting = await imported(studio, 'Delete', start, click([['aria/Delete'], ['tr:nth-of-type(1) button']]));
  expect((await opening.run({ search: 'Settings' })).problem?.code).toBe('target_missing');
  expect((await deleting.run({ search: 'Globex' })).problem?.code).toBe('target_missing');
  names = ['Globex', 'Acme'];
  await deleting.result({ search: 'Acme' });
  expect([...sent(site, '/open'), ...sent(site, '/delete')]).toEqual([{ name: 'Acme' }]);
});
