/** The steps that a user adds in the editor: checks, waits, conditions, stops and repeats. */
import { expect } from '@playwright/test';
import type { Condition } from '../../shared/conditions';
import type { Flow } from '../../shared/flow';
import type { Run } from '../../shared/run';
import type { Step, StepOf } from '../../shared/steps';
import { html, redirect, search, table } from './site';
import { point, type Recorded, test, type } from './studio';

const text = (words: string): Condition => ({ is: 'text', text: words });
const states = ({ steps }: Run): string => steps.map(({ state }) => state).join(' ');

function stepsOf<K extends Step['kind']>({ flow }: Recorded, kind: K): [StepOf<K>, StepOf<K>] {
  return flow.steps.filter((step) => step.kind === kind) as [StepOf<K>, StepOf<K>];
}

function asList({ inputs }: Flow): Flow['inputs'] {
  return inputs.map((input) => ({ ...input, type: 'list', example: [String(input.example)] }));
}

const SEARCH_PAGE = `<h1>Customers</h1><label>Customer <input id=q></label><button id=go>Search</button>
  <p id=count></p><div id=out>Nothing to show</div><p hidden>Account locked</p><p style="opacity: 0">Account locked</p>
  <script>go.onclick = async () => {
    const answer = await fetch('/rows?q=' + encodeURIComponent(q.value));
    if (answer.ok) [count.textContent, out.innerHTML] = await answer.json();
  };</script>`;
/** Shows how far a job on the server is. Nothing tells a run to wait for it. */
const JOB = `<p id=job>Preparing</p>
  <script>setInterval(async () => { job.textContent = await (await fetch('/job')).json(); }, 200);</script>`;

test('a search with checks, waits, conditions, stops and repeats', { tag: '@slow' }, async ({ studio, site }) => {
  site.on('/', SEARCH_PAGE).on('/rows', ({ fields: { q } }) => {
    const rows = search(q);
    if (q === 'broken') return { status: 500 };
    return { json: rows.length > 0 ? [`${rows.length} found`, table(rows)] : ['', 'Nothing to show'] };
  });
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Customer'), 'acme');
    await page.getByRole('button').click();
    await point(page.getByText('York'));
    await point(page.getByText('2 found'));
  });
  const [[open], [typing], [click]] = [
    stepsOf(recorded, 'open'),
    stepsOf(recorded, 'type'),
    stepsOf(recorded, 'click'),
  ];
  const [list, count] = stepsOf(recorded, 'read');
  const searching = [open, typing, click];
  const runWith = async (steps: Step[], customer?: unknown): Promise<Run> => {
    await recorded.edit({ steps });
    return recorded.run({ customer });
  };
  const hasRows: Condition = { is: 'list', target: list.target, reading: list.reading };
  const hasCount: Condition = { is: 'element', target: count.target };
  const twoFound: Condition = { is: 'value', target: count.target, value: '2 FOUND' };
  const check = (condition: Condition, id = 'check'): Step => ({ id, kind: 'expect', condition });

  await test.step('a check of each kind passes, and fails with what it saw', async () => {
    const typed: Condition = { is: 'value', target: typing.target, value: '{{customer}}' };
    const all = [text('{{customer}} Europe'), hasCount, twoFound, typed, hasRows].map((each, at) =>
      check(each, `c${at}`),
    );
    const passed = await runWith([...searching, ...all, list], 'globex');
    expect.soft(passed.problem ?? passed.result).toEqual({ [list.name]: search('globex') });
    const failures: [Condition, string, RegExp][] = [
      [text('Account locked'), 'acme', /“Account locked” is there\. It is not there\. The page says: “Customers/],
      [hasCount, 'nobody', /is there\. It is not there/],
      [twoFound, 'initech', /It holds “1 found”/],
      [hasRows, 'nobody', /has rows\. It has none/],
    ];
    for (const [condition, customer, words] of failures) {
      const { problem } = await runWith([...searching, check(condition), list], customer);
      expect.soft(problem).toMatchObject({ code: 'check', stepId: 'check', message: expect.stringMatching(words) });
    }
  });

  await test.step('a wait lasts until something goes or appears, and has a limit', async () => {
    let job = 'Preparing';
    site.on('/job-page', JOB).on('/job', () => ({ json: job }));
    const waits: Step[] = [
      { ...open, url: `${site.url}/job-page` },
      { id: 'goes', kind: 'until', it: 'goes', condition: text('Preparing') },
      { id: 'appears', kind: 'until', it: 'appears', condition: text('Ready') },
    ];
    await recorded.edit({ steps: waits });
    const { id } = await studio.host.call('startRun', { flowId: recorded.detail.id, inputs: { customer: '' } });
    for (const [reached, next] of [
      ['done running waiting', 'Sending'],
      ['done done running', 'Ready at last'],
    ] as const) {
      await expect.poll(async () => states(await studio.host.call('getRun', { id }))).toBe(reached);
      job = next;
    }
    expect.soft((await studio.host.call('waitForRun', { id })).result).toEqual({ content: 'Ready at last' });

    const { timeLimits } = recorded.flow;
    job = 'Preparing';
    await recorded.hurry(2);
    expect.soft((await recorded.run({ customer: '' })).problem).toMatchObject({ code: 'timeout' });
    await recorded.edit({ timeLimits });
  });

  await test.step('“only if” skips a step, and so does switching it off', async () => {
    const steps = [...searching, { ...count, onlyIf: hasRows }, { ...list, off: true }];
    const [some, none] = [await runWith(steps, 'initech'), await recorded.run({ customer: 'nobody' })];
    expect.soft([states(some), some.result]).toEqual(['done done done done skipped', { [count.name]: '1 found' }]);
    expect.soft([states(none), none.result]).toEqual(['done done done skipped skipped', {}]);
    // Its input is then no longer demanded.
    const untyped = await runWith([open, { ...typing, off: true }, click, list]);
    expect.soft(untyped.problem ?? untyped.result).toEqual({ [list.name]: search() });
  });

  await test.step('a stop gives its message, but not in place of a site’s error', async () => {
    const stop: Step = { id: 'stop', kind: 'stop', condition: text('Nothing to show'), message: 'No {{customer}}.' };
    expect
      .soft((await runWith([...searching, stop, list], 'globex')).result)
      .toEqual({ [list.name]: search('globex') });
    const stopped = await recorded.run({ customer: 'nobody' });
    expect.soft(stopped).toMatchObject({ status: 'failed', problem: { code: 'stop_step', message: 'No nobody.' } });
    // The page never reads that answer's body.
    expect.soft((await recorded.run({ customer: 'broken' })).problem?.code).toBe('site_error');
  });

  await test.step('a repeat gives one list, whose rows name their item', async () => {
    const repeated = [typing, click, list].map((step) => ({ ...step, forEach: 'customer' }));
    await recorded.edit({ inputs: asList(recorded.flow), steps: [open, ...repeated] });
    const customer = ['globex', 'nobody', 'initech', 'initech'];
    const rows = customer.flatMap((item) => search(item).map((row) => ({ customer: item, ...row })));
    const run = await recorded.run({ customer });
    expect.soft(run.problem ?? run.result).toEqual({ [list.name]: rows });
    expect.soft(run.steps[1]?.progress).toBe('For each of 4 items');
    const cut = await recorded.run({ customer: ['globex', 'acme'], max_rows: 3 });
    expect.soft([cut.result?.[list.name], cut.partial]).toMatchObject([{ length: 3 }, [list.name]]);
  });

  await test.step('a test ends after the chosen step, for the first item', async () => {
    const request = { flowId: recorded.detail.id, inputs: { customer: ['globex', 'acme'] }, upTo: click.id };
    site.asked.length = 0;
    const run = await studio.host.call('waitForRun', { id: (await studio.host.call('startRun', request)).id });
    expect.soft([run.status, states(run), run.result]).toEqual(['done', 'done done done waiting', {}]);
    expect.soft(site.asked.flatMap(({ fields }) => fields.q ?? [])).toEqual(['globex']);
    await expect(studio.host.call('startRun', { ...request, upTo: 'gone' })).rejects.toThrow('no longer in the flow');
  });
});

