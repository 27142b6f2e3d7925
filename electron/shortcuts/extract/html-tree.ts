/** A light tree of a page or a fragment. */
import { Parser } from 'htmlparser2';
import { cached, digest, MOST, Surprise } from './source';

export interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
  /** Sorted, with `0` for each number. */
  classes: string[];
  /** Its name and classes. */
  kind: string;
  /** A digest of the names from the root to it. */
  path: string;
  parent?: Tag;
  nodes: (Tag | string)[];
  children: Tag[];
  /** Among its parent's children. */
  index: number;
  /** It never shows, or its own or an ancestor's markup hides it. */
  isHidden: boolean;
}

const UNSHOWN = /^(head|title|script|style|template|noscript|datalist)$/;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*(hidden|collapse)/i;

/** `all` is in the order of the markup, and leaves out what pictures are drawn from. */
export function parseHtml(html: string): { root: Tag; all: Tag[] } {
  const root: Tag = {
    name: '',
    attributes: {},
    classes: [],
    kind: '',
    path: '',
    nodes: [],
    children: [],
    index: 0,
    isHidden: false,
  };
  const all: Tag[] = [];
  const paths = new Map<string, string>();
  const classLists = new Map<string, string[]>();
  let [open, depth, inPicture] = [root, 0, 0];
  new Parser({
    onopentag(name, attributes) {
      if (++depth > MOST.depth) throw new Surprise('The site’s answer is nested too deeply.');
      if (all.length >= MOST.nodes) throw new Surprise('The site’s answer has too many parts.');
      if (inPicture || (open.name === 'svg' && name !== 'text')) {
        inPicture++;
        return;
      }
      const written = attributes.class ?? '';
      const classes = cached(classLists, written, () =>
        [...new Set(written.replace(/\d+/g, '0').match(/\S+/g))].sort(),
      );
      const route = `${open.path} ${name}`;
      const tag: Tag = {
        name,
        attributes,
        classes,
        kind: classes.length > 0 ? `${name}.${classes.join('.')}` : name,
        path: cached(paths, route, () => digest(route)),
        parent: open,
        nodes: [],
        children: [],
        index: open.children.length,
        isHidden:
          open.isHidden || UNSHOWN.test(name) || 'hidden' in attributes || HIDING_STYLE.test(attributes.style ?? ''),
      };
      open.nodes.push(tag);
      open.children.push(tag);
      all.push(tag);
      open = tag;
    },
    ontext(text) {
      if (inPicture) return;
      // An entity comes as a piece of its own.
      const last = open.nodes.at(-1);
      if (typeof last === 'string') open.nodes[open.nodes.length - 1] = last + text;
      else open.nodes.push(text);
    },
    onclosetag() {
      depth--;
      if (inPicture) inPicture--;
      else open = open.parent ?? root;
    },
  }).end(html);
  return { root, all };
}

export function findIn(tag: Tag, test: (tag: Tag) => boolean): Tag | undefined {
  if (test(tag)) return tag;
  for (const child of tag.children) {
    const found = findIn(child, test);
    if (found) return found;
  }
  return undefined;
}

export function closest(tag: Tag | undefined, test: (tag: Tag) => boolean): Tag | undefined {
  return !tag || test(tag) ? tag : closest(tag.parent, test);
}
