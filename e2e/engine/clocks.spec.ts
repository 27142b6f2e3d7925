/** Timers that only keep a clock ticking hold no step up, and timers that look like them but bring an answer still do. */
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { CLOCK_ANSWER, CLOCK_QUESTION } from '../../electron/page/clocks';
import { TIMER_ANSWER, TIMER_QUESTION } from '../../electron/page/protocol';
import { ROOT } from '../support/cli';
import { point, test, type } from './studio';

/** Each check is one script, in which no timer can fire, so none depends on how fast the machine is. */
const CLOCK = `<button onclick="arm(); this.value = waitedFor()">Go</button><script>
  let onTick;
  const arm = () => setTimeout(() => { arm(); onTick?.(); }, 100);
  function ask(question, answer, detail) {
    let said;
    addEventListener(answer, (event) => (said = event.detail), { once: true });
    dispatchEvent(new CustomEvent(question, { detail }));
    return said;
  }
  const waitedFor = () => ask('${TIMER_QUESTION}', '${TIMER_ANSWER}', 1000);
  const share = (longest, known) => ask('${CLOCK_QUESTION}', '${CLOCK_ANSWER}', longest + '\\n' + known);
</script>`;

test('a clock is known after one tick, and on the next page at once', async ({ studio, site }) => {
  site.on('/', CLOCK);
  const page = await studio.browser.newPage();
  await page.addInitScript({ path: join(ROOT, 'dist', 'page', 'timers.js') });
  await page.goto(site.url);
  const [beforeTick, afterTick, known] = await page.evaluate<[number, number, string]>(`new Promise((done) => {
    share(50, ''); arm();
    const first = waitedFor();
    onTick = () => done([first, waitedFor(), share(50, '')]);
  })`);
  expect({ beforeTick, afterTick }).toEqual({ beforeTick: 1, afterTick: 0 });

  const tell = (longest: number): string => `share(${longest}, ${JSON.stringify(known)})`;
  await page.reload();
  expect(await page.evaluate(`arm(); ${tell(50)}; waitedFor()`)).toBe(0);
  await page.reload();
  expect(await page.evaluate(`arm(); ${tell(100)}; waitedFor()`), 'The recording paused that long').toBe(1);
  await page.reload();
  await page.evaluate(tell(50));
  await page.getByRole('button').click();
  expect(await page.getByRole('button').getAttribute('value'), 'A click set it').toBe('1');
  await page.close();
});

test('an answer that comes by the same timer as a clock is waited for', async ({ studio, site }) => {
  site.on(
    '/',
    `<form><label>Name <input name=q></label></form><p id=out>Nobody</p><script>
      const pause = () => new Promise((done) => setTimeout(done, 300));
      const name = new URLSearchParams(location.search).get('q');
      if (name) pause().then(pause).then(() => (out.textContent = 'Hello ' + name));
    </script>`,
  );
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Name'), 'Ada\n');
    await point(page.getByText('Hello Ada'));
  });
  // The second run knows the timer from the first.
  for (const name of ['Grace', 'Edith']) expect(await recorded.result({ name })).toBe(`Hello ${name}`);
});

test('a clock that one run has waited for is told to the next run’s page', async ({ studio, site }) => {
  site.on(
    '/',
    `<form><label>Name <input name=q></label></form><p id=out>Nobody</p><script>
      const name = new URLSearchParams(location.search).get('q');
      const tick = () => setTimeout(tick, 900);
      if (name) { out.textContent = 'Hello ' + name; tick(); }
      addEventListener('${CLOCK_QUESTION}', ({ detail }) => name && fetch('/told?known=' + detail.includes('900 ')), { once: true });
    </script>`,
  );
  site.on('/told', '');
  const recorded = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Name'), 'Ada\n');
    await point(page.getByText('Hello Ada'));
  });
  for (const name of ['Grace', 'Edith']) await recorded.result({ name });
  const told = site.asked.filter(({ path }) => path === '/told').map(({ fields }) => fields.known);
  expect(told.slice(0, 2)).toEqual(['false', 'true']);
});
