/** What kind of page this is, and the values that it gives by label. */
import type { PageKind } from '../../../shared/reading';
import { clip, closest, fold, isVisible, lineage, queryAll } from '../dom';
import { HEADINGS } from '../naming';
import { mainArea } from './content';
import { type Denial, nothingFoundTexts } from './emptiness';
import { childrenOf } from './items';
import { type Pair, pairsIn } from './panel';
import { attributeValue, shownText } from './text';

const FURNITURE =
  'nav, aside, footer, body > header, [role=navigation], [role=complementary], [role=banner], [role=contentinfo]';
const CONTROLS = 'input:not([type=hidden]), select, textarea';
const MOST_TEXTS = 40;
const TEXT_CHARS = 120;

export interface PageFacts extends PageKind {
  address: string;
  title: string;
  values: { label: string; text: string; link: string }[];
  /** Its ways of saying that there is nothing, which may be about some other list. */
  denials: Denial[];
}

/** With a single-page app's route. A part with a digit may be an id or a token, so it is not kept. */
function pathOf({ pathname, hash }: Location): string {
  const route = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? '';
  const parts = `${pathname.split(';')[0]}${route}`.split('/').filter(Boolean);
  return clip(parts.map((part) => (/\d/.test(part.replace(/%[\da-f]{2}/gi, '')) ? '*' : part)).join('/'), 1000);
}

function headingsBeside(list?: Element): string[] {
  const levelOf = (heading: Element): number =>
    Number(heading.getAttribute('aria-level') ?? /\d/.exec(heading.localName)?.[0] ?? 2);
  return queryAll(HEADINGS, mainArea())
    .filter((heading) => !list?.contains(heading) && !closest(heading, FURNITURE) && isVisible(heading))
    .sort((a, b) => levelOf(a) - levelOf(b))
    .slice(0, MOST_TEXTS)
    .map((heading) => clip(shownText(heading), TEXT_CHARS))
    .filter(Boolean);
}

/** A form's fields hold what was asked, and not the answer. */
function isStated({ label, holders }: Pair): boolean {
  return !closest(label, FURNITURE) && !holders.some((holder) => holder.matches(`${CONTROLS}, :has(${CONTROLS})`));
}

/** The page around a list that is being recorded. */
export function pageKindAround(list: Element): PageKind {
  const main = mainArea();
  const beside = lineage(list)
    .filter((at) => at !== main && main.contains(at))
    .flatMap((at) => (at.parentElement ? childrenOf(at.parentElement) : []).filter((other) => other !== at))
    .filter(isVisible)
    .slice(0, MOST_TEXTS);
  const labels = beside.flatMap((part) => pairsIn(part).filter(isStated)).map(({ source }) => source);
  return { path: pathOf(location), headings: headingsBeside(list), labels: [...new Set(labels)].slice(0, MOST_TEXTS) };
}

/** `wanted`: the labels of the list's columns. */
export function pageFacts(wanted: string[]): PageFacts {
  const pairs = pairsIn(mainArea(), new Set(wanted.map(fold))).filter(isStated);
  return {
    address: location.href,
    title: document.title,
    path: pathOf(location),
    headings: headingsBeside(),
    labels: pairs.map(({ source }) => source),
    values: pairs.map(({ source, value, holders }) => ({
      label: source,
      text: value,
      link: holders.map((holder) => attributeValue(holder, 'href')).find(Boolean) ?? '',
    })),
    denials: nothingFoundTexts(),
  };
}
