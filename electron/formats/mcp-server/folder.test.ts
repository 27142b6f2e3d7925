import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { searchFlow } from '../../mcp/testing';
import { readFlows } from '../../standalone/manifest';
import { writeServer } from './folder';

const place = mkdtempSync(join(tmpdir(), 'showonce-export-'));
const [lamps, rugs] = [searchFlow('lamps', 'https://a.example/'), searchFlow('rugs', 'https://b.example/')];

beforeAll(() => void execFileSync(process.execPath, ['scripts/build.mjs', 'server', 'page'], { stdio: 'pipe' }));
afterAll(() => rmSync(place, { recursive: true }));

test('the bundle holds the runner, and no Electron, SQLite, library or recorder', () => {
  const bundle = readFileSync('dist/server/server.js', 'utf8');
  const sources = bundle.match(/(?<=^\/\/ )(electron|renderer|node_modules)\/\S+$/gm) ?? [];
  expect(sources).toContain('electron/replay/runner.ts');
  const unwanted = /^electron\/(library|recorder|desktop|assistant|page\/capture)\/|^renderer|sqlite|modules\/electron/;
  expect(sources.filter((source) => unwanted.test(source))).toEqual([]);
  // Ajv's are only texts, for code that it can generate.
  const required = bundle.match(/(?<=require\(")(?!ajv)[^"]+/g) ?? [];
  expect(required.filter((name) => !isBuiltin(name))).toEqual(['playwright-core']);
});

test('an earlier export is replaced, and what was added to it is kept', async () => {
  const folder = join(place, 'again');
  await writeServer(folder, [lamps, rugs], 'dist');
  expect(readFlows(folder)).toEqual([lamps, rugs]);
  writeFileSync(join(folder, '.env'), 'mine');
  await writeServer(folder, [rugs], 'dist');
  expect(readdirSync(join(folder, 'flows'))).toEqual(['rugs.flow.json']);
  expect(readdirSync(folder).sort().join(' ')).toBe(
    '.env README.md flows manifest.json node_modules package.json page server.js',
  );
  writeFileSync(join(folder, 'flows', 'rugs.flow.json'), '{');
  expect(() => readFlows(folder)).toThrow(/rugs\.flow\.json cannot be read: .*not valid JSON/);
});

test.each(['server.js', 'manifest.json'])('a folder with somebody’s own %s is left as it is', async (name) => {
  const folder = mkdtempSync(join(place, 'mine-'));
  writeFileSync(join(folder, name), '{"tools":[]}');
  await expect(writeServer(folder, [lamps], 'dist')).rejects.toThrow('is not empty and is not an earlier export');
  expect(readdirSync(folder)).toEqual([name]);
  expect(readFileSync(join(folder, name), 'utf8')).toBe('{"tools":[]}');
});

test('a path that cannot be written is named, and a failed export leaves nothing', async () => {
  const parent = join(place, 'faults');
  mkdirSync(parent);
  writeFileSync(join(parent, 'file'), '');
  await expect(writeServer(join(parent, 'file'), [lamps], 'dist')).rejects.toThrow('it is a file, not a folder');
  await expect(writeServer(join(parent, 'a', 'b'), [lamps], 'dist')).rejects.toThrow('its folder does not exist');
  await expect(writeServer(join(parent, 'new'), [lamps], parent)).rejects.toThrow('cannot be written');
  expect(readdirSync(parent)).toEqual(['file']);
});
