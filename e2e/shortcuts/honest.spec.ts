/** On sites with nothing to hide, the shortcut must switch on, load no page, and stay true for any value. */
import { expect } from '@playwright/test';
import type { Site } from '../engine/site';
import { test } from '../engine/studio';
import { Caller, usedShortcut } from './caller';
import { ASK, allFirms, appPage, appSite, type Firm, FORM, find, serverSite, table } from './directory';

const GRAPHQL = `(await (await fetch('/graphql', { method: 'POST', headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ query: 'query Firms($text: String) { firms(text: $text) { edges { node { name city code } } } }', variables: { text: word } }),
})).json()).data.firms.edges.map(({ node }) => node)`;
const HASH_ROUTE = `q.onkeydown = (event) => { if (event.key === 'Enter') location.hash = '/find/' + encodeURIComponent(q.value); };
  (onhashchange = () => location.hash && search(decodeURIComponent(location.hash.slice(7))))();`;

const SITES: Record<string, (site: Site, firms: Firm[]) => void> = {
  'a page drawn by the server': (site, firms) => serverSite(site, (word) => table(find(word, firms))),
  'a word in the path': (site, firms) => {
    const form = FORM.replace(
      'action=/search',
      `onsubmit="location = '/find/' + encodeURIComponent(q.value); return false"`,
    );
    site.on('/', form).on('*', ({ path }) => form + table(find(decodeURIComponent(path.slice(6)), firms)));
  },
  JSON: (site, firms) =>
    appSite(site, `${ASK}.items`, (word) => ({ total: find(word, firms).length, items: find(word, firms) })),
  GraphQL: (site, firms) => {
    site.on('/', appPage(GRAPHQL)).on('/graphql', ({ body }) => {
      const edges = find(JSON.parse(body).variables.text, firms).map((node) => ({ node }));
      return { json: { data: { firms: { edges } } } };
    });
  },
  'a route after the #': (site, firms) => {
    appSite(site, ASK, (word) => find(word, firms));
    site.on('/', appPage(ASK, HASH_ROUTE));
  },
};

for (const [name, build] of Object.entries(SITES)) {
  test(`it switches on, asks once and is never a cache: ${name}`, async ({ studio, site }) => {
    const firms = allFirms();
    build(site, firms);
    const caller = await Caller.record(studio, site);
    caller.truth = (word) => find(word, firms);
    await caller.switchOn();

    firms.splice(2, 1, { name: 'Globex Africa', city: 'Derby', code: 'K102' });
    site.asked.length = 0;
    expect(usedShortcut(await caller.ask('globex'))).toBe(true);
    expect(site.asked.map(({ path }) => path)).toEqual([expect.not.stringMatching(/^\/$/)]);
    await caller.ask('nobody', 'wonka');
  });
}

for (const name of ['a page drawn by the server', 'a word in the path', 'GraphQL']) {
  test(`a value stays text: ${name}`, async ({ studio, site }) => {
    SITES[name]?.(site, allFirms());
    const caller = await Caller.record(studio, site);
    await caller.switchOn();
    // The first of each pair may teach the shortcut that kind of value.
    await caller.ask('r&d', '&d', 'c++', '++', '#1', 'o #', '100%', '%25', '"sons" <b>{{x}}', '"sons"');
    await caller.ask('k\\slash/co?', '\\slash/co?', '東京', '商事');
  });
}

test('a list of several pages is entered by the address of its first', async ({ studio, site }) => {
  serverSite(site, (word, { fields }) => {
    const [page, firms] = [Number(fields.page ?? 1), find(word)];
    const next = page < firms.length ? `<a rel=next href="/search?q=${word}&page=${page + 1}">Next</a>` : '';
    const shown = word === 'acme' ? firms : firms.slice(page - 1, page);
    return `${table(shown)}<nav>Page ${page} of ${word === 'acme' ? 1 : firms.length} ${word === 'acme' ? '' : next}</nav>`;
  });
  const caller = await Caller.record(studio, site);
  await caller.switchOn();
  site.asked.length = 0;
  expect((await caller.ask('globex')).shortcut).toEqual({ used: true, kind: 'address' });
  expect(site.asked.map(({ fields }) => fields.page)).toEqual([undefined, '2', '3']);
});
