/** The lightest kind of single-page app: a script that draws a table from a JSON answer. The tool's own cost shows most here. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { point, type } from '../../engine/studio';
import { column, evaluateTexts, inTurn, type Task, textsOf } from '../task';

const [EXAMPLE = '', ...KINDS] = ['shackle', 'cleat', 'fender', 'winch', 'hatch'];
const PARTS = Array.from({ length: 80 }, (_, index) => ({
  code: `P-${index + 1001}`,
  part: `Size ${index + 4} ${[EXAMPLE, ...KINDS][index % 5]}`,
  shelf: `Aisle ${(index % 7) + 1}`,
  stock: (index * 37) % 90,
}));
const CELLS = 'tbody td:nth-child(2)';
const PAGE = `<!doctype html><title>Stock</title><main><h1>Stock</h1>
<form><label>Part <input name="q"></label> <button>Search</button></form>
<table><thead><tr><th>Code<th>Part<th>Shelf<th>Stock</thead><tbody></tbody></table></main>
<script>
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault();
    const { parts } = await (await fetch('/api/parts?q=' + encodeURIComponent(event.target.q.value))).json();
    const body = document.querySelector('tbody');
    body.replaceChildren();
    for (const part of parts) {
      const row = body.insertRow();
      for (const value of Object.values(part)) row.insertCell().textContent = value;
    }
  };
</script>`;

const matching = (word: string) => PARTS.filter(({ part }) => part.includes(word));

export async function startStock() {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
    const isApi = pathname === '/api/parts';
    response.setHeader('Content-Type', isApi ? 'application/json' : 'text/html; charset=utf-8');
    response.end(isApi ? JSON.stringify({ parts: matching(searchParams.get('q') ?? '') }) : PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: async () => server.close().closeAllConnections(),
  };
}

export async function json({ url }: { url: string }): Promise<Task> {
  return {
    title: 'JSON',
    start: url,
    input: inTurn(KINDS),
    record: (studio) =>
      studio.record(url, async (page) => {
        await type(page.locator('input'), `${EXAMPLE}\n`);
        await point(page.locator(CELLS));
      }),
    instead: (input) => ({ [EXAMPLE]: input }),
    answerIn: column('part'),
    async script(page, input, enter) {
      await enter('input', input);
      await page.keyboard.press('Enter');
      await page.locator(CELLS).first().waitFor();
      return textsOf(page, CELLS);
    },
    toolCalls: (input) => [['browser_type', { target: 'input', text: input, submit: true }], evaluateTexts(CELLS)],
    request: (page, input) =>
      page.evaluate(async (word) => {
        const answer = await fetch(`/api/parts?q=${encodeURIComponent(word)}`);
        return ((await answer.json()) as { parts: { part: string }[] }).parts.map(({ part }) => part);
      }, input),
    truth: async (input) => matching(input).map(({ part }) => part),
  };
}
