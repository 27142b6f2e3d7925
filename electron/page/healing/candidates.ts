/** The elements that are worth comparing with a fingerprint. */
import type { Fingerprint, Traits } from '../../../shared/target';
import { closest, isVisible, lineage, ownText, queryAll, squash, textOf } from '../dom';
import { actionableOf, HEADINGS, INTERACTIVE, isShown, roleOf } from '../naming';
import { allWords, familyOf, hasWords } from './scoring';
import { testIdAttributeOf, traitsOf } from './traits';
import { conceptsOf, isRespaced } from './wording';

export interface Candidate {
  element: Element;
  traits: Traits;
}

const LABEL_CHARS = 400;
const PRESSED_ROLES = /^(link|button|tab|menuitem\w*|option|treeitem|combobox)$/;

/** A heading that holds a control is left out, or the control's new words would vouch for themselves. */
export function pageTopic(): string {
  const headings = queryAll('h1:not(:has(a, button))').filter(isVisible).slice(0, 2);
  return [document.title, ...headings.map(({ textContent }) => squash(textContent))].join(' ');
}

/** A count is left out of a name by its class. Once that is renamed, the recorded address or number vouches for it. */
function withoutBadge(element: Element, traits: Traits, recorded: Traits & Pick<Fingerprint, 'row'>): Traits {
  const { name } = traits;
  if (!name || !recorded.name || /\d/.test(recorded.name) || !/\d/.test(name) || !element.matches('a, button'))
    return traits;
  const count = [...element.children].map(textOf).find((text) => /^\d[\d,.]*[k+]?$/.test(text));
  const { href } = recorded.attributes;
  const isSameLink = href !== undefined && href === traits.attributes.href && !element.matches('[href*="?"]');
  if (count && (isSameLink || recorded.row?.includes(count)) && squash(name.replace(count, '')) === recorded.name)
    traits.name = recorded.name;
  return traits;
}

export function candidatesFrom(elements: Element[], recorded: Traits): Candidate[] {
  const testId = testIdAttributeOf(recorded);
  return elements.map((element) => ({
    element,
    traits: withoutBadge(element, traitsOf(element, testId, recorded.name === undefined), recorded),
  }));
}

/**
 * Those of the recorded element's family that pass `mayBe`, which should be cheap. Hidden ones too. With `withPlain`,
 * also what only a script makes clickable.
 */
export function kinOf(recorded: Traits, withPlain: boolean, mayBe: (element: Element) => boolean): Element[] {
  const family = familyOf(recorded);
  const selector =
    family === 'pressed' ? INTERACTIVE : 'input, select, textarea, iframe, canvas, [contenteditable], [role]';
  const controls = queryAll(selector).filter(
    (element) =>
      (recorded.tag === 'label' || element.localName !== 'label') &&
      !element.matches('[type=hidden]') &&
      mayBe(element),
  );
  const isControl = PRESSED_ROLES.test(recorded.role);
  const isAsRecorded = (element: Element): boolean =>
    !isControl && (element.localName === recorded.tag || (recorded.role === 'heading' && element.matches(HEADINGS)));
  const plain = (withPlain && family === 'pressed' ? queryAll('body *') : [])
    .filter((element) => (ownText(element) || isAsRecorded(element)) && mayBe(element))
    .filter((element) => !element.matches('script, style, option') && !closest(element, INTERACTIVE))
    .flatMap((element) => {
      const meant = actionableOf(element);
      // A button does not turn into a heading or a sentence.
      return meant.isBlank ? (isAsRecorded(element) ? element : []) : meant.element;
    });
  return [...new Set([...controls, ...plain])].filter((element) => {
    const attributes = { type: element.getAttribute('type') ?? '' };
    return familyOf({ tag: element.localName, role: roleOf(element), attributes }) === family;
  });
}

/** Computing a name is costly, so a control whose markup shares no word with the recorded one is passed over. */
export function mayShareWords(recorded: Traits): (element: Element) => boolean {
  if (familyOf(recorded) !== 'pressed' || recorded.role === 'combobox') return () => true;
  const marks = Object.entries(recorded.attributes).filter(([name]) => name !== 'type');
  if (!hasWords(recorded))
    return (element) =>
      !element.textContent?.trim() || marks.some(([name, value]) => element.getAttribute(name) === value);
  const wanted = allWords(recorded).flatMap(conceptsOf);
  const shares = (text: string | null): boolean =>
    text !== null && conceptsOf(text.trim().slice(0, LABEL_CHARS)).some((word) => wanted.includes(word));
  return (element) => {
    const text = element.textContent ?? '';
    if (element.shadowRoot || element.matches('[aria-labelledby], [role=combobox]')) return true;
    if (!/\p{L}/u.test(text) && !element.hasAttribute('aria-label')) return true;
    if (text.length < LABEL_CHARS && isRespaced(recorded.name ?? '', text)) return true;
    const parts = element.childElementCount > 0 ? [element, ...element.querySelectorAll('*')].slice(0, 12) : [];
    return [element, ...parts].some(
      (part) => shares(part.textContent) || shares(part.getAttribute('aria-label') ?? part.getAttribute('alt')),
    );
  };
}

/** A row may show its buttons only under the pointer. */
export function isShownOrInRow(element: Element): boolean {
  return isShown(element) || lineage(element).slice(1, 3).some(isVisible);
}
