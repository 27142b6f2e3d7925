/** Reading one overlay: its words, its controls and its kind. */
import {
  closest,
  drawnChildren,
  drawnLineage,
  isReadable,
  isVisible,
  linesOf,
  parentOf,
  queryAll,
  squash,
  textOf,
} from '../dom';
import { ARIA_TOGGLES, isField } from '../naming';
import { type Intent, intentOf, intentOfMarkup } from './intents';
import { drawnInside, hasMoreThan, holds, isMarked, isPageFrame, layerOf } from './layers';
import {
  consentScore,
  isAboutCookies,
  mayAskConsent,
  type Topic,
  topicOf,
  type Veto,
  vetoOf,
  type Wording,
} from './topics';

const BUTTONS = 'button, a, input:is([type=button], [type=submit]), [role=button], [role=link], [onclick]';
const TOGGLES = `input:is([type=checkbox], [type=radio]), ${ARIA_TOGGLES}`;
const CAPTCHA_FRAME = /captcha|turnstile|challenges?\./i;
/** An offer asks for a name and an address at most. More fields make a form. */
const MOST_FIELDS = 3;
/** A page that comes before the site has no more elements than this. */
const SMALL_PAGE = 600;
const MOST_LEVELS = 6;
const ICON_PX = 56;

export interface Control {
  element: Element;
  label: string;
  /** Its tooltip, or what a screen reader says. */
  tip: string;
  intent?: Intent;
  /** It leads to another page. */
  isLink: boolean;
}

export interface Overlay extends Wording {
  element: Element;
  text: string;
  controls: Control[];
  toggles: Element[];
  fields: Element[];
  topic?: Topic;
  veto?: Veto;
  /** It stands in the page, or is the page. */
  isInFlow: boolean;
}

function markupOf(element: Element): string {
  const named = [...element.attributes].filter(({ name }) =>
    /^(id|class|name|title|aria-label|data-(test|role|action|cy))/.test(name),
  );
  return [element.localName, ...named.map(({ value }) => value)].join(' ');
}

function isPressable(element: Element): boolean {
  if (element.matches(`${TOGGLES}, label, [role=tab], :disabled, [aria-disabled=true]`)) return false;
  if (element.matches(BUTTONS)) return true;
  const isPointer = (at: Element | null): boolean => at !== null && getComputedStyle(at).cursor === 'pointer';
  const isCross = element.childElementCount === 0 && /^[×✕✖]$/.test(element.textContent?.trim() ?? '');
  return isCross || (isPointer(element) && !isPointer(parentOf(element)));
}

