/** What an element shows. Style sheets are not at hand, so there is a way to read it for each thing that they may do. */
import { wholeAddress } from '../../../shared/links';
import { squash } from '../../page/dom';
import { closest, findIn, type Tag } from './html-tree';

const BLOCK =
  /^(address|article|aside|blockquote|br|caption|d[dlt]|details|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|tbody|tfoot|thead|tr)$/;
const BOX = /^(td|th|button|img|input|select|svg|textarea)$/;
const ASIDE = /(^|[-_])(hidden|hide|sr-only|d-none|screen-reader|invisible|tooltip|material-icons|material-symbols)/;

export const tidyLines = (text: string): string =>
  text.includes('\n') ? text.split('\n').map(squash).filter(Boolean).join('\n') : squash(text);

interface Manner {
  /** What stands around an inline element. */
  edge?: string;
  keepsBreaks?: boolean;
  omits?: (tag: Tag) => boolean;
}

function written(tag: Tag, manner: Manner): string {
  if (tag.name === 'select' || tag.name === 'textarea') return '';
  let text = '';
  for (const node of tag.nodes) {
    if (typeof node === 'string') text += manner.keepsBreaks ? node : node.replace(/\s+/g, ' ');
    else if (!node.isHidden && !manner.omits?.(node)) {
      const edge = BLOCK.test(node.name) ? '\n' : BOX.test(node.name) ? ' ' : (manner.edge ?? '');
      text += edge + written(node, manner) + edge;
    }
  }
  return text;
}

/** What a field or a picture stands for, in an element without words. */
function wordless(tag: Tag): string {
  const field = findIn(
    tag,
    ({ name, isHidden, attributes }) => name === 'input' && !isHidden && attributes.type !== 'hidden',
  );
  if (field) {
    const { type = '', value, checked } = field.attributes;
    if (/^(checkbox|radio)$/.test(type)) return checked === undefined ? 'no' : 'yes';
    return type === 'password' ? '' : (value ?? '');
  }
  const names = ['alt', 'aria-valuenow', 'aria-label', 'title'];
  const picture = findIn(tag, ({ isHidden, attributes }) => !isHidden && names.some((name) => attributes[name]));
  return squash(names.map((name) => picture?.attributes[name]).find(Boolean));
}

const isAside = ({ name, classes }: Tag): boolean => name === 'button' || classes.some((each) => ASIDE.test(each));
const unseparated = (text: string): string =>
  text.replace(/^[\s,;:|·•–—/-]*\s|\s[\s,;|·•–—/(-]*$|[,;|·•]+$/g, '').trim();

export const flatText = (tag: Tag): string => squash(written(tag, {}));
export const ownTexts = (tag: Tag): string[] =>
  tag.nodes.flatMap((node) => (typeof node === 'string' && squash(node)) || []);

export const TEXTS: Record<string, (tag: Tag) => string> = {
  lines: (tag) => tidyLines(written(tag, {})),
  flat: flatText,
  spaced: (tag) => tidyLines(written(tag, { edge: ' ' })),
  broken: (tag) => tidyLines(written(tag, { edge: '\n' })),
  pre: (tag) => tidyLines(written(tag, { keepsBreaks: true })),
  bare: (tag) => tidyLines(written(tag, { omits: isAside })),
  value: (tag) => tidyLines(written(tag, {})) || wordless(tag),
  own: (tag) => unseparated(tidyLines(written(tag, { omits: () => true }))),
  unlinked: (tag) =>
    unseparated(tidyLines(written(tag, { omits: ({ name }) => name === 'a' || name.endsWith('time') }))),
  first: (tag) => unseparated(ownTexts(tag)[0] ?? ''),
  last: (tag) => unseparated(ownTexts(tag).at(-1) ?? ''),
};

/** As the page's reader takes it: `href` and `src` are those of the nearest link or picture. */
export function attributeOf(tag: Tag, name: string, base: string): string {
  if (name === 'href') {
    const isLink = (at: Tag): boolean => at.name === 'a' && at.attributes.href !== undefined;
    return wholeAddress((closest(tag, isLink) ?? findIn(tag, isLink))?.attributes.href, base);
  }
  const holder = findIn(tag, (at) => Object.hasOwn(at.attributes, name) || (name === 'src' && at.name === 'img'));
  if (!holder || holder.attributes.type === 'password') return '';
  const { attributes } = holder;
  if (name === 'src') return wholeAddress(attributes['data-src'], base) || wholeAddress(attributes.src, base);
  return attributes[name] ?? '';
}
