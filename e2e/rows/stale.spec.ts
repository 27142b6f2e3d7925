/**
 * 200 runs against sites that keep their old rows on the screen, and draw their delays afresh for each run from its
 * seed. Each flow is recorded once, at delays that no run has.
 */
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { found, pointAtList } from '../engine/long-lists';
import { Site } from '../engine/site';
import { test, type } from '../engine/studio';

const RUNS_PER_SITE = 50;
const SEED = 20_261_225;
/** What each site shows before the search. */
const OPENING = 'old14';

const upTo = (max: number) => fc.noBias(fc.integer({ min: 0, max }));
const Conditions = fc.record({
  debounceMs: upTo(500),
  drawMs: upTo(150),
  /** For one request after another. */
  answerMs: fc.array(upTo(350), { minLength: 6, maxLength: 6 }),
  spinner: fc.constantFrom('none', 'over the rows', 'in place of the rows'),
  /** The last is what the page shows already. */
  word: fc.constantFrom('globex0', 'globex1', 'globex10', 'initech14', 'initech23', 'umbrella17', OPENING),
});
type Conditions = typeof Conditions extends fc.Arbitrary<infer T> ? T : never;

const PAGER = '<button id=next>Next</button>';
const TURN = 'next.onclick = () => ask(word, from + 10);';
const SITES = {
  'typing, with a pause, and Next': {
    keys: '',
    control: PAGER,
    script: `${TURN} q.oninput = () => later(() => ask(q.value, 0));`,
  },
  'typing, with answers out of order, and Load more': {
    keys: '',
    control: '<button id=next>Load more</button>',
    // As if each of the last keys had sent a request. An answer is drawn unless a newer one has been.
    script: `next.onclick = () => ask(word, from + 10, true); q.oninput = () => later(() => { ask('early12', 0); ask('earlier3', 0); ask(q.value, 0); });`,
  },
  'Enter, and Next': {
    keys: '\n',
    control: PAGER,
    script: `${TURN} q.onkeydown = ({ key }) => { if (key === 'Enter') later(() => ask(q.value, 0)); };`,
  },
  'typing, and endless scroll': {
    keys: '',
    control: '<span id=next></span>',
    script: `q.oninput = () => later(() => { box.scrollTop = 0; ask(q.value, 0); });
      box.onscroll = () => !next.disabled && sent === drawn && box.scrollTop + box.clientHeight > box.scrollHeight - 20 && ask(word, from + 10, true);`,
  },
};

function serve(site: Site, { control, script }: (typeof SITES)[keyof typeof SITES], now: Conditions): void {
  let count = 0;
  site.on('/rows', ({ fields: { q, from } }) => ({
    json: { total: found(q).length, items: found(q, Number(from), 10) },
    delayMs: now.answerMs[count++ % now.answerMs.length],
  }));
  site.on(
    '/',
    `<style>td { height: 40px }</style><h1>Customers</h1><label>Customer <input id=q></label> <span id=spin hidden>Loading…</span>
    <div id=box style="height:320px;overflow:auto"><table><thead><tr><th>Name<th>City<th>Code</thead><tbody id=rows></tbody></table></div>${control}
    <script>const now = ${JSON.stringify(now)}; let word, from, timer, sent = 0, drawn = 0;
    const later = (work) => { clearTimeout(timer); timer = setTimeout(work, now.debounceMs); };
    async function ask(text, start, adds) { const own = ++sent; spin.hidden = now.spinner === 'none';
      if (!adds && now.spinner === 'in place of the rows') rows.innerHTML = '';
      const { total, items } = await (await fetch('/rows?q=' + text + '&from=' + start)).json();
      setTimeout(() => { if (own < drawn) return; drawn = own; word = text; from = start; spin.hidden = true; next.disabled = start + 10 >= total;
        if (!adds) rows.innerHTML = '';
        rows.insertAdjacentHTML('beforeend', items.map((row) => '<tr><td>' + row.name + '<td>' + row.city + '<td>' + row.code).join('')); }, now.drawMs); }
    ${script} ask('${OPENING}', 0);</script>`,
  );
}

test('200 runs with random delays return no stale row', async ({ studio }) => {
  test.setTimeout(600_000);
  const recorded = [];
  for (const [name, kind] of Object.entries(SITES)) {
    const site = await new Site().start();
    serve(site, kind, { debounceMs: 150, drawMs: 0, answerMs: [30], spinner: 'none', word: '' });
    const flow = await studio.record(site.url, async (page) => {
      page.setDefaultTimeout(8000);
      await page.getByText(`${OPENING} shop 2`).waitFor();
      await type(page.getByLabel('Customer'), `acme25${kind.keys}`);
      await page.getByText('acme25 shop 2').waitFor();
      await pointAtList(page);
    });
    recorded.push({ name, kind, site, flow });
  }
  const runs = recorded.map(async ({ name, kind, site, flow }, index) => {
    for (const now of fc.sample(Conditions, { seed: SEED + index, numRuns: RUNS_PER_SITE })) {
      serve(site, kind, now);
      const { problem, result = {}, partial } = await flow.run({ customer: now.word });
      const outcome = { problem, rows: Object.values(result)[0], partial };
      expect.soft(outcome, `${name}: ${JSON.stringify(now)}`).toEqual({ rows: found(now.word), partial: [] });
    }
    await site.stop();
  });
  await Promise.all(runs);
});
