/** Cutting one item of a list into the fields that each hold a value. */
import { drawnChildren, fold, lineage, parentOf } from '../dom';
import { HEADINGS } from '../naming';
import { isStableClass } from '../stable';
import { MOST_SIGNS, type Signs } from './slots';
import { isDecoration, isLegible, linesIn, shownValue } from './text';
import { isUtility, meaningOf, patternOf, splitCaption } from './vocabulary';

export interface Field extends Signs {
  element: Element;
  /** The outermost element that holds nothing else. */
  box: Element;
  text: string;
  /** Its text without the links and other fields that stand in it, if there are any. */
  ownText?: string;
  /** It begins or ends with such a field. */
  isEdged?: boolean;
  /** It is what is left of an element whose other parts are fields. */
  isRest?: boolean;
  /** The field in whose text it stands. */
  within?: Field;
  /** Further elements, in a run of tags. */
  others?: Element[];
}

const WORDS = /[\p{L}\d]/u;
const EMPHASIS = 'b, strong, em, i, u, font, code, kbd, sup, sub, abbr, bdi, q, span:not([class])';
const HIGHLIGHT = 'mark, [class*=highlight i], [class*=search_hit i], [class*=search-hit i], [class*=match i]';
const WORDLESS_VALUES =
  'input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=image], [type=reset]), select, ' +
  'progress, meter, [role=img][aria-label]:not(svg, [class*=icon i], [class*=avatar i])';
