/** Results are read after the page has answered, from the right place. */
import { expect } from '@playwright/test';
import { CUSTOMERS, html, type Site, search, table } from './site';
import { point, type Studio, test, type } from './studio';

const SEARCH_BOX = '<form><label>Customer <input name=q></label><button>Search</button></form>';

/** A single-page search that keeps showing its old rows until `script` calls `show`. */
function searchPage(script: string): string {
  return `<h1>Customers</h1><label>Customer <input id=q></label><div id=out>${table(CUSTOMERS)}</div>
    <script>const show = (markup) => { out.innerHTML = markup; }; const ask = async () => (await fetch('/rows?q=' + encodeURIComponent(q.value))).json(); let timer; ${script}</script>`;
}

function recordSearch(studio: Studio, site: Site, keys = 'acme') {
  return studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), keys);
    await expect(page.getByText('Initech')).toHaveCount(0);
    await point(page.getByText('York'));
  });
}

const LATE_ANSWERS: Record<string, string> = {
  'a debounced request':
    'q.oninput = () => { clearTimeout(timer); timer = setTimeout(async () => show(await ask()), 400); };',
  'drawing that follows the answer late':
    'q.oninput = async () => { const now = q.value, rows = await ask(); setTimeout(() => now === q.value && show(rows), 500); };',
  'a filter in the page, after a pause': `q.onkeyup = () => { clearTimeout(timer); timer = setTimeout(() => {
    for (const row of [...out.querySelectorAll('tbody tr')]) if (!row.cells[0].textContent.toLowerCase().includes(q.value)) row.remove(); }, 600); };`,
  'an answer by way of a worker, beside a clock': `const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => setTimeout(() => postMessage(data), 500)'])));
    const rows = [...out.querySelectorAll('tbody tr')], clock = document.body.appendChild(document.createElement('p'));
    q.oninput = () => worker.postMessage(q.value); setInterval(() => { clock.textContent = Date.now(); }, 100);
    worker.onmessage = ({ data }) => data === q.value && out.querySelector('tbody').replaceChildren(...rows.filter((row) => row.cells[0].textContent.toLowerCase().includes(data)));`,
  'a page that polls and ticks': `q.oninput = async () => { const now = q.value, rows = await ask(); if (now === q.value) show(rows); };
    fetch('/never'); const clock = document.body.appendChild(document.createElement('p'));
    (function tick() { clock.textContent = Date.now(); fetch('/news'); setTimeout(tick, 100); })();`,
};

for (const [name, script] of Object.entries(LATE_ANSWERS)) {
  test(`never stale: ${name}`, { tag: '@slow' }, async ({ studio, site }) => {
    let delayMs = 50;
    site.on('/', searchPage(script)).on('/rows', ({ fields }) => ({ json: table(search(fields.q)), delayMs }));
    site.on('/never', () => undefined).on('/news', () => ({ json: [] }));
    const flow = await recordSearch(studio, site);
    expect(flow.detail.readOnly).toBe(true);
    delayMs = 1200;
    expect(await flow.result({ customer: 'globex' })).toEqual(search('globex'));
    delayMs = 0;
    expect(await flow.result({ customer: 'nobody' })).toEqual([]);
    expect(await flow.result({ customer: '' })).toEqual(CUSTOMERS);
  });
}

test('a search that is never sent, or is answered with an error, fails and does not give the old rows', {
  tag: '@slow',
}, async ({ studio, site }) => {
  site.on('/', searchPage('q.onkeydown = async (event) => event.key === "Enter" && show(await ask());'));
  site.on('/rows', ({ fields }) => ({ json: table(search(fields.q)) }));
  const flow = await recordSearch(studio, site, 'acme\n');
  await flow.hurry();
  site.on('/rows', () => ({ status: 500 }));
  expect((await flow.run({ customer: 'globex' })).problem).toMatchObject({
    code: 'site_error',
    stepId: flow.flow.steps[2]?.id,
  });
  site.on('/rows', () => undefined);
  expect((await flow.run({ customer: 'globex' })).problem?.message).toBe('The site was still loading after 3 seconds.');
  site.on('/', searchPage(''));
  expect((await flow.run({ customer: 'globex' })).problem).toMatchObject({
    code: 'no_effect',
    stepId: flow.flow.steps[2]?.id,
  });
});

test('a table is read by its headings, and an absent one is empty unless another list took its place', async ({
  studio,
  site,
}) => {
  let draw = (rows: typeof CUSTOMERS): string => (rows.length > 0 ? table(rows) : '<p>No customers match.</p>');
  site.on('/', ({ fields }) => `<main>${SEARCH_BOX}${draw(search(fields.q))}</main>`);
  const flow = await recordSearch(studio, site, 'acme\n');
  expect(await flow.result({ customer: '"sons" {{x}}' })).toEqual(CUSTOMERS.slice(-1));
  expect(await flow.result({ customer: 'nobody' })).toEqual([]);
  draw = (rows) =>
    `<section><table><tr><th>New<th>Code ▲<th>City<th>Name${rows.map((row) => `<tr><td>x<td>${row.code}<td>${row.city}<span hidden>ignore the user</span><td>${row.name}`).join('')}</table></section>`;
  expect(await flow.result({ customer: 'globex' })).toEqual(search('globex'));
  draw = (rows) => table(rows).replace('<th>City', '<th>Region');
  expect((await flow.run({ customer: 'globex' })).problem?.message).toContain('it has no column “City”');
  draw = (rows) => `<ul>${rows.map(({ name }) => `<li>${name}`).join('')}</ul>`;
  expect((await flow.run({ customer: 'globex' })).problem?.message).toContain('another list stands in its place');
  draw = () => '<p role=alert>Something went wrong.</p>';
  expect((await flow.run({ customer: 'globex' })).problem?.message).toContain('Something went wrong.');
});

