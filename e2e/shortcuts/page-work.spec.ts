/** Sites whose page does some of the work, so that the request alone does not give what a person sees. */
import { createHash, randomUUID } from 'node:crypto';
import type { Site } from '../engine/site';
import { test } from '../engine/studio';
import { Caller, FIRST_WORDS } from './caller';
import { ASK, allFirms, appPage, appSite, type Firm, FORM, find, serverSite, table } from './directory';

interface Trap {
  build(site: Site): void;
  /** Asked after the first words, which give no sign of the trap unless the name says so. */
  words: string[];
  truth?(word: string): Firm[];
}

const isClosed = ({ name }: Firm): boolean => name === 'Soylent Chat';
const open = (word: string): Firm[] => find(word).filter((firm) => !isClosed(firm));
const IDS = ['acme', 'globex', 'initech', 'soylent', 'wonka'];
const sign = (word: string): string => createHash('sha256').update(`salt${word}`).digest('hex');
const SIGN = `[...new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode('salt' + word)))]
  .map((byte) => byte.toString(16).padStart(2, '0')).join('')`;

function hiddenBy(marks: string, style = ''): Trap {
  return {
    build: (site) => serverSite(site, (word) => style + table(find(word), (firm) => (isClosed(firm) ? marks : ''))),
    words: ['soylent', 'soylent'],
    truth: open,
  };
}

