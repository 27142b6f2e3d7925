/** Replay on a site that has been redesigned. Which element is chosen is tested in page/healing and by bench:healing. */
import { expect } from '@playwright/test';
import { html, type Site, search, table } from './site';
import { point, test, type } from './studio';

function shop(site: Site): void {
  site
    .on(
      '/',
      `<h1>Customers</h1><form onsubmit="event.preventDefault(); fetch('/rows?q=' + q.value).then(r => r.text()).then(t => out.innerHTML = t)">
      <label>Customer <input id=q></label><button id=go>Search</button></form><div id=out></div>`,
    )
    .on('/rows', ({ fields }) => table(search(fields.q)));
}

test('a reading flow outlives new markup, words and request paths', async ({ studio, site }) => {
  shop(site);
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'Acme');
    await page.getByRole('button').click();
    await point(page.getByText('Acme Ltd'));
  });
  site
    .on(
      '/',
      `<main><h1>Customers</h1><div class=bar><a href=# class=x>Save search</a> <span><input type=search id=k placeholder="Customer name"></span>
      <a href=# onclick="fetch('/v2/find?text=' + k.value).then(r => r.text()).then(t => hits.innerHTML = t); return false">Search customers</a></div>
      <section id=hits></section></main>`,
    )
    .on('/v2/find', ({ fields }) => {
      const rows = search(fields.text).map(({ name, city, code }) => `<tr><td>${code}<td>${html(name)}<td>${city}`);
      return `<div><table class=grid><thead><tr><th>Code<th>Customer name<th>Town</thead>${rows.join('')}</table></div>`;
    });
  expect(await recorded.result({ customer: 'Globex' })).toEqual(search('Globex'));
});

test('a change is made on the element with the same meaning, or not at all @slow', async ({ studio, site }) => {
  const form = (controls: string, after = ''): void =>
    void site.on(
      '/',
      `<h1>Note</h1><form method=post action=/save><label>Text <input name=text></label>${controls}</form>${after}`,
    );
  site.on('/save', '<h1>Saved</h1>');
  form('<button id=save name=did value=save>Save</button>');
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Text'), 'one');
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  await recorded.hurry(5);
  const posted = (): string[] => site.posted('/save').map(({ did }) => did ?? '');

  form('<button id=save name=did value=as>Save as</button>');
  expect((await recorded.run({ text: 'two' })).problem?.code).toBe('target_missing');

  form(
    '<div><button name=did value=draft>Save draft</button><button name=did value=changes>Save changes</button></div>',
  );
  expect((await recorded.run({ text: 'two' })).problem).toBeUndefined();

  // The true button is on its way.
  site.on('/late', () => ({ html: '<button id=save name=did value=late>Save</button>', delayMs: 2500 }));
  form(
    '<button name=did value=early>Save changes</button>',
    `<script>document.forms[0].oninput = () => setTimeout(() => fetch('/late').then(r => r.text()).then(t => document.forms[0].insertAdjacentHTML('beforeend', t)), 200)</script>`,
  );
  await recorded.hurry(8);
  expect((await recorded.run({ text: 'two' })).problem).toBeUndefined();
  expect(posted()).toEqual(['save', 'changes', 'late']);
});

test('a target that follows an input is healed within its own row @slow', async ({ studio, site }) => {
  const list = (draw: (name: string, code: string) => string, around: (rows: string) => string): void =>
    void site.on('/', ({ fields: { q } }) => {
      const rows =
        q === undefined
          ? ''
          : around(
              search(q.slice(0, 4))
                .map(({ name, code }) => draw(name, code))
                .join(''),
            );
      return `<h1>Customers</h1><form><label>Customer <input name=q></label></form>${rows}`;
    });
  list(
    (name, code) => `<tr><td>${name}<td><a href=/one?code=${code}>Edit</a>`,
    (rows) => `<table><thead><tr><th>Name<th></thead>${rows}</table>`,
  );
  site.on('/one', ({ fields }) => `<h1>Customer</h1><p><b>Phone:</b> <span>tel-${fields.code}</span></p>`);
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'Acme Tools\n');
    await page.getByRole('link').last().click();
    await point(page.getByText('tel-'));
  });
  list(
    (name, code) => `<tr><td><button onclick="location = '/one?code=${code}'">Modify</button><td><b>${name}</b>`,
    (rows) => `<div><table class=new><thead><tr><th><th>Customer name</thead>${rows}</table></div>`,
  );
  site.on('/one', ({ fields }) => `<h1>Customer</h1><dl><dt>Fax<dd>none<dt>Phone number<dd>tel-${fields.code}</dl>`);
  expect(await recorded.result({ customer: 'Globex Europe' })).toBe('tel-0451');
  expect((await recorded.run({ customer: 'Globex Asia' })).problem?.message).toContain('Nothing on the page matches');
});

test('an optional step, a wait and a sign-in page are not healed @slow', async ({ studio, site }) => {
  site.on('/', '<h1>Orders</h1><a href=/next>Next</a>').on('/next', '<h1>Second page</h1>');
  const recorded = await studio.record(site.url, async (page) => {
    await page.getByRole('link').click();
    await page.getByText('Second page').waitFor();
  });
  await recorded.hurry(2);
  const [open, click] = recorded.flow.steps;
  if (!open || click?.kind !== 'click') throw new Error('The click was not recorded.');
  const visits = (): number => site.asked.filter(({ path }) => path === '/next').length;

  site.on('/', '<h1>Sign in</h1><input type=password><a href=/next>Continue</a>');
  expect((await recorded.run()).status).toBe('failed');
  site.on('/', '<h1>Orders</h1><a href=/next>Continue</a>');
  await recorded.edit({ steps: [open, { ...click, optional: true }] });
  expect((await recorded.run()).steps[1]?.state).toBe('skipped');
  await recorded.edit({ steps: [open, { id: 'wait', kind: 'wait', target: click.target }] });
  expect((await recorded.run()).problem?.code).toBe('target_missing');
  expect(visits()).toBe(1);

  await recorded.edit({ steps: [open, click] });
  expect(await recorded.result()).toContain('Second page');
});

test('a neighbour does not stand in for a button or a value @slow', async ({ studio, site }) => {
  const edit = (part: string): string =>
    `<div><button title=${part} onclick="location = '/${part}'">Edit</button></div>`;
  const parts = (first: string, second: string): void =>
    void site.on('/', `<h2>Boat</h2>${edit(first)}<h2>Notes</h2>${edit(second)}`);
  const help = (lead: string): void =>
    void site.on('/Notes', `<h4>Help:</h4><div>${lead}<ul><li>Be brief</ul><p>Read the manual first</p></div>`);
  parts('Boat', 'Notes');
  help('<p id=lead>Notes are shared with the crew</p>');
  const recorded = await studio.record(site.url, async (page) => {
    await page.getByTitle('Notes').click();
    await point(page.getByText('Notes are shared'));
  });
  await recorded.hurry(2);
  expect(await recorded.result()).toBe('Notes are shared with the crew');

  help('');
  expect((await recorded.run()).status).toBe('failed');
  parts('Notes', 'Boat');
  await recorded.run();
  expect(site.asked.filter(({ path }) => path === '/Boat')).toEqual([]);
});
