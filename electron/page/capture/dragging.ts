/** Dragging, by HTML's drag and drop or by the pointer alone, and sliders. */
import { eventTarget, isVisible, lineage, parentOf, queryAll } from '../dom';
import { fieldValue, isField, SLIDERS } from '../naming';
import type { Subject } from '../protocol';
import { rowAround } from '../repeats';
import { isSameShape, shapeOf } from '../shape';
import { onTrusted, type Reporter } from './reporter';

/** A pointer that travels further between press and release is not clicking. */
export const DRAG_PIXELS = 12;

interface Point {
  x: number;
  y: number;
}

/** A row this tall is a board's column, which is not known by the cards that it holds. */
const COLUMN_PIXELS = 200;

interface Press {
  element: Element;
  /** Taken on the way down, before the page marks what is picked up. */
  subject: Subject;
  since: number;
  from: Point;
}

interface Drag extends Press {
  last: Point;
  /** The card or row that moves with the element. */
  carried: Element;
  /** What the page held before it drew copies and placeholders. */
  known: Set<Element>;
  /** The other lists of the same kind, as they stood. */
  lists: { element: Element; subject: Subject }[];
  /** The list's rows as they stood. A sortable list moves them about during the drag. */
  rows: { subject: Subject; box: DOMRect }[];
}

const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y });
const offsetIn = (box: Point, { x, y }: Point): Point => ({ x: Math.round(x - box.x), y: Math.round(y - box.y) });

export function slidersAround(hit: Element): Element[] {
  if (hit.matches('input, button, a, label')) return [];
  const track = lineage(hit)
    .slice(0, 3)
    .findLast(
      (at) => at.getBoundingClientRect().height < 60 && !at.querySelector('button, a, input:not([type=range])'),
    );
  return track ? [track, ...queryAll(SLIDERS, track)].filter((at) => at.matches(SLIDERS)) : [];
}

function captureSliders(reporter: Reporter): void {
  let held: { slider: Element; before: string }[] = [];
  const take = (sliders: Element[]): void => {
    held = sliders.map((slider) => ({ slider, before: fieldValue(slider) }));
  };
  const reportMoved = (): void => {
    const [sliders, since] = [held, performance.now()];
    held = [];
    if (sliders.length === 0) return;
    reporter.afterwards(() => {
      const slider = sliders.find((each) => fieldValue(each.slider) !== each.before)?.slider;
      const field = { type: 'range', autocomplete: '', besidePassword: false, hint: '' };
      if (slider)
        reporter.act(
          {
            kind: 'type',
            subject: reporter.subject(slider),
            field,
            value: fieldValue(slider),
            append: false,
            unchanged: false,
          },
          since,
        );
    });
  };
  onTrusted('pointerdown', (event) => take(slidersAround(eventTarget(event) ?? document.documentElement)));
  onTrusted('pointerup', reportMoved);
  onTrusted('keydown', (event) => {
    const element = eventTarget(event);
    if (!element?.matches(SLIDERS) || isField(element) || !/^(Arrow|Page|Home|End)/.test(event.key)) return;
    take([element]);
    reportMoved();
  });
}

function listsLike(list: Element | null): Element[] {
  if (!list) return [];
  const shape = shapeOf(list);
  return queryAll(CSS.escape(list.localName))
    .filter((other) => other !== list && other.classList[0] === list.classList[0])
    .filter((other) => isVisible(other) && isSameShape(shapeOf(other), shape))
    .slice(0, 20);
}

