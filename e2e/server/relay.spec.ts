import type { Progress } from '@modelcontextprotocol/sdk/types.js';
import { expect } from '@playwright/test';
import { textOf } from '../support/cli';
import { FIXED_TOOLS, test } from './fixtures';

test('serves each published flow as a typed tool', async ({ cli, site }) => {
  const client = await cli.relay();
  expect(await client.toolNames()).toEqual(FIXED_TOOLS);
  await cli.import(site.flow('long'));
  await cli.publish(site.flow('search'));
  expect(await client.toolNames()).toEqual(['search', ...FIXED_TOOLS]);
  // The two imports changed no tool.
  expect(client.listChanges).toBe(1);

  const progress: Progress[] = [];
  const reply = await client.call('search', { query: 'vase' }, { onprogress: (step) => progress.push(step) });
  expect(reply.structuredContent).toEqual(
    JSON.parse(await cli.output('run', 'search', '--input', 'query=vase', '--json')),
  );
  expect(JSON.parse(textOf(reply))).toEqual({ status: 'done', content: expect.stringContaining('Found vase') });
  expect(progress).toMatchObject([{ progress: 1, total: 1, message: expect.stringContaining('vase') }]);

  expect((await client.call('list_flows')).structuredContent).toMatchObject({
    flows: [{ name: 'search', read_only: true, input_schema: { required: ['query'] } }],
  });
  expect(textOf(await client.call('run_flow', { name: 'search', inputs: { query: 'rug' } }))).toContain('Found rug');

  const runs = await cli.ask((host) => host.call('listRuns', { limit: 10 }));
  expect(runs.map((run) => run.caller.name)).toEqual(['test client', 'Command line', 'test client']);
  const refusals: [string, object, string][] = [
    ['search', {}, '“query” is missing'],
    ['search', { query: true }, 'must be text'],
    ['search', { query: 'a', size: 1 }, 'no input named “size”'],
    ['run_flow', { name: 'long', inputs: { query: 'a' } }, 'No published flow is named “long”'],
    ['run_flow', { name: 'search', query: 'a' }, 'no argument named “query”'],
    ['run_flow', { name: 'search', inputs: ['a'] }, '“inputs” must be an object'],
    ['get_run', { run_id: runs[1]?.id }, 'There is no run'],
    ['get_run', { run_id: runs[0]?.id, offset: -1 }, '“offset” must be a whole number'],
  ];
  for (const [tool, values, text] of refusals) {
    const content = [{ type: 'text', text: expect.stringContaining(text) }];
    expect.soft(await client.call(tool, values)).toEqual({ isError: true, content });
  }

  await cli.output('config', 'set', 'paused', 'true');
  expect(textOf(await client.call('search', { query: 'a' }))).toContain('paused');
  await cli.output('unpublish', 'search');
  expect(await client.toolNames()).toEqual(FIXED_TOOLS);
  expect(client.listChanges).toBe(2);
  await expect(client.call('search', { query: 'a' })).rejects.toMatchObject({ code: -32602 });
});

test('a slow call answers with its run id, and a long result comes in parts', async ({ cli, site }) => {
  await cli.serve({ SHOWONCE_REPLY_SECONDS: '0.5' });
  await cli.publish(site.flow('held'));
  await cli.publish(site.flow('long'));
  const client = await cli.relay();
  await client.listTools();
  const finish = async (first: Record<string, unknown> | undefined): Promise<Record<string, unknown> | undefined> =>
    first?.status === 'running'
      ? finish((await client.call('get_run', { run_id: first.run_id })).structuredContent)
      : first;

  const early = (await client.call('held', { query: 'a' })).structuredContent;
  expect(early).toMatchObject({ status: 'running', run_id: expect.any(String) });
  await expect.poll(() => site.held.size).toBe(1);
  site.release();
  expect(await finish(early)).toEqual({ status: 'done', content: expect.stringContaining('Released at last') });
  expect(site.asked).toEqual(['a']);

  let part = await finish((await client.call('long', { query: 'lamp' })).structuredContent);
  const runId = String(part?.run_id);
  const parts = [part];
  while (part?.more) {
    const offset = Number(/offset (\d+)/.exec(String(part.more))?.[1]);
    part = (await client.call('get_run', { run_id: runId, offset })).structuredContent;
    parts.push(part);
  }
  expect(parts.length).toBeGreaterThan(2);
  for (const each of parts) expect(JSON.stringify(each).length).toBeLessThan(40_000);
  const { result } = await cli.ask((host) => host.call('getRun', { id: runId }));
  expect(parts.map((each) => each?.content).join('')).toBe(result?.content);
});

