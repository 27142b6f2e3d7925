/** What replay asks about a frame's banners and overlays. Each call works on what the one before found. */
import type { ElementTarget } from '../../../shared/target';
import { inspected } from '../agent/inspecting';
import { CLUES } from '../clues';
import { clip, elementAt, focusedElement, fold, squash, textOf } from '../dom';
import { find } from '../find';
import { sectionOf } from '../naming';
import { aimedElement } from '../rows/aiming';
import { type Choice, choose, type Move } from './choice';
import { intentOf } from './intents';
import { drawnInside, floatingLayers, holds, isModal, isShowing, layerOf, markedParts, overlaps } from './layers';
import {
  type Control,
  consentInPage,
  isSmallPage,
  mayBeConsent,
  mayBeOverlay,
  type Overlay,
  overlayAround,
  readInFlow,
  readOverlay,
} from './overlay';
import { press, switchOff } from './pressing';
import { mayBeWarning, type Topic, topicsIn, type Veto } from './topics';

/** An offer that is a whole page, or a whole frame, says little. */
const OFFER_PAGE_CHARS = 1200;
const SURROUNDING_CHARS = 300;

export interface Search {
  /** Also banners that are not in the way. */
  isThorough: boolean;
  /** The step is held up, so what lies over its element counts, and so does an offer that is the whole page. */
  isStalled: boolean;
  /** This document is the content of an overlay's frame. */
  isFramed?: boolean;
  made: Move[];
}

/** What the task has to do with, and so must stay. */
export interface TaskSigns {
  targets: ElementTarget[];
  /** The texts that its checks look for. */
  texts: string[];
  /** What was last clicked. A dialog about that is its answer. */
  labels: string[];
  /** It has yet to change something. */
  willChange: boolean;
}

export interface Glimpse {
  isInTheWay: boolean;
  hasFrame: boolean;
}

export interface Verdict {
  topic?: Topic;
  veto?: Veto;
  isTask: boolean;
  /** The page holds little else. */
  isPage: boolean;
  /** How it begins. */
  words: string;
  move?: Move;
  label?: string;
}

let found: Overlay[] = [];
let chosen = new Map<number, Choice<Control>>();
let pressed: { element: Element; layer: Element; textBefore?: string } | undefined;
let used = new WeakSet<Element>();

function frameOf({ element }: Overlay): Element | undefined {
  return [element, ...drawnInside(element)].find((each) => each.localName === 'iframe' && each.clientHeight > 30);
}

function coverOf(element: Element | undefined): Element | undefined {
  if (!element?.isConnected) return undefined;
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = elementAt(x + width / 2, y + height / 2);
  return hit && !holds(element, hit) ? hit : undefined;
}

function isOfferPage(): boolean {
  const text = textOf(document.body);
  return text.length < OFFER_PAGE_CHARS && topicsIn(text).length > 0;
}

function inFlowOverlays({ isStalled, isFramed, made }: Search): Overlay[] {
  const marked = markedParts().flatMap((part) => readInFlow(part, made.length > 0) ?? []);
  const consent = marked.length > 0 ? marked : [consentInPage(made.at(-1) === 'settings') ?? []].flat();
  if (consent.length > 0 || !(isStalled || isFramed) || !isSmallPage()) return consent;
  if (document.querySelector('nav, table') || (!isFramed && !isOfferPage())) return [];
  const page = readOverlay(document.body, !isFramed);
  const isOffer = page.topic !== 'consent' && page.text.length < OFFER_PAGE_CHARS;
  return (isFramed ? isOffer || page.topic === 'consent' : isOffer && page.topic) ? [page] : [];
}

export function findOverlays(search: Search): Glimpse[] {
  const { isThorough, isStalled, made } = search;
  // An overlay that has gone may come back with the same buttons.
  if (made.length === 0) used = new WeakSet();
  const subjects = isStalled ? [inspected(), aimedElement()] : [];
  const covers = subjects.map(coverOf);
  const isInTheWay = (layer: Element): boolean =>
    isModal(layer) ||
    (holds(layer, focusedElement()) && !holds(layer, inspected())) ||
    covers.some((cover) => holds(layer, cover)) ||
    subjects.some((subject) => overlaps(layer, subject));
  const isWorthReading = (layer: Element): boolean => {
    if (!isInTheWay(layer)) return isThorough && (mayBeConsent(layer) || layer.matches('iframe, :has(iframe)'));
    return holds(layer, inspected()) ? mayBeConsent(layer) : isStalled || mayBeOverlay(layer);
  };
  const floating = floatingLayers(isThorough, covers.find(Boolean))
    .filter(isWorthReading)
    .map((layer) => readOverlay(layer))
    .filter(
      (overlay) => overlay.topic || frameOf(overlay) || (isStalled && overlay.text && isInTheWay(overlay.element)),
    );
  const isKnown = ({ element }: Overlay): boolean =>
    floating.some((each) => each.topic && holds(element, each.element));
  found = [...floating, ...(isThorough ? inFlowOverlays(search).filter((overlay) => !isKnown(overlay)) : [])];
  chosen = new Map();
  return found.map((overlay) => ({
    isInTheWay: overlay.isInFlow ? overlay.element === document.body : isInTheWay(overlay.element),
    hasFrame: !overlay.topic || overlay.controls.length === 0 ? frameOf(overlay) !== undefined : false,
  }));
}

