import type { CallToolResult, ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { expect } from '@playwright/test';
import { type McpClient, textOf } from '../support/cli';
import { test } from './order-desk';

const ACME = { customer: 'Acme' };

/** Waits as a model is told to. */
async function outcomeOf(client: McpClient, reply: Promise<CallToolResult>): Promise<unknown> {
  const data = (await reply).structuredContent;
  return !data || data.status === 'done' ? data : outcomeOf(client, client.call('get_run', { run_id: data.run_id }));
}

test('with no window the client asks, or the call is refused, and a repeat must be confirmed @slow', async ({
  cli,
  desk,
  asking,
}) => {
  const { url } = await cli.serve();
  await cli.publish(desk.flow());
  const plain = await cli.http(url);
  const refusal = await plain.call('run_flow', { name: 'place_order', inputs: ACME });
  expect(refusal.isError).toBe(true);
  expect(textOf(refusal)).toMatch(/Nothing was run.*approval.*--no-approval/);
  expect(desk.site.asked).toEqual([]);

  await asking.join(cli);
  asking.answer = () => ({ action: 'decline' });
  expect(textOf(await asking.call('place_order', ACME))).toContain('declined this change, so nothing was changed');
  expect(asking.questions).toEqual([expect.stringMatching(/Customer: "Acme"\nPrice \(on the page\): "\$10"/)]);
  expect(desk.orders).toEqual([]);

  asking.answer = () => ({ action: 'accept' });
  expect((await asking.call('place_order', ACME)).structuredContent).toEqual({ status: 'done', price: '$10' });
  const earlier = { status: 'done', price: '$10', more: expect.stringContaining('this is the earlier run') };
  expect((await asking.call('place_order', ACME)).structuredContent).toMatchObject(earlier);
  expect((await plain.call('place_order', ACME)).structuredContent).toMatchObject(earlier);
  expect(desk.orders).toEqual(['Acme']);

  asking.answer = () => ({ action: 'accept', content: { repeat: true } });
  expect((await asking.call('place_order', ACME)).structuredContent).toEqual({ status: 'done', price: '$10' });
  expect(desk.orders).toEqual(['Acme', 'Acme']);
});

test('a waiting run holds its time limit, gives way, and asks again if the page differs @slow', async ({
  cli,
  desk,
  asking,
}) => {
  const { url } = await cli.serve({ SHOWONCE_REPLY_SECONDS: '11' });
  await cli.publish(desk.flow({ timeLimits: { stepSeconds: 10, runSeconds: 10 } }));
  await cli.publish(desk.stockFlow());
  await asking.join(cli, url);
  await asking.listTools();
  await asking.call('stock', { query: 'warm' });
  const answers: ((answer: ElicitResult) => void)[] = [];
  asking.answer = () => new Promise((answer) => answers.push(answer));
  const waiting = (await asking.call('place_order', ACME)).structuredContent;
  expect(waiting).toMatchObject({ status: 'needs_person', more: expect.stringContaining('approve') });
  answers[0]?.({ action: 'accept' });
  expect(await outcomeOf(asking, asking.call('get_run', { run_id: waiting?.run_id }))).toMatchObject({
    status: 'done',
  });
  expect([desk.orders, desk.formsOpened]).toEqual([['Acme'], 1]);

  for (const [customer, price, asked] of [
    ['Globex', '$10', 1],
    ['Initech', '$99', 2],
  ] as const) {
    const before = answers.length;
    const reply = asking.call('place_order', { customer });
    await expect.poll(() => answers.length).toBe(before + 1);
    expect(textOf(await asking.call('stock', { query: 'bolts' }))).toContain('In stock');
    desk.price = price;
    asking.answer = () => ({ action: 'accept' });
    const questions = asking.questions.length;
    answers[before]?.({ action: 'accept' });
    expect(await outcomeOf(asking, reply)).toMatchObject({ status: 'done', price });
    expect(asking.questions).toHaveLength(questions + asked - 1);
    asking.answer = () => new Promise((answer) => answers.push(answer));
  }
  expect(asking.questions.at(-1)).toMatch(/page differs.*"\$99"/s);
  expect(desk.orders).toEqual(['Acme', 'Globex', 'Initech']);
});

test('a form cannot save itself before approval @slow', async ({ cli, desk, asking }) => {
  const { url } = await cli.serve();
  await cli.publish(desk.flow());
  await cli.publish(desk.stockFlow());
  await asking.join(cli, url);
  asking.answer = () => ({ action: 'decline' });
  for (const autosave of ['closing', 'debounced'] as const) {
    desk.autosave = autosave;
    expect(textOf(await asking.call('place_order', ACME))).toContain('declined');
    // It gets its turn once the other's tab has closed.
    await asking.call('stock', { query: 'bolts' });
    expect(desk.site.posted('/draft'), autosave).toEqual([]);
  }
  asking.answer = () => ({ action: 'accept' });
  expect((await asking.call('place_order', ACME)).structuredContent).toMatchObject({ status: 'done' });
  expect([asking.questions.length, desk.site.posted('/draft').length, desk.orders]).toEqual([3, 1, ['Acme']]);
});

test('a write outlasts its call, and answers the retries, also after a restart @slow', async ({ cli, desk }) => {
  const { url } = await cli.serve();
  await cli.import(desk.flow());
  await cli.output('publish', 'place_order', '--no-approval');
  expect((await cli.run(['publish', 'place_order'])).stderr).toContain('not approved first');
  const client = await cli.http(url);
  desk.isHolding = true;
  const cancel = new AbortController();
  const first = client.call('place_order', ACME, { signal: cancel.signal });
  await expect.poll(() => desk.orders, { timeout: 30_000 }).toEqual(['Acme']);
  cancel.abort();
  await expect(first).rejects.toThrow();
  await client.ping();
  const second = client.call('place_order', ACME);
  await client.ping();
  desk.release();
  const earlier = { status: 'done', more: expect.stringMatching(/earlier run.*Allow a repeat/) };
  expect((await second).structuredContent).toMatchObject(earlier);

  await client.call('place_order', { customer: 'Globex' }, { timeout: 1 }).catch(() => undefined);
  void client.call('place_order', { customer: 'Globex' }).catch(() => undefined);
  await expect.poll(() => desk.orders).toEqual(['Acme', 'Globex']);
  await cli.endHost('SIGKILL');
  const later = await cli.relay();
  expect((await later.call('place_order', ACME)).structuredContent).toMatchObject(earlier);
  expect(textOf(await later.call('place_order', { customer: 'Globex' }))).toMatch(/earlier run.*unknown/);
  expect(desk.orders).toEqual(['Acme', 'Globex']);

  desk.isHolding = false;
  await cli.output('publish', 'place_order', '--approval');
  expect(textOf(await later.call('place_order', { customer: 'Initech' }))).toContain('Nothing was run');
  await cli.output('run', 'place_order', '--input', 'customer=Acme');
  expect(desk.orders).toEqual(['Acme', 'Globex', 'Acme']);
});
