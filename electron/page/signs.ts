/** Signs that a page gives of its state: loading, complaining, signed out. */
import { SIGN_IN_WORDS, SIGN_OUT_WORDS } from '../../shared/words';
import { clip, isVisible, queryAll, squash, textOf } from './dom';
import { nameOf } from './naming';
import { Survey } from './survey';

const LOADING_NAME = /spin|load|skeleton|progress|busy|shimmer/i;
const LOADING_TEXT =
  /^(loading|searching|please wait|processing|saving|加载中)( \p{L}+)?(\.\.\.|…)$|^(loading|please wait|加载中)$/iu;

const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate';
const ERROR_CLASSES = '[class*=error i], [class*=invalid-feedback], [class*=alert-danger], .negative.message';
const ERRORS = `${ERROR_CLASSES}, form:has([aria-invalid=true]) [role=alert]`;
const SUSPECTS = `${ERROR_CLASSES}, [role=alert], [aria-busy=true], [role=progressbar], progress, input, select, textarea`;
/** More signs than this are quicker to search for than to put in order. */
const MOST_SORTED = 20;

const loadingTexts = new Survey(
  'SHOW_TEXT',
  (node): node is Text => node instanceof Text && node.length < 80 && LOADING_TEXT.test(node.data.trim()),
);
/** Everything that can be a sign, or hold one in a shadow root. A custom element may get its root only later. */
const suspects = new Survey(
  'SHOW_ELEMENT',
  (node): node is Element =>
    node instanceof Element && (node.shadowRoot !== null || node.localName.includes('-') || node.matches(SUSPECTS)),
  ['class', 'role', 'aria-busy'],
);

/** The document's own signs of one kind, in its order. */
function ownSigns(selector: string): Element[] {
  const known = loadingTexts.isPageLarge ? suspects.nodes().filter((element) => element.matches(selector)) : undefined;
  if (!known || known.length > MOST_SORTED) return [...document.querySelectorAll(selector)];
  return known.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** The same, and those in shadow roots. */
function allSigns(selector: string): Element[] {
  if (!loadingTexts.isPageLarge) return queryAll(selector);
  const inner = suspects.nodes().flatMap(({ shadowRoot }) => (shadowRoot ? queryAll(selector, shadowRoot) : []));
  return [...ownSigns(selector), ...inner];
}

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && isVisible(element) && element.checkVisibility({ opacityProperty: true });
}

export function loadingSigns(): Element[] {
  const spinning = document.getAnimations().flatMap(({ effect }) => {
    const target =
      effect instanceof KeyframeEffect && effect.getTiming().iterations === Infinity ? effect.target : null;
    return target && LOADING_NAME.test(`${target.getAttribute('class')} ${target.parentElement?.getAttribute('class')}`)
      ? [target]
      : [];
  });
  const worded = loadingTexts.nodes().flatMap(({ parentElement }) => parentElement ?? []);
  return [...ownSigns(BUSY), ...spinning, ...worded].filter(isInView);
}

/** What the page says is wrong, in its own words. An alert may be good news, so `surely` leaves out those not marked as errors. */
export function complaints(surely = false): string[] {
  // A form that was emptied after saving has invalid fields too.
  const invalid = (surely ? [] : allSigns(':user-invalid')).flatMap((field) =>
    'validationMessage' in field && isVisible(field) ? [`${nameOf(field)}: ${field.validationMessage}`] : [],
  );
  const stated = allSigns(surely ? ERRORS : `${ERRORS}, [role=alert]`)
    .filter(
      (element) =>
        isVisible(element) &&
        !element.querySelector('input, select, textarea') &&
        !/success|info|positive/i.test(element.getAttribute('class') ?? ''),
    )
    .map(textOf);
  return [
    ...new Set([...invalid, ...stated].filter((text) => text && text.length < 500).map((text) => clip(text, 200))),
  ].slice(0, 3);
}

function controlsSaying(words: RegExp): Element[] {
  return queryAll('a, button, input[type=submit], [role=button], [role=link], [role=menuitem]').filter((element) =>
    words.test(
      squash(element instanceof HTMLInputElement ? element.value : element.textContent) ||
        squash(element.getAttribute('aria-label')),
    ),
  );
}

export function offersSignOut(): boolean {
  return controlsSaying(SIGN_OUT_WORDS).some(isVisible);
}

/** A way to sign out outweighs an offer to sign in that is part of the content. */
export function offersSignIn(): boolean {
  const offers = controlsSaying(SIGN_IN_WORDS).filter(isVisible);
  return offers.length > 0 && !offersSignOut();
}

export function passwordFields(): Element[] {
  return queryAll('input[type=password]').filter(isVisible);
}
