import { type Account, priced } from './customers';
import { type Drawing, each, NOTHING, type Shape } from './shape';

const link = (row: Account): string => `<a href=/c/${row.code}>${row.name}</a>`;
const linked = (row: Account, site: string) => ({ title: row.name, link: `${site}/c/${row.code}` });
const optional = (text: string, draw: (text: string) => string): string => (text ? draw(text) : '');
const marked = (text: string, word: string, open: string, close: string): string =>
  text.replace(new RegExp(word, 'i'), `${open}$&${close}`);

const TAILWIND = `<style>p { margin: 0 } .grid { display: grid; grid-template-columns: repeat(3, 1fr); gap: 8px } .flex { display: flex; gap: 8px } .p-4 { padding: 16px }
  .text-sm { font-size: 14px } .text-xs { font-size: 12px } .font-semibold { font-weight: 600 } .text-gray-500 { color: #6b7280 } .rounded-full { border-radius: 99px }
  .bg-green-100 { background: #dcfce7; color: #166534 } .bg-red-100 { background: #fee2e2; color: #991b1b } .bg-amber-100 { background: #fef3c7; color: #92400e }</style>`;
const BADGES: Record<string, string> = { Active: 'bg-green-100', Paused: 'bg-amber-100', Closed: 'bg-red-100' };

function hashedCards(rows: Account[], { isLater }: Drawing): string {
  const hash = (part: number): string => `css-${((part + (isLater ? 40 : 11)) * 7_654_321).toString(36)}`;
  return `<div class=${hash(0)}>${each(
    rows,
    (
      r,
    ) => `<div class=${hash(1)}><div class=${hash(2)}>${link(r)}</div>${optional(r.note, (note) => `<div class=${hash(3)}>${note}</div>`)}
      <div class=${hash(4)}>${r.city}</div><div class=${hash(5)}>${r.price}</div></div>`,
  )}</div>`;
}

function bootstrapRows(rows: Account[]): string {
  const card = (r: Account): string =>
    `<div class=col-4><div class=card><div class=card-body><h5 class=card-title>${r.name}</h5><p class="card-text city">${r.city}</p><a class="btn btn-primary" href=/c/${r.code}>View details</a></div></div></div>`;
  const lines = [rows.slice(0, 3), rows.slice(3)].filter(({ length }) => length > 0);
  return `<style>.row { display: flex } .col-4 { width: 33% }</style><div class=container>${each(lines, (line) => `<div class=row>${each(line, card)}</div>`) || NOTHING}</div>`;
}

