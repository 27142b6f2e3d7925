/** Searching a page again and again, at a cost that follows its changes and not its size. */

/** A page with fewer nodes is searched whole each time, and is not watched. */
const LARGE_PAGE = 3000;
/** Beyond this many changed places, one search of the whole page is quicker. */
const MOST_CHANGES = 2000;
/** Nodes that have left the page are let go only by a search, which may never come. */
const MOST_FOUND = 100_000;

/**
 * The document's nodes that pass a test. On a large page, a node is tested again only if it is moved or reworded, or if
 * one of `attributes` changes.
 */
export class Survey<T extends Node> {
  private readonly found = new Set<T>();
  /** Undefined while the page is not watched. */
  private changed?: Set<Node>;
  private observer?: MutationObserver;

  constructor(
    private readonly kind: 'SHOW_TEXT' | 'SHOW_ELEMENT',
    private readonly passes: (node: Node) => node is T,
    private readonly attributes: string[] = [],
  ) {}

  /** As of the last search. */
  get isPageLarge(): boolean {
    return this.changed !== undefined;
  }

  nodes(): T[] {
    this.note(this.observer?.takeRecords() ?? []);
    if (this.changed) {
      for (const root of this.changed) if (root.isConnected) this.search(root);
      this.changed.clear();
      for (const node of this.found) if (!document.contains(node) || !this.passes(node)) this.found.delete(node);
    } else {
      this.found.clear();
      if (this.search(document) >= LARGE_PAGE) {
        this.changed = new Set();
        this.observer ??= new MutationObserver((records) => this.note(records));
        this.observer.observe(document, {
          subtree: true,
          childList: true,
          characterData: true,
          attributeFilter: this.attributes,
        });
      }
    }
    return [...this.found];
  }

  /** Gives the number of nodes that it tested. */
  private search(root: Node): number {
    const walker = document.createTreeWalker(root, NodeFilter[this.kind]);
    let count = 0;
    for (let node: Node | null = root; node; node = walker.nextNode(), count++)
      if (this.passes(node)) this.found.add(node);
    return count;
  }

  private note(records: MutationRecord[]): void {
    const { changed } = this;
    if (!changed) return;
    for (const { type, target, addedNodes } of records) {
      if (type !== 'childList' && this.passes(target)) this.found.add(target);
      for (const node of addedNodes) changed.add(node);
    }
    if (changed.size <= MOST_CHANGES && this.found.size <= MOST_FOUND) return;
    this.observer?.disconnect();
    this.changed = undefined;
  }
}
