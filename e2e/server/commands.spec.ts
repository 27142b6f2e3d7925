import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { version } from '../../package.json';
import type { FlowSummary } from '../../shared/views';
import { LONG_PAGE_LINES, test } from './fixtures';

test('imports, lists, publishes and exports a flow, and keeps settings', async ({ cli, site }) => {
  const list = async (): Promise<FlowSummary[]> => JSON.parse(await cli.output('list', '--json'));
  expect(await cli.output('--version')).toBe(`${version}\n`);
  expect(await cli.output('--help')).toContain('SHOWONCE_HOME');
  expect(await list()).toEqual([]);

  await cli.publish(site.flow('search'));
  expect(await list()).toMatchObject([{ name: 'search', published: true }]);
  await cli.output('unpublish', 'search');
  expect(await cli.output('list')).toMatch(/search +no +never +Search the shelf/);

  const exported = await cli.output('export', 'search');
  expect(JSON.parse(exported)).toEqual(site.flow('search'));
  await cli.output('export', 'search', '--out', 'copy.json');
  expect(readFileSync(join(cli.folder, 'copy.json'), 'utf8').trim()).toBe(exported.trim());
  await cli.output('import', 'copy.json', '--name', 'second');
  expect((await list()).map((flow) => flow.name).sort()).toEqual(['search', 'second']);

  await cli.output('config', 'set', 'theme', 'dark');
  await cli.endHost();
  expect(await cli.output('config', 'get', 'theme')).toBe('dark\n');
  expect(JSON.parse(await cli.output('config', 'get'))).toMatchObject({ theme: 'dark', paused: false });
});

test('names the cause of each kind of bad input', { tag: '@slow' }, async ({ cli, site }) => {
  await cli.import(site.flow('search'));
  mkdirSync(join(cli.folder, 'folder'));
  writeFileSync(join(cli.folder, 'cut.json'), JSON.stringify(site.flow('long')).slice(0, 90));
  writeFileSync(join(cli.folder, 'newer.json'), JSON.stringify({ ...site.flow('long'), formatVersion: 99 }));
  writeFileSync(join(cli.folder, 'huge.json'), '');
  truncateSync(join(cli.folder, 'huge.json'), 20_000_000);
  const cases: [string, number, RegExp][] = [
    ['dance', 2, /no command named “dance”/],
    ['run', 2, /missing required argument/],
    ['list extra', 2, /too many arguments/],
    ['list --colour', 2, /unknown option '--colour'/],
    ['run nothing', 2, /“nothing”/],
    ['run search', 2, /“query” is missing/],
    ['run search --input query', 2, /NAME=VALUE/],
    ['run search --input query=a --input size=2', 2, /no input named “size”/],
    ['record file:///notes.txt --name notes', 2, /only http and https/],
    [`record ${site.origin} --name Bad-Name`, 2, /lower-case/],
    ['export search --format mcp-server', 2, /Add --out FOLDER/],
    ['export search --out missing/flow.json', 1, /folder does not exist/],
    ['serve --port 70000', 2, /0 to 65535/],
    ['config get colour', 2, /no setting named “colour”/],
    ['config set port many', 2, /whole number/],
    ['import missing.json', 1, /missing\.json does not exist/],
    ['import folder', 1, /is a folder/],
    ['import huge.json', 1, /too large/],
    ['import cut.json', 1, /damaged|not valid|JSON/],
    ['import newer.json', 1, /newer/],
    ['import search.json', 1, /already/],
  ];
  for (const [line, code, stderr] of cases) {
    const finished = await cli.run(line.split(' '));
    expect.soft(finished, line).toEqual({ code, stdout: '', stderr: expect.stringMatching(stderr) });
  }
  expect(JSON.parse(await cli.output('list', '--json'))).toHaveLength(1);
});

test('runs an unpublished flow and prints all of its result', { tag: '@slow' }, async ({ cli, site }) => {
  await cli.import(site.flow('search'));
  await cli.import(site.flow('long'));
  const { stdout, stderr } = await cli.run(['run', 'search', '--input', 'query=a=b 货', '--json']);
  expect(JSON.parse(stdout)).toEqual({ status: 'done', content: expect.stringContaining('Found a=b 货') });
  expect(stderr).toMatch(/^1\. Open /);

  const plain = await cli.output('run', 'search', '--input', 'query=red\u001b(0');
  expect(plain).toContain('Found red');
  expect(plain).not.toContain('\u001b');

  const { content } = JSON.parse(await cli.output('run', 'long', '--input', 'query=lamp', '--json'));
  expect(content.match(/Shelf \d+ holds one lamp/g)).toHaveLength(LONG_PAGE_LINES);

  // A browser named by one command is not the next command's.
  const missing = await cli.run(['run', 'search', '--input', 'query=a'], { SHOWONCE_BROWSER: 'no-such-browser' });
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining(join(cli.folder, 'no-such-browser')) });
  await cli.output('run', 'search', '--input', 'query=a');

  site.server.close().closeAllConnections();
  const down = await cli.run(['run', 'search', '--input', 'query=a', '--json']);
  expect(down).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/Step 1 \(Open .*\) failed\..*127\.0\.0\.1/),
  });
});

test('Ctrl+C stops a run and leaves the host running', { tag: '@slow' }, async ({ cli, site }) => {
  await cli.import(site.flow('held'));
  await cli.endHost();
  const command = cli.start(['run', 'held', '--input', 'query=a']);
  await expect.poll(() => site.held.size).toBe(1);
  const host = cli.host();
  expect(await command.pressCtrlC()).toMatchObject({ code: 1, stderr: expect.stringContaining('stopped') });
  await expect.poll(() => site.held.size).toBe(0);
  expect(JSON.parse(await cli.output('list', '--json'))).toMatchObject([{ lastRun: { status: 'stopped' } }]);
  expect(cli.host()).toEqual(host);
});

test('a recording is saved at Ctrl+C, and when its command is killed', { tag: '@slow' }, async ({ cli, site }) => {
  const names = async (): Promise<string[]> =>
    (await cli.ask((host) => host.call('listFlows', undefined))).map((flow) => flow.name);

  const first = cli.start(['record', `${site.origin}/search`, '--name', 'first', '--read-only']);
  await expect.poll(() => first.stderr, { timeout: 45_000 }).toMatch(/^Recording .*\n {2}Open /);
  expect(await first.pressCtrlC()).toEqual({ code: 0, stdout: '', stderr: expect.stringContaining('Saved “first”') });
  expect(await names()).toEqual(['first']);

  const second = cli.start(['record', `${site.origin}/search`, '--name', 'second']);
  await expect.poll(() => second.stderr, { timeout: 45_000 }).toMatch(/^Recording /);
  second.child.kill('SIGKILL');
  await expect.poll(names).toEqual(['second', 'first']);
});
