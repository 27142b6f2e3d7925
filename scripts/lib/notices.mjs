/** The licences of bundled libraries, most of which require that their text goes with every copy. */
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { readManifest } from './files.mjs';
import { root } from './paths.mjs';

/** @param {string} folder a package */
function noticeOf(folder) {
  const { name, version, license = 'see its text' } = readManifest(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[sc]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(resolve(folder, entry.name), 'utf8').trim());
  return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
}

/**
 * @param {string[]} inputs the files in a bundle, as esbuild names them
 * @returns {string} empty if none is a library's
 */
export function noticesFor(inputs) {
  const folders = inputs.flatMap((path) => /^[^:]*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => `${noticeOf(resolve(root, folder))}\n\n`)
    .join('');
}