test('cancelling a call stops the browser, over stdio and over HTTP', async ({ cli, site }) => {
  const { url } = await cli.serve();
  await cli.publish(site.flow('held'));
  for (const client of [await cli.relay(), await cli.http(url)]) {
    const abort = new AbortController();
    const call = client.call('held', { query: 'a' }, { signal: abort.signal });
    await expect.poll(() => site.held.size).toBe(1);
    abort.abort();
    await expect(call).rejects.toThrow();
    await expect.poll(() => site.held.size).toBe(0);
    await expect
      .poll(() => cli.ask((host) => host.call('listRuns', { limit: 1 })))
      .toMatchObject([{ status: 'stopped' }]);
  }
});

test('the relay outlives a crash and a Quit, and never sends a call twice', async ({ cli, site }) => {
  await cli.publish(site.flow('search'));
  await cli.import(site.orderFlow());
  await cli.output('publish', 'order', '--no-approval');
  const [client, other] = await Promise.all([cli.relay(), cli.relay()]);
  const tools = await client.toolNames();
  expect(await other.toolNames()).toEqual(tools);

  for (const signal of ['SIGKILL', 'SIGTERM'] as const) {
    const call = client.call('order', { query: signal });
    await expect.poll(() => site.asked).toContain(signal);
    await cli.endHost(signal);
    const reply = await call;
    expect(reply.isError).toBe(true);
    expect(textOf(reply)).toMatch(/outcome is unknown: do not try again/);
  }

  await client.ping();
  expect(await client.toolNames()).toEqual(tools);
  expect(cli.host()).toBeUndefined();

  const changes = other.listChanges;
  expect(textOf(await client.call('search', { query: 'again' }))).toContain('Found again');
  await expect.poll(() => other.listChanges).toBeGreaterThan(changes);
  expect(site.asked).toEqual(['SIGKILL', 'SIGTERM']);
});

test('the relay answers bad lines, writes only JSON-RPC, and exits when stdin ends', async ({ cli }) => {
  const relay = cli.start(['mcp']);
  const clientInfo = { name: 'script', version: '1' };
  const messages = [
    { id: 1, method: 'server/discover' },
    { id: 2, method: 'initialize', params: { protocolVersion: '2024-11-05', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 3, method: 'tools/call', params: { name: 'list_flows', arguments: 'none' } },
    { id: 4, method: 'tools/call', params: { name: 'list_flows' } },
  ];
  const lines = messages.map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
  relay.child.stdin.write(`${['{ not JSON', ...lines].join('\n')}\n`);
  await expect.poll(() => relay.stdout).toContain('"id":4');
  relay.child.stdin.end();
  const { code, stdout } = await relay.finished;
  expect(code).toBe(0);
  const replies = stdout
    .trim()
    .split('\n')
    .map((line): { id: number | null } => JSON.parse(line));
  expect(replies.sort((a, b) => (a.id ?? 0) - (b.id ?? 0))).toMatchObject([
    { id: null, error: { code: -32700 } },
    { id: 1, error: { code: -32601 } },
    { id: 2, result: { protocolVersion: '2024-11-05' } },
    { id: 3, error: { code: -32602 } },
    { id: 4, result: { structuredContent: { flows: [] } } },
  ]);
});
