import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import type { AppId } from '../../shared/operations/clients';
import { scratchFolder } from '../host/process/testing';
import { Apps } from './apps';
import { readConfig, replaceConfig } from './config-file';

const launch = { command: 'C:\\My "apps"\\展示 $HOME', args: ['relay.js', 'mcp'], env: { ELECTRON_RUN_AS_NODE: '1' } };
const CURSOR = '.cursor/mcp.json';
const CLAUDE = '.config/Claude/claude_desktop_config.json';
const NOT_UTF8 = 'It is not saved as UTF-8. Open it, and choose that encoding under Save As.';
const OTHERS = '{\n  "mcpServers": {\n    "other": {"command": "x"}\n  }\n}\n';

function computer(system: NodeJS.Platform = 'linux', warning?: string) {
  const userFolder = scratchFolder();
  const env: NodeJS.ProcessEnv = {};
  const at = (path: string): string => join(userFolder, path);
  const put = (path: string, content: string | Buffer): string => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
    return at(path);
  };
  const apps = new Apps({ launch, warning }, at('data'), { system, env, userFolder });
  return { apps, env, at, put, read: (path: string): string => readFileSync(at(path), 'utf8') };
}

test.each<[NodeJS.Platform, AppId, string, string]>([
  ['linux', 'claude-desktop', '.config/Claude/Cookies', '.config/Claude/claude_desktop_config.json'],
  ['darwin', 'cursor', 'Applications/Cursor.app/x', CURSOR],
  ['darwin', 'vscode', 'Library/Application Support/Code/x', 'Library/Application Support/Code/User/mcp.json'],
  ['win32', 'vscode', 'AppData/Local/Programs/Microsoft VS Code/x', 'AppData/Roaming/Code/User/mcp.json'],
  ['linux', 'claude-code', '.claude/settings.json', '.claude.json'],
])('on %s, finds and connects %s', (system, id, sign, file) => {
  const { apps, put, read } = computer(system);
  put(sign, '');
  expect(apps.get(id).state).toBe('found');
  apps.connect(id);
  expect(JSON.parse(read(file))).toEqual(JSON.parse(apps.get(id).config));
  expect(JSON.parse(read(file))[id === 'vscode' ? 'servers' : 'mcpServers'].showonce).toMatchObject(launch);
  expect(apps.get(id).state).toBe('connected');
  apps.disconnect(id);
  expect(apps.get(id).state).toBe('found');
});

test('writes nothing for an app that is missing, or from a place that will go away', () => {
  const { apps, at } = computer();
  expect(() => apps.connect('cursor')).toThrow('Cursor was not found');
  apps.disconnect('cursor');
  expect(readdirSync(at('.'))).toEqual([]);
  const moved = computer('darwin', 'Move it.');
  moved.put(CURSOR, OTHERS);
  expect(() => moved.apps.connect('cursor')).toThrow('Move it.');
  expect(moved.read(CURSOR)).toBe(OTHERS);
});

test('follows CLAUDE_CONFIG_DIR', () => {
  const { apps, env, at, put } = computer();
  env.CLAUDE_CONFIG_DIR = dirname(put('work/.claude.json', '{}'));
  apps.connect('claude-code');
  expect([apps.get('claude-code').state, existsSync(at('.claude.json'))]).toEqual(['connected', false]);
});

test('the Store’s Claude gets both files, with the other servers in each', () => {
  const { apps, put, read } = computer('win32');
  const own = 'AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json';
  const ordinary = 'AppData/Roaming/Claude/claude_desktop_config.json';
  put('AppData/Local/Packages/Claude_abc/x', '');
  put(ordinary, OTHERS);
  apps.connect('claude-desktop');
  for (const file of [own, ordinary])
    expect(Object.keys(JSON.parse(read(file)).mcpServers)).toEqual(['showonce', 'other']);

  put(own, OTHERS);
  expect(apps.get('claude-desktop').state).toBe('outdated');
  put(ordinary, '{');
  expect(() => apps.connect('claude-desktop')).toThrow('has left it as it is');
  expect(read(own)).toBe(OTHERS);
});

