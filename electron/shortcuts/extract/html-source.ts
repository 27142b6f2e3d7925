/** Lists and values in HTML. A value's key is `where|which|how`. */
import { beyondHtml, surveyBoxes, surveyHtml } from './html-survey';
import { attributeOf, flatText, TEXTS } from './html-text';
import { closest, parseHtml, type Tag } from './html-tree';
import { RELATIVE_TIMES, readsRelativeTime } from './relative-times';
import { addTo, cached, digest, type Item, type Setting, type Source, WHOLE } from './source';

/** After a list's key: each item goes on over the siblings that follow it, as `dt` does with `dd`. */
const GOES_ON = '+';
/** Ways to read that leave something out, which count only where the whole text does not fit. */
const PARTIAL = /\|(own|unlinked|first|last)$/;

const isHeadRow = ({ name, children }: Tag): boolean => name === 'tr' && children.every((cell) => cell.name === 'th');

export function htmlSource(html: string, setting: Setting): Source {
  const { url } = setting;
  const { root, all } = parseHtml(html);
  const base = URL.parse(all.find(({ name }) => name === 'base')?.attributes.href ?? '', url)?.href ?? url;
  const digests = new Map<string, string>();
  const short = (text: string): string => cached(digests, text, () => digest(text));
  const texts = new Map<string, Map<Tag, string>>();
  const read = (tag: Tag, how: string): string =>
    cached(
      cached(texts, how, () => new Map()),
      tag,
      () =>
        how.startsWith('@')
          ? attributeOf(tag, how.slice(1), base)
          : (TEXTS[how]?.(tag) ?? RELATIVE_TIMES[how]?.(tag.attributes.datetime, setting) ?? ''),
    );

  /** A quick first sieve, which spares reading every element of a large page in every way. */
  function mayGive(tag: Tag, text: string): boolean {
    const own = read(tag, 'flat');
    if (own.length > text.length * 2 + 1000) return false;
    if (own.includes(text.split(/[\s,]/, 1)[0]?.slice(0, 3) ?? '') || tag.attributes.datetime) return true;
    return own ? text.includes(own) || text.includes(read(tag, 'bare') || own) : Boolean(read(tag, 'value'));
  }

  const byPath = new Map<string, Tag[]>();
  for (const tag of all) if (!tag.isHidden && !isHeadRow(tag)) addTo(byPath, tag.path, tag);
  const lists = new Map<string, Map<string, Tag[]>>();
  /** By their container's kind, and then by a class of their own or by which of several like containers it is. */
  const listsAt = (path: string): Map<string, Tag[]> =>
    cached(lists, path, () => {
      const found = new Map<string, Tag[]>();
      for (const tag of byPath.get(path) ?? []) addTo(found, `${path} ${short(tag.parent?.kind ?? '')}`, tag);
      for (const [key, tags] of [...found]) {
        for (const tag of tags) for (const name of tag.classes) addTo(found, `${key} .${short(name)}`, tag);
        const boxes = [...Map.groupBy(tags, ({ parent }) => parent).values()];
        if (boxes.length > 1 && boxes.length < 10)
          for (const [at, box] of boxes.entries()) found.set(`${key} ${at}/${boxes.length}`, box);
      }
      return found;
    });

  function membersOf(list: string): Tag[][] {
    if (list === WHOLE) return [[root]];
    const goesOn = list.endsWith(GOES_ON);
    const firsts = listsAt(list.split(' ')[0] ?? '').get(goesOn ? list.slice(0, -1) : list) ?? [];
    return firsts.map((first, at) => {
      const next = firsts[at + 1];
      return goesOn
        ? (first.parent?.children.slice(first.index, next?.parent === first.parent ? next?.index : undefined) ?? [])
        : [first];
    });
  }

  /** The item's elements under each thing that they may be known by. */
  function indexOf(members: Tag[]): Map<string, Tag[]> {
    const index = new Map<string, Tag[]>();
    const enter = (tag: Tag, position: string): void => {
      if (tag.isHidden) return;
      const { path, parent, attributes } = tag;
      index.set(`=${position}`, [tag]);
      addTo(index, `${path}>${short(`${parent?.kind} ${tag.kind}`)}`, tag);
      addTo(index, `${path}<${short(parent?.kind ?? '')}`, tag);
      for (const name of tag.classes) addTo(index, `${path}.${short(name)}`, tag);
      if (members[0] === root) {
        if (attributes.id) addTo(index, `#${short(attributes.id)}`, tag);
        const before = parent?.children[tag.index - 1];
        if (before && before.children.length < 2 && before.children.every(({ children }) => children.length === 0))
          addTo(index, `${path}:${short(flatText(before))}`, tag);
      }
      for (const child of tag.children) enter(child, `${position}.${child.index}`);
    };
    for (const [at, member] of members.entries()) enter(member, `${at}`);
    return index;
  }

  const parsedKeys = new Map<string, string[]>();
  function itemOf(members: Tag[]): Item & { members: Tag[]; tags(key: string): Tag[] } {
    let index: Map<string, Tag[]> | undefined;
    const indexed = (): Map<string, Tag[]> => (index ??= indexOf(members));
    const partsOf = (key: string): string[] => cached(parsedKeys, key, () => key.split('|'));
    const tags = (key: string): Tag[] => {
      const [where = '', which] = partsOf(key);
      const found = indexed().get(where) ?? [];
      return which === 'all' ? found : found.slice(0, 1);
    };
    return {
      members,
      tags,
      keys: (attribute, text) =>
        [...indexed()].flatMap(([where, [first]]) => {
          if (attribute) return `${where}|one|@${attribute}`;
          if (!first || !mayGive(first, text)) return [];
          const hows = Object.keys(first.attributes.datetime ? { ...TEXTS, ...RELATIVE_TIMES } : TEXTS);
          const several = where.startsWith('=') ? [] : hows.map((how) => `${where}|all|${how}`);
          return [...hows.map((how) => `${where}|one|${how}`), ...several];
        }),
      value(key) {
        const [where = '', which, how = ''] = partsOf(key);
        const found = indexed().get(where);
        if (!found?.[0]) return '';
        if (which === 'one' || found.length === 1) return read(found[0], how);
        return found
          .map((tag) => read(tag, how))
          .filter(Boolean)
          .join(', ');
      },
    };
  }
  const itemLists = new Map<string, ReturnType<typeof itemOf>[]>();
  const items = (list: string) => cached(itemLists, list, () => membersOf(list).map(itemOf));

  return {
    // A fragment is put on the page by a script.
    isScripted: !/<(!doctype|html|body|title)\b/i.test(html) || all.some(({ name }) => name === 'script'),
    mostParts: 1,
    items,
    lists(count) {
      const keys = [...byPath].flatMap(([path, { length }]) =>
        length < count ? [] : [...listsAt(path)].flatMap(([key, tags]) => (tags.length === count ? key : [])),
      );
      return [...keys, ...keys.map((key) => key + GOES_ON)];
    },
    isWithin(list, outer) {
      const [own, other] = [list, outer].map((each) => items(each)[0]?.members[0]);
      return closest(own, (tag) => tag === other) !== undefined;
    },
    likely(keys) {
      const isLesser = (key: string): boolean => PARTIAL.test(key) || readsRelativeTime(key);
      return keys.every(isLesser) ? keys : keys.filter((key) => !isLesser(key));
    },
    survey(uses, notes) {
      const tags = uses.flatMap(({ list, keys }) =>
        items(list).flatMap((item) => (list === WHOLE ? keys.flatMap(item.tags) : item.members)),
      );
      notes.fact(`ends ${/<\/(html|body)>/i.test(html)}`, 'The page ends in another way, and may be cut off.');
      for (const { list } of uses)
        surveyBoxes(
          list,
          items(list).flatMap(({ members }) => members.slice(0, 1)),
          notes,
        );
      surveyHtml(root, new Set(tags), notes);
    },
    beyond: (list) => beyondHtml(all, new Set(items(list).flatMap(({ members }) => members)), items(list).length),
  };
}
