/** Noticing when the page changes. */
import { TOOLBAR_TAG } from './protocol';

/** A node that changes more often than this between two actions is a clock or an animation. */
const RESTLESS_AFTER = 8;
const IGNORED = `${TOOLBAR_TAG}, head, script, style, [role=tooltip]`;
const OPTIONS: MutationObserverInit = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: [
    'class',
    'style',
    'hidden',
    'value',
    'open',
    'disabled',
    'aria-expanded',
    'aria-hidden',
    'aria-busy',
    'aria-selected',
    'aria-checked',
  ],
};

function isIgnored(node: Node): boolean {
  return (node instanceof Element ? node : node.parentElement)?.closest(IGNORED) != null;
}

export class ChangeWatcher {
  private counts = new WeakMap<Node, number>();
  private readonly observer: MutationObserver;

  /** `onChange` is told whether the page gained content. */
  constructor(onChange: (added: boolean) => void) {
    this.observer = new MutationObserver((records) => {
      const relevant = records.filter(({ target, addedNodes, removedNodes }) => {
        const nodes = [...addedNodes, ...removedNodes];
        return !isIgnored(target) && (nodes.length === 0 || !nodes.every(isIgnored));
      });
      for (const node of new Set(relevant.map(({ target }) => target)))
        this.counts.set(node, (this.counts.get(node) ?? 0) + 1);
      // A list that keeps gaining elements is being drawn, however long that takes.
      const isGrowing = ({ addedNodes, removedNodes }: MutationRecord): boolean =>
        removedNodes.length === 0 && [...addedNodes].some((node) => node instanceof Element);
      const calm = relevant.filter(
        (record) => isGrowing(record) || (this.counts.get(record.target) ?? 0) <= RESTLESS_AFTER,
      );
      if (calm.length > 0)
        onChange(calm.some(({ type, addedNodes }) => type === 'characterData' || addedNodes.length > 0));
    });
    this.observer.observe(document, OPTIONS);
  }

  /** Starts afresh for an action on `element`, whose shadow root is watched from now on too. */
  reset(element?: Element): void {
    this.counts = new WeakMap();
    const root = element?.getRootNode();
    if (root instanceof ShadowRoot) this.observer.observe(root, OPTIONS);
  }
}
