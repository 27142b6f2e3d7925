/** The lines of text that a page shows, for telling what it has said in answer to a change. */
import { drawnChildren, lineage, squash } from './dom';
import { TOOLBAR_TAG } from './protocol';

export interface Line {
  text: string;
  /** `notice`: in a box for messages. `row`: in a list or a menu, where it is data. */
  place?: 'notice' | 'row';
}

/** No more is looked at in one go, and no more is remembered. */
const MOST_ELEMENTS = 2500;
const MOST_LINES = 1500;
const LINE_CHARS = 300;
const GATHER_MS = 40;
const UNSAID = `script, style, noscript, template, select, textarea, svg, [contenteditable=true], [role=tooltip], ${TOOLBAR_TAG}`;
const NOTICE_NAME = /toast|flash|snack|notif|alert|notice|success|error|warning|feedback|\b(msg|messages?|status)\b/i;

function isRow(element: Element): boolean {
  if (element.matches('nav, [role=row], [role=navigation]')) return true;
  if (element instanceof HTMLTableRowElement)
    return element.cells.length > 1 && !element.querySelector('table, input[type=text], input:not([type]), textarea');
  const { previousElementSibling: before, nextElementSibling: after, className, localName } = element;
  if (!className && !/^(li|article)$/.test(localName)) return false;
  const near = [before?.previousElementSibling, before, after, after?.nextElementSibling];
  const twins = near.filter((other) => other?.localName === localName && other.className === className);
  return twins.length >= 2 && !element.querySelector('input[type=text], input:not([type]), textarea');
}

function placeOf(element: Element, outer: Line['place']): Line['place'] {
  if (outer === 'notice') return outer;
  const isStated = element.matches('[role=alert], [role=status], [role=alertdialog], [aria-live], output');
  const isNamed = outer !== 'row' && NOTICE_NAME.test(`${element.getAttribute('class')} ${element.id}`);
  if ((isStated || (isNamed && !isRow(element))) && element.textContent.length < 1000 && element !== document.body)
    return element.querySelector('table, input') ? outer : 'notice';
  return outer ?? (isRow(element) ? 'row' : undefined);
}

function linesIn(roots: Iterable<Element>): Line[] {
  const lines: Line[] = [];
  let left = MOST_ELEMENTS;
  const keep = (raw: string, place: Line['place']): void => {
    const text = squash(raw);
    if (text)
      lines.push({ text: text.slice(0, LINE_CHARS).toWellFormed(), place: text.length > LINE_CHARS ? 'row' : place });
  };
  /** Gives the text that belongs to the line around the element. */
  const walk = (element: Element, outer: Line['place'], isRoot = false): string => {
    if (left-- <= 0 || element.matches(UNSAID)) return '';
    const { display, visibility } = getComputedStyle(element);
    if (display === 'none') return '';
    const place = placeOf(element, outer);
    const parts = drawnChildren(element).map((child) => {
      if (child instanceof Element) return child.localName === 'br' ? '\n' : walk(child, place);
      return child instanceof Text && visibility === 'visible' ? child.data.replace(/\s+/g, ' ') : '';
    });
    if (!isRoot && place === outer && (display === 'inline' || display === 'contents')) return parts.join('');
    for (const text of parts.join('').split('\n')) keep(text, place);
    return '\n';
  };
  for (const root of roots) {
    const around = lineage(root).slice(1).reverse();
    if (left <= 0 || !root.isConnected || !root.checkVisibility() || around.some((at) => at.matches(UNSAID))) continue;
    walk(
      root,
      around.reduce<Line['place']>((outer, at) => placeOf(at, outer), undefined),
      true,
    );
  }
  return lines;
}

export function pageLines(): Line[] {
  return document.body ? linesIn([document.body]) : [];
}

/** An inline element is part of the line around it. */
function blockOf(node: Node): Element | undefined {
  const element = node instanceof Element ? node : node.parentElement;
  return element ? lineage(element).find((at) => getComputedStyle(at).display !== 'inline') : undefined;
}

/** Gathers the lines that come after it starts, also those that soon go again. */
export class LineWatcher {
  private readonly changed = new Set<Node>();
  private readonly known = new Set<string>();
  private timer?: ReturnType<typeof setTimeout>;
  private readonly observer = new MutationObserver((records) => {
    this.note(records);
    this.timer ??= setTimeout(() => this.flush(), GATHER_MS);
  });

  constructor(private readonly onLines: (lines: Line[]) => void) {}

  /** Gives the lines that show now. */
  start(): Line[] {
    this.flush();
    this.known.clear();
    const attributeFilter = ['class', 'style', 'hidden', 'open'];
    this.observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter });
    return this.unknownOf(pageLines());
  }

  stop(): void {
    this.flush();
    this.observer.disconnect();
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.note(this.observer.takeRecords());
    const blocks = new Set([...this.changed].flatMap((node) => (node.isConnected && blockOf(node)) || []));
    this.changed.clear();
    const lines = this.unknownOf(linesIn(blocks));
    if (lines.length > 0) this.onLines(lines);
    if (this.known.size >= MOST_LINES) this.observer.disconnect();
  }

  private note(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === 'childList' ? addedNodes : [target]) {
        if (this.changed.size < MOST_LINES) this.changed.add(node);
      }
    }
  }

  private unknownOf(lines: Line[]): Line[] {
    return lines.filter(({ text }) => !this.known.has(text) && this.known.add(text));
  }
}
