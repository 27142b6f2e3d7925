/** Sites whose rows each have a page, a dialog or a panel of their own. Three rows make a page of the list. */
import type { Page } from '@playwright/test';
import { FORM, found, pointAtList, searchFor } from './long-lists';
import type { Site } from './site';
import type { Recorded, Studio } from './studio';

/** The fourth customer has no phone. */
export function withDetails(word: string) {
  return found(word).map((row, index) => ({
    ...row,
    phone: index === 3 ? '' : `Ext. ${word}-${index}`,
    owner: `Owner ${index % 2}`,
  }));
}

function details(word = '', code = ''): string {
  const { name, phone, owner } = withDetails(word).find((row) => row.code === code) ?? {};
  return `<h2>${name}</h2>${phone ? `<p><b>Phone:</b> <span>${phone}</span></p>` : ''}<p><b>Owner:</b> <span>${owner}</span></p>`;
}

/** A single-page list. `opener` is a row's last cell, and `script` defines `openRow`. */
function app(site: Site, { name = "' + row.name + '", opener = '', markup = '', script = '' }): void {
  site.on('/rows', ({ fields }) => ({ json: found(fields.q) }));
  site.on('/details', ({ fields }) => ({ json: details(fields.q, fields.code), delayMs: 60 }));
  site.on('/customer', ({ fields }) => details(fields.q, fields.code));
  site.on(
    '/',
    `<main id=view></main>${markup}<script>let q = '', page = 0, all = [];
    const details = async (code) => (await fetch('/details?q=' + q + '&code=' + code)).json();
    const draw = () => { out.innerHTML = all.length ? '<table><thead><tr><th>Name<th>City<th>Code${opener ? '<th>' : ''}</thead><tbody>' + all.slice(page * 3, page * 3 + 3).map((row) =>
      '<tr data-code=' + row.code + '><td>${name}<td>' + row.city + '<td>' + row.code + '${opener && `<td>${opener}`}').join('') + '</table><button onclick="page--; draw()" ' + (page ? '' : 'disabled') +
      '>Previous</button> <button onclick="page++; draw()" ' + (page * 3 + 3 < all.length ? '' : 'disabled') + '>Next</button>' : ''; };
    const showList = () => { view.innerHTML = '${FORM}<div id=out></div>'; draw();
      view.querySelector('form').onsubmit = async (event) => { event.preventDefault(); q = event.target.q.value; page = 0; all = await (await fetch('/rows?q=' + q)).json(); draw(); };
      out.onclick = (event) => { const code = event.target.closest('[data-code]')?.dataset.code; if (code) openRow(code, event); }; };
    ${script}; showList();</script>`,
  );
}

const byName = (page: Page) => page.getByText('acme5 shop 1', { exact: true }).click();
const byButton = (page: Page) => page.getByRole('button', { name: 'View' }).first().click();
const BUTTONS = '<button>Delete</button> <button>View</button>';
const ONLY_VIEW = "if (event.target.textContent !== 'View') return fetch('/delete', { method: 'POST' });";
const DIALOG = {
  opener: BUTTONS,
  markup:
    '<dialog id=box oncancel="return false"><div id=inside></div><button onclick="box.close()">Close</button></dialog>',
  script: `async function openRow(code, event) { ${ONLY_VIEW} box.showModal(); inside.innerHTML = await details(code); }`,
};
const LINK = `<a href="/customer?q=' + q + '&code=' + row.code + '">' + row.name + '</a>`;

export interface RowPages {
  serve(site: Site): void;
  open(page: Page): Promise<unknown>;
  back?(page: Page): Promise<unknown>;
  inNewTab?: boolean;
}

export const ROW_PAGES = {
  links: {
    serve: (site) => app(site, { name: LINK, script: 'function openRow() {}' }),
    open: byName,
    back: (page) => page.goBack(),
  },
  'a dialog, which the person closes': {
    serve: (site) => app(site, DIALOG),
    open: byButton,
    back: (page) => page.getByRole('button', { name: 'Close' }).click(),
  },
  'a dialog, which the person leaves open': { serve: (site) => app(site, DIALOG), open: byButton },
  'a side panel that keeps the row before until it has the next': {
    serve: (site) =>
      app(site, {
        markup: '<aside id=side style="position:fixed;right:0;top:0;width:300px"></aside>',
        script: 'function openRow(code) { setTimeout(async () => { side.innerHTML = await details(code); }, 100); }',
      }),
    open: byName,
  },
  'a route, after which the list is on its first page': {
    serve: (site) =>
      app(site, {
        script: `async function openRow(code) { history.pushState(0, '', '/c/' + code); view.innerHTML = await details(code); }
          onpopstate = () => { page = 0; showList(); }`,
      }),
    open: byName,
  },
  'a script that loads a page, after which the search is forgotten': {
    serve: (site) =>
      app(site, {
        opener: BUTTONS,
        script: `function openRow(code, event) { ${ONLY_VIEW} location = '/customer?q=' + q + '&code=' + code; }`,
      }),
    open: byButton,
  },
  'links that work only inside the app': {
    serve: (site) =>
      app(site, {
        name: `<a href="/c/' + row.code + '">' + row.name + '</a>`,
        script: `async function openRow(code, event) { event.preventDefault(); history.pushState(0, '', '/c/' + code); view.innerHTML = await details(code); }
          onpopstate = showList`,
      }),
    open: byName,
  },
  'a script that opens a tab': {
    serve: (site) => app(site, { script: "function openRow(code) { open('/customer?q=' + q + '&code=' + code); }" }),
    open: byName,
    inNewTab: true,
  },
} satisfies Record<string, RowPages>;

export function recordEachRow(
  studio: Studio,
  site: Site,
  { serve, open, back, inNewTab }: RowPages,
): Promise<Recorded> {
  serve(site);
  return studio.record(site.url, async (page) => {
    await searchFor(page, 'acme5');
    await pointAtList(page);
    const [shown] = await Promise.all([inNewTab ? page.waitForEvent('popup') : page, open(page)]);
    await shown.locator('showonce-toolbar').waitFor({ state: 'attached' });
    for (const value of ['Ext. acme5-0', 'Owner 0'])
      await shown.getByText(value).click({ modifiers: ['Alt', 'Shift'] });
    await back?.(page);
  });
}
