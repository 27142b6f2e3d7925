/** The firms that every site of this suite lists, and the two usual ways to show them. */
import { type Asked, html, type Site } from '../engine/site';

export interface Firm {
  name: string;
  city: string;
  code: string;
}

const FIRMS = [
  ['Acme Ltd', 'Leeds'],
  ['Acme Tools', 'York'],
  ['Globex Asia', 'Leeds'],
  ['Globex Europe', 'Bath'],
  ['Globex West', 'York'],
  ['Initech East', 'Derby'],
  ['Initech North', 'Leeds'],
  // Like Globex in number and order, so that only a trap itself can give it away.
  ['Soylent Bars', 'Leeds'],
  ['Soylent Chat', 'Bath'],
  ['Soylent Mail', 'York'],
  // The only group that is not in alphabetical order.
  ['Hooli Video', 'Leeds'],
  ['Hooli Chat', 'Bath'],
  ['Hooli Mail', 'York'],
  ['Wonka Sweets', 'Derby'],
  ...['Air', 'Bank', 'Cars', 'Docks', 'Energy', 'Farms', 'Glass'].map((trade) => [`Stark ${trade}`, 'Leeds']),
  ['R&D Partners', 'Cork'],
  ['C++ Guild', 'Cork'],
  ['Studio #1', 'Cork'],
  ['100%25 Cotton', 'Cork'],
  ['100% Wool', 'Cork'],
  ['O\'Brien "Sons" <b>{{x}}', 'Cork'],
  ['Back\\slash/Co?', 'Cork'],
  ['東京商事', 'Cork'],
];

/** A fresh copy, which a test may change. */
export function allFirms(): Firm[] {
  return FIRMS.map(([name = '', city = ''], at) => ({ name, city, code: `K${100 + at}` }));
}

export function find(word = '', firms = allFirms()): Firm[] {
  return firms.filter(({ name }) => name.toLowerCase().includes(word.toLowerCase()));
}

export const FORM = '<title>Firms</title><form action=/search><label>Customer <input name=q></label></form>';
const HEAD = '<thead><tr><th>Name<th>City<th>Code</thead>';

/** `marks` gives a row's attributes. */
export function table(firms: Firm[], marks: (firm: Firm) => string = () => ''): string {
  const rows = firms.map((firm) => `<tr ${marks(firm)}><td>${html(firm.name)}<td>${firm.city}<td>${firm.code}`);
  return firms.length > 0 ? `<table>${HEAD}<tbody>${rows.join('')}</tbody></table>` : '<p>No firms found.</p>';
}

/** A form at `/`, whose results the server draws at `/search`. */
export function serverSite(site: Site, results: (word: string, asked: Asked) => string): void {
  site.on('/', FORM).on('/search', (asked) => FORM + results(asked.fields.q ?? '', asked));
}

/** In a page's script, the site's usual answer for `word`. */
export const ASK = `(await (await fetch('/api?q=' + encodeURIComponent(word))).json())`;

/** A single page that searches at Enter. `rows` is the script's expression for the firms to show for `word`. */
export function appPage(rows: string, script = ''): string {
  return `<title>Firms</title><label>Customer <input id=q></label><div id=out></div><script>
    function show(firms) {
      out.innerHTML = firms.length ? '<table>${HEAD}<tbody></tbody></table>' : '<p>No firms found.</p>';
      for (const { name, city, code } of firms) {
        const row = out.querySelector('tbody').insertRow();
        for (const text of [name, city, code]) row.insertCell().textContent = text;
      }
    }
    const search = async (word) => show(${rows});
    q.onkeydown = (event) => { if (event.key === 'Enter') search(q.value); };
    ${script}</script>`;
}

/** That page at `/`, with its JSON at `/api`. */
export function appSite(site: Site, rows: string, answer: (word: string, asked: Asked) => unknown): void {
  site.on('/', appPage(rows)).on('/api', (asked) => ({ json: answer(asked.fields.q ?? '', asked) }));
}
