import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * Replaces a file in one step, so that a running app never reads half of it. Identical content is left alone.
 * @param {string} path
 * @param {string | Uint8Array} content
 * @returns {boolean} whether the file changed
 */
export function replaceFile(path, content) {
  const data = Buffer.from(content);
  if (existsSync(path) && readFileSync(path).equals(data)) return false;
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, data);
  renameSync(draft, path);
  return true;
}

/**
 * @param {string} path
 * @returns {string | undefined} the trimmed text, if the file exists
 */
export function readText(path) {
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined;
}

/** @param {string} folder the one that holds package.json */
export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}
