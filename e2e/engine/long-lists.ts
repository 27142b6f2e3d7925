/** Sites whose lists go on, each in its own way. A search for a word that ends in a number finds that many rows. */
import { expect, type Page } from '@playwright/test';
import type { MoreRows } from '../../shared/rows';
import { type Site, table } from './site';
import { point, type Recorded, type Studio, type } from './studio';

const CITIES = ['Leeds', 'York', 'Bath', 'Derby', 'Cork'];
/** These rows are identical, and lie on both sides of the first page's end. */
const TWINS = [8, 9, 10, 11];
export const RECORDED = 'acme65';
export const FORM = '<h1>Customers</h1><form><label>Customer <input name=q></label> <button>Search</button></form>';

function countOf(word = ''): number {
  return Number(/\d+$/.exec(word)?.[0] ?? 0);
}

export function found(word = '', from = 0, count = Infinity): { name: string; city: string; code: string }[] {
  return Array.from({ length: Math.min(count, countOf(word) - from) }, (_, index) => {
    const number = TWINS.includes(from + index) ? 8 : from + index;
    return {
      name: `${word} shop ${number + 1}`,
      city: CITIES[number % 5] ?? '',
      code: String(number).padStart(6, '0'),
    };
  });
}

interface Place {
  page: number;
  last: number;
  link(page: number, text: string | number): string;
}

/** The server draws each page, with the pager that `pager` gives. */
function drawnByServer(pager: (place: Place) => string, isClamped = false) {
  return (site: Site, size: number): void => {
    site.on('/', ({ fields: { q = '', page: asked = '1' } }) => {
      const last = Math.max(1, Math.ceil(countOf(q) / size));
      const page = isClamped ? Math.min(Number(asked), last) : Number(asked);
      const rows = found(q, (page - 1) * size, size);
      const link = (to: number, text: string | number): string => `<a href="/?q=${q}&page=${to}">${text}</a> `;
      return FORM + (rows.length > 0 ? `${table(rows)}<p>${pager({ page, last, link })}` : '<p>No customers found.');
    });
  };
}

const KIT = `const q = new URLSearchParams(location.search).get('q') ?? '';
  const get = async (from, count = size) => { const reply = await fetch('/rows?q=' + q + '&from=' + from + '&count=' + count); if (!reply.ok) throw new Error(); return reply.json(); };
  const tr = (row) => '<tr><td>' + row.name + '<td>' + row.city + '<td>' + row.code;
  const cells = (row) => [row.name, row.city, row.code].map((text) => '<span role=gridcell>' + text + '</span>').join('');`;
const TABLE = '<table><thead><tr><th>Name<th>City<th>Code</thead><tbody id=rows></tbody></table>';
const GRID_HEAD =
  '<div role=row><span role=columnheader>Name</span><span role=columnheader>City</span><span role=columnheader>Code</span></div>';

function drawnByScript(markup: string, script: string) {
  return (site: Site, size: number): void => {
    const style =
      '<style>td { height: 40px } [role=row] { display: flex; height: 24px } [role=row] span { width: 200px }</style>';
    site.on('/', `${style}${FORM}${markup}<script type=module>const size = ${size}; ${KIT} ${script}</script>`);
    site.on('/rows', ({ fields: { q, from, count } }) => ({
      json: { total: countOf(q), items: found(q, Number(from), Number(count)) },
    }));
  };
}

const APPEND = `let count = 0, total = 1, isBusy = false;
  const load = async () => { if (isBusy || count >= total) return; isBusy = true; const answer = await get(count);
    total = answer.total; count += answer.items.length; rows.insertAdjacentHTML('beforeend', answer.items.map(tr).join('')); isBusy = false; };`;
/** Recycles its elements, so that their order in the markup is not that on the screen. */
const VIRTUAL = `const pool = []; const draw = (top, height, rowAt, total) => { rows.style.height = total * 24 + 'px';
  const [first, count] = [Math.max(0, Math.floor(top / 24) - 2), Math.ceil(height / 24) + 5];
  for (let index = first; index < first + count; index++) { const row = (pool[index % count] ??= rows.appendChild(document.createElement('div')));
    row.role = 'row'; row.style.cssText = index < total ? 'position:absolute;top:' + index * 24 + 'px' : 'display:none'; row.innerHTML = index < total ? cells(rowAt(index)) : ''; } };`;
const BOXED_GRID = `<div role=grid>${GRID_HEAD}<div id=box style="height:480px;overflow:auto"><div id=rows style="position:relative"></div></div></div>`;

