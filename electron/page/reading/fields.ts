/** Cutting one item of a list into the fields that each hold a value. */
import { drawnChildren, fold } from '../dom';
import { HEADINGS } from '../naming';
import { contentOf, namesOf, signsOf } from './field-signs';
import type { Signs } from './slots';
import { isDecoration, isLegible, linesIn, shownValue } from './text';
import { meaningOf, splitCaption } from './vocabulary';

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
    const field: Field = { element, text, ...signsOf(element, text, this.root, this.prefix), ...more };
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

/** The words that the page was asked for, which it may mark up wherever they occur. */
export function searchedWords(): string[] {
  const typed = [...document.querySelectorAll('input')].filter(({ type }) => /^(text|search)$/.test(type));
  const texts = [...typed.map(({ value }) => value), ...new URLSearchParams(location.search).values()];
  return texts.flatMap((text) => (text.length < 200 && fold(text).match(/[\p{L}\d]+/gu)) || []);
}
