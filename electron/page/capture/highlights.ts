/** Outlines over many elements at once, which follow them as the page scrolls. */
import { parentOf } from '../dom';
import { create, type Overlay, tint } from './overlay';
import { onTrusted } from './reporter';

/** A list that scrolls draws other rows, so its elements are looked for again once it rests. */
const REST_MS = 150;

export interface Group {
  className: string;
  tint?: number;
  elements: Element[];
}

type Edges = Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'>;

function overlap(a: Edges, b: Edges): Edges {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** The part of the viewport in which an element's children can show. */
function windowOf(element: Element | null, known: Map<Element, Edges>): Edges {
  const viewport = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  if (!element || element.matches('html, body')) return viewport;
  const found = known.get(element);
  if (found) return found;
  const { overflow, position, display } = getComputedStyle(element);
  const outer = position === 'fixed' ? viewport : windowOf(parentOf(element), known);
  const clips = overflow !== 'visible' && !/^(inline|contents)$/.test(display);
  const edges = clips ? overlap(outer, element.getBoundingClientRect()) : outer;
  known.set(element, edges);
  return edges;
}

export class Highlights {
  private readonly layer = create('div', 'highlights');
  private find: () => Group[] = () => [];
  private groups: Group[] = [];
  private resting?: ReturnType<typeof setTimeout>;

  constructor(private readonly overlay: Overlay) {
    overlay.root.prepend(this.layer);
    for (const type of ['scroll', 'resize'] as const) {
      onTrusted(type, () => {
        if (this.groups.length === 0) return;
        this.draw();
        clearTimeout(this.resting);
        this.resting = setTimeout(() => this.show(this.find), REST_MS);
      });
    }
  }

  show(find: () => Group[]): void {
    this.find = find;
    this.groups = find();
    if (this.groups.length > 0 && !this.overlay.host.isConnected) this.overlay.raise();
    this.draw();
  }

  hide(): void {
    this.show(() => []);
  }

  private draw(): void {
    const known = new Map<Element, Edges>();
    const marks = this.groups.flatMap((group) =>
      group.elements.flatMap((element) => {
        const within = windowOf(getComputedStyle(element).position === 'fixed' ? null : parentOf(element), known);
        const { left, top, right, bottom } = overlap(element.getBoundingClientRect(), within);
        if (right <= left || bottom <= top) return [];
        const mark = create('div', group.className);
        if (group.tint !== undefined) tint(mark, group.tint);
        const [width, height] = [`${right - left}px`, `${bottom - top}px`];
        Object.assign(mark.style, { left: `${left}px`, top: `${top}px`, width, height });
        return mark;
      }),
    );
    this.layer.replaceChildren(...marks);
  }
}
