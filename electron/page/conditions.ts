/** What replay asks for checks and waits. None of it disturbs a step that is in progress. */
import type { ElementTarget } from '../../shared/target';
import { holdsWord } from '../../shared/words';
import { clip, drawnChildren, drawnLineage, fold, isReadable, isVisible, queryAll, textOf } from './dom';
import { find } from './find';
import { isChecked, isField, isToggle } from './naming';
import { mainArea } from './reading/content';
import { shownValue } from './reading/text';

const GIST_CHARS = 200;

/** Pages keep messages ready at no opacity. One that is fading in counts as there. */
function isFadedOut(element: Element): boolean {
  return (
    getComputedStyle(element).opacity === '0' &&
    !element.getAnimations().some(({ playState }) => playState === 'running')
  );
}

export function isInSight(element: Element): boolean {
  return isVisible(element) && !drawnLineage(element).some(isFadedOut);
}

function showsIn(element: Element, wanted: string): boolean {
  const holds = (at: Element): boolean => holdsWord(fold(textOf(at)), wanted);
  const isShownBy = (holder: Element): boolean => {
    if (isFadedOut(holder)) return false;
    const inner = drawnChildren(holder).filter(
      (child): child is Element => child instanceof Element && isReadable(child) && holds(child),
    );
    if (inner.length === 0 || inner.some(isShownBy)) return true;
    const beside = inner.reduce((text, child) => text.replace(textOf(child), ' '), textOf(holder));
    return holdsWord(fold(beside), wanted);
  };
  return holds(element) && isShownBy(element);
}

/** Case and spacing aside. Undefined while the document is still arriving and lacks it. */
export function showsText(text: string): boolean | undefined {
  const wanted = fold(text);
  const isOnButton = (): boolean =>
    queryAll('input:is([type=submit], [type=button], [type=reset])').some(
      (button) => holdsWord(fold(button.getAttribute('value') ?? ''), wanted) && isInSight(button),
    );
  if (document.body && (showsIn(document.body, wanted) || isOnButton())) return true;
  return document.readyState === 'loading' ? undefined : false;
}

export type Sighting = { found: 'none' } | { found: 'many' } | { found: 'one'; value: string; checked?: boolean };

export function sight(target: ElementTarget): Sighting {
  const found = find(target);
  if (found.found !== 'one') return { found: found.found };
  const { element } = found;
  // A styled field hides its own control.
  if (!isField(element) && !isToggle(element) && !isInSight(element)) return { found: 'none' };
  const isTicked = isToggle(element) || element.hasAttribute('aria-checked');
  return { found: 'one', value: shownValue(element), checked: isTicked ? isChecked(element) : undefined };
}

/** How the page's main text begins, to say what was seen in place of what was expected. */
export function gist(): string {
  return document.body ? clip(textOf(mainArea()), GIST_CHARS) : '';
}

/** Differs when the readable text does. */
export function textSignature(): number {
  let hash = 0;
  for (const character of document.body ? textOf(document.body) : '')
    hash = (hash * 31 + (character.codePointAt(0) ?? 0)) | 0;
  return hash;
}
