import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build as esbuild } from 'esbuild';
import { windowLanguage, wrapperFor } from '../language/wrapping.mjs';
import { replaceFile } from './files.mjs';
import { noticesFor } from './notices.mjs';
import { distDir, root } from './paths.mjs';

/** @typedef {{ path: string, contents: string | Uint8Array }} Output */

/** @type {import('esbuild').BuildOptions} */
const forNode = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['electron', 'playwright', 'playwright-core', 'better-sqlite3'],
  // import() becomes a deferred require(): a module is still evaluated on first use, and it loads from inside an asar.
  supported: { 'dynamic-import': false },
  // Its default entry is UMD, whose requires a bundler cannot follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  sourcemap: 'linked',
  sourcesContent: false,
};

/**
 * esbuild keeps all of a namespace that is exported by name, which for `z` is 800 kB with every language's messages.
 * @param {(path: string, source: string) => string} wrap rewrites the texts of the interface
 * @returns {import('esbuild').Plugin}
 */
const ourSource = (wrap) => ({
  name: 'our-source',
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: wrap(path, readFileSync(path, 'utf8')).replace("import { z } from 'zod';", "import * as z from 'zod';"),
      loader: 'ts',
    }));
  },
});

/**
 * @param {string} entry
 * @param {string} outfile relative to dist
 * @param {import('esbuild').BuildOptions} options
 * @returns {Promise<Output[]>}
 */
async function bundle(entry, outfile, options) {
  const { outputFiles, metafile } = await esbuild({
    ...options,
    absWorkingDir: root,
    entryPoints: [join(root, entry)],
    outfile: join(distDir, outfile),
    bundle: true,
    plugins: [ourSource(wrapperFor(entry))],
    write: false,
    metafile: true,
    logLevel: 'warning',
  });
  const notices = noticesFor(Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)));
  return notices ? [...outputFiles, { path: join(distDir, `${outfile}.LICENSES.md`), contents: notices }] : outputFiles;
}

/** The types and the unit tests, which run on Electron's Node, both accept these. */
const NEWER_THAN_NODE_20 = /\b((Map|Object)\.groupBy|Promise\.withResolvers|Array\.fromAsync)\(/;

/**
 * For code that also runs on the user's own Node.
 * @type {typeof bundle}
 */
async function bundleForNode20(entry, outfile, options) {
  const outputs = await bundle(entry, outfile, { ...forNode, ...options });
  const code = outputs.find(({ path }) => path.endsWith('.js')).contents;
  const newer = NEWER_THAN_NODE_20.exec(Buffer.from(code).toString())?.[1];
  if (newer) throw new Error(`${outfile} would call ${newer}, which Node 20 lacks.`);
  return outputs;
}

/**
 * @param {string} source the folder that holds index.html
 * @param {string} outDir relative to dist
 * @param {string} base the address that assets are loaded from
 * @returns {Promise<Output[]>}
 */
async function site(source, outDir, base) {
  const { build: vite } = await import('vite');
  const result = await vite({
    configFile: join(root, 'vite.config.mts'),
    root: join(root, source),
    base,
    plugins: source === 'renderer' ? [windowLanguage()] : [],
    build: { write: false, license: { fileName: 'LICENSES.md' } },
  });
  return [result]
    .flat()
    .flatMap((built) => ('output' in built ? built.output : []))
    .map((file) => ({
      path: join(distDir, outDir, file.fileName),
      contents: 'code' in file ? file.code : file.source,
    }));
}

/** @returns {Promise<Output[]>} */
async function icons() {
  const folder = join(root, 'resources', 'icons');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.png'))
    .map((name) => ({ path: join(distDir, 'icons', name), contents: readFileSync(join(folder, name)) }));
}

/** @returns {Promise<Output[]>[]} */
function pageScripts() {
  return readdirSync(join(root, 'electron', 'page', 'entries'))
    .filter((name) => /^[^.]+\.ts$/.test(name))
    .map((name) =>
      bundle(`electron/page/entries/${name}`, `page/${name.replace(/ts$/, 'js')}`, {
        platform: 'browser',
        format: 'iife',
        globalName: 'showOnce',
        target: 'chrome120',
        // Every document of every run has to parse these.
        minify: true,
        loader: { '.css': 'text', '.svg': 'text' },
      }),
    );
}

/**
 * Each target is a list of parts that succeed or fail alone.
 * @type {Record<string, () => Promise<Output[]>[]>}
 */
const targets = {
  main: () => [
    bundle('electron/main.ts', 'electron/main.js', forNode),
    bundle('electron/preload.ts', 'electron/preload.js', forNode),
    icons(),
  ],
  cli: () => [
    bundleForNode20('electron/cli/entry.ts', 'cli/showonce.js'),
    bundleForNode20('electron/cli/main.ts', 'cli/commands.js'),
    bundleForNode20('electron/clients/bridge.ts', 'cli/bridge.js', { sourcemap: false }),
  ],
  // Copied into each exported server, beside playwright-core and no other package.
  server: () => [
    bundleForNode20('electron/standalone/main.ts', 'server/server.js', {
      alias: { ...forNode.alias, playwright: 'playwright-core' },
      sourcemap: false,
    }),
  ],
  page: pageScripts,
  renderer: () => [site('renderer', 'renderer', './')],
  practice: () => [site('resources/practice', 'practice', '/')],
};

export const targetNames = Object.keys(targets);

/**
 * Builds the named targets. Whatever builds is written, even when another part fails.
 * @param {string[]} names
 * @returns {Promise<{ failed: string[], changed: string[] }>} failed targets, and changed files relative to dist
 */
export async function buildTargets(names) {
  const failed = new Set();
  const changed = [];
  const fail = (name, error) => {
    failed.add(name);
    // esbuild has already printed its own errors, with the source lines.
    if (!('warnings' in error)) console.error(`${name}: ${error.message}`);
  };
  const buildOne = async (name) => {
    for (const part of await Promise.allSettled(targets[name]())) {
      if (part.status === 'rejected') fail(name, part.reason);
      else changed.push(...write(part.value));
    }
  };
  await Promise.all(names.map((name) => buildOne(name).catch((error) => fail(name, error))));
  return { failed: [...failed], changed };
}

/**
 * @param {Output[]} outputs
 * @returns {string[]} the files that changed
 */
function write(outputs) {
  const replace = (files) => files.filter(({ path, contents }) => replaceFile(path, contents));
  const pages = outputs.filter(({ path }) => path.endsWith('.html'));
  // A page goes last, so that the files it names are there when it is read. The window reloads when its time changes.
  const changed = [...replace(outputs.filter((output) => !pages.includes(output))), ...replace(pages)];
  if (changed.length > 0) for (const { path } of pages) utimesSync(path, new Date(), new Date());
  return changed.map(({ path }) => relative(distDir, path));
}
