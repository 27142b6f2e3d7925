/**
 * Menus that a script opens when the pointer rests on something. Only the hovers that a click turns out to need are
 * reported. Menus that open by CSS alone leave no trace here, and replay finds its own way to them.
 */
import { eventTarget, lineage } from '../dom';
import { actionableOf, DIALOGS } from '../naming';
import { isBeside, popupAround } from '../popups';
import { onTrusted, type Reporter } from './reporter';

interface Hover {
  element: Element;
  at: number;
}

/** Returns a function that reports the hovers that led to an element, outermost first. */
export function captureHovers(reporter: Reporter): (element: Element) => void {
  let hover: Hover | undefined;
  /** Where the pointer was when each element first changed since the last click or key. */
  let causes = new WeakMap<Node, Hover | undefined>();
  const forget = (): void => {
    hover = undefined;
    causes = new WeakMap();
  };

  onTrusted('pointerover', (event) => {
    const element = eventTarget(event);
    // The page also sends this when it draws something under a pointer that has not moved.
    if (element && event.buttons === 0) hover = { element, at: performance.now() };
  });
  onTrusted('pointerup', forget);
  onTrusted('keydown', forget);
  new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === 'attributes' ? [target] : addedNodes) if (!causes.has(node)) causes.set(node, hover);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['class', 'style', 'hidden'] });

  const hoversFor = (element: Element, depth: number): Hover[] => {
    const popup = popupAround(element);
    if (!popup || popup.matches(DIALOGS) || depth > 5) return [];
    // A pop-up that a click opened changed before the pointer went anywhere.
    const changed = lineage(popup)
      .filter((at) => causes.has(at) && !at.matches('html, body'))
      .map((at) => causes.get(at));
    const cause = changed.includes(undefined)
      ? undefined
      : changed.find((each) => each?.element.isConnected && !lineage(each.element).includes(popup));
    if (!cause || !isBeside(popup, cause.element) || cause.element.matches('html, body')) return [];
    return reporter.recent.at(-1)?.contains(cause.element) ? [] : [...hoversFor(cause.element, depth + 1), cause];
  };

  return (element) => {
    for (const { element: over, at } of hoversFor(element, 0)) {
      reporter.act({ kind: 'hover', subject: reporter.subject(actionableOf(over).element) }, at);
    }
  };
}
