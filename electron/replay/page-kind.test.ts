import { expect, test } from 'vitest';
import type { PageFacts } from '../page/reading/page-facts';
import { rowOnPage } from './only-hit';
import { judgePage, type RecordedPage } from './page-kind';

const facts = (path: string, headings: string[], more: Partial<PageFacts> = {}): PageFacts => ({
  address: `https://example.com/${path}`,
  title: 'Office',
  path,
  headings,
  labels: [],
  values: [],
  denials: [],
  ...more,
});
const recorded = (path: string, headings: string[], labels: string[] = []): RecordedPage => ({
  page: { path, headings, labels },
  title: 'Office',
  section: headings.at(-1),
  examples: ['acme'],
});
const says = (text: string, section = '') => ({ denials: [{ text, isAboutSearch: true, section }] });
const SEARCH = recorded('search', ['4 results for acme']);
const PANEL = { labels: ['City', 'Code'] };
const EARLIER: RecordedPage = { title: 'Search for acme - Wiki', section: 'Matching pages', examples: ['acme'] };

test.each<[string, string, RecordedPage, PageFacts]>([
  ['same', 'the list is just gone', SEARCH, facts('search', [])],
  ['same', 'its heading repeats the search', SEARCH, facts('search', ['Results for initech'])],
  ['same', 'it apologises in its own words', SEARCH, facts('search', ['Sorry, we came up short'])],
  ['same', 'the value is in the path', recorded('tag/acme', ['acme']), facts('tag/initech', ['initech'])],
  ['same', 'another record has no rows', recorded('c/*', ['Hooli'], PANEL.labels), facts('c/*', ['Initech'], PANEL)],
  ['same', 'that record’s path is a name', recorded('c/ann', ['Ann', 'Orders']), facts('c/bob', ['Bob', 'Orders'])],
  ['same', 'an earlier flow’s title is as it was', EARLIER, facts('', [], { title: 'Search for initech - Wiki' })],
  ['nothing-found', 'it says so at another address', SEARCH, facts('none', ['Help'], says('No results'))],
  ['nothing-found', 'it repeats what was asked', SEARCH, facts('search', ['Initech'], says('No results for initech'))],
  ['other', 'a part of it is empty', SEARCH, facts('c/*', ['Umbrella', 'Tests'], says('No results', 'Tests'))],
  ['other', 'it is at another address', SEARCH, facts('c/*', [])],
  ['other', 'an id stands for a word', recorded('c/search', ['Find']), facts('c/*', ['Umbrella'])],
  ['other', 'one script serves all pages', SEARCH, facts('search', ['Umbrella'])],
  ['other', 'a record is drawn beneath the heading', recorded('', ['Customers']), facts('', ['Customers', 'Initech'])],
  ['other', 'labels stand where the list was', recorded('', ['Customers']), facts('', ['Customers'], PANEL)],
  ['other', 'a record’s own list is empty', SEARCH, facts('c/*', ['Initech'], says('No orders found'))],
  ['other', 'an earlier flow’s title is a name', EARLIER, facts('', [], { title: 'Initech - Wiki' })],
])('a page is judged %s when %s', (verdict, _why, then, now) => {
  expect(judgePage(then, now, ['initech']).is).toBe(verdict);
});

test('a row is taken only from a page that gives every column, once, for what was asked', () => {
  const columns = ['Name', 'City'].map((label) => ({ name: label.toLowerCase(), label, source: label }));
  const rowOf = (heading: string, ...labels: string[]) => {
    const values = labels.map((label) => ({ label, text: 'Derby', link: '' }));
    return rowOnPage(columns, facts('c/*', [heading], { values }), heading, ['initech']);
  };
  expect(rowOf('Initech Ltd', 'City')).toEqual({ name: 'Initech Ltd', city: 'Derby' });
  expect(rowOf('Initech Ltd', 'Town')).toBeUndefined();
  expect(rowOf('Initech Ltd', 'City', 'City #2')).toBeUndefined();
  expect(rowOf('Customer Initech', 'City')).toBeUndefined();
  expect(rowOf('Ann Lee', 'City')).toBeUndefined();
});