test('a repeat that changes something sends each item once, and says where it stopped', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const form =
    '<h1>Order</h1><form method=post action=/order><label>Product <input name=p></label><button>Order</button></form>';
  site.on('/', ({ fields }) => `${form}<p>${html(fields.said ?? '')}</p>`);
  site.on('/order', ({ fields: { p } }) => {
    if (p === 'crash') return { status: 500, html: 'Server error' };
    return p === 'rare' ? { status: 422, html: `${form}<p>Out of stock</p>` } : redirect(`/?said=Ordered+${p}`);
  });
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Product'), 'lamp');
    await page.getByRole('button').click();
    await expect(page.getByText('Ordered lamp')).toBeVisible();
  });
  const stop: Step = { id: 'stop', kind: 'stop', condition: text('Out of stock'), message: '{{product}} is sold out.' };
  await recorded.edit({
    inputs: asList(recorded.flow),
    steps: [...recorded.flow.steps, stop].map((step, at) => (at > 0 ? { ...step, forEach: 'product' } : step)),
  });
  const order = async (...product: string[]) => {
    site.asked.length = 0;
    const { status, problem } = await recorded.run({ product });
    return { ...problem, status, sent: site.posted('/order').map(({ p }) => p) };
  };

  expect.soft(await order('desk', 'desk', 'mug')).toEqual({ status: 'done', sent: ['desk', 'desk', 'mug'] });
  expect.soft(await order('desk', 'rare', 'mug')).toMatchObject({
    status: 'failed',
    message: 'rare is sold out.',
    advice: expect.stringMatching(/item 2 of 3 .* changes for “desk” were already made\. The items after it were not/),
    sent: ['desk', 'rare'],
  });
  expect.soft(await order('desk', 'crash', 'mug')).toMatchObject({
    status: 'unknown',
    message: expect.stringContaining('The changes for “desk” were already made.'),
    sent: ['desk', 'crash'],
  });
});
