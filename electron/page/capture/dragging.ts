/** Dragging, by HTML's drag and drop or by the pointer alone, and sliders. */
import { eventTarget, isVisible, lineage, queryAll } from '../dom';
import { fieldValue, isField, SLIDERS } from '../naming';
import type { Subject } from '../protocol';
import { rowAround } from '../repeats';
import { onTrusted, type Reporter } from './reporter';

/** A pointer that travels further between press and release is not clicking. */
export const DRAG_PIXELS = 12;

interface Point {
  x: number;
  y: number;
}

interface Drag {
  element: Element;
  subject: Subject;
  since: number;
  from: Point;
  last: Point;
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

export function captureDragging(reporter: Reporter): void {
  let pressed: { element: Element; from: Point; since: number } | undefined;
  let drag: Drag | undefined;

  const start = (): void => {
    if (!pressed || drag) return;
    const { element, from, since } = pressed;
    const around = rowAround(element);
    const others =
      around?.rows.filter(
        (row) => row !== around.row && Math.abs(row.getBoundingClientRect().y - from.y) < innerHeight,
      ) ?? [];
    const rows = others
      .slice(0, 30)
      .map((row) => ({ subject: reporter.subject(row), box: row.getBoundingClientRect() }));
    drag = { element, subject: reporter.subject(element), since, from, last: from, rows };
  };

  const destination = ({ element, last, rows }: Drag): { subject: Subject; box: Point } | undefined => {
    const row = rows.find(
      ({ box }) => last.x >= box.left && last.x <= box.right && last.y >= box.top && last.y <= box.bottom,
    );
    if (row) return row;
    const isCarried = (at: Element): boolean =>
      element.localName !== 'canvas' && (element.contains(at) || at.textContent === element.textContent);
    const under = document.elementsFromPoint(last.x, last.y).find((at) => !isCarried(at) && isVisible(at));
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
    pressed = mayDrag && !isOnBar ? { element, from: pointOf(event), since: performance.now() } : undefined;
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
