/** What a client waits for at its launch, and what the relay adds to each call. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import { BIN, test } from '../support/cli';
import { countFrom, median, printTable, whole } from './figures';

const ROUNDS = countFrom('BENCH_STARTS', 21);
const CALLS = 500;

const line = (message: object): string => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const clientInfo = { name: 'bench', version: '1' };
const HELLO = line({
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo },
});
const LIST = line({ method: 'notifications/initialized' }) + line({ id: 2, method: 'tools/list' });

/** Until the program has printed the tool's name. It gets the variables that a client passes on. */
async function timeStart(command: string, args: string[], env: Record<string, string>): Promise<number> {
  const start = performance.now();
  const child = spawn(command, args, { env: { ...getDefaultEnvironment(), ...env } });
  let ms: number | undefined;
  child.stdin.on('error', () => {}).write(HELLO);
  child.stdout.on('data', (data: Buffer) => {
    if (data.includes('serverInfo')) child.stdin.write(LIST);
    if (!data.includes('find_orders')) return;
    ms ??= performance.now() - start;
    child.stdin.end();
  });
  await once(child, 'close');
  if (ms === undefined) throw new Error(`${command} ended without listing the tool.`);
  return ms;
}

test('relay start to tool list', async ({ cli }) => {
  await cli.serve();
  await cli.publish(orderFlow());
  const bare = join(cli.folder, 'bare.js');
  writeFileSync(bare, "console.log('find_orders')");
  // A host starts a browser for each client that stays, which would compete with the next start that is timed.
  const noBrowser = { SHOWONCE_BROWSER: join(cli.folder, 'no-browser') };
  const { command, args, env } = cli.stdioEntry(noBrowser);
  const ways = [
    { what: 'Bare Node', command: process.execPath, args: [bare] },
    { what: '`node bin/showonce.js mcp`', command: process.execPath, args: [BIN, 'mcp'] },
    { what: 'Bare Electron as Node', command, args: [bare] },
    { what: 'The Connect screen’s command', command, args },
  ].map((way) => ({ ...way, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const way of ways) way.times.push(await timeStart(way.command, way.args, env));
  }
  const node = median(ways[0]?.times ?? []);
  printTable(
    `Start to tool list, with a host running: medians of ${ROUNDS}`,
    ['Command', 'ms', 'Times bare Node'],
    ways.map(({ what, times }) => [what, whole(median(times)), (median(times) / node).toFixed(1)]),
  );

  const client = await cli.relay(noBrowser);
  const trips: number[] = [];
  for (let call = 0; call < CALLS; call++) {
    const start = performance.now();
    const reply = await client.call('list_flows');
    trips.push(performance.now() - start);
    expect(reply.isError).toBeUndefined();
  }
  console.log(`A call that runs nothing, through client, relay and host: ${median(trips).toFixed(1)} ms`);
});
