/** Finding an element by the selectors of a Chrome Recorder file. Its words decide; its place only chooses among namesakes. */
import { computeAccessibleName } from 'dom-accessibility-api';
import { isMerePart, parseSelector, type Selector, withoutPositions, wordsIn } from '../../shared/recorder-selectors';
import type { ElementTarget, Imported } from '../../shared/target';
import { holdsWord } from '../../shared/words';
import { closest, fold, queryAll, textOf } from './dom';
import { INTERACTIVE, isShown, nameOf, roleOf } from './naming';
import { rowTexts } from './repeats';
import { entryAround } from './row-parts';

const NAMEABLE = `${INTERACTIVE}, [role], [aria-label], [aria-labelledby], [title], img, h1, h2, h3, h4, h5, h6, td, th, table, fieldset`;
const CONTROLS = 'a[href], button, [role=button], [role=link], [role=option], [role=menuitem], [role=tab]';
const FIELDS = 'input:not([type=checkbox], [type=hidden], [type=submit], [type=button]), textarea, select';
const LOOKING = /^(view|open|show|details?|edit|查看|详情|编辑)/i;
/** Chrome cuts a text short once it is this long and unique. */
const CUT_TEXT_CHARS = 12;

const unique = (elements: Element[]): Element[] => [...new Set(elements)];
const innermost = (all: Element[]): Element[] =>
  all.length > 500 ? all : all.filter((outer) => !all.some((inner) => inner !== outer && outer.contains(inner)));

function byAria({ name, role }: Extract<Selector, { by: 'aria' }>, root: ParentNode): Element[] {
  const wanted = fold(name);
  const named = queryAll(name ? NAMEABLE : '*', root).filter(
    (element) =>
      (!role || roleOf(element) === (role === 'image' ? 'img' : role)) &&
      element.localName !== 'label' &&
      (!name || fold(nameOf(element)) === wanted || fold(computeAccessibleName(element)) === wanted),
  );
  // A cell has the name of the link in it, and a heading may have that of a field.
  const controls = named.filter((element) => element.matches(INTERACTIVE));
  return name ? innermost(controls.length > 0 ? controls : named) : named;
}

function byText(text: string, root: ParentNode): Element[] {
  const wanted = fold(text);
  const wordsOf = (element: Element): string =>
    fold(element.matches('input[type=submit], input[type=button]') ? nameOf(element) : (element.textContent ?? ''));
  const holding = innermost(
    queryAll(':not(script, style, title)', root).filter((element) => wordsOf(element).includes(wanted)),
  );
  const exact = holding.filter((element) => wordsOf(element) === wanted);
  return exact.length > 0 || text.length < CUT_TEXT_CHARS - 2 ? exact : holding;
}

function byXpath(path: string, root: ParentNode): Element[] {
  // A shadow root cannot be a context, and an absolute path from one of its children starts at that root.
  const context = root instanceof Element && root.shadowRoot ? root.shadowRoot.firstElementChild : root;
  if (!context) return [];
  const found = document.evaluate(path, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at)).filter(
    (node) => node instanceof Element,
  );
}

function within(selector: Selector, root: ParentNode): Element[] {
  if (selector.by === 'aria') return byAria(selector, root);
  if (selector.by === 'text') return byText(selector.text, root);
  if (selector.by === 'xpath') return byXpath(selector.path, root);
  if (selector.by === 'pierce' || root instanceof Element) return queryAll(selector.path, root);
  return [...root.querySelectorAll(selector.path)];
}

/** What shows of a chain's matches. A part of a link or a button stands for the whole. */
function matches(chain: string[]): Element[] {
  try {
    const found = chain
      .map(parseSelector)
      .filter((selector) => !isMerePart(selector))
      .reduce<ParentNode[]>((roots, selector) => roots.flatMap((root) => within(selector, root)), [document])
      .filter((node) => node instanceof Element);
    const whole = (at: Element): Element => (at.matches(INTERACTIVE) ? at : (closest(at, CONTROLS) ?? at));
    return unique(found.filter(isShown).map(whole));
  } catch {
    // The browser does not know this selector. The others may do.
    return [];
  }
}

const isPositional = (chain: string[]): boolean => chain.some((part) => /:nth-|\[\d+\]|^xpath\/\/html/.test(part));

/** The elements that the paths single out. Those that count no positions are believed first. */
function placed(paths: string[][]): Element[] {
  for (const some of [paths.filter((chain) => !isPositional(chain)), paths]) {
    const singled = some.map(matches).filter(({ length }) => length === 1);
    if (singled.length > 0) return unique(singled.flat());
  }
  return unique(paths.flatMap(matches));
}