export const LONG_LISTS = {
  'a Next link': {
    by: 'next',
    serve: drawnByServer(({ page, last, link }) => (page < last ? link(page + 1, 'Next') : '')),
  },
  'page numbers, three at a time': {
    by: 'numbers',
    serve: drawnByServer(({ page, last, link }) =>
      [page - 1, page, page + 1]
        .filter((to) => to >= 1 && to <= last)
        .map((to) => (to === page ? `<b>${to}</b> ` : link(to, to)))
        .join(''),
    ),
  },
  'a Next that stays on the last page': {
    by: 'next',
    serve: drawnByServer(({ page, link }) => link(page + 1, 'Next'), true),
  },
  'a Next that leads to an empty page': {
    by: 'next',
    serve: drawnByServer(({ page, link }) => link(page + 1, 'Weiter »')),
  },
  'a Next that goes round': {
    by: 'next',
    serve: drawnByServer(({ page, last, link }) => link((page % last) + 1, 'Next')),
  },
  'buttons, on a site that remembers the page': {
    by: 'next',
    serve: drawnByScript(
      `${TABLE}<p><button id=back>Previous</button> <span id=place></span> <button id=next>Next</button>`,
      `let page = Number(localStorage[q] ?? 1); const show = async (to) => { const { total, items } = await get((to - 1) * size); const last = Math.ceil(total / size);
        localStorage[q] = page = to; rows.innerHTML = items.map(tr).join(''); place.textContent = 'Page ' + page + ' of ' + last; back.disabled = page < 2; next.disabled = page >= last; };
      back.onclick = () => show(page - 1); next.onclick = () => show(page + 1); show(page);`,
    ),
  },
  'Load more': {
    by: 'button',
    serve: drawnByScript(
      `${TABLE}<button id=more>Load more</button>`,
      `${APPEND} more.onclick = async () => { await load(); more.hidden = count >= total; }; more.onclick();`,
    ),
  },
  'Show more, which draws all rows anew': {
    by: 'button',
    serve: drawnByScript(
      `${TABLE}<a id=more href=#>Show more results</a>`,
      `let count = 0; const show = async () => { const { total, items } = await get(0, (count += size)); rows.innerHTML = items.map(tr).join(''); more.hidden = count >= total; };
      more.onclick = (event) => { event.preventDefault(); show(); }; show();`,
    ),
  },
  'endless scroll with a mark, above a long footer': {
    by: 'scroll',
    serve: drawnByScript(
      `${TABLE}<div id=sentinel style="height:1px"></div><footer style="height:1500px">About us</footer>`,
      `${APPEND} await load(); new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && load()).observe(sentinel);`,
    ),
  },
  'endless scroll in a box, after a pause': {
    by: 'auto',
    serve: drawnByScript(
      `<div id=box style="height:300px;overflow:auto">${TABLE}</div>`,
      `${APPEND} let timer; load();
      box.onscroll = () => { clearTimeout(timer); timer = setTimeout(() => box.scrollTop + box.clientHeight >= box.scrollHeight - 5 && load(), 120); };`,
    ),
  },
  'a virtual grid': {
    by: 'virtual',
    serve: drawnByScript(
      BOXED_GRID,
      `${VIRTUAL} const { items } = await get(0, 1e6); box.onscroll = () => draw(box.scrollTop, 480, (index) => items[index], items.length); box.onscroll();`,
    ),
  },
  'a virtual grid that the window scrolls': {
    by: 'virtual',
    serve: drawnByScript(
      `<div role=grid>${GRID_HEAD}<div id=rows style="position:relative"></div></div><footer>About us</footer>`,
      `${VIRTUAL} const { items } = await get(0, 1e6); onscroll = () => draw(scrollY - rows.offsetTop, innerHeight, (index) => items[index], items.length); onscroll();`,
    ),
  },
  'a virtual grid that fetches its rows late': {
    by: 'virtual',
    serve: drawnByScript(
      BOXED_GRID,
      `${VIRTUAL} const { total, items } = await get(0, 30); let timer;
      const show = () => draw(box.scrollTop, 480, (index) => items[index] ?? { name: 'Loading…', city: '', code: '' }, total);
      const fill = async () => { const from = Math.max(0, Math.floor(box.scrollTop / 24) - 2); (await get(from, 26)).items.forEach((row, at) => { items[from + at] = row; }); show(); };
      box.onscroll = () => { show(); clearTimeout(timer); timer = setTimeout(fill, 150); }; show();`,
    ),
  },
} satisfies Record<string, { by: MoreRows['by']; serve(site: Site, size: number): void }>;

export async function searchFor(page: Page, word = RECORDED): Promise<void> {
  page.setDefaultTimeout(8000);
  await type(page.getByLabel('Customer', { exact: true }), `${word}\n`);
  await page.getByText(`${word} shop 2`, { exact: true }).waitFor();
}

export function pointAtList(page: Page): Promise<void> {
  return point(page.getByText('York', { exact: true }));
}

export function recordList(studio: Studio, site: Site): Promise<Recorded> {
  return studio.record(site.url, async (page) => {
    await searchFor(page);
    await pointAtList(page);
  });
}

export function moreOf({ flow }: Recorded): MoreRows['by'] | undefined {
  return flow.steps.find((step) => step.kind === 'read')?.more?.by;
}

/** Runs the flow, and gives its rows with whether it said that there are more. */
export async function rowsFor(flow: Recorded, customer: string, limit?: number) {
  const run = await flow.run({ customer, ...(limit && { max_rows: limit }) });
  expect(run.problem, flow.sentences.join('\n')).toBeUndefined();
  return { rows: Object.values(run.result ?? {})[0], more: (run.partial ?? []).length > 0 };
}
