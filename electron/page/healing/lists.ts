/** Finding a table, a list or a panel that is built in another way now, by the columns that it must give. */
import { givesRows } from '../../../shared/gives-rows';
import type { Column, Reading } from '../../../shared/reading';
import type { Fingerprint } from '../../../shared/target';
import { fold, isVisible, ownText, queryAll } from '../dom';
import { sectionOf } from '../naming';
import { followsNothingFound, nothingFoundTexts } from '../reading/emptiness';
import { isOfKind } from '../reading/items';
import { listsAround } from '../reading/list-picks';
import { listsOnPage } from '../reading/page-lists';
import { panelAround } from '../reading/panel';
import { readFrom } from '../reading/read';
import { type Pick, readingOf, tableAround } from '../reading/suggest';
import { textLeaves } from '../repeats';
import { belongsElsewhere } from './belonging';
import { candidatesFrom } from './candidates';
import { allColumns, type Columned, matchColumns } from './columns';
import { type Circumstances, clearWinner, likenessPoints } from './scoring';
import { isMatch, likeness } from './wording';

export interface HealedList {
  element: Element;
  reading: Reading;
}

const MOST_STARTS = 6;
const headingKey = (heading = ''): string => fold(heading).replace(/\d[\d,.]*/g, '#');

/** Where a person would point: in each of the page's lists, at the recorded headings, and at a recorded value. */
function startsFor({ box }: Fingerprint, reading: Columned): Element[] {
  const headings = reading.as === 'list' ? [] : reading.columns.slice(0, 3).map(({ source }) => source);
  const samples = reading.columns.flatMap(({ sample }) => sample ?? []).slice(0, 2);
  const worded = queryAll('body *').filter((element) => {
    const text = ownText(element);
    const isKnown =
      text !== '' &&
      text.length < 80 &&
      (samples.includes(text) || headings.some((each) => isMatch(likeness(each, text))));
    return isKnown && isVisible(element);
  });
  const away = (element: Element): number => {
    const { x, y, width } = element.getBoundingClientRect();
    return Math.hypot(x + scrollX - box.x, y + scrollY - box.y, width - box.width);
  };
  const nearest = (elements: Element[]): Element[] => elements.sort((a, b) => away(a) - away(b)).slice(0, MOST_STARTS);
  const lists = nearest(givesRows(reading) ? listsOnPage().map(({ container }) => container) : []);
  return [
    ...nearest(worded),
    ...lists.flatMap((list) => textLeaves(list.children[list.childElementCount >> 1] ?? list)[0] ?? []),
  ];
}

/** The table or the lists around an element. A table's rows are a list too, and a poorer one. */
export function rowPicksAround(element: Element): Pick[] {
  const found = tableAround(element);
  const table: Pick[] = found ? [{ as: 'table', element: found.element }] : [];
  if (found?.hasHeadings) return table;
  const { likely, others } = listsAround(element);
  return [...table, likely ?? [], others()].flat().slice(0, 2);
}

function picksFor(fingerprint: Fingerprint, reading: Columned): Pick[] {
  const picks: Pick[] = [];
  for (const start of startsFor(fingerprint, reading)) {
    if (picks.some(({ element, as }) => as !== 'list' && element.contains(start))) continue;
    for (const pick of givesRows(reading) ? rowPicksAround(start) : [panelAround(start) ?? []].flat())
      if (!picks.some(({ element, as }) => element === pick.element && as === pick.as)) picks.push(pick);
  }
  return picks;
}

/** Items that stand deeper than the others would be left out without a word. */
function missesItems(pick: Pick): boolean {
  if (pick.as !== 'list') return false;
  const items = pick.items.flat();
  const leaves = items.map((item) => textLeaves(item).length);
  const isWrapped = (inner: Element): boolean =>
    isOfKind(inner, pick.kind) && leaves.includes(textLeaves(inner).length);
  return [...pick.element.children].some(
    (child) =>
      !items.some((item) => child.contains(item)) &&
      child.childElementCount === 1 &&
      [...child.children].some(isWrapped),
  );
}

function refitted(recorded: Columned, pick: Pick, topic: string): Columned | undefined {
  const fresh = readingOf(pick);
  if (!('columns' in fresh)) return undefined;
  const outcome = readFrom(pick.element, { ...fresh, columns: allColumns(fresh) });
  if (outcome.found !== 'one' || !Array.isArray(outcome.value) || outcome.value.length === 0) return undefined;
  const matched = matchColumns(recorded, fresh, outcome.value, topic);
  const own = matched.slice(0, recorded.columns.length);
  // A record may lack some of a panel's labels.
  const columns =
    recorded.as === 'panel' && own.filter(Boolean).length * 2 > own.length
      ? own.map((each, at) => each ?? recorded.columns[at])
      : own;
  if (!columns.every((column): column is Column => column !== undefined)) return undefined;
  const spare = matched.slice(columns.length).filter((column) => column !== undefined);
  return { ...fresh, columns, spare: spare.length > 0 ? spare : undefined };
}

export function healList(
  fingerprint: Fingerprint,
  recorded: Columned,
  { topic }: Circumstances,
): HealedList | 'none' | 'many' {
  const rivals = givesRows(recorded) ? recorded.rivals : undefined;
  const isDenied = givesRows(recorded) && nothingFoundTexts().some(({ isAboutSearch }) => isAboutSearch);
  if (isDenied || (fingerprint.twins && !rivals)) return 'none';
  const hadTwins = recorded.as === 'panel' ? recorded.hasTwin : rivals?.length !== 0;
  const isHeaded = recorded.as !== 'list' && recorded.columns.some(({ source }) => !source.startsWith('#'));
  const scored = picksFor(fingerprint, recorded).flatMap((pick) => {
    const { element } = pick;
    const section = sectionOf(element);
    const isSameSection =
      headingKey(section) === headingKey(fingerprint.section) || isMatch(likeness(fingerprint.section ?? '', section));
    if ((hadTwins && !isSameSection) || rivals?.includes(headingKey(section))) return [];
    if (missesItems(pick) || followsNothingFound(element) || belongsElsewhere(element, fingerprint)) return [];
    const reading = refitted(recorded, pick, `${fingerprint.section} ${topic}`);
    const [candidate] = reading ? candidatesFrom([element], fingerprint) : [];
    if (!reading || !candidate) return [];
    const { box } = candidate.traits;
    const isAsWide = Math.abs(box.width - fingerprint.box.width) < fingerprint.box.width / 3;
    // Any list of links has a title and an address, so the fewer its columns, the more it must agree in the rest.
    const columns = isHeaded ? 4 : Math.min(3, recorded.columns.filter(({ attribute }) => !attribute).length) - 1;
    const points = likenessPoints({ ...fingerprint, look: undefined }, candidate.traits);
    return [{ candidate: { element, reading }, score: points + columns + (isAsWide ? 0.5 : -1) }];
  });
  return clearWinner(
    scored.sort((a, b) => b.score - a.score),
    false,
  );
}
