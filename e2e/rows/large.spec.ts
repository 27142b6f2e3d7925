/** Lists and pages so large that only their changes are looked at. */
import { expect } from '@playwright/test';
import { FORM, found, recordList, rowsFor } from '../engine/long-lists';
import type { Site } from '../engine/site';
import { test } from '../engine/studio';

const SIGNS = {
  'a text that is reworded': "note.firstChild.data = 'Loading…'",
  'an element that is added': "note.innerHTML = '<b><i>Loading…</i></b>'",
  'an attribute that is set': "note.ariaBusy = 'true'",
  'one of thousands of changes':
    "for (const cell of rows.querySelectorAll('td')) cell.append(''); note.textContent = 'Loading…'",
};

function serve(site: Site, onMore: string): void {
  site.on(
    '/',
    ({ fields: { q } }) => `${FORM}<table><thead><tr><th>Name<th>City<th>Code</thead><tbody id=rows></tbody></table>
    <button id=more>Load more</button><p id=note style="position:fixed;top:0;right:0">Ready</p><script>
    const all = ${JSON.stringify(found(q))};
    const add = (count) => rows.insertAdjacentHTML('beforeend', all.splice(0, count).map((row) => '<tr><td>' + Object.values(row).join('<td>')).join(''));
    add(1100); more.hidden = all.length === 0;
    more.onclick = () => { more.hidden = true; ${onMore} };</script>`,
  );
}

for (const [name, showSign] of Object.entries(SIGNS)) {
  test(`the last rows of a large page are waited for while the only sign is ${name}`, async ({ studio, site }) => {
    serve(
      site,
      `add(10); ${showSign};
      const worker = new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), 1200)'])));
      worker.onmessage = () => { add(Infinity); note.textContent = 'Ready'; note.ariaBusy = null; };`,
    );
    const flow = await recordList(studio, site);
    expect(await rowsFor(flow, 'globex1150', 2000)).toEqual({ rows: found('globex1150'), more: false });
  });
}

test('an error in place of further rows is noticed on a large page', async ({ studio, site }) => {
  serve(site, "note.className = 'error'; note.textContent = 'Something went wrong';");
  const flow = await recordList(studio, site);
  const { problem } = await flow.run({ customer: 'globex1150', max_rows: 2000 });
  expect(problem?.message).toContain('Something went wrong');
});

const GROWING = {
  cards: {
    markup: '<ul id=rows></ul>',
    item: '<li class=card><h3>NAME</h3><p class=city>CITY</p><code>CODE</code></li>',
  },
  'a grid with roles': {
    markup: `<style>[role=row] { display: flex } [role=row] > * { width: 200px }</style><div role=grid><div role=row>
      <b role=columnheader>Name</b><b role=columnheader>City</b><b role=columnheader>Code</b></div><div id=rows></div></div>`,
    item: '<div role=row><div role=gridcell>NAME</div><div role=gridcell>CITY</div><div role=gridcell>CODE</div></div>',
  },
};

for (const [name, { markup, item }] of Object.entries(GROWING)) {
  test(`Load more gives each row of ${name} once`, async ({ studio, site }) => {
    site.on('/', ({ fields: { q } }) => {
      const items = found(q).map((row) =>
        item.replace('NAME', row.name).replace('CITY', row.city).replace('CODE', row.code),
      );
      return `${FORM}${markup}<button id=more>Load more</button><script>const all = ${JSON.stringify(items)};
        (more.onclick = () => { rows.insertAdjacentHTML('beforeend', all.splice(0, 70).join('')); more.hidden = all.length === 0; })();</script>`;
    });
    const flow = await recordList(studio, site);
    const { rows, more } = await rowsFor(flow, 'globex250', 1000);
    expect((rows as object[]).map(Object.values)).toEqual(found('globex250').map(Object.values));
    expect(more).toBe(false);
  });
}
