import { parentOf } from '../dom';
import { contentOf } from './field-signs';

/** The element beside which a caption's value stands: the caption, or the wrappers that end with it. */
export function anchorOf(caption: Element): Element {
  const isLast = (at: Element): boolean => {
    for (let node = at.nextSibling; node; node = node.nextSibling) {
      const isMark = node instanceof Element && node.matches('svg, i, [class*=icon i]');
      const isBlank = !(node instanceof Element) || /^[:：*]$/.test(contentOf(node));
      if (!isMark && !(isBlank && /^[:：*]?$/.test(node instanceof Comment ? '' : contentOf(node)))) return false;
    }
    return true;
  };
  let anchor = caption;
  for (let parent = parentOf(anchor); parent && isLast(anchor); parent = parentOf(anchor)) {
    if (contentOf(parent).length > contentOf(caption).length + 2) break;
    anchor = parent;
  }
  return anchor;
}
