/** Why a list has no rows: nothing was found, or the page is loading, broken or signed out. */
import type { Box } from '../../../shared/target';
import { SIGN_IN_WORDS } from '../../../shared/words';
import { clip, closest, isVisible, ownText, queryAll } from '../dom';
import { HEADINGS, sectionOf } from '../naming';
import { loadingSigns } from '../signs';
import { mainArea } from './content';
import { shownText } from './text';

export type Emptiness = { is: 'empty' | 'loading' | 'blank' } | { is: 'error' | 'sign-in'; text: string };

const NOTHING_FOUND = new RegExp(
  [
    String.raw`^(sorry\W+|there (are|is|were) |we found |showing )?(no|0|zero) ([\p{L}-]+ ){0,3}(results?|records?|rows|items?|data|entries|hits|match\w*|found|available|yet|to (show|display))\b`,
    String.raw`^(sorry\W+)?nothing (was )?(found|here|matche|to (show|display))`,
    '(did ?n.t|did not|could ?n.t|could not) (find|match|return) (any|a match|matches|results|what you)',
    String.raw`^keine \p{L}+ (gefunden|vorhanden)|^keine (treffer|ergebnisse|daten|einträge)|^aucune? (résultat|donnée)`,
    '^(sin|no hay|no se encontraron) (resultados|datos)|^nenhum resultado|^nessun risultato|^geen resultaten',
    'ничего не найдено|^нет данных|^暂无|没有找到|見つかりません|결과가 없습니다',
  ].join('|'),
  'iu',
);
const TROUBLE = new RegExp(
  [
    'something (has )?(went|gone) wrong|(an|unexpected|internal|server|application|database|fatal|network) error',
    String.raw`^error( \d{3}\b|[:!.]|$)|^(404|403|50\d)\b\W*(\p{L}+ )?(error|not found|forbidden|$)|page not found`,
    '(service|temporarily|currently) unavailable|bad gateway|timed out|try again later|too many requests|rate limit',
    '(under|down for|scheduled) maintenance|access denied|(failed|unable) to (load|fetch|connect)|could ?n.?o?t (be )?load',
    'you are (a )?human|not a robot|unusual traffic|checking your browser',
    'fehler (ist )?aufgetreten|une erreur (est|s.est)|se ha producido un error|произошла ошибка|加载失败|服务器错误|エラーが発生',
  ].join('|'),
  'iu',
);
const SIGNED_OUT =
  /session (has )?(expired|timed out|ended)|(sign|log) ?in (again|to (continue|see|view))|(been|are) (signed|logged) out|must (be )?(sign|log)(g?ed)? ?in/i;
/** Unlike "0 items", which may be a basket's. */
const ABOUT_SEARCH = /result|match|found|find|treffer|ergebnis|gefunden|résultat|risultat|найдено|找到|見つ/i;
const PLACEHOLDER = /skeleton|shimmer|placeholder-(glow|wave)/i;
const MESSAGE_CHARS = 300;

export function saysNothingFound(text: string): boolean {
  return text.length < MESSAGE_CHARS && NOTHING_FOUND.test(text);
}

/** What a list shows in place of its items. */
export function isMessage(text: string): boolean {
  return (
    saysNothingFound(text) || /^(loading|searching|please wait)( \p{L}+)?(…|\.\.\.)$|^(loading|加载中\W*)$/iu.test(text)
  );
}

/** Whether the element stands about where the list was. */
function isNear(element: Element, { x, y, width, height }: Box): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isAcross = right + scrollX > x && left + scrollX < x + width;
  return isAcross && bottom + scrollY > y - 150 && top + scrollY < y + Math.max(height, 300) + 150;
}

function shortTexts(root: Element): { element: Element; text: string }[] {
  return [root, ...queryAll('*', root)].flatMap((element) => {
    if (!ownText(element) || (element.textContent?.length ?? 0) > MESSAGE_CHARS * 3 || !isVisible(element)) return [];
    return closest(element, 'a, button, label, nav, aside, th, [role=columnheader]')
      ? []
      : [{ element, text: shownText(element) }];
  });
}