export function overlayFrame(index: number): Element | undefined {
  const overlay = found[index];
  return overlay && frameOf(overlay);
}

function belongsToTask({ element, topic, text }: Overlay, { targets, texts, labels }: TaskSigns): boolean {
  if (topic !== 'consent') {
    const isAskedFor = topic && labels.some((label) => topicsIn(label).includes(topic));
    if (isAskedFor || (topic && [inspected(), aimedElement()].some((used) => holds(element, used)))) return true;
  }
  if (texts.some((wanted) => wanted && fold(text).includes(fold(wanted)))) return true;
  return targets.some((target) => {
    const match = target.background ? undefined : find(target);
    const { section } = target.fingerprint;
    // A newsletter's “Email” can pass for the one that a later page will have.
    return (
      match?.found === 'one' &&
      holds(element, match.element) &&
      (!topic ||
        element === document.body ||
        CLUES.shape(match.element, target.fingerprint) ||
        (!!section && sectionOf(match.element) === section))
    );
  });
}

export function judgeOverlay(index: number, task: TaskSigns, made: Move[]): Verdict | undefined {
  const overlay = found[index];
  if (!overlay) return undefined;
  const { topic, controls, toggles, fields, isInFlow, prose, text } = overlay;
  const veto = overlay.veto ?? (task.willChange && mayBeWarning(overlay, topic) ? 'notice' : undefined);
  const isTask = belongsToTask(overlay, task);
  const isPage = isInFlow && isSmallPage() && textOf(document.body).length < text.length + SURROUNDING_CHARS;
  const choice =
    topic && !veto && !isTask
      ? choose({
          options: controls.map((control) => ({ ...control, isUsed: used.has(control.element) })),
          isConsent: topic === 'consent',
          isPage,
          hasToggles:
            toggles.some((toggle) => isShowing(toggle.parentElement ?? toggle)) ||
            (made.includes('settings') && toggles.length > 0),
          hasFields: fields.length > 0,
          made,
        })
      : undefined;
  if (choice) chosen.set(index, choice);
  const words = clip(squash(prose || text), 120);
  return {
    topic,
    veto,
    isTask,
    isPage,
    words,
    move: choice?.move,
    label: choice && clip(choice.options[0]?.label ?? '', 60),
  };
}

/** False if nothing was pressed, because something optional could not be switched off. */
export async function makeMove(index: number): Promise<boolean> {
  const [overlay, choice] = [found[index], chosen.get(index)];
  if (!overlay || !choice) return false;
  const layer = overlay.element;
  for (const { element } of choice.options) used.add(element);
  const toggles = (): Element[] =>
    (overlay.toggles.every((each) => each.isConnected) ? overlay : readOverlay(layer)).toggles;
  if (choice.move === 'save' && !(await switchOff(toggles))) return false;
  for (const { element: known, label } of choice.options) {
    const element = known.isConnected
      ? known
      : readOverlay(layer).controls.find((each) => each.label === label)?.element;
    if (!element) continue;
    const staysOpen = choice.move === 'settings' || choice.options.length > 1;
    pressed = { element, layer, textBefore: staysOpen ? textOf(layer) : undefined };
    press(element);
  }
  return true;
}

/** The pressed control has gone, or has opened something. */
export function hasMoveWorked(): boolean {
  if (!pressed?.element.isConnected || !isShowing(pressed.element)) return true;
  const { element, layer, textBefore } = pressed;
  const { top, bottom } = layer.getBoundingClientRect();
  if (layerOf(element) && (top >= innerHeight || bottom < 0)) return true;
  return textBefore !== undefined && (textOf(layer) !== textBefore || coverOf(element) !== undefined);
}

/** Some banners heed only real input. True if a key now goes to the pressed control. */
export function focusPressed(): boolean {
  const element = pressed?.element;
  if (element instanceof HTMLElement && element.matches('button, a[href], input'))
    element.focus({ preventScroll: true });
  return element !== undefined && focusedElement() === element;
}

export function refocus(): void {
  const element = inspected();
  if (element instanceof HTMLElement && element.isConnected) element.focus({ preventScroll: true });
}

/** A dialog that the inspected element is not in has the focus, or the element is shut off. Keys would go astray. */
export function isFocusTaken(): boolean {
  const [element, focused] = [inspected(), focusedElement()];
  if (!element?.isConnected || !focused || holds(element, focused)) return false;
  if (element.closest('[inert]')) return true;
  const layer = layerOf(focused);
  if (!layer || holds(layer, element)) return false;
  return focused.localName === 'iframe' || isModal(layer) || readOverlay(layer).topic !== undefined;
}

/** How a step that may be skipped stands to a cookie banner. `agrees`: its element, there or not, says yes to something. */
export function bannerStep(target: ElementTarget): { isThere: boolean; isInBanner: boolean; agrees: boolean } {
  const match = find(target);
  const overlay = match.found === 'one' ? overlayAround(match.element) : undefined;
  const control =
    match.found === 'one' ? overlay?.controls.find(({ element }) => holds(element, match.element)) : undefined;
  const intent = control?.intent ?? intentOf(target.fingerprint.name ?? '');
  return {
    isThere: match.found === 'one',
    isInBanner: overlay?.topic === 'consent',
    agrees: /^(accept|ok|pay|save)$/.test(intent ?? ''),
  };
}