test('keeps a link, the mode, the byte order mark, line ends and comments, after a private backup', () => {
  const { apps, at, put, read } = computer();
  const text = '\uFEFF{\r\n\t// 我的\r\n\t"mcpServers": {\r\n\t\t"other": { "n": 1.50 }, // keep\r\n\t},\r\n}';
  chmodSync(put('dotfiles/mcp.json', text), 0o664);
  mkdirSync(at('.cursor'));
  symlinkSync('../dotfiles/mcp.json', at(CURSOR));
  apps.connect('cursor');
  apps.connect('cursor');
  expect(lstatSync(at(CURSOR)).isSymbolicLink()).toBe(true);
  expect(statSync(at(CURSOR)).mode & 0o777).toBe(0o664);
  expect(read(CURSOR)).toMatch(/^\uFEFF.*\r\n\t\t"showonce": \{\r\n\t\t\t"command"/s);
  expect(read(CURSOR)).not.toMatch(/[^\r]\n/);
  const backups = readdirSync(at('data/app-backups/cursor')).map((name) => `data/app-backups/cursor/${name}`);
  expect(backups.map((file) => [read(file), statSync(at(file)).mode & 0o777])).toEqual([[text, 0o600]]);
  apps.disconnect('cursor');
  expect(read(CURSOR)).toBe(text);
  expect(readdirSync(at('dotfiles'))).toEqual(['mcp.json']);
});

test('keeps ten backups, the first among them', () => {
  const { apps, at, put, read } = computer();
  put(CURSOR, OTHERS);
  put('data/app-backups/cursor/2020.json', 'first');
  for (let round = 0; round < 7; round++)
    for (const action of ['connect', 'disconnect'] as const) apps[action]('cursor');
  expect(readdirSync(at('data/app-backups/cursor'))).toHaveLength(10);
  expect(read('data/app-backups/cursor/2020.json')).toBe('first');
});

test.each<[string | Buffer, string]>([
  [
    '{\n  "mcpServers": {\n    "a": {"key": sk-secret}\n}}',
    'It has a mistake on line 3. A word lacks its quotation marks.',
  ],
  ['[]', 'It does not list its servers by name.'],
  ['{"mcpServers": [{"name": "a"}]}', 'It does not list its servers by name.'],
  ['['.repeat(100_000), 'It is nested too deeply.'],
  [Buffer.from('{}', 'utf16le'), NOT_UTF8],
  [Buffer.from('{"a": "é"}', 'latin1'), NOT_UTF8],
])('leaves alone a file that it cannot read (%#)', (content, advice) => {
  const { apps, put } = computer();
  const file = put(CURSOR, content);
  expect(apps.get('cursor')).toMatchObject({ state: 'unreadable', problem: { advice, details: file } });
  for (const action of ['connect', 'disconnect'] as const)
    expect(() => apps[action]('cursor')).toThrow('left it as it is');
  expect(readFileSync(file).equals(Buffer.from(content))).toBe(true);
});

test('leaves alone a read-only file, and one that changed meanwhile', () => {
  const { apps, at, put, read } = computer();
  const stale = readConfig(put(CURSOR, '{}'));
  chmodSync(put(CURSOR, OTHERS), 0o444);
  expect(replaceConfig(stale, '{"a": 1}', at('data'))).toBe(false);
  expect(() => apps.connect('cursor')).toThrow('left it as it is');
  expect(read(CURSOR)).toBe(OTHERS);
});

test('updates an old entry, and keeps what the person added to it', () => {
  const { apps, put, read } = computer();
  const env = '{"HTTPS_PROXY": "p", /* office */ "SHOWONCE_HOME": "/old"}';
  put(CURSOR, `{"mcpServers": {"showonce": {"command": "/gone", "timeout": 9, "env": ${env}}}}`);
  expect(apps.get('cursor').state).toBe('outdated');
  apps.connect('cursor');
  expect(apps.get('cursor').state).toBe('connected');
  expect(read(CURSOR)).toContain('/* office */');
  expect(parse(read(CURSOR)).mcpServers.showonce).toEqual({
    ...launch,
    timeout: 9,
    env: { ...launch.env, HTTPS_PROXY: 'p' },
  });
});

test('tells an address from an old entry, and warns of comments that the app may refuse', () => {
  const { apps, put } = computer();
  const text = '// mine\n{"mcpServers": {"showonce": {"url": "http://127.0.0.1:1/mcp"}}}';
  put(CURSOR, text);
  put(CLAUDE, text);
  expect([apps.get('cursor').state, apps.get('cursor').problem]).toEqual(['by-address', undefined]);
  expect(apps.get('claude-desktop')).toMatchObject({ state: 'outdated', problem: { code: 'damaged' } });
});

test('takes out a byte order mark for an app that refuses one', () => {
  const { apps, put, read } = computer();
  put(CLAUDE, `\uFEFF${OTHERS}`);
  apps.connect('claude-desktop');
  const connected = read(CLAUDE);
  expect(Object.keys(JSON.parse(connected).mcpServers)).toEqual(['showonce', 'other']);

  put(CLAUDE, `\uFEFF${connected}`);
  expect(apps.get('claude-desktop').state).toBe('outdated');
  expect(apps.get('claude-desktop').problem?.message).toContain('invisible mark');
  apps.connect('claude-desktop');
  expect([read(CLAUDE), apps.get('claude-desktop').problem]).toEqual([connected, undefined]);
});

test('knows its entry under another name, but not that of another data folder', () => {
  const { apps, put, read } = computer();
  const work = { ...launch, env: { ...launch.env, SHOWONCE_HOME: '/work' } };
  const servers = (): unknown => JSON.parse(read(CURSOR)).mcpServers;
  put(CURSOR, JSON.stringify({ mcpServers: { work, ShowOnce: { command: '/gone' } } }));
  expect(apps.get('cursor').state).toBe('outdated');
  apps.connect('cursor');
  expect(servers()).toEqual({ work, ShowOnce: launch });

  put(CURSOR, JSON.stringify({ mcpServers: { work, 'my tasks': launch, tasks: launch } }));
  expect(apps.get('cursor').state).toBe('connected');
  apps.disconnect('cursor');
  expect(servers()).toEqual({ work });
});

test('warns that a second list of servers hides the first', () => {
  const { apps, put } = computer();
  put(CURSOR, `{"mcpServers": {"other": {}}, "mcpServers": {"showonce": ${JSON.stringify(launch)}}}`);
  expect(apps.get('cursor').state).toBe('connected');
  expect(apps.get('cursor').problem?.message).toContain('two lists of servers');
});

test('the texts to paste hold the command exactly', () => {
  const { apps } = computer();
  expect(parseToml(apps.get('codex').config)).toEqual({ mcp_servers: { showonce: launch } });
  expect(JSON.parse(apps.get('cherry-studio').config)).toEqual({ mcpServers: { showonce: launch } });
});