const PRICE = /^(?=.*\p{Sc})\P{L}*\d\P{L}*$/su;
const SEPARATORS = /^[\s,;:：|·•–—/)-]*\s|^[,;:：|·•]+|\s[\s,;|·•–—/(-]*$|[,;|·•]+$/g;
const MOST_FIELDS = 80;

/** Classes that a build made up are kept only as a digest: they are a hint, and never find anything. */
function digest(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return (hash >>> 0).toString(36);
}

const namesByClass = new Map<string, string | undefined>();
/** What a developer called it: `price` for `price` and for `Card_price__x7Kq2`. */
function nameInClass(className: string): string | undefined {
  if (!namesByClass.has(className)) {
    const stem = isStableClass(className) ? className : /^_?(.+?)(__|--|_|-)[\w-]{5,8}(_\d+)?$/.exec(className)?.[1];
    const isName =
      stem && stem.length > 2 && isStableClass(stem) && !isUtility(stem) && !/^(css|sc|jsx|svelte)$/.test(stem);
    namesByClass.set(className, isName ? stem : undefined);
  }
  return namesByClass.get(className);
}

export function namesOf(element: Element, classes = [...element.classList]): string[] {
  const stated = ['itemprop', 'data-field', 'data-testid', 'data-test', 'data-qa', 'data-label'].flatMap(
    (name) =>
      element
        .getAttribute(name)
        ?.replace(/[-_]?\d+/g, '')
        .slice(0, 60) || [],
  );
  return [...stated, ...classes.flatMap((name) => nameInClass(name) ?? [])];
}

export function isPill(element: Element): boolean {
  const { borderRadius, backgroundColor, borderLeftWidth } = getComputedStyle(element);
  if (!Number.parseFloat(borderRadius) || (backgroundColor === 'rgba(0, 0, 0, 0)' && borderLeftWidth === '0px'))
    return false;
  return element.getBoundingClientRect().height < 40;
}

function iconBefore(chain: Element[]): string | undefined {
  const isIcon = (at: Element): boolean =>
    at.matches('svg, i, [class*=icon i]') && (!at.textContent?.trim() || at.matches('svg') || isDecoration(at));
  const icon = chain
    .flatMap((at) => [at.firstElementChild, at.previousElementSibling])
    .find((at) => at !== null && isIcon(at));
  if (!icon) return undefined;
  const drawing = icon.querySelector('use, path');
  return digest(
    `${icon.getAttribute('class')} ${icon.textContent} ${drawing?.getAttribute('href') ?? drawing?.getAttribute('d')}`,
  );
}

/** The words that the page was asked for, which it may mark up wherever they occur. */
export function searchedWords(): string[] {
  const typed = [...document.querySelectorAll('input')].filter(({ type }) => /^(text|search)$/.test(type));
  const texts = [...typed.map(({ value }) => value), ...new URLSearchParams(location.search).values()];
  return texts.flatMap((text) => (text.length < 200 && fold(text).match(/[\p{L}\d]+/gu)) || []);
}

const contentOf = (node: Node): string => node.textContent?.trim() ?? '';

class Cutter {
  readonly fields: Field[] = [];
  private root!: Element;
  private prefix = '';

  constructor(private readonly searched: string[]) {}

  cut(root: Element, prefix: string): void {
    [this.root, this.prefix] = [root, prefix];
    this.enter(root);
  }

  private add(element: Element, text: string, more: Partial<Field> = {}): Field | undefined {
    if (!text || this.fields.length >= MOST_FIELDS) return undefined;
    const all = lineage(element);
    // The item's own classes are on all of its fields, while a following sibling's are that part's.
    const inside = all.slice(0, Math.max(0, all.indexOf(this.root)) + (this.prefix ? 1 : 0));
    const content = contentOf(element);
    const wider = inside.findIndex((at) => contentOf(at) !== content);
    const chain = wider < 0 ? inside : inside.slice(0, wider);
    const value = fold(text).replace(/\W+/g, '');
    // A class such as `status-paid` repeats the value, and says nothing of the field.
    const classesOf = (at: Element): string[] =>
      [...at.classList].filter(
        (name) =>
          value.length < 3 ||
          !name
            .toLowerCase()
            .replace(/[\W_]+/g, '')
            .endsWith(value),
      );
    const isMarked = chain.some((at) => classesOf(at).length + namesOf(at, []).length > 0);
    const marked = isMarked ? chain : inside.slice(chain.length, chain.length + 1);
    const names = [...new Set(marked.flatMap((at) => namesOf(at, classesOf(at))))];
    const marks = [...new Set(marked.flatMap((at) => [...namesOf(at, []), ...classesOf(at)]))].map(digest);
    const { fontSize, fontWeight, textDecorationLine, color } = getComputedStyle(element);
    const isStruck = textDecorationLine.includes('through') || chain.some((at) => at.matches('del, s'));
    const field: Field = {
      element,
      box: chain.at(-1) ?? element,
      text,
      path: [this.prefix, ...inside.map(({ localName }) => localName).reverse()].join('>').slice(-500),
      names: names.slice(0, MOST_SIGNS),
      marks: marks.slice(0, MOST_SIGNS),
      look: [fontSize, fontWeight, isStruck && 'struck', chain.slice(0, 3).some(isPill) && 'pill']
        .filter(Boolean)
        .join(' '),
      colour: color,
      icon: iconBefore(chain),
      pattern: /time$/.test(element.localName) ? 'date' : patternOf(text),
      ...more,
    };
    this.fields.push(field);
    return field;
  }

  private enter(element: Element, within?: Field): void {
    if (this.fields.length >= MOST_FIELDS || element.localName === 'svg') return;
    if (element.matches(WORDLESS_VALUES) || /time$/.test(element.localName) || this.isPrice(element)) {
      this.add(element, shownValue(element).replace(/\n/g, ' '), { within });
      return;
    }
    const children = drawnChildren(element).filter((node) =>
      node instanceof Element
        ? (isLegible(node) && !isDecoration(node)) || node.matches('select:not([hidden])')
        : node instanceof Text,
    );
    let run: Node[] = [];
    for (const [index, child] of children.entries()) {
      if (!(child instanceof Element) || !this.endsRun(child, element, children[index + 1])) {
        run.push(child);
        continue;
      }
      this.takeRun(element, run, true, within);
      run = [];
      this.enter(child, within);
    }
    this.takeRun(element, run, run.length < children.length, within);
  }

  /** An amount in pieces: its sign, its whole part and its cents. */
  private isPrice(element: Element): boolean {
    if (element.childElementCount === 0 || element.childElementCount > 4) return false;
    const text = contentOf(element).replace(/\s+/g, ' ');
    return text.length < 20 && PRICE.test(text) && ![...element.childNodes].some((part) => PRICE.test(contentOf(part)));
  }

  private endsRun(child: Element, holder: Element, next: Node | undefined): boolean {
    if (child.localName === 'br') {
      const isLoose = holder === this.root || holder.matches('td');
      return isLoose || (next instanceof Text && splitCaption(contentOf(next)) !== undefined);
    }
    const { display } = getComputedStyle(child);
    const isCaption = /[:：]$/.test(contentOf(child)) || (next instanceof Text && /^[:：]/.test(contentOf(next)));
    if (isCaption && contentOf(child).length < 40 && !holder.matches(`a, ${HEADINGS}`) && !this.isHighlight(child))
      return true;
    // In a flex box every child is a block, a highlighted word too.
    return !display.startsWith('inline') && !(holder.matches('a') && this.isHighlight(child));
  }

  private isHighlight(element: Element): boolean {
    if (element.childElementCount > 0 || namesOf(element).some(meaningOf) || element.matches('a, time')) return false;
    if (element.matches(HIGHLIGHT)) return true;
    const words = fold(contentOf(element)).split(' ');
    const isSearched = words.every((word) => this.searched.some((each) => word.startsWith(each)));
    return isSearched && getComputedStyle(element).display === 'inline';
  }

  /** Whether the element is part of the words around it. */
  private isSoft(element: Element, amongWords: boolean, parts: Element[]): boolean {
    if (element.querySelector(`a, time, ${WORDLESS_VALUES}`)) return false;
    if (!amongWords) {
      const isPlain = element.matches(EMPHASIS) && element.childElementCount === 0 && !element.hasAttribute('class');
      const isMarked = (part: Element): boolean =>
        part.matches(`${HIGHLIGHT}, b, em, strong`) && this.isHighlight(part);
      return (parts.length === 1 && isPlain && namesOf(element).length === 0) || parts.every(isMarked);
    }
    if (this.isHighlight(element)) return true;
    const after = element.nextSibling;
    const isHeadline = after?.nodeName === 'BR' || /^\s*[–—|·•-]\s/.test(after?.textContent ?? '');
    return element.matches(EMPHASIS) && !isHeadline && !namesOf(element).some(meaningOf);
  }

  /** Inline nodes: words, and among them links, badges and the like. */
  private takeRun(holder: Element, nodes: Node[], isPart: boolean, within?: Field): void {
    const hasContent = (node: Node): boolean =>
      node instanceof Element
        ? contentOf(node) !== '' ||
          node.shadowRoot !== null ||
          node.matches(`${WORDLESS_VALUES}, :has(${WORDLESS_VALUES})`)
        : WORDS.test(contentOf(node));
    const content = nodes.filter(hasContent);
    const parts = content.filter((node) => node instanceof Element);
    const amongWords = parts.length < content.length;
    const hard = parts.filter((part) => !this.isSoft(part, amongWords, parts));
    if (hard.length === content.length) {
      for (const part of hard) this.enter(part, within);
      // Stars or a tick are a value too, where a dot or a dash is not.
      if (nodes.length === 1 && !isPart && content.length === 0 && /\p{So}/u.test(contentOf(holder)))
        this.add(holder, linesIn(holder, nodes), { within });
      return;
    }
    const words = content.filter((node) => !hard.includes(node as Element)).map(contentOf);
    const isOnlyCaption = words.length === 1 && /[:：]$/.test(words[0] ?? '');
    // A link at either end may be part of a sentence. Anything else there is a field of its own.
    const isApart = (node: Node | undefined): boolean =>
      node instanceof Element && hard.includes(node) && (isOnlyCaption || !node.matches('a'));
    let [start, end] = [0, content.length];
    while (isApart(content[start])) start++;
    while (isApart(content[end - 1])) end--;
    const [before, middle, after] = [content.slice(0, start), content.slice(start, end), content.slice(end)];
    const inner = hard.filter((part) => middle.includes(part));
    const isRest = isPart || middle.length < content.length;
    const textOf = (kept: Node[], trims: boolean): string => {
      const text = linesIn(holder, kept);
      return trims
        ? text
            .replace(SEPARATORS, '')
            .replace(/ ?\( ?\)/g, '')
            .trim()
        : text;
    };
    const own = nodes.filter((node) => !before.includes(node) && !after.includes(node));
    const wordsOnly = own.filter((node) => !inner.includes(node as Element));
    for (const part of before) this.enter(part as Element, within);
    const field = this.add(holder, textOf(own, isRest), {
      within,
      isRest,
      ownText: inner.length > 0 ? textOf(wordsOnly, true) : undefined,
      isEdged: inner.some((part) => part === middle[0] || part === middle.at(-1)),
    });
    for (const part of inner) this.enter(part, field);
    for (const part of after) this.enter(part as Element, within);
  }
}

/** `members` are the item's element, and the siblings that go on with it. */
export function fieldsOf(members: Element[], searched: string[]): Field[] {
  const cutter = new Cutter(searched);
  for (const [index, member] of members.entries()) cutter.cut(member, index === 0 ? '' : '+');
  return cutter.fields;
}

/** The element beside which a caption's value stands: the caption, or the wrappers that end with it. */
export function anchorOf(caption: Element): Element {
  const isLast = (at: Element): boolean => {
    for (let node = at.nextSibling; node; node = node.nextSibling) {
      const isMark = node instanceof Element && node.matches('svg, i, [class*=icon i]');
      const isBlank = !(node instanceof Element) || /^[:：*]$/.test(contentOf(node));
      if (!isMark && !(isBlank && /^[:：*]?$/.test(node instanceof Comment ? '' : contentOf(node)))) return false;
    }
    return true;
  };
  let anchor = caption;
  for (let parent = parentOf(anchor); parent && isLast(anchor); parent = parentOf(anchor)) {
    if (contentOf(parent).length > contentOf(caption).length + 2) break;
    anchor = parent;
  }
  return anchor;
}
