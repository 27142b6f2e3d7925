/** Which files hold texts for people, and which of those texts have no Chinese. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { root } from '../lib/paths.mjs';
import { findTexts, hasWords, leavesOf } from './texts.mjs';

/** Tests, word lists for reading sites, text for programs and models, and step sentences, which have a grammar. */
const UNREAD = [
  /\.(test|d)\.tsx?$|(^|\/)testing(\.ts|\/)/,
  /^shared\/(language\/|sentences|paging-words|words)/,
  /^electron\/(library\/migrations|changes|shortcuts\/extract)\//,
  /^electron\/formats\/playwright-test\/(?!remarks)/,
  /^electron\/(cli\/(relay|rpc)\.|host\/practice\.)/,
  /^electron\/mcp\/(?!replies|serving|client-config|http\.ts)/,
  /^electron\/page\/(?!capture\/|reading\/read\.)/,
];
/** A file can also say so itself. */
const ENGLISH_ONLY = '@english-only';
const SHOWN = /^(renderer|shared|electron\/(desktop|cli|page))\//;
/** Text for models, of which the window shows an action's title and a failure's message. */
const FOR_MODELS = /^electron\/assistant\/exploring\//;
const BEFORE_SHOWN = /(new AppError\([^,]+,|\baction\()\s*$/;

export const sourceName = (path) => relative(root, path).replaceAll('\\', '/');

export function textsIn(name, source) {
  if (UNREAD.some((pattern) => pattern.test(name)) || source.includes(ENGLISH_ONLY)) return [];
  if (!FOR_MODELS.test(name)) return findTexts(name, source, SHOWN.test(name));
  return findTexts(name, source, true).filter(({ start }) => BEFORE_SHOWN.test(source.slice(0, start).slice(-80)));
}

/** @returns {Map<string, string | null>} */
export function readCatalog(except = '') {
  const folder = join(root, 'shared', 'language', 'zh-CN');
  const files = readdirSync(folder).filter((name) => name.endsWith('.json') && name !== except);
  const entries = files.flatMap((name) => Object.entries(JSON.parse(readFileSync(join(folder, name), 'utf8'))));
  // What is code in one file may be a text in another.
  return new Map([...entries, ...entries.filter(([, chinese]) => chinese !== null)]);
}

/** @returns {{ file: string, key: string, holes: string[] }[]} with the code that fills each hole */
export function allTexts(wanted = () => true) {
  return ['renderer', 'shared', 'electron']
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(root, folder, name)))
    .map(sourceName)
    .filter((file) => /\.tsx?$/.test(file) && wanted(file))
    .sort()
    .flatMap((file) => {
      const source = readFileSync(join(root, file), 'utf8');
      return textsIn(file, source)
        .flatMap(({ wording }) => leavesOf(wording))
        .filter(({ key }) => hasWords(key))
        .map(({ key, holes }) => ({ file, key, holes: holes.map(({ start, end }) => source.slice(start, end)) }));
    });
}

export function missingTexts(wanted) {
  const known = new Set(readCatalog().keys());
  return allTexts(wanted).filter(({ key }) => !known.has(key) && known.add(key));
}
