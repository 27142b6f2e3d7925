/** Writes a stand-alone MCP server into a folder. */
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import type { Flow } from '../../../shared/flow';
import { AppError } from '../../../shared/problem';
import { errorCode, fileFault } from '../../host/process/home';
import { flowFileOf, MANIFEST_FILE, manifestOf, toolNamesIn } from '../../standalone/manifest';
import { PAGE_SCRIPTS } from '../../standalone/runner-files';
import { writeFlowFile } from '../flow-file';
import { readmeOf } from './readme';

export const SERVER_FILE = 'server.js';
const PLAYWRIGHT = 'node_modules/playwright-core';
const DRAFT = '.showonce-export-';
/** What file managers leave in a folder that people call empty. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

export function serverName(flows: Pick<Flow, 'name'>[]): string {
  const [only, ...others] = flows;
  return `${only && others.length === 0 ? only.name.replaceAll('_', '-') : 'showonce-tools'}-server`;
}

async function put(file: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content);
}

/** By reading and writing, because `cp` cannot look into a packaged app's archive. */
async function copyFolder(from: string, to: string): Promise<void> {
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await copyFolder(source, copy);
    else await put(copy, await readFile(source));
  }
}

/** Returns what it wrote, the manifest first: from then on the folder counts as an export, and can be written again. */
async function writeDraft(draft: string, flows: Flow[], distDir: string): Promise<string[]> {
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const playwright = require.resolve('playwright-core/package.json');
  const name = serverName(flows);
  const files = new Map<string, string | Buffer>([
    [MANIFEST_FILE, json(manifestOf(flows))],
    ...flows.map((flow) => [flowFileOf(flow.name), writeFlowFile(flow)] as const),
    [SERVER_FILE, await readFile(join(distDir, 'server', SERVER_FILE))],
    ['README.md', readmeOf(name, flows)],
    [
      'package.json',
      json({
        name,
        version,
        private: true,
        type: 'commonjs',
        main: SERVER_FILE,
        scripts: { start: `node ${SERVER_FILE}` },
        engines: { node: '>=20.19' },
        dependencies: { 'playwright-core': JSON.parse(await readFile(playwright, 'utf8')).version },
      }),
    ],
  ]);
  for (const script of PAGE_SCRIPTS) files.set(script, await readFile(join(distDir, script)));
  for (const [path, content] of files) await put(join(draft, path), content);
  await copyFolder(dirname(playwright), join(draft, PLAYWRIGHT));
  return [...files.keys(), PLAYWRIGHT];
}

/** The folder must be new, empty or an earlier export. In that, files that an export does not write are left alone. */
export async function writeServer(folder: string, flows: Flow[], distDir: string): Promise<void> {
  const earlier = toolNamesIn(folder);
  const isNew = !existsSync(folder);
  let draft: string | undefined;
  try {
    if (isNew) await mkdir(folder);
    const present = (await readdir(folder)).filter((name) => !LITTER.test(name) && !name.startsWith(DRAFT));
    if (!earlier && present.length > 0) {
      throw new AppError('duplicate', `${folder} is not empty and is not an earlier export, so nothing was written.`, {
        advice: 'Choose a new or empty folder.',
      });
    }
    draft = await mkdtemp(join(folder, DRAFT));
    const written = await writeDraft(draft, flows, distDir);
    for (const path of written) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      if (path === PLAYWRIGHT) await rm(join(folder, path), { recursive: true, force: true });
      await rename(join(draft, path), join(folder, path));
    }
    const dropped = (earlier ?? []).map(flowFileOf).filter((path) => !written.includes(path));
    await Promise.all(dropped.map((path) => rm(join(folder, path), { force: true })));
  } catch (error) {
    if (error instanceof AppError) throw error;
    if (isNew && draft) await rm(folder, { recursive: true, force: true });
    const fault = !isNew && errorCode(error) === 'ENOTDIR' ? 'it is a file, not a folder' : fileFault(error);
    throw new AppError('not_found', `${folder} cannot be written: ${fault}.`);
  } finally {
    if (draft) await rm(draft, { recursive: true, force: true });
  }
}
