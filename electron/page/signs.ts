/** Signs that a page gives of its state: loading, complaining, signed out. */
import { SIGN_IN_WORDS, SIGN_OUT_WORDS } from '../../shared/words';
import { clip, isVisible, queryAll, squash, textOf } from './dom';
import { nameOf } from './naming';
import { Survey } from './survey';

const LOADING_NAME = /spin|load|skeleton|progress|busy|shimmer/i;
const LOADING_TEXT =
  /^(loading|searching|please wait|processing|saving|加载中)( \p{L}+)?(\.\.\.|…)$|^(loading|please wait|加载中)$/iu;

const ERRORS =
  '[class*=error i], [class*=invalid-feedback], [class*=alert-danger], .negative.message, form:has([aria-invalid=true]) [role=alert]';

const loadingTexts = new Survey(
  'SHOW_TEXT',
  (node): node is Text => node instanceof Text && node.length < 80 && LOADING_TEXT.test(node.data.trim()),
);
/** A custom element may get its shadow root only later. */
const shadowHosts = new Survey(
  'SHOW_ELEMENT',
  (node): node is Element => node instanceof Element && (node.shadowRoot !== null || node.localName.includes('-')),
);

/** Like `queryAll`, without a walk through the whole page for its shadow roots. */
function queryPage(selector: string): Element[] {
  const inner = shadowHosts.nodes().flatMap(({ shadowRoot }) => (shadowRoot ? queryAll(selector, shadowRoot) : []));
  return [...document.querySelectorAll(selector), ...inner];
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
  const stated = document.querySelectorAll(
    '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate',
  );
  return [...stated, ...spinning, ...worded].filter(isInView);
}

/** What the page says is wrong, in its own words. An alert may be good news, so `surely` leaves out those not marked as errors. */
export function complaints(surely = false): string[] {
  // A form that was emptied after saving has invalid fields too.
  const invalid = (surely ? [] : queryPage(':user-invalid')).flatMap((field) =>
    'validationMessage' in field && isVisible(field) ? [`${nameOf(field)}: ${field.validationMessage}`] : [],
  );
  const stated = queryPage(surely ? ERRORS : `${ERRORS}, [role=alert]`)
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

/** A way to sign out outweighs an offer to sign in that is part of the content. */
export function offersSignIn(): boolean {
  const offers = controlsSaying(SIGN_IN_WORDS).filter(isVisible);
  return offers.length > 0 && !controlsSaying(SIGN_OUT_WORDS).some(isVisible);
}

export function passwordFields(): Element[] {
  return queryAll('input[type=password]').filter(isVisible);
}
