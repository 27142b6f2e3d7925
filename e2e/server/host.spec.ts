import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { isRunning, textOf } from '../support/cli';
import { FIXED_TOOLS, listen, test } from './fixtures';

/** Where a SQLite file's header keeps `user_version`. */
const USER_VERSION_AT = 60;

function logOf(home: string): { msg: string; mode?: string }[] {
  const lines = readFileSync(join(home, 'logs', 'showonce.log'), 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

test('commands that start together share one host, which then leaves', async ({ cli }) => {
  cli.home = join(cli.folder, 'a folder with a long name '.repeat(6).trim(), '数据');
  const outputs = await Promise.all([1, 2, 3].map(() => cli.output('list', '--json')));
  expect(outputs).toEqual(['[]\n', '[]\n', '[]\n']);
  expect(statSync(cli.home).mode & 0o777).toBe(0o700);
  expect(statSync(join(cli.home, 'host.json')).mode & 0o777).toBe(0o600);

  const pid = cli.host()?.pid ?? 0;
  await expect.poll(() => isRunning(pid), { intervals: [200] }).toBe(false);
  expect(logOf(cli.home).map((entry) => entry.msg)).toEqual(['started', 'closed']);
});

test('an on-demand host yields to serve once its run ends', { tag: '@slow' }, async ({ cli, site }) => {
  await cli.publish(site.flow('held'));
  const client = await cli.relay();
  const call = client.call('held', { query: 'a' });
  await expect.poll(() => site.held.size).toBe(1);

  const serve = cli.start(['serve', '--port', '0']);
  await expect.poll(() => logOf(cli.home).map((entry) => entry.msg)).toContain('asked to yield');
  expect(serve.stderr).toContain('Waiting for the runs');
  expect(cli.host()?.mode).toBe('on-demand');
  site.release();
  expect(textOf(await call)).toContain('Released at last');

  await expect.poll(() => serve.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp\n$/);
  await expect.poll(() => client.listChanges).toBe(1);
  expect(await client.toolNames()).toContain('held');
  const second = await cli.run(['serve', '--port', '0']);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('already running') });

  const pid = cli.host()?.pid ?? 0;
  expect((await serve.pressCtrlC()).code).toBe(0);
  expect(isRunning(pid)).toBe(false);
});

test('a busy port ends serve, but neither the app nor stdio', { tag: '@slow' }, async ({ cli }) => {
  const other = createServer().unref();
  const port = String(await listen(other));
  await cli.output('config', 'set', 'port', port);
  const sentence = `Port ${port} is in use by another program.`;
  expect(await cli.run(['serve'])).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(sentence) });

  const client = await cli.relay({}, 'Desk assistant');
  expect(await client.toolNames()).toEqual(FIXED_TOOLS);
  const app = cli.start(['--hidden']);
  await expect.poll(() => cli.host()?.mode).toBe('desktop');
  await expect
    .poll(() => cli.ask((host) => host.call('getServing', undefined)))
    .toMatchObject({
      httpUrl: null,
      httpProblem: { message: sentence },
      clients: [{ name: 'Desk assistant', version: '1.2.3', transport: 'stdio' }],
    });
  expect(await cli.ask((host) => host.call('checkConnection', undefined))).toEqual({ tools: FIXED_TOOLS });

  await cli.output('config', 'set', 'port', '0');
  const { httpUrl } = await cli.ask((host) => host.call('getServing', undefined));
  const overHttp = await cli.http(httpUrl ?? '', (await cli.output('config', 'get', 'token')).trim());
  expect(await overHttp.toolNames()).toEqual(FIXED_TOOLS);

  const first = cli.host();
  expect((await cli.run([])).code).toBe(0);
  expect(cli.host()).toEqual(first);
  await cli.endHost();
  expect((await app.finished).code).toBe(0);
  expect(logOf(cli.home).at(-1)).toMatchObject({ msg: 'closed', reason: 'quit' });
  other.close();
});

test('the host of a killed serve command ends too', async ({ cli }) => {
  const { command } = await cli.serve();
  const pid = cli.host()?.pid ?? 0;
  command.child.kill('SIGKILL');
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test('a newer or damaged library is named and left untouched', async ({ cli, site }) => {
  await cli.import(site.flow('search'));
  await cli.endHost();
  const file = join(cli.home, 'library.sqlite');
  const newer = readFileSync(file);
  newer.writeUInt32BE(999, USER_VERSION_AT);
  writeFileSync(file, newer);
  expect(await cli.run(['list'])).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('newer ShowOnce') });
  expect(readFileSync(file).equals(newer)).toBe(true);

  const damaged = 'This is no database. '.repeat(500);
  writeFileSync(file, damaged);
  expect(await cli.run(['serve', '--port', '0'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('damaged'),
  });
  const client = await cli.relay();
  expect(await client.toolNames()).toEqual(FIXED_TOOLS);
  expect(textOf(await client.call('list_flows'))).toMatch(/Nothing was run.*damaged/);
  expect(readFileSync(file, 'utf8')).toBe(damaged);

  const notAFolder = await cli.run(['list'], { SHOWONCE_HOME: file });
  expect(notAFolder).toMatchObject({ code: 1, stderr: expect.stringContaining('it is a file, not a folder') });
});