export interface Denial {
  text: string;
  isAboutSearch: boolean;
  /** The heading above it. */
  section: string;
}

/** Wherever the page's main area says that there is nothing. */
export function nothingFoundTexts(): Denial[] {
  return shortTexts(mainArea())
    .filter(({ text }) => saysNothingFound(text))
    .map(({ element, text }) => ({ text, isAboutSearch: ABOUT_SEARCH.test(text), section: sectionOf(element) }));
}

/** A page that only sends the browser on, as in "Taking you to the only match…". */
function isPassingOn(): boolean {
  const refresh = document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
  return /^\s*[0-5]\s*[;,]\s*\S/.test(refresh);
}

/** The page says that nothing was found, above this element. What follows such words is only a suggestion. */
export function followsNothingFound(list: Element): boolean {
  const own = list.getBoundingClientRect();
  const above = document.createTreeWalker(mainArea(), NodeFilter.SHOW_TEXT);
  for (let node = above.nextNode(); node && !list.contains(node); node = above.nextNode()) {
    const holder = node.parentElement;
    if (!holder || !saysNothingFound(node.nodeValue?.trim() ?? '') || !isVisible(holder)) continue;
    const { left, right, bottom } = holder.getBoundingClientRect();
    const isAbove = right > own.left && left < own.right && bottom <= own.top + 1 && bottom > own.top - 400;
    if (isAbove && ABOUT_SEARCH.test(shownText(holder))) return true;
  }
  return false;
}

function placeholders(): Element[] {
  const pulsing = document
    .getAnimations()
    .flatMap(({ effect }) =>
      effect instanceof KeyframeEffect && effect.getTiming().iterations === Infinity ? (effect.target ?? []) : [],
    )
    .filter((element) => element.getBoundingClientRect().width > 40 && element.matches('div, span, li, td, tr'));
  const named = queryAll('[class]').filter((element) => PLACEHOLDER.test(element.getAttribute('class') ?? ''));
  return [...pulsing, ...named].filter(
    (element) => !element.textContent?.trim() && isVisible(element) && !element.querySelector('img'),
  );
}

/** `list` is its element, if that is still there. `asked` are the run's values, which a page may repeat. */
export function emptinessOf(list: Element | undefined, box: Box, asked: string[]): Emptiness {
  const isAtList = (element: Element): boolean =>
    list?.contains(element) || (list && element.contains(list)) || isNear(element, box);
  const texts = shortTexts(document.body ?? document.documentElement);
  const saysEmpty = texts.some(({ element, text }) => saysNothingFound(text) && isAtList(element));
  // Grids say "No rows" behind their spinner, while a spinner elsewhere may never stop.
  const isBusy = (sign: Element): boolean =>
    saysEmpty ? list !== undefined && (list.contains(sign) || sign.contains(list)) : isAtList(sign);
  if (
    document.readyState === 'loading' ||
    (!saysEmpty && isPassingOn()) ||
    [...loadingSigns(), ...placeholders()].some(isBusy)
  )
    return { is: 'loading' };
  for (const { element, text } of texts) {
    const isHeading = !list && closest(element, HEADINGS) !== undefined;
    if (saysNothingFound(text) || !(isHeading || isAtList(element) || texts.length < 5)) continue;
    const isSaid = (words: RegExp): boolean => {
      const said = words.exec(text)?.[0].toLowerCase();
      return said !== undefined && !asked.some((value) => value.toLowerCase().includes(said));
    };
    if (isSaid(SIGNED_OUT) || (isHeading && !saysEmpty && element.matches('h1') && SIGN_IN_WORDS.test(text)))
      return { is: 'sign-in', text: clip(text, 200) };
    if (isSaid(TROUBLE) && (!saysEmpty || list?.contains(element))) return { is: 'error', text: clip(text, 200) };
  }
  const isBlank = !list && texts.length === 0 && !queryAll('a, button, input, img').some(isVisible);
  return { is: isBlank ? 'blank' : 'empty' };
}
