/** What a page says in place of a panel or a single value. */
import type { Box } from '../../../shared/target';
import { clip, closest, isVisible, lineage, ownText, queryAll } from '../dom';
import { DIALOGS, HEADINGS } from '../naming';
import { loadingSigns } from '../signs';
import { saysNoSuchThing } from './absence-words';
import { saysNothingFound } from './emptiness';
import { shownText } from './text';

export interface SaidInstead {
  text: string;
  /** The words say that there is no such thing. Otherwise they only stand where it stood. */
  isAnswer: boolean;
}

const MESSAGE_CHARS = 300;
const NEAR_PIXELS = 200;
const FEW_TEXTS = 6;
const ASIDE = 'a, button, label, nav, footer, th, [role=columnheader]';

/** Whole sentences, with the words that they stress. */
function sentences(): { element: Element; text: string }[] {
  const blocks = queryAll('*', document.body ?? document)
    .filter((element) => ownText(element) && !closest(element, ASIDE) && isVisible(element))
    .map((element) => lineage(element).find((at) => !ownText(at.parentElement ?? at)) ?? element);
  return [...new Set(blocks)]
    .filter((element) => (element.textContent?.length ?? 0) < MESSAGE_CHARS * 3)
    .map((element) => ({ element, text: shownText(element) }))
    .filter(({ text }) => text && text.length <= MESSAGE_CHARS);
}

function distance(element: Element, { x, y, width, height }: Box): number {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.max(0, x - right - scrollX, left + scrollX - x - width, y - bottom - scrollY, top + scrollY - y - height);
}

/** `box` is where the result was when recorded. Without it, the whole page is an answer that something is missing. */
export async function saidInstead(box?: Box): Promise<SaidInstead | undefined> {
  if (document.readyState === 'loading')
    await new Promise((done) => document.addEventListener('DOMContentLoaded', done, { once: true }));
  const all = sentences().map((each) => ({ ...each, away: box ? distance(each.element, box) : 0 }));
  const answer = all
    .filter(({ text }) => saysNoSuchThing(text) || saysNothingFound(text))
    .filter(
      ({ element, away }) =>
        away < NEAR_PIXELS || all.length < FEW_TEXTS || closest(element, `${HEADINGS}, ${DIALOGS}, [role=alert]`),
    )
    .sort((a, b) => a.away - b.away || b.text.length - a.text.length)[0];
  if (answer) return { text: clip(answer.text, 200), isAnswer: loadingSigns().length === 0 };
  const there = box ? all.filter(({ away }) => away < 20) : [];
  const text = there.map((each) => each.text).join(' · ');
  return text && there.length < 3 ? { text: clip(text, 200), isAnswer: false } : undefined;
}
