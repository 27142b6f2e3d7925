/** Finding the fields that the items of a list have in common. */
import type { Column } from '../../../shared/reading';
import { isReadable, isVisible, ownText, textOf } from '../dom';
import { HEADINGS } from '../naming';
import { stableClasses } from '../stable';

export type ColumnSource = Omit<Column, 'name'>;

/** The source of a column that is the item itself. */
const WHOLE_ITEM = ':scope';
const SAMPLE_ITEMS = 50;
const MEANINGS =
  'title name price total amount cost date time status state author owner description summary snippet version number index ' +
  'quantity qty stock sku code email phone address city country category type rating label tag milestone company customer value';
const SEVERAL = /label|tag|badge|chip|keyword/i;
const HIGHLIGHT = 'mark, em, b, strong, i, u, [class*=highlight i], [class*=hit i], [class*=match i]';

function meaningOf(className: string): string | undefined {
  return className
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .findLast((word) => MEANINGS.split(' ').includes(word));
}

/** The elements of an item that each hold one value. */
function fieldsIn(element: Element, isItem = true): Element[] {
  if (!isItem && (!isReadable(element) || element.matches('button, [role=button], svg'))) return [];
  const hasWords = /[\p{L}\d]/u.test(ownText(element));
  if (!isItem && element.matches(`time, ${HEADINGS}`)) return textOf(element) ? [element] : [];
  if (hasWords && element.matches('a')) return [element];
  const children = [...element.children].filter((child) => !hasWords || !child.matches(HIGHLIGHT));
  const inner = children.flatMap((child) => fieldsIn(child, false));
  return hasWords || (element.shadowRoot && textOf(element)) ? [element, ...inner] : inner;
}

export function matchesIn(item: Element, source: string): Element[] {
  const all = source === WHOLE_ITEM ? [item] : [...item.querySelectorAll(source)].filter(isVisible);
  return all.filter((element) => !all.some((other) => other !== element && other.contains(element)));
}

class Selectors {
  /** For each tag and class, how many items have it, and how often it occurs in all. */
  private readonly counts = new Map<string, { items: number; uses: number }>();

  constructor(private readonly items: Element[]) {
    for (const item of items) {
      const keys = [...item.querySelectorAll('[class]')].flatMap((at) =>
        stableClasses(at).map((name) => `${at.localName}.${name}`),
      );
      for (const [key, uses] of Map.groupBy(keys, (same) => same)) {
        const count = this.counts.get(key) ?? { items: 0, uses: 0 };
        this.counts.set(key, { items: count.items + 1, uses: count.uses + uses.length });
      }
    }
  }

  /** Its tag, with the class that most items share and that says most. */
  private segment(element: Element): string {
    const score = (name: string): number => {
      const { items = 0, uses = 1 } = this.counts.get(`${element.localName}.${name}`) ?? {};
      return items / this.items.length + items / uses + (meaningOf(name) ? 1 : 0);
    };
    const [best] = stableClasses(element).sort((a, b) => score(b) - score(a));
    return CSS.escape(element.localName) + (best ? `.${CSS.escape(best)}` : '');
  }

  /** The shortest selector that finds this field, and no other, in its item. */
  of(field: Element, item: Element): string {
    if (field === item) return WHOLE_ITEM;
    const chain: Element[] = [];
    for (let at: Element | null = field; at && at !== item; at = at.parentElement) chain.unshift(at);
    const segments = chain.map((at) => {
      const segment = this.segment(at);
      const twins = [...(at.parentElement?.children ?? [])].filter((other) => other.matches(segment));
      if (twins.length < 2 || SEVERAL.test(`${at.getAttribute('class')} ${at.parentElement?.getAttribute('class')}`))
        return segment;
      const sameTag = [...(at.parentElement?.children ?? [])].filter((other) => other.localName === at.localName);
      return `${segment}:nth-of-type(${sameTag.indexOf(at) + 1})`;
    });
    const full = `:scope > ${segments.join(' > ')}`;
    const count = (selector: string, within: Element): number => within.querySelectorAll(selector).length;
    for (let start = segments.length - 1; start >= 0; start--) {
      const short = segments.slice(start).join(' > ');
      if (
        /\./.test(short) &&
        this.items.every((each) => count(short, each) <= Math.max(1, count(full, each))) &&
        count(short, item) === count(full, item)
      ) {
        return short;
      }
    }
    return full;
  }
}

function labelOf(field: Element, item: Element): string | undefined {
  const caption = /^([\p{L} ]{2,30})[:：]$/u.exec(
    field.previousElementSibling ? textOf(field.previousElementSibling) : '',
  )?.[1];
  if (caption) return caption;
  const own = [field.getAttribute('itemprop') ?? '', field.getAttribute('data-testid') ?? '', ...field.classList];
  const meaning = own.map(meaningOf).find(Boolean);
  if (meaning) return meaning === 'index' ? 'number' : meaning;
  if (field.closest(HEADINGS) && item.contains(field.closest(HEADINGS))) return 'title';
  if (/time$/.test(field.localName)) return 'date';
  const parent = field.parentElement;
  return parent && parent !== item && field !== item && parent.childElementCount === 1
    ? labelOf(parent, item)
    : undefined;
}

export function readField(item: Element, { source, attribute }: ColumnSource): string {
  const found = matchesIn(item, source);
  if (attribute) {
    const link = found[0]?.closest('a') ?? found[0]?.querySelector('a');
    return link?.href.startsWith('http') ? link.href : '';
  }
  return found.map(textOf).filter(Boolean).join(', ');
}

export function suggestListColumns(allItems: Element[]): ColumnSource[] {
  const items = allItems.slice(0, SAMPLE_ITEMS);
  const selectors = new Selectors(items);
  const columns = new Map<string, ColumnSource & { isLink: boolean }>();
  for (const item of items) {
    const known = [...columns.keys()].flatMap((source) => matchesIn(item, source));
    for (const field of fieldsIn(item).filter((at) => isVisible(at) && !known.includes(at))) {
      const source = selectors.of(field, item);
      const values = items.map((each) => readField(each, { source, label: '' }));
      const isLink = field.closest('a[href]') !== null || field.querySelector(':scope > a[href]:only-child') !== null;
      const isConstant = items.length > 1 && new Set(values).size === 1;
      // A caption, or a link such as "Edit", is the same in every item and says nothing about one.
      if (/[:：]$/.test(textOf(field)) || (isConstant && isLink && items.length > 2 && !labelOf(field, item))) continue;
      if (!columns.has(source)) columns.set(source, { source, label: labelOf(field, item) ?? '', isLink });
    }
  }
  const found = [...columns.values()].slice(0, 30);
  const main =
    found.find(({ label }) => label === 'title' || label === 'name') ??
    found.find(({ label, isLink }) => isLink && !label);
  if (main) main.label ||= 'title';
  const result: ColumnSource[] = found.map(({ source, label }) => ({ source, label: label || 'text' }));
  const link: ColumnSource | undefined = main?.isLink
    ? { source: main.source, label: 'link', attribute: 'href' }
    : undefined;
  if (link && new Set(items.map((item) => readField(item, link))).size === items.length) result.push(link);
  return result.length > 0 ? result : [{ source: WHOLE_ITEM, label: 'text' }];
}

export function listColumnAt(items: Element[], field: Element): ColumnSource | undefined {
  const item = items.find((each) => each.contains(field));
  const selectors = new Selectors(items.slice(0, SAMPLE_ITEMS));
  return item && { source: selectors.of(field, item), label: labelOf(field, item) ?? 'text' };
}
