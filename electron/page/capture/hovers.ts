/**
 * Menus that a script opens when the pointer rests on something. Only the hovers that a click turns out to need are
 * reported. Menus that open by CSS alone leave no trace here, and replay finds its own way to them.
 */
import { eventTarget, lineage } from '../dom';
import { actionableOf, DIALOGS } from '../naming';
import { isBeside, popupAround } from '../popups';
import { ROWS } from '../repeats';
import { onTrusted, type Reporter } from './reporter';

const DEEPEST_MENU = 5;

interface Hover {
  element: Element;
  at: number;
}

/** Where the pointer was when each element was added, or first restyled, since the last click or key. Null: where it clicked. */
type Causes = WeakMap<Node, Hover | null>;

/** Returns a function that reports the hovers that led to an element, outermost first. */
export function captureHovers(reporter: Reporter): (element: Element) => void {
  /** Undefined until the person has done something, since what a page draws as it loads has no cause. */
  let hover: Hover | null | undefined;
  let added: Causes = new WeakMap();
  let restyled: Causes = new WeakMap();
  const forget = (): void => {
    hover = null;
    added = new WeakMap();
    restyled = new WeakMap();
  };

  onTrusted('pointerover', (event) => {
    const element = eventTarget(event);
    if (element && event.buttons === 0) hover = { element, at: performance.now() };
  });
  onTrusted('pointerup', forget);
  onTrusted('keydown', forget);
  new MutationObserver((records) => {
    if (hover === undefined) return;
    for (const { type, target, addedNodes } of records) {
      if (type === 'attributes' && !restyled.has(target)) restyled.set(target, hover);
      for (const node of addedNodes) added.set(node, hover);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['class', 'style', 'hidden'] });

  /** A menu that pushes the page apart, right beside what the pointer rested on. Rows are left to replay, which knows the row. */
  const unfoldedAround = (element: Element): Element | undefined =>
    lineage(element).find((at) => {
      const over = added.get(at)?.element;
      const isSmall =
        over !== undefined && over.getBoundingClientRect().height < 100 && at.getBoundingClientRect().height < 400;
      return (
        isSmall &&
        lineage(over)
          .slice(0, 3)
          .includes(at.parentElement ?? at) &&
        !at.matches('table, :has(table)') &&
        !at.closest(ROWS)
      );
    });

  const hoversFor = (element: Element, depth: number): Hover[] => {
    const popup = popupAround(element) ?? unfoldedAround(element);
    if (!popup || popup.matches(DIALOGS) || depth > DEEPEST_MENU) return [];
    const arrival = lineage(popup).find((at) => added.has(at));
    const cause = arrival ? added.get(arrival) : restyled.get(popup);
    if (!cause?.element.isConnected || cause.element.matches('html, body') || lineage(cause.element).includes(popup))
      return [];
    const wasClicked = reporter.recent.at(-1)?.contains(cause.element);
    return wasClicked || !isBeside(popup, cause.element) ? [] : [...hoversFor(cause.element, depth + 1), cause];
  };

  return (element) => {
    for (const { element: over, at } of hoversFor(element, 0)) {
      reporter.act({ kind: 'hover', subject: reporter.subject(actionableOf(over).element) }, at);
    }
  };
}
