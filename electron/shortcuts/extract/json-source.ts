/** Lists and values in JSON. A value's key is `where|which|format`. */
import { ADDRESS_FORMATS, CASE_FORMATS, TEXT_FORMATS } from './json-formats';
import { beyondJson, isObject, type Json, noteShown, surveyJson } from './json-survey';
import { addTo, cached, digest, type Item, MOST, type Setting, type Source, Surprise, WHOLE } from './source';

const FORMATS = { ...TEXT_FORMATS, ...ADDRESS_FORMATS };

export function parseJson(text: string): Json {
  let root: Json;
  try {
    root = JSON.parse(text);
  } catch {
    throw new Surprise('The site’s answer is damaged or cut off.');
  }
  let nodes = 0;
  const measure = (value: Json, depth: number): void => {
    if (depth > MOST.depth) throw new Surprise('The site’s answer is nested too deeply.');
    if (++nodes > MOST.nodes) throw new Surprise('The site’s answer has too many parts.');
    if (typeof value === 'object' && value) for (const each of Object.values(value)) measure(each, depth + 1);
  };
  measure(root, 0);
  return root;
}

export function jsonSource(root: Json, setting: Setting): Source {
  const digests = new Map<string, string>();
  const under = (path: string, key: string): string =>
    cached(digests, `${path} ${key}`, () => digest(`${path} ${key}`));

  /** The values under each path. A row that is itself a list has its cells by number. */
  function indexOf(item: Json, isRow: boolean): Map<string, Json[]> {
    const index = new Map<string, Json[]>();
    const enter = (value: Json, path: string): void => {
      addTo(index, path, value);
      if (Array.isArray(value) && !(isRow && value === item)) for (const each of value) enter(each, under(path, '[]'));
      else if (typeof value === 'object' && value)
        for (const [key, each] of Object.entries(value)) enter(each, under(path, `.${key}`));
    };
    enter(item, '$');
    return index;
  }

  function itemOf(index: Map<string, Json[]>): Item & { index: Map<string, Json[]> } {
    const value = (key: string): string | undefined => {
      const [where = '', which, format = ''] = key.split('|');
      const found = (index.get(where) ?? []).filter((each) => each !== null);
      if (which === 'count') return found.length === 1 && Array.isArray(found[0]) ? `${found[0].length}` : undefined;
      if (which === 'one' && found.length > 1) return undefined;
      const texts = found.map((each) => (typeof each === 'object' ? undefined : FORMATS[format]?.(each, setting)));
      return texts.includes(undefined) ? undefined : texts.join(which === 'spaced' ? ' ' : ', ');
    };
    const keys = (attribute: string | undefined): string[] =>
      [...index].flatMap(([where, [first]]) => {
        if (Array.isArray(first)) return `${where}|count|`;
        if (isObject(first)) return [];
        const ones = Object.keys(attribute ? ADDRESS_FORMATS : TEXT_FORMATS).map((format) => `${where}|one|${format}`);
        return attribute ? ones : [...ones, `${where}|all|flat`, `${where}|spaced|flat`];
      });
    return { index, value, keys };
  }

  const whole = indexOf(root, false);
  const listAt = (path: string): Json[] | undefined => {
    const [list, other] = whole.get(path) ?? [];
    return Array.isArray(list) && other === undefined ? list : undefined;
  };
  const itemLists = new Map<string, ReturnType<typeof itemOf>[]>();
  const items = (list: string) =>
    cached(itemLists, list, () =>
      list === WHOLE ? [itemOf(whole)] : (listAt(list) ?? []).map((row) => itemOf(indexOf(row, true))),
    );

  return {
    isScripted: true,
    mostParts: 3,
    items,
    lists: (count) => [...whole.keys()].filter((path) => listAt(path)?.length === count),
    likely: (keys) =>
      keys.filter((key) => !CASE_FORMATS.test(key) || !keys.includes(key.replace(CASE_FORMATS, '|flat'))),
    survey(uses, notes) {
      const shown = new Set<Json>();
      for (const { list, keys, inSentences } of uses) {
        const placesOf = (some: string[]) =>
          new Set(some.flatMap((key) => (key.includes('|count|') ? [] : (key.split('|')[0] ?? ''))));
        const worded = placesOf(inSentences);
        for (const where of placesOf(keys))
          for (const { index } of items(list)) {
            const values = index.get(where) ?? [];
            for (const value of [values, ...values]) noteShown(`${list} ${where}`, value, worded.has(where), notes);
            for (const value of values) shown.add(value);
          }
      }
      surveyJson(
        root,
        new Set(uses.map(({ list }) => listAt(list)).filter((list) => list !== undefined)),
        shown,
        notes,
      );
    },
    beyond: (list) => beyondJson(root, items(list).length),
    isWithin: () => false,
  };
}
