/** The kinds of result that an element can give. */
import type { Reading } from '../../../shared/reading';
import { closest, lineage, linesOf, queryAll } from '../dom';
import { readFrom } from '../reading/read';
import { type Pick, picksAround, rowElements } from '../reading/suggest';

export interface Offer {
  words: string;
  pick: Pick;
  /** In place of the one that the pick suggests. */
  reading?: Reading;
  /** It takes whatever area it is given. */
  isArea?: boolean;
}

const PICTURES = 'img, canvas, svg, video';
const ATTRIBUTES = [
  { words: 'Its link', attribute: 'href', on: 'a[href]' },
  { words: 'Its image’s address', attribute: 'src', on: 'img[src]' },
  { words: 'Its exact date', attribute: 'datetime', on: '[datetime]' },
  { words: 'Its tooltip', attribute: 'title', on: '[title]' },
];

export function pickWords(pick: Pick): string {
  if (pick.as === 'text') return 'Just this value';
  if (pick.as === 'panel') return 'These details';
  const count = rowElements(pick).length;
  return `${pick.as === 'list' ? 'List' : 'Table'} of ${count} ${pick.as === 'list' ? 'item' : 'row'}${count === 1 ? '' : 's'}`;
}

export function offerOf(pick: Pick): Offer {
  return { words: pickWords(pick), pick, isArea: pick.as === 'text' };
}

/** The nearest element around it that takes more room. */
export function areaAround(element: Element): Element | undefined {
  const own = element.getBoundingClientRect();
  return lineage(element).find((at) => {
    const { width, height } = at.getBoundingClientRect();
    return at !== document.documentElement && (height > own.height + 4 || width > own.width + 4);
  });
}

function attributeOffers(element: Element): Offer[] {
  return ATTRIBUTES.flatMap(({ words, attribute, on }) => {
    const inner = queryAll(on, element);
    const holder = closest(element, on) ?? (inner.length === 1 ? inner[0] : undefined);
    const reading: Reading = { as: 'text', attribute };
    const outcome = holder && readFrom(holder, reading);
    const hasValue = outcome?.found === 'one' && outcome.value !== '';
    return holder && hasValue ? { words, pick: { as: 'text', element: holder }, reading } : [];
  });
}

/** The suggestion comes first. */
export function offersAt(element: Element, suggestion: Pick): Offer[] {
  const others = picksAround(element).filter(
    (pick) => pick.as !== suggestion.as || pick.element !== suggestion.element,
  );
  const picks = [suggestion, ...others];
  if (suggestion.as !== 'text') picks.push({ as: 'text', element });
  const region =
    lineage(element).find((at) => at !== document.documentElement && linesOf(at).includes('\n')) ?? element;
  const shown = closest(element, PICTURES) ?? (suggestion.as === 'text' ? region : suggestion.element);
  const area = (words: string, of: Element, reading: Reading, isArea = true): Offer => ({
    words,
    pick: { as: 'text', element: of },
    reading,
    isArea,
  });
  return [
    ...picks.map(offerOf),
    ...attributeOffers(element),
    area('Formatted text', region, { as: 'markdown' }),
    area('Picture', shown, { as: 'picture' }),
    area('Picture of the page', document.body ?? document.documentElement, { as: 'picture', wholePage: true }, false),
  ];
}