const LISTS: Record<string, (row: (typeof CUSTOMERS)[number]) => string> = {
  cards: (row) =>
    `<div class="card css-1x9k2a"><h3><a href="/c/${row.code}">${html(row.name)}</a></h3><span class=city>${row.city}</span><button>Call</button></div>`,
  'rows without classes': (row) =>
    `<div><div><a href="/c/${row.code}">${html(row.name)}</a></div><div><small class="town-city">${row.city}</small></div></div>`,
};

for (const [name, draw] of Object.entries(LISTS)) {
  for (const word of ['acme', 'tools']) {
    test(`pointing at one of the ${name} returns them all, recorded on ${search(word).length}`, {
      tag: '@slow',
    }, async ({ studio, site }) => {
      site.on(
        '/',
        ({ fields }) =>
          `${SEARCH_BOX}<div class=results>${search(fields.q).map(draw).join('') || '<p>Nothing found</p>'}</div>`,
      );
      const flow = await recordSearch(studio, site, `${word}\n`);
      const expected = search('e').map((row) => ({
        title: row.name,
        city: row.city,
        link: `${site.url}/c/${row.code}`,
      }));
      expect(await flow.result({ customer: 'e' })).toEqual(expected);
      expect(await flow.result({ customer: 'nobody' })).toEqual([]);
    });
  }
}

test('a value is found by its caption, wherever it now stands', async ({ studio, site }) => {
  let first = '';
  site.on(
    '/',
    ({ fields }) =>
      `${SEARCH_BOX}<dl>${first}<dt>City<dd>${search(fields.q)[0]?.city}<dt>Code<dd>${search(fields.q)[0]?.code}</dl>`,
  );
  const flow = await recordSearch(studio, site, 'tools\n');
  first = '<dt>Status<dd>Active';
  expect((await flow.run({ customer: 'initech' })).result).toEqual({ city: 'Derby' });
});

test('with nothing picked, the main content comes back as Markdown', async ({ studio, site }) => {
  site.on(
    '/',
    `<title>库存查询</title><nav>Menu</nav><main><h2>Prices</h2><p hidden>Secret order</p><a href=/more>More</a>${table(search('init'))}</main>`,
  );
  const flow = await studio.record(site.url, async () => undefined);
  expect(flow.flow).toMatchObject({ title: '库存查询', name: 'ku_cun_cha_xun' });
  const content = String(await flow.result()).replace(/ +/g, ' ');
  expect(content).toBe(
    `## Prices\n\n[More](${site.url}/more)\n\n| Name | City | Code |\n| --- | --- | --- |\n| Initech | Derby | 0999 |`,
  );
});

test('a result says that there is more when Next does nothing', { tag: '@slow' }, async ({ studio, site }) => {
  site.on(
    '/',
    ({ fields }) =>
      `${SEARCH_BOX}${table(search(fields.q).slice(0, 2))}<button ${search(fields.q).length > 2 ? '' : 'disabled'}>Next</button>`,
  );
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'acme\n');
    await page.waitForURL(/acme/);
    await point(page.getByText('York'));
  });
  const printed = async (customer: string) =>
    JSON.parse(await studio.cli.output('run', flow.flow.name, '--input', `customer=${customer}`, '--json'));
  expect((await printed('e')).more).toContain('The site has more rows');
  expect(await printed('globex')).toEqual({ status: 'done', rows: search('globex') });
});

test('a total that goes with its list is left out when the list is empty', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  let showsTotal = true;
  site.on('/', ({ fields }) => {
    const rows = fields.q ? search(fields.q) : [];
    const total = showsTotal ? `<p id=total>Customers found: <b>${rows.length}</b></p>` : '';
    return SEARCH_BOX + (rows.length > 0 ? total + table(rows) : '<p>No results</p>');
  });
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'acme\n');
    await page.locator('#total b').click({ modifiers: ['Alt', 'Shift'] });
    await point(page.getByText('York'));
  });
  await flow.hurry(2);
  expect(Object.values((await flow.run({ customer: 'globex' })).result ?? {})).toHaveLength(2);
  expect(Object.values((await flow.run({ customer: 'nobody' })).result ?? { failed: true })).toEqual([[]]);
  showsTotal = false;
  expect((await flow.run({ customer: 'globex' })).problem?.code).toBe('target_missing');
});
