/** Makes the literals of the interface follow the language, by rewriting source files as they are bundled. */
import { join } from 'node:path';
import { root } from '../lib/paths.mjs';
import { readCatalog, sourceName, textsIn } from './sources.mjs';
import { leavesOf } from './texts.mjs';

/** The files that are rewritten, for each bundle. All others make English, which is translated where it is shown. */
const WRAPPED = {
  window: /^(renderer|shared)\/.*\.tsx?$/,
  'electron/main.ts': /^electron\/(desktop\/|recorder\/(naming|inputs|steps)\.)/,
  'electron/page/entries/capture.ts': /^(electron\/page\/capture\/(toolbar|preview\/|picker|offers)|shared\/rows\.ts)/,
};

const importing = (name, file) => `import { ${name} as __${name} } from ${JSON.stringify(join(root, file))};`;

/** Puts `say(english, chinese, values)` in place of each text that the catalog has. */
export function wrapTexts(name, source, catalog) {
  const texts = textsIn(name, source).filter(
    ({ place, wording }) => place !== 'given' && leavesOf(wording).some(({ key }) => catalog.get(key)),
  );
  if (texts.length === 0) return source;
  texts.sort((one, other) => one.start - other.start || other.end - one.end);

  const callOf = (wording, call) => {
    if (!('key' in wording))
      return `((${rewritten(wording.test)}) ? ${callOf(wording.yes, call)} : ${callOf(wording.no, call)})`;
    const { key, before, after, holes } = wording;
    const chinese = catalog.get(key) ?? key;
    const wordings = [before + key + after, before + chinese + (/[。，：？]$/.test(chinese) ? '' : after)];
    return `${call}(${wordings.map((text) => JSON.stringify(text))}, [${holes.map((hole) => `(${rewritten(hole)})`)}])`;
  };
  function rewritten({ start, end }) {
    let [code, at] = ['', start];
    for (const text of texts) {
      if (text.start < at || text.end > end) continue;
      const call = callOf(text.wording, text.place === 'children' ? '__sayNodes' : '__say');
      code += source.slice(at, text.start) + (text.place === 'code' ? call : `{${call}}`);
      at = text.end;
    }
    return code + source.slice(at, end);
  }
  const nodes = name.endsWith('x') ? importing('sayNodes', 'renderer/language/say-nodes.ts') : '';
  return importing('say', 'shared/language/translate.ts') + nodes + rewritten({ start: 0, end: source.length });
}

/** @returns {(path: string, source: string) => string} */
export function wrapperFor(bundle) {
  const files = WRAPPED[bundle];
  const catalog = files && readCatalog();
  return (path, source) => (files?.test(sourceName(path)) ? wrapTexts(sourceName(path), source, catalog) : source);
}

/** @returns {import('vite').Plugin} */
export function windowLanguage() {
  const wrap = wrapperFor('window');
  return {
    name: 'window-language',
    enforce: 'pre',
    // The main process writes the language into the page that it serves.
    config: () => ({ define: { 'globalThis.showOnceLanguage': 'document.documentElement.lang' } }),
    transform: (source, path) => ({ code: wrap(path, source), map: null }),
  };
}
