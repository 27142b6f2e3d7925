/** Putting the caret at a place in a field's text. */
import { fieldValue } from './naming';

/** `offset` counts in the field's value. */
export function placeCaret(field: Element, offset: number): void {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.selectionStart !== null) field.setSelectionRange(offset, offset);
    return;
  }
  const selection = getSelection();
  const value = fieldValue(field);
  selection?.collapse(field, offset < value.length ? 0 : field.childNodes.length);
  if (offset >= value.length) return;
  // An editor's spaces and line breaks are not all in its text nodes, so letters are counted and the rest is walked.
  const head = value.slice(0, offset);
  let letters = head.replace(/\s/g, '').length;
  const walker = document.createTreeWalker(field, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && letters > 0; node = walker.nextNode()) {
    if (!node.parentElement?.checkVisibility()) continue;
    for (const { index } of (node.nodeValue ?? '').matchAll(/\S/g))
      if (--letters === 0) selection?.collapse(node, index + 1);
  }
  for (let left = head.length - head.trimEnd().length; left > 0; left--)
    selection?.modify('move', 'forward', 'character');
}