export const LISTS: Record<string, Shape> = {
  'search results that mark the word, and suggest others when nothing is found': {
    draw: (rows, { word }) => {
      const result = (r: Pick<Account, 'name' | 'code' | 'city'>): string =>
        `<li><h3><a href=/c/${r.code}>${marked(r.name, word, '<mark>', '</mark>')}</a></h3><p class=snippet>Visit ${marked(r.name, word, '<span class=x9k2f>', '</span>')} in ${r.code.endsWith('3') ? `<a href=/map>${r.city}</a>` : r.city} today.</p></li>`;
      return rows.length > 0
        ? `<section><h2>${rows.length} results for ${word}</h2><ol>${each(rows, result)}</ol></section>`
        : `<p>No results for ${word}.</p><section><h2>Popular</h2><ol>${result({ name: 'Umbrella', code: '1', city: 'Rye' })}</ol></section>`;
    },
    gives: (row, site) => ({ ...linked(row, site), snippet: `Visit ${row.name} in ${row.city} today.` }),
    at: 'Leeds',
  },
  'cards with hashed classes and an optional field, after a new build': {
    draw: hashedCards,
    gives: (row, site) => ({ ...linked(row, site), description: row.note, details: row.city, ...priced(row) }),
  },
  'one card with hashed classes when recorded': {
    draw: (rows, drawing) => hashedCards(rows, { ...drawing, isLater: false }),
    gives: (row, site) => ({ ...linked(row, site), description: row.note, details: row.city, ...priced(row) }),
    word: 'hooli',
  },
  'cards from CSS modules, after a new build': {
    draw: (rows, { isLater }) => {
      const name = (part: string): string => `Card_${part}__${isLater ? 'Zq81x' : 'a3B9k'}`;
      return `<div class=${name('grid')}>${each(rows, (r) => `<a class=${name('root')} href=/c/${r.code} style="display:block">${optional(r.status, (status) => `<div class=${name('status')}>${status}</div>`)}<div class=${name('name')}>${r.name}</div><div class=${name('city')}>${r.city}</div></a>`)}</div>`;
    },
    gives: ({ name, city, status, code }, site) => ({ status, name, city, link: `${site}/c/${code}` }),
  },
  'Tailwind cards with a badge in a colour that was never seen': {
    draw: (rows) =>
      `${TAILWIND}<div class="grid gap-2">${each(
        rows,
        (
          r,
        ) => `<div class="p-4 rounded-lg shadow"><div class="flex justify-between"><p class="font-semibold">${r.name}</p>
          ${optional(r.status, (status) => `<span class="text-xs rounded-full px-2 ${BADGES[status]}">${status}</span>`)}</div>
          ${optional(r.note, (note) => `<p class="text-sm italic">${note}</p>`)}<p class="text-sm text-gray-500">${r.city}</p><button class="mt-2">Add to cart</button></div>`,
      )}</div>`,
    gives: (row) => ({ title: row.name, status: row.status, description: row.note, details: row.city }),
  },
  'a shop with reduced prices and raised cents': {
    draw: (rows) =>
      `<ul class=products>${each(rows, (r) => {
        const [whole, cents] = r.price.slice(1).split('.');
        const price = `<span class=shop-price><span>$</span>${whole}<span style="position:absolute;opacity:0">.</span><sup>${cents}</sup></span>`;
        return `<li class=product><img alt="" width=20 height=20 src=/p.png><h2 class=product-title>${link(r)}</h2><span class=city>${r.city}</span>
          <div class=price>${r.note ? `<del><span class=shop-price>$99,999.00</span></del> <ins>${price}</ins>` : price}</div><a class=button href=/add/${r.code}>Add to cart</a></li>`;
      })}</ul>`,
    gives: (row, site) => ({
      ...linked(row, site),
      city: row.city,
      ...(row.note && { old_price: 99999, old_price_currency: '$' }),
      ...priced(row),
    }),
  },
  'rows of three cards': {
    draw: bootstrapRows,
    gives: (row, site) => ({ ...linked(row, site), city: row.city }),
    at: 'Ely',
  },
  'rows of three cards, with one card when recorded': {
    draw: bootstrapRows,
    gives: (row, site) => ({ ...linked(row, site), city: row.city }),
    word: 'hooli',
  },
  'items of two table rows': {
    draw: (rows) =>
      `<table><tr><td><b>News</b> | <a href=/new>new</a><tr><td><table>${each(
        rows,
        (r) => `<tr class=athing><td class=title><td class=votes><td class=title><span class=titleline>${link(r)}</span>
          <tr><td colspan=2><td class=subtext><span class=subline><span class=score>${r.code} points</span> by <a class=user href=/u/${r.city}>${r.city}</a> | <a href=/hide/${r.code}>hide</a></span><tr class=spacer style="height:5px">`,
      )}<tr class=morespace style="height:9px"><tr><td colspan=2><td class=title><a href=/faq>Guidelines</a></table></table>`,
    gives: (row, site) => ({ ...linked(row, site), score: `${row.code} points`, user: row.city }),
  },
  'a definition list of results': {
    draw: (rows) =>
      `<dl>${each(rows, (r) => `<dt>${link(r)}<dd class=city>${r.city}${optional(r.note, (note) => `<dd class=summary>${note}`)}`)}</dl>`,
    gives: (row, site) => ({ ...linked(row, site), city: row.city, summary: row.note }),
  },
  'headings and paragraphs with nothing around them': {
    draw: (rows) =>
      `<div id=found><p>${rows.length} found</p>${each(rows, (r) => `<h3>${link(r)}</h3><p>${r.city}</p><hr>`)}<p>Ask us for more.</p></div>`,
    gives: (row, site) => ({ ...linked(row, site), subtitle: row.city }),
  },
  'cards with captions, some of which are missing': {
    draw: (rows) =>
      `<div>${each(
        rows,
        (
          r,
        ) => `<div class=box><h4>${r.name}</h4>${optional(r.status, (status) => `<p><b>Status:</b> ${status}</p>`)}<div><span>City</span> <span>${r.city}</span></div>
          <p>Code: ${r.code}${optional(r.note, (note) => `<br>Note: ${note}`)}</p></div>`,
      )}</div>`,
    gives: ({ name, status, city, code, note }) => ({ title: name, status, city, code, note }),
  },
  'issues with tags, pointed at by a tag': {
    draw: (rows) =>
      `<div class=issues>${each(
        rows,
        (
          r,
        ) => `<article><h3>${link(r)}</h3><ul class=tags>${each(r.tags, (tag) => `<li style="display:inline"><a href=/t/${tag}>${tag}</a></li>`)}</ul>
          <div class=meta>opened <time>2027-03-14</time> by <a class=author href=/u>${r.city}</a></div></article>`,
      )}</div>`,
    gives: (row, site) => ({ ...linked(row, site), tags: row.tags.join(', '), date: '2027-03-14', author: row.city }),
    at: 'north',
  },
  'fields that only their icons tell apart': {
    draw: (rows) => {
      const fact = (path: string, text: string): string =>
        optional(text, () => `<div><svg width=9 height=9><path d="${path}"/></svg><span>${text}</span></div>`);
      return `<ul>${each(rows, (r) => `<li><strong>${r.name}</strong>${fact('M0 0h9v9', r.status)}${fact('M0 0v9h9', r.note)}${fact('M9 0v9h-9', r.city)}</li>`)}</ul>`;
    },
    gives: (row) => ({ title: row.name, status: row.status, description: row.note, details: row.city }),
  },
  'a list in groups by day': {
    draw: (rows) =>
      `<div>${each(
        [rows.slice(0, 2), rows.slice(2)].filter(({ length }) => length > 0),
        (group, at) =>
          `<section><h2>${at + rows.length} March 2027</h2><ul>${each(group, (r) => `<li><span class=name>${r.name}</span> <span class=city>${r.city}</span></li>`)}</ul></section>`,
      )}</div>`,
    gives: ({ name, city }) => ({ name, city }),
  },
  'links with a few words after each': {
    draw: (rows) => `<ul>${each(rows, (r) => `<li>${link(r)} – ${r.city}</li>`) || '<li>No results</li>'}</ul>`,
    gives: (row, site) => ({ ...linked(row, site), details: row.city }),
  },
  'plain items': {
    draw: (rows) => `<ul>${each(rows, (r) => `<li>${r.name}`) || '<li>Nothing found'}</ul>`,
    gives: ({ name }) => ({ item: name }),
    at: 'Acme Tools',
  },
  'boxes with no classes, between a count and a footer': {
    draw: (rows) =>
      `<div><div>${rows.length} customers</div>${each(rows, (r) => `<div><div><b>${r.name}</b></div><div><span>${r.city}</span> <span>${r.price}</span></div></div>`)}<div><a href=/help>Help</a></div></div>`,
    gives: (row) => ({ title: row.name, subtitle: row.city, ...priced(row) }),
  },
  'web components': {
    draw: (rows) =>
      `<div>${each(rows, (r) => `<x-card style="display:block"><template shadowrootmode=open><h3><slot></slot></h3><p class=city>${r.city}</p></template>${r.name}</x-card>`)}</div>`,
    gives: ({ name, city }) => ({ title: name, city }),
  },
};