function namedBy(selectors: string[][]): Element[] {
  for (const chain of selectors.filter(wordsIn)) {
    const found = matches(chain);
    if (found.length > 0) return found;
  }
  return [];
}

const textsInRow = (element: Element): string[] => rowTexts(closest(element, 'tr') ?? entryAround(element) ?? element);
const rowHolds = (element: Element, text: string): boolean =>
  textsInRow(element).some((each) => holdsWord(fold(each), fold(text)));

function asRecorded(selectors: string[][]): Element[] {
  const worded = selectors.filter(wordsIn);
  const byPlace = placed(selectors.filter((chain) => !wordsIn(chain)));
  if (worded.length === 0) return byPlace;
  const named = namedBy(selectors);
  const agreed = named.filter((element) => byPlace.some((at) => at.contains(element) || element.contains(at)));
  if (agreed.length > 0) return agreed;
  // Chrome's name for an element can differ from ours by an icon, a count or a hint.
  const words = fold(wordsIn(worded[0] ?? []) ?? '').replace(/\d+/g, '');
  const isAlike = (element: Element): boolean => {
    const name = fold(nameOf(element) || textOf(element)).replace(/\d+/g, '');
    return !/\p{L}/u.test(name) || !/\p{L}/u.test(words) || name === words || words.includes(name);
  };
  const isData = /\d/.test(wordsIn(worded[0] ?? []) ?? '') && selectors.some(isPositional);
  return named.length > 0 || isData ? named : byPlace.filter(isAlike);
}

/** The recorded element's counterpart in the entry that holds this run's value. */
function following(
  selectors: string[][],
  { text, in: place, recorded = '' }: NonNullable<ElementTarget['holds']>,
): Element[] {
  const peers = unique(
    selectors.filter((chain) => !wordsIn(chain)).flatMap((chain) => matches(chain.map(withoutPositions))),
  );
  const among = (elements: Element[], textsOf: (element: Element) => string[]): Element[] => {
    const exact = elements.filter((element) => textsOf(element).some((each) => fold(each) === fold(text)));
    return exact.length > 0
      ? exact
      : elements.filter((element) => textsOf(element).some((each) => holdsWord(fold(each), fold(text))));
  };
  if (place === 'name') return among(peers, (element) => [nameOf(element)]);
  const namesakes = namedBy(selectors);
  const found = [namesakes, peers].map((some) => among(some, textsInRow)).find(({ length }) => length > 0);
  const [only] = namesakes;
  if (found || !only || namesakes.length > 1) return found ?? [];
  // A form may be laid out as a table. A search's only hit need not show the value, and is then only looked at.
  const isEntry = textsInRow(only).length > 1 && !closest(only, 'table')?.querySelector(FIELDS);
  return !isEntry || (LOOKING.test(nameOf(only)) && !rowHolds(only, recorded)) ? [only] : [];
}

function framesAt({ frameIndex, address = '' }: Imported): Element[] {
  const frames = queryAll('iframe, frame');
  if (frameIndex !== undefined) return frames.slice(frameIndex, frameIndex + 1);
  const sourceOf = (frame: Element): string => (frame as HTMLIFrameElement).src;
  const ofSite = frames.filter(
    (frame) => isShown(frame) && `${sourceOf(frame)}/`.startsWith(`${new URL(address).origin}/`),
  );
  const exact = ofSite.filter((frame) => sourceOf(frame).startsWith(address));
  return exact.length > 0 ? exact : ofSite;
}

/** The candidates. More than one is no answer. */
export function findImported(imported: Imported, holds: ElementTarget['holds']): Element[] {
  const { selectors, frameIndex, address, any } = imported;
  if (frameIndex !== undefined || (address && URL.canParse(address))) return framesAt(imported);
  const isOther = holds !== undefined && fold(holds.text) !== fold(holds.recorded ?? '');
  const found = isOther ? following(selectors, holds) : asRecorded(selectors);
  // The rows may be in another order than when they were recorded.
  const hasMoved = !isOther && holds?.in === 'row' && !found.some((element) => rowHolds(element, holds.text));
  const moved = hasMoved ? following(selectors, holds).filter((element) => rowHolds(element, holds.text)) : [];
  if (moved.length > 0) return moved;
  return any ? found.slice(0, 1) : found;
}
