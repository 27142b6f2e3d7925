/** Recognising a page that asks for a person. Nothing here touches a challenge. */
import { CAPTCHA_MARKS, type Challenge, challengeWorded } from '../../shared/challenges';
import { SIGN_IN_WORDS, SIGN_OUT_WORDS } from '../../shared/words';
import { closest, elementAt, isVisible, lineage, queryAll, squash, textOf } from './dom';
import { secretKind } from './secrets';
import { loadingSigns, offersSignIn, passwordFields } from './signs';

/** Beyond any of these, a page has content of its own. */
const BARE = { elements: 1500, characters: 1200, links: 14 };
const TEXT_FIELDS = /^(text|tel|number|email|password)$/;
const BETWEEN_STEPS =
  /trust this|stay signed in|keep me signed in|remember this|another (way|method)|(choose|pick) an account|(forgot|reset).{0,10}password|verify your|signing (you )?in|redirecting/i;

export interface Asked {
  kind: Challenge;
  /** The page says so itself, so nothing that was read from it is an answer. */
  isSure: boolean;
  /** It shows nothing to work, so it may pass by itself. */
  mayPass: boolean;
}

function isBare(scope: Element): boolean {
  return (
    scope.getElementsByTagName('*').length < BARE.elements &&
    scope.querySelector('th, [role=columnheader]') === null &&
    [...scope.querySelectorAll('a[href]')].filter(isVisible).length <= BARE.links &&
    textOf(scope).length < BARE.characters
  );
}

function textFields(scope: Element): HTMLInputElement[] {
  return queryAll('input', scope)
    .filter((field) => field instanceof HTMLInputElement)
    .filter((field) => TEXT_FIELDS.test(field.type) && isVisible(field));
}

/** The CAPTCHAs that a person could work: no badge, and none that waits out of sight. */
function captchasIn(scope: Element): Element[] {
  return [scope, ...queryAll('iframe, div, img, input, altcha-widget', scope)].filter((element) => {
    const marks = ['src', 'title', 'id', 'class', 'name'].map((name) => element.getAttribute(name)).join();
    if (!CAPTCHA_MARKS.test(marks + element.localName) || /size=invisible|badge|terms|notice/i.test(marks))
      return false;
    const { width, height, bottom, right } = element.getBoundingClientRect();
    return (
      width >= 60 &&
      height >= 18 &&
      bottom + scrollY > 0 &&
      right + scrollX > 0 &&
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      !closest(element, '.grecaptcha-badge, [data-size=invisible], footer, aside')
    );
  });
}

/** What lies over the middle of the page. */
function coverOf(): Element | undefined {
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  return lineage(middle ?? document.documentElement).findLast(
    (at) => at.matches('dialog, [role=dialog], [role=alertdialog]') || getComputedStyle(at).position === 'fixed',
  );
}

function askedIn(scope: Element | undefined | null): Asked | undefined {
  if (!scope || !isBare(scope)) return undefined;
  const fields = textFields(scope);
  const captchas = captchasIn(scope);
  const others = fields.filter((field) => !captchas.some((captcha) => captcha.contains(field)));
  // A form of the site's own may carry a CAPTCHA that has nothing to do with the run.
  if (captchas.length > 0 && others.length > 0 && passwordFields().length === 0) return undefined;
  const isForCode = others.length === 1 || (others.length >= 4 && others.every(({ clientWidth }) => clientWidth < 90));
  // biome-ignore lint/performance/useDomNodeTextContent: the wording is matched by the lines that are drawn.
  const worded = challengeWorded(scope instanceof HTMLElement ? scope.innerText : '', isForCode);
  if (worded) {
    const isOnlyTheCheck = worded.kind !== 'captcha' || others.length === 0;
    if (!isOnlyTheCheck && passwordFields().length === 0) return undefined;
    const mayPass = worded.kind === 'captcha' && captchas.length === 0;
    return { kind: worded.kind, isSure: worded.isSure && isOnlyTheCheck, mayPass };
  }
  if (isForCode && others.some((field) => secretKind(field) === 'code'))
    return { kind: 'code', isSure: false, mayPass: false };
  return captchas.length > 0 ? { kind: 'captcha', isSure: false, mayPass: false } : undefined;
}

/** A challenge counts only where it has the page, or a box over the page, nearly to itself. */
export function challenge(): Asked | undefined {
  return askedIn(coverOf()) ?? askedIn(document.body);
}

export interface Standing {
  challenge?: Asked;
  hasCaptcha: boolean;
  /** It is a form that asks for the password, or for the account first. */
  asksToSignIn: boolean;
  offersSignIn: boolean;
  offersSignOut: boolean;
  isBare: boolean;
  /** It is still loading, or is one of the questions on the way in. */
  isOnTheWay: boolean;
}

/** All that tells whether a person is in, or has to be. */
export function standing(): Standing | undefined {
  const { body } = document;
  if (!body) return undefined;
  const [bare, cover] = [isBare(body), coverOf()];
  const saying = (selector: string, words: RegExp): Element[] =>
    queryAll(selector).filter((element) => words.test(squash(element.textContent)));
  const offersSignOut = saying('a, button, [role=menuitem]', SIGN_OUT_WORDS).length > 0;
  const isTitledSignIn = saying('h1, h2, legend', SIGN_IN_WORDS).some(isVisible);
  const passwords = passwordFields();
  const isAlone = bare || isTitledSignIn || passwords.some((field) => cover?.contains(field));
  const text = bare ? textOf(body) : undefined;
  return {
    challenge: challenge(),
    hasCaptcha: captchasIn(body).length > 0,
    asksToSignIn: !offersSignOut && ((passwords.length === 1 && isAlone) || (bare && isTitledSignIn)),
    offersSignIn: offersSignIn(),
    offersSignOut,
    isBare: bare,
    isOnTheWay:
      document.readyState === 'loading' || text === '' || BETWEEN_STEPS.test(text ?? '') || loadingSigns().length > 0,
  };
}