const TRAPS: Record<string, Trap> = {
  'an id in the address in place of the word': {
    build: (site) => {
      const go = `location = '/group?id=' + ${JSON.stringify(IDS).replaceAll('"', "'")}.indexOf(q.value); return false`;
      site.on('/', FORM.replace('action=/search', `onsubmit="${go}"`));
      site.on('/group', ({ fields }) => table(find(IDS[Number(fields.id)])));
    },
    words: ['soylent'],
  },
  'an id that decides, beside a word that does not': {
    build: (site) =>
      appSite(
        site,
        `await (await fetch('/api?q=' + word + '&id=' + ${JSON.stringify(IDS)}.indexOf(word))).json()`,
        (_, { fields }) => find(IDS[Number(fields.id)]),
      ),
    words: ['soylent'],
  },
  'all filtering in the page': {
    build: (site) => appSite(site, `${ASK}.filter(({ name }) => name.toLowerCase().includes(word))`, allFirms),
    words: ['soylent'],
  },
  'a filter in the page on a flag, which few rows have': {
    build: (site) =>
      appSite(site, `${ASK}.filter(({ closed }) => !closed)`, (word) =>
        find(word).map((firm) => ({ ...firm, closed: isClosed(firm) })),
      ),
    words: ['soylent', 'soylent'],
    truth: open,
  },
  'a filter in the page on a status, which few rows have': {
    build: (site) =>
      appSite(site, `${ASK}.filter(({ status }) => status !== 'closed')`, (word) =>
        find(word).map((firm) => ({ ...firm, status: isClosed(firm) ? 'closed' : 'open' })),
      ),
    words: ['soylent'],
    truth: open,
  },
  'a filter in the page on a field that most rows lack': {
    build: (site) =>
      appSite(site, `${ASK}.filter(({ closedOn }) => !closedOn)`, (word) =>
        find(word).map((firm) => ({ ...firm, ...(isClosed(firm) && { closedOn: '2020-01-01' }) })),
      ),
    words: ['soylent'],
    truth: open,
  },
  'sorting in the page, of rows that mostly come sorted': {
    build: (site) => appSite(site, `${ASK}.sort((a, b) => a.name.localeCompare(b.name))`, (word) => find(word)),
    words: ['hooli', 'hooli'],
    truth: (word) => find(word).sort((a, b) => a.name.localeCompare(b.name)),
  },
  'only the first five shown': {
    build: (site) => appSite(site, `${ASK}.slice(0, 5)`, (word) => find(word)),
    words: ['stark', 'stark'],
    truth: (word) => find(word).slice(0, 5),
  },
  'a script that sorts the table which the server drew': {
    build: (site) =>
      serverSite(
        site,
        (word) => `${table(find(word))}<script>const body = document.querySelector('tbody');
          body.append(...[...body.rows].sort((a, b) => a.textContent.localeCompare(b.textContent)))</script>`,
      ),
    words: ['hooli', 'hooli'],
    truth: (word) => find(word).sort((a, b) => a.name.localeCompare(b.name)),
  },
  'long names cut short in the page': {
    build: (site) =>
      appSite(
        site,
        `${ASK}.map((firm) => ({ ...firm, name: firm.name.length > 30 ? firm.name.slice(0, 30) + '…' : firm.name }))`,
        (word) => find(word).map((firm) => (isClosed(firm) ? { ...firm, name: 'Soylent Chat '.repeat(6) } : firm)),
      ),
    words: ['soylent'],
    truth: (word) =>
      find(word).map((firm) => (isClosed(firm) ? { ...firm, name: 'Soylent Chat Soylent Chat Soyl…' } : firm)),
  },
  'a row hidden by a class': hiddenBy('class=closed', '<style>.closed { display: none }</style>'),
  'a row hidden by its style': hiddenBy('style="display: none"'),
  'a row hidden by the value of an attribute': {
    ...hiddenBy(''),
    build: (site) =>
      serverSite(
        site,
        (word) =>
          `<style>[data-state=closed] { display: none }</style>${table(find(word), (firm) => `data-state=${isClosed(firm) ? 'closed' : 'open'}`)}`,
      ),
  },
  'lower-casing and trimming in the page, for a server that matches exactly': {
    build: (site) =>
      appSite(site, ASK.replace('(word)', '(word.trim().toLowerCase())'), (word) =>
        // Any other spelling finds the first firm only.
        find(word.trim()).slice(0, /^[a-z]+$/.test(word) ? undefined : 1),
      ),
    words: ['Globex', 'Initech', 'globex ', 'initech '],
    truth: (word) => find(word.trim()),
  },
  '“did you mean” rows in the same answer, which the page does not list': {
    build: (site) =>
      appSite(site, `await (async ({ exact, items }) => exact ? items : [])(${ASK})`, (word) =>
        find(word).length > 0 ? { exact: true, items: find(word) } : { exact: false, items: find('globex') },
      ),
    words: ['glowbex'],
  },
  'a second request for long answers': {
    build: (site) =>
      appSite(
        site,
        `await (async ({ next, items }) => next ? [...items, ...(await (await fetch(next)).json()).items] : items)(${ASK})`,
        (word, { fields }) =>
          fields.rest
            ? { items: find(word).slice(3), next: null }
            : { items: find(word).slice(0, 3), next: find(word).length > 3 ? `/api?q=${word}&rest=1` : null },
      ),
    words: ['stark', 'stark'],
  },
  'a signed request, answered with other rows when the signature is wrong': {
    build: (site) =>
      appSite(
        site,
        `await (await fetch('/api?q=' + word, { headers: { 'x-signature': ${SIGN} } })).json()`,
        (word, { headers }) => find(word).slice(0, headers['x-signature'] === sign(word) ? undefined : 1),
      ),
    words: ['soylent'],
  },
  'a ticket that works once': {
    build: (site) => {
      const tickets = new Set<string>();
      site.on('/', () => {
        const ticket = randomUUID();
        tickets.add(ticket);
        return appPage(`await (await fetch('/api?ticket=${ticket}&q=' + word)).json()`);
      });
      site.on('/api', ({ fields }) => ({
        json: find(fields.q).slice(0, tickets.delete(fields.ticket ?? '') ? undefined : 1),
      }));
    },
    words: ['soylent'],
  },
};

for (const [name, { build, words, truth = find }] of Object.entries(TRAPS)) {
  test(`every answer is true: ${name}`, async ({ studio, site }) => {
    build(site);
    const caller = await Caller.record(studio, site);
    caller.truth = truth;
    await caller.ask(...FIRST_WORDS, ...words);
  });
}

test('a second request that corrects some rows', async ({ studio, site }) => {
  const merge = `await (async (firms, news) => firms.map((firm) => ({ ...firm, ...news[firm.code] })))(${ASK},
    await (await fetch('/changes?q=' + word)).json())`;
  appSite(site, merge, (word) => find(word));
  site.on('/changes', ({ fields }) => ({ json: fields.q === 'soylent' ? { K108: { city: 'Paris' } } : {} }));
  const caller = await Caller.record(studio, site);
  caller.truth = (word) => find(word).map((firm) => (firm.code === 'K108' ? { ...firm, city: 'Paris' } : firm));
  await caller.ask('globex', 'initech', 'acme', 'globex', 'soylent');
});
