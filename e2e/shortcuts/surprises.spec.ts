/** Sites that earn a shortcut, and then answer in a way that it has not seen. */
import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import { FORM as SIGN_IN_FORM, signIn } from '../engine/accounts';
import { type Asked, html, redirect } from '../engine/site';
import { test } from '../engine/studio';
import { Caller, FIRST_WORDS, searchAcme, usedShortcut } from './caller';
import { ASK, appPage, appSite, FORM, find, serverSite, table } from './directory';

test('a second page for some values only', async ({ studio, site }) => {
  serverSite(site, (word, { fields }) => {
    const page = Number(fields.page ?? 1);
    const next = find(word).length > page * 3 ? `<nav><a href="?q=${word}&page=${page + 1}">Next</a></nav>` : '';
    return table(find(word).slice(page * 3 - 3, page * 3)) + next;
  });
  const caller = await Caller.record(studio, site);
  await caller.switchOn();
  await caller.ask('stark', 'stark', 'soylent');
});

test('“did you mean” rows, a redirect to the only hit, and an error that has rows', async ({ studio, site }) => {
  site.on('/', FORM).on('/firm', () => `<h1>Wonka Sweets</h1><h2>Its suppliers</h2>${table(find('acme'))}`);
  site.on('/search', ({ fields: { q } }) => {
    if (q === 'wonka') return redirect('/firm');
    if (q === 'soylent') return { status: 500, html: FORM + table(find('acme')) };
    if (q !== 'glowbex') return FORM + table(find(q));
    return `${FORM}<p>No firms found.</p><aside><h2>Did you mean</h2>${table(find('globex'))}</aside>`;
  });
  const caller = await Caller.record(studio, site);
  await caller.switchOn();
  for (const word of ['glowbex', 'wonka', 'soylent'])
    expect.soft(usedShortcut(await caller.run(word)), word).toBe(false);
  await caller.ask('initech');
});

test('columns that swap places later', async ({ studio, site }) => {
  serverSite(site, (word) => table(find(word)));
  const caller = await Caller.record(studio, site);
  await caller.switchOn();
  serverSite(site, (word) => {
    const rows = find(word).map(({ name, city, code }) => `<tr><td>${html(name)}<td>${code}<td>${city}`);
    return `<table><thead><tr><th>Name<th>Code<th>City</thead><tbody>${rows.join('')}</tbody></table>`;
  });
  await caller.ask('globex', 'initech', 'acme');
});

test('a table of other firms that appears above the results later', async ({ studio, site }) => {
  const results = (word: string): string => `<section id=results><h2>Results</h2>${table(find(word))}</section>`;
  serverSite(site, results);
  const caller = await Caller.record(studio, site);
  await caller.switchOn();
  serverSite(
    site,
    (word) => `<section id=adverts><h2>Sponsored</h2>${table(find('soylent'))}</section>${results(word)}`,
  );
  await caller.ask('globex', 'initech');
});

test('a page that moves to a new request, while the old one goes on with old rows', async ({ studio, site }) => {
  appSite(site, ASK, (word) => find(word));
  const caller = await Caller.record(studio, site);
  await caller.switchOn();
  const renamed = (word: string) => find(word).map((firm) => ({ ...firm, city: 'Hull' }));
  site.on('/', appPage(ASK.replace("'/api?q='", "'/api?v=2&q='")));
  site.on('/api', ({ fields }) => ({ json: fields.v ? renamed(fields.q ?? '') : find(fields.q) }));
  // Nothing in the old answer shows this, so only a recheck can.
  let run = await caller.run('globex');
  for (let calls = 0; usedShortcut(run) && calls < 100; calls++) run = await caller.run('globex');
  expect(Object.values(run.result ?? {})).toEqual([renamed('globex')]);
  caller.truth = renamed;
  await caller.ask('initech', 'globex');
});

test('a filter kept in the session, which a step clears and a person sets meanwhile', async ({ studio, site }) => {
  let city = '';
  serverSite(site, (word) => table(find(word).filter((firm) => firm.city.includes(city))));
  site.on('/', '<a href=/everywhere>All cities</a>').on('/everywhere', () => {
    city = '';
    return FORM;
  });
  const caller = await Caller.record(studio, site, async (page) => {
    await page.getByText('All cities').click();
    await searchAcme(page);
  });
  await caller.ask(...FIRST_WORDS);
  city = 'Leeds';
  await caller.ask('globex');
});

test('a word kept in the session, with results at an address that never changes', async ({ studio, site }) => {
  let kept = '';
  site.on('/', FORM).on('/results', () => FORM + table(find(kept)));
  site.on('/search', ({ fields }) => {
    kept = fields.q ?? '';
    return redirect('/results');
  });
  await (await Caller.record(studio, site)).ask(...FIRST_WORDS, 'soylent');
});

for (const kind of ['a page', 'JSON']) {
  test(`a session that ends, after which ${kind} has fewer rows`, async ({ studio, site }) => {
    let session = '';
    const knows = ({ headers }: Asked): boolean => session !== '' && Boolean(headers.cookie?.includes(session));
    const shown = (word: string, asked: Asked) => find(word).filter(({ city }) => knows(asked) || city === 'Leeds');
    const header = (asked: Asked): string =>
      `<header>${knows(asked) ? '<a href=/logout>Sign out</a>' : '<a href=/login>Sign in</a>'}</header>`;
    site.on('/', (asked) => header(asked) + (kind === 'JSON' ? appPage(ASK) : FORM));
    site.on('/search', (asked) => header(asked) + FORM + table(shown(asked.fields.q ?? '', asked)));
    site.on('/api', (asked) => ({ json: shown(asked.fields.q ?? '', asked) }));
    site.on('/login', ({ method }) => {
      if (method !== 'POST') return SIGN_IN_FORM;
      session = randomUUID();
      return redirect('/', { 'set-cookie': `session=${session}; HttpOnly` });
    });
    const caller = await Caller.record(studio, site, async (page) => {
      await page.getByText('Sign in').click();
      await signIn(page);
      await searchAcme(page);
    });
    await (kind === 'JSON' ? caller.ask(...FIRST_WORDS) : caller.switchOn());
    session = '';
    await caller.ask('globex', 'initech');
    expect(site.posted('/login')).toHaveLength(2);
  });
}
