/** Scrolling that a person does, for each container. */
import { eventTarget, lineage } from '../dom';
import { isField } from '../naming';
import type { Subject } from '../protocol';
import { onTrusted, type Reporter } from './reporter';

/** Scroll events are trusted whoever causes them, so they count only this soon after a gesture that scrolls. */
const GESTURE_MS = 600;

export function captureScrolling(reporter: Reporter): void {
  let gesture: { at: number; over: Element[] } | undefined;
  let heldOn: Element | undefined;
  const subjects = new WeakMap<Element, Subject>();
  const scrollsNow = (event: Event): void => {
    const element = eventTarget(event);
    gesture = { at: performance.now(), over: element ? lineage(element) : [] };
    // Scroll events stay inside a shadow root.
    for (const root of new Set(gesture.over.map((at) => at.getRootNode()))) {
      if (root instanceof ShadowRoot) root.addEventListener('scroll', onScroll, true);
    }
  };

  function onScroll(event: Event): void {
    const container = event.target instanceof Element ? event.target : document.documentElement;
    const isPage = container === document.documentElement;
    const isGesture =
      gesture && performance.now() - gesture.at < GESTURE_MS && (isPage || gesture.over.includes(container));
    if (!event.isTrusted || (!isGesture && heldOn !== container) || isField(container)) return;
    if (gesture) gesture.at = performance.now();
    const { scrollLeft, scrollTop, scrollHeight, clientHeight } = isPage
      ? (document.scrollingElement ?? container)
      : container;
    const subject = isPage
      ? undefined
      : (subjects.get(container) ?? reporter.subject(container, { contentVaries: true }));
    if (subject) subjects.set(container, subject);
    const toEnd = scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 2;
    reporter.act({ kind: 'scroll', subject, x: Math.round(scrollLeft), y: Math.round(scrollTop), toEnd });
  }

  onTrusted('wheel', scrollsNow);
  onTrusted('touchmove', scrollsNow);
  onTrusted('keydown', (event) => {
    const element = eventTarget(event);
    if (/^(Page|Arrow|Home$|End$| $)/.test(event.key) && element && !isField(element)) scrollsNow(event);
    else gesture = undefined;
  });
  // A press on a container itself, not on its content, is a press on its scroll bar.
  onTrusted('pointerdown', (event) => {
    gesture = undefined;
    heldOn = eventTarget(event);
  });
  onTrusted('pointerup', () => {
    heldOn = undefined;
  });
  addEventListener('scroll', onScroll, true);
}
