/** Runs share a tab, and nothing else. */
import { expect } from '@playwright/test';
import { point, test, type } from './studio';

/** Shows what it finds as it opens, and then leaves something in every place that a browser has. */
const NOTES = `<label>Note <input id=note></label> <button id=look>Look</button><p id=found></p>
<script>
  const database = new Promise((done) => {
    const opening = indexedDB.open('notes');
    let isNew = false;
    opening.onupgradeneeded = () => { isNew = true; };
    opening.onsuccess = () => done(isNew);
  });
  const before = [localStorage.kept, localStorage.late, sessionStorage.kept, document.cookie, name, note.value].join('');
  const turn = Number(localStorage.token ?? 0);
  look.onclick = async () => {
    found.textContent = 'Found [' + before + '] new ' + (await database) + ' turn ' + turn;
    localStorage.kept = sessionStorage.kept = name = note.value;
    document.cookie = 'last=' + note.value;
    if (note.value === 'renew') localStorage.token = turn + 1;
    onpagehide = () => { localStorage.late = note.value; };
    onbeforeunload = (event) => event.preventDefault();
  };
</script>`;

test('no draft reaches the next run, and a renewed token does', async ({ studio, site }) => {
  site.on('/', NOTES);
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Note'), 'first');
    await page.getByText('Look').click();
    await point(page.getByText('Found'));
    await page.evaluate(() => {
      window.onbeforeunload = null;
    });
  });
  const run = async (note) => String(await recorded.result({ note })).replace(/ new \w+/, '');
  expect(await run('second')).toBe('Found [] turn 0');
  expect(await run('renew')).toBe('Found [] turn 0');
  expect(await run('third')).toBe('Found [] turn 1');
  expect(await run('fourth')).toBe('Found [] turn 1');
});

test('nor does one from a run that failed on another site', async ({ studio, site }) => {
  site.on('/', `${NOTES}<a href=${site.otherUrl}/end>On</a>`.replace(/onbeforeunload.*/, ''));
  site.on('/end', '<h1>The end</h1>');
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Note'), 'first');
    await page.getByText('Look').click();
    await point(page.getByText('Found'));
    await page.getByText('On', { exact: true }).click();
    await page.getByText('The end').waitFor();
  });
  site.on('/end', () => ({ status: 410, html: 'Gone' }));
  expect((await recorded.run({ note: 'second' })).status).toBe('failed');
  site.on('/end', '<h1>The end</h1>');
  expect(await recorded.result({ note: 'third' })).toMatch(/^Found \[\]/);
});
