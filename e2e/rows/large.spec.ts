/** Pages so large that only their changes are searched. */
import { expect } from '@playwright/test';
import { FORM, found, recordList, rowsFor } from '../engine/long-lists';
import { test } from '../engine/studio';

const SIGNS = {
  'a text that is reworded': "note.firstChild.data = 'Loading…'",
  'an element that is added': "note.innerHTML = '<b><i>Loading…</i></b>'",
  'one of thousands of changes':
    "for (const cell of rows.querySelectorAll('td')) cell.append(''); note.textContent = 'Loading…'",
};

for (const [name, showSign] of Object.entries(SIGNS)) {
  test(`the last rows of a large page are waited for while the only sign is ${name}`, async ({ studio, site }) => {
    site.on(
      '/',
      ({ fields: { q } }) => `${FORM}<table><thead><tr><th>Name<th>City<th>Code</thead><tbody id=rows></tbody></table>
      <button id=more>Load more</button><p id=note style="position:fixed;top:0;right:0">Ready</p><script>
      const all = ${JSON.stringify(found(q))};
      const add = (count) => rows.insertAdjacentHTML('beforeend', all.splice(0, count).map((row) => '<tr><td>' + Object.values(row).join('<td>')).join(''));
      add(1100); more.hidden = all.length === 0;
      more.onclick = () => {
        more.hidden = true; add(10); ${showSign};
        const worker = new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), 1200)'])));
        worker.onmessage = () => { add(Infinity); note.textContent = 'Ready'; };
      };</script>`,
    );
    const flow = await recordList(studio, site);
    expect(await rowsFor(flow, 'globex1150', 2000)).toEqual({ rows: found('globex1150'), more: false });
  });
}