function controlOf(element: Element): Control {
  const shown = element instanceof HTMLInputElement ? element.value : textOf(element);
  const stated = squash(
    element.getAttribute('aria-label') ??
      element.getAttribute('title') ??
      element.querySelector('[alt]')?.getAttribute('alt') ??
      element.textContent,
  );
  const href = element instanceof HTMLAnchorElement ? (element.getAttribute('href') ?? '') : '';
  const isLink = href !== '' && !/^(#|javascript:)/i.test(href);
  const intent = intentOf(shown) ?? intentOf(stated) ?? (isLink ? undefined : intentOfMarkup(markupOf(element)));
  const opensTab = isLink && element.matches('[target=_blank]');
  // The heading of a folded section, such as “Only necessary cookies”, chooses nothing.
  const isHeading = element.matches('[aria-expanded], summary') && intent !== 'settings' && intent !== 'more';
  const label = /\p{L}{2}/u.test(shown) ? shown : stated || shown;
  return { element, label, tip: stated, isLink, intent: opensTab || isHeading ? undefined : intent };
}

function controlsAmong(elements: Element[]): Control[] {
  const pressable = new Set(elements.filter((each) => isPressable(each) && isVisible(each)));
  const around = (each: Element): Element[] => drawnLineage(each).filter((at) => at !== each && pressable.has(at));
  const isReal = (each: Element): boolean => each.matches('button, a');
  // Of a wrapper and the button in it, the button counts, and of a button and its icon, the button too.
  const parts = new Set([...pressable].filter((each) => !isReal(each) && around(each).some(isReal)));
  const wrappers = new Set([...pressable].flatMap(around));
  const controls = [...pressable]
    .filter((each) => isReal(each) || !(parts.has(each) || wrappers.has(each)))
    .map(controlOf);
  // A lone icon with no name is the cross.
  const [icon, ...others] = controls.filter(
    ({ element, label, isLink }) => !label && !isLink && element.clientWidth <= ICON_PX,
  );
  if (icon && others.length === 0 && !icon.element.matches('[aria-expanded]') && !closest(icon.element, 'label, form'))
    icon.intent ??= 'close';
  return controls;
}

/** Reading a layer costs time, which a page's own bars and large dialogs must not. */
export function mayBeConsent(layer: Element): boolean {
  if (drawnLineage(layer).slice(0, 2).some(isMarked)) return true;
  return mayAskConsent(hasMoreThan(layer, SMALL_PAGE) ? (layer.textContent ?? '').slice(0, 5000) : textOf(layer));
}

export function mayBeOverlay(layer: Element): boolean {
  return !hasMoreThan(layer, SMALL_PAGE) || mayBeConsent(layer);
}

function proseOf(element: Element, controls: ReadonlySet<Element>): string {
  const inner = drawnChildren(element).map((child) => {
    if (child instanceof Text) return child.data.replace(/\s+/g, ' ');
    return child instanceof Element && !controls.has(child) && isReadable(child) ? proseOf(child, controls) : ' ';
  });
  return getComputedStyle(element).display.startsWith('inline') ? inner.join('') : `\n${inner.join('')}\n`;
}

export function readOverlay(element: Element, isInFlow = false): Overlay {
  const inside = drawnInside(element);
  const controls = controlsAmong(inside);
  const lines = proseOf(element, new Set(controls.map((control) => control.element))).split('\n');
  const frames = inside.filter((each) => each instanceof HTMLIFrameElement);
  const named = [
    ...drawnLineage(element)
      .slice(0, 3)
      .filter((at) => !isPageFrame(at)),
    ...element.children,
    ...frames,
  ];
  const wording = {
    prose: lines.map(squash).filter(Boolean).join('\n'),
    controls,
    markup: named
      .filter((each) => !each.matches(BUTTONS))
      .map(markupOf)
      .join(' '),
  };
  const fields = inside.filter((each) => isField(each) && isVisible(each));
  const text = linesOf(element);
  const found = topicOf(wording);
  const topic = found !== 'consent' && fields.length > MOST_FIELDS ? undefined : found;
  const veto = fields.some((field) => field.matches('[type=password], [autocomplete=one-time-code]'))
    ? 'sign-in'
    : frames.some((frame) => CAPTCHA_FRAME.test(`${frame.src} ${frame.title}`) && !/invisible/.test(frame.src))
      ? 'captcha'
      : vetoOf(wording, text, topic);
  const toggles = inside.filter((each) => each.matches(TOGGLES));
  return { ...wording, element, text, toggles, fields, topic, veto, isInFlow };
}

/** Among the page's own content, a banner needs surer signs. `isOpened`: it may be the settings that a banner led to. */
export function readInFlow(element: Element, isOpened: boolean): Overlay | undefined {
  const overlay = readOverlay(element, true);
  const { controls, fields, topic } = overlay;
  if (topic !== 'consent' || fields.length > 0) return undefined;
  const asks = isOpened || controls.some(({ intent }) => intent === 'accept' || (intent === 'ok' && isMarked(element)));
  const isSure =
    isMarked(element) ||
    consentScore(overlay) > 3 ||
    controls.some(isAboutCookies) ||
    /\bwe use cookies/i.test(overlay.prose);
  return asks && isSure && (isOpened || !element.querySelector('table, [role=grid], nav')) ? overlay : undefined;
}

/** The smallest part around a control that asks for consent, with the choices that stand beside it. */
function consentAround(control: Element, isOpened: boolean): Overlay | undefined {
  let found: Overlay | undefined;
  for (const at of drawnLineage(control).slice(1, MOST_LEVELS)) {
    if (at === document.documentElement || hasMoreThan(at, SMALL_PAGE)) break;
    // Each choice may have a form of its own, but further text is the page's.
    if (found && textOf(at).length > found.text.length + 80) break;
    found = readInFlow(at, isOpened) ?? found;
  }
  return found;
}

export function isSmallPage(): boolean {
  return !!document.body && !hasMoreThan(document.body, SMALL_PAGE);
}

/** A request for consent that is a page of its own, or an unmarked part of a small one. */
export function consentInPage(isOpened: boolean): Overlay | undefined {
  if (!isSmallPage() || !mayAskConsent(document.body.textContent ?? '')) return undefined;
  const choices = queryAll(BUTTONS).filter((element) => {
    const intent = intentOf(element instanceof HTMLInputElement ? element.value : (element.textContent ?? ''));
    return (intent === 'accept' || (isOpened && (intent === 'save' || intent === 'reject'))) && isVisible(element);
  });
  const choice = choices.findLast((element) => !layerOf(element));
  return choice && consentAround(choice, isOpened);
}

/** The banner or offer that the element is part of, if any. */
export function overlayAround(element: Element): Overlay | undefined {
  const layer = layerOf(element);
  const marked = drawnLineage(element).findLast((at) => isMarked(at) && !isPageFrame(at));
  const floating = layer && mayBeOverlay(layer) ? readOverlay(layer) : undefined;
  if (floating?.topic) return floating;
  const inFlow = (marked && readInFlow(marked, true)) ?? consentInPage(window !== window.top);
  if (inFlow && holds(inFlow.element, element)) return inFlow;
  const framed = window !== window.top && isSmallPage() ? readOverlay(document.body) : undefined;
  return framed?.topic && framed.text.length < 1500 ? framed : undefined;
}

/** Using the element only answers a banner or turns an offer down, so a run can do without it. */
export function onlyDismisses(element: Element): boolean {
  const overlay = overlayAround(element);
  if (overlay?.topic === 'consent') return overlay.veto !== 'sign-in' && overlay.veto !== 'terms';
  const intent = overlay?.controls.find((control) => holds(control.element, element))?.intent;
  return (
    !overlay?.veto && (intent === 'later' || intent === 'close' || (intent === 'ok' && overlay?.fields.length === 0))
  );
}