export function captureDragging(reporter: Reporter): void {
  let pressed: Press | undefined;
  let drag: Drag | undefined;

  const start = (): void => {
    if (!pressed || drag) return;
    const { element, from } = pressed;
    const around = rowAround(element);
    const others =
      around?.rows.filter(
        (row) => row !== around.row && Math.abs(row.getBoundingClientRect().y - from.y) < innerHeight,
      ) ?? [];
    const rows = others.slice(0, 30).map((row) => {
      const box = row.getBoundingClientRect();
      const isColumn =
        box.height > COLUMN_PIXELS &&
        box.height > 2 * element.getBoundingClientRect().height &&
        row.querySelector('[draggable], li') !== null;
      return { subject: reporter.subject(row, { contentVaries: isColumn }), box };
    });
    const carried = element.closest('[draggable=true]:not(a, img)') ?? around?.row ?? element;
    const lists = listsLike(parentOf(carried)).map((list) => ({
      element: list,
      subject: reporter.subject(list, { contentVaries: true }),
    }));
    drag = { ...pressed, last: from, rows, carried, lists, known: new Set(queryAll('*')) };
  };

  const destination = ({
    element,
    last,
    rows,
    lists,
    carried,
    known,
  }: Drag): { subject: Subject; box: Point } | undefined => {
    const row = rows.find(
      ({ box }) => last.x >= box.left && last.x <= box.right && last.y >= box.top && last.y <= box.bottom,
    );
    if (row) return row;
    const stack = document.elementsFromPoint(last.x, last.y);
    const isCarried = (at: Element): boolean =>
      element.localName !== 'canvas' &&
      (element.contains(at) || (at.textContent === carried.textContent && (carried.contains(at) || !known.has(at))));
    // The card that happens to lie there is not the destination. Its list is.
    const list = lists.find((each) => stack.includes(each.element));
    if (list) return { subject: list.subject, box: list.subject.box };
    const under = stack.find((at) => !isCarried(at) && isVisible(at));
    const contentVaries = under !== undefined && (under.childElementCount > 0 || under === document.documentElement);
    return under && { subject: reporter.subject(under, { contentVaries }), box: under.getBoundingClientRect() };
  };

  const end = (isDropped: boolean): void => {
    const ended = drag;
    drag = undefined;
    pressed = undefined;
    const isSelecting =
      !isDropped &&
      getSelection()?.isCollapsed === false &&
      getComputedStyle(ended?.element ?? document.documentElement).cursor === 'auto';
    const to =
      ended && !isSelecting && Math.hypot(ended.last.x - ended.from.x, ended.last.y - ended.from.y) > DRAG_PIXELS / 2
        ? destination(ended)
        : undefined;
    if (!ended || !to) return;
    const { subject, from, last, since } = ended;
    reporter.act(
      { kind: 'drag', subject, at: offsetIn(subject.box, from), to: to.subject, toAt: offsetIn(to.box, last) },
      since,
    );
  };

  captureSliders(reporter);
  onTrusted('pointerdown', (event) => {
    const element = eventTarget(event);
    drag = undefined;
    const mayDrag =
      element &&
      event.button === 0 &&
      !isField(element) &&
      !element.matches('html, select') &&
      slidersAround(element).length === 0;
    // A press beyond the content is on a scroll bar.
    const isOnBar =
      element &&
      element.clientWidth > 0 &&
      element.scrollHeight > element.clientHeight &&
      event.offsetX >= element.clientWidth;
    pressed =
      mayDrag && !isOnBar
        ? { element, since: performance.now(), subject: reporter.subject(element), from: pointOf(event) }
        : undefined;
  });
  onTrusted('pointermove', (event) => {
    // Early, before the page has begun to move things.
    if (pressed && Math.hypot(event.clientX - pressed.from.x, event.clientY - pressed.from.y) > 2) start();
    if (drag) drag.last = pointOf(event);
  });
  onTrusted('pointerup', (event) => {
    if (drag && Math.hypot(event.clientX - drag.from.x, event.clientY - drag.from.y) <= DRAG_PIXELS) drag = undefined;
    end(false);
  });
  onTrusted('dragstart', start);
  onTrusted('dragover', (event) => {
    if (drag) drag.last = pointOf(event);
  });
  onTrusted('drop', (event) => {
    if (!drag && event.dataTransfer?.files.length)
      reporter.notice('A dropped file cannot be recorded. Use the page’s button to choose it.');
    if (drag) drag.last = pointOf(event);
    end(true);
  });
  onTrusted('dragend', () => end(true));
}
