/** Finding the ways to read an answer that give what the steps read. */
import type { Flow } from '../../../shared/flow';
import { type Column, columnsOf, givesRows } from '../../../shared/reading';
import type { Row, RunResult } from '../../../shared/run';
import { namesUsed } from '../../../shared/steps';
import { type Answer, type Opened, open } from './answer';
import { type Extraction, FORMAT, type Mapping, notesOf, type Part, rowsOf } from './extraction';
import { learnFrom } from './knowledge';
import { digest, MOST, type Source, Surprise, WHOLE } from './source';
import { type Example, induce, narrow } from './templates';

export interface Sample extends Answer {
  /** As the steps read it: before values are typed, and not cut to a row limit. */
  result: RunResult;
}

export type ReadingFlow = Pick<Flow, 'steps' | 'browser'>;
type Lesson = Opened & { result: RunResult };
type Wanted = Pick<Part, 'name' | 'kind' | 'readsOn'> & { columns: Pick<Column, 'name' | 'label' | 'attribute'>[] };

const MOST_MAPPINGS = 3;
const MOST_LISTS = 200;
const DIFFERS = 'The site’s answer does not hold what the page showed.';

function wantedBy({ steps }: ReadingFlow): Wanted[] {
  const wanted = steps.flatMap((step): Wanted[] => {
    if (step.off) return [];
    if (step.download) throw new Surprise('The flow returns a file.');
    if (step.kind !== 'read') return [];
    const { name, reading } = step;
    if (reading.as === 'markdown' || reading.as === 'picture')
      throw new Surprise('The flow returns a picture or formatted text.');
    if (step.each || step.forEach) throw new Surprise('The flow reads several pages.');
    if (namesUsed(step).length > 0) throw new Surprise('Which part of the page is read depends on a value.');
    if (reading.as === 'text')
      return [{ name, kind: 'value', readsOn: false, columns: [{ name, label: name, attribute: reading.attribute }] }];
    return [
      {
        name,
        kind: givesRows(reading) ? 'rows' : 'panel',
        readsOn: step.more?.by !== 'never',
        columns: columnsOf(reading),
      },
    ];
  });
  if (wanted.length === 0) throw new Surprise('The flow returns a whole page.');
  return wanted;
}

function rowsIn(result: RunResult, name: string): Row[] {
  const value = result[name] ?? [];
  return typeof value === 'string' ? [{ [name]: value }] : value;
}

const isFilled = (result: RunResult, parts: { name: string }[]): boolean =>
  parts.every(({ name }) => rowsIn(result, name).some((row) => Object.values(row).some(Boolean)));

const examplesOf = (source: Source, list: string, rows: Row[], column: string): Example[] =>
  source.items(list).map((item, at) => ({ item, text: rows[at]?.[column] ?? '' }));

/** The first with a text, the first with another, and the last. */
function fewOf(examples: Example[]): Example[] {
  const one = examples.find(({ text }) => text);
  const other = examples.find(({ text }) => text && text !== one?.text);
  return [...new Set([one, other, examples[0], examples.at(-1)])].filter((each) => each !== undefined);
}

function mappingsFor({ name, kind, columns }: Wanted, lessons: [Lesson, ...Lesson[]]): Mapping[] {
  if (lessons.some(({ result }) => rowsIn(result, name).length > MOST.rows))
    throw new Surprise(`A result has more than ${MOST.rows} rows.`);
  const each = lessons.map(
    ({ source, result }) => new Set(kind === 'rows' ? source.lists(rowsIn(result, name).length) : [WHOLE]),
  );
  const lists = [...(each[0] ?? [])].filter((list) => each.every((own) => own.has(list)));
  const mappings: Mapping[] = [];
  let lacking: Wanted['columns'] | undefined;
  for (const list of lists.slice(0, MOST_LISTS)) {
    // It is the same rows as a list that fits.
    if (
      mappings.some(
        (mapping) =>
          list.startsWith(mapping.list) || lessons.every(({ source }) => source.isWithin(list, mapping.list)),
      )
    )
      continue;
    const mapping: Mapping = { list, columns: [] };
    const missing: Wanted['columns'] = [];
    for (const column of columns) {
      const examples = lessons.map(({ source, result }) => examplesOf(source, list, rowsIn(result, name), column.name));
      const from = (some: Example[]) => induce(some, column.attribute, lessons[0].source);
      const [few, all] = [examples.flatMap(fewOf), examples.flat()];
      // Most lists fail on a few rows already.
      const first = from(few);
      const templates = first.length > 0 && few.length < all.length ? from(all) : first;
      mapping.columns.push([column.name, templates]);
      if (templates.length === 0 && missing.push(column) >= (lacking?.length ?? columns.length)) break;
    }
    if (missing.length < (lacking?.length ?? Number.POSITIVE_INFINITY)) lacking = missing;
    if (missing.length === 0 && mappings.push(mapping) === MOST_MAPPINGS) break;
  }
  if (mappings.length > 0) return mappings;
  if (!lacking || (kind === 'rows' && columns.length > 1 && lacking.length === columns.length))
    throw new Surprise('The site’s answer does not have the rows that the page showed, in that order.');
  throw new Surprise(
    `The site’s answer does not hold ${lacking.map(({ label }) => `“${label}”`).join(', ')} as the page showed it.`,
  );
}

function counted(part: Part, { source, result }: Lesson): Part {
  const rows = rowsIn(result, part.name);
  const count = rows.length;
  const own = part.kind === 'rows' && count >= part.mostRows ? [digest(JSON.stringify(rows))] : [];
  const besidePager = part.kind === 'rows' && source.beyond(part.mappings[0]?.list ?? WHOLE) === 'more' ? count : 0;
  return {
    ...part,
    mostRows: Math.max(part.mostRows, count),
    longest: count > part.mostRows ? own : [...new Set([...part.longest, ...own])].slice(0, 2),
    mostRowsBesidePager: Math.max(part.mostRowsBesidePager, besidePager),
  };
}

function notesFrom(parts: Part[], lesson: Lesson) {
  return notesOf(
    parts,
    parts.map((part) => rowsOf(part, lesson.source)),
    lesson,
  );
}

function narrowed({ mappings }: Part, source: Source, rowsFor: (count: number) => Row[]): Mapping[] {
  return mappings.flatMap(({ list, columns }) => {
    const { length } = source.items(list);
    const rows = rowsFor(length);
    if (length === 0 || rows.length !== length) return [];
    const left = columns.map(([column, templates]): Mapping['columns'][number] => [
      column,
      narrow(templates, examplesOf(source, list, rows, column)),
    ]);
    return left.every(([, templates]) => templates.length > 0) ? { list, columns: left } : [];
  });
}

/** The part with its page size, if the answer held only the first of the rows that the steps gathered. */
function asFirstPage(part: Part, { source, result }: Lesson): Part | undefined {
  const rows = rowsIn(result, part.name);
  const [first] = part.readsOn
    ? narrowed(part, source, (count) => (count < rows.length ? rows.slice(0, count) : []))
    : [];
  return first && { ...part, pageSize: Math.min(source.items(first.list).length, part.pageSize ?? rows.length) };
}

function widened(extraction: Extraction, lesson: Lesson): Extraction {
  const paged = extraction.parts.map((part) => asFirstPage(part, lesson));
  if (paged.some(Boolean)) return { ...extraction, parts: extraction.parts.map((part, at) => paged[at] ?? part) };
  const parts = extraction.parts.map((part) => {
    const mappings = narrowed(part, lesson.source, () => rowsIn(lesson.result, part.name));
    if (mappings.length === 0) throw new Surprise(DIFFERS);
    return counted({ ...part, mappings }, lesson);
  });
  return { ...extraction, parts, known: learnFrom([notesFrom(parts, lesson)], extraction.known) };
}

/** A sample with an empty result teaches nothing. */
export function widen(extraction: Extraction, sample: Sample): Extraction {
  if (!isFilled(sample.result, extraction.parts)) return extraction;
  return widened(extraction, { ...open(sample, extraction.region), result: sample.result });
}

export function learn(samples: Sample[], flow: ReadingFlow): Extraction {
  const wanted = wantedBy(flow);
  const region = { locale: flow.browser.locale, timeZone: flow.browser.timeZone };
  const size = ({ result }: Lesson): number => wanted.reduce((sum, { name }) => sum + rowsIn(result, name).length, 0);
  const lessons = samples
    .filter(({ result }) => isFilled(result, wanted))
    .map((sample) => ({ ...open(sample, region), result: sample.result }))
    .sort((a, b) => size(a) - size(b));
  const [first, ...others] = lessons;
  if (!first) throw new Surprise('There has been no result to learn from.');
  let failure: unknown;
  // The longest results may have run over several pages. Those are left out at first, and must then prove to be such.
  for (let count = others.length; count >= Math.min(1, others.length); count--) {
    const taken: [Lesson, ...Lesson[]] = [first, ...others.slice(0, count)];
    try {
      const parts = wanted.map((each) => {
        const { name, kind, readsOn } = each;
        return taken.reduce<Part>(counted, {
          name,
          kind,
          readsOn,
          mappings: mappingsFor(each, taken),
          mostRows: 0,
          longest: [],
          mostRowsBesidePager: 0,
        });
      });
      const [fresh, repeated] = [new Map<string, Lesson>(), [] as Lesson[]];
      for (const lesson of taken) {
        const key = JSON.stringify(lesson.result);
        if (fresh.has(key)) repeated.push(lesson);
        else fresh.set(key, lesson);
      }
      // Values that come again only because a call was repeated must not pass for a few fixed states.
      const notes = (some: Lesson[]) => some.map((lesson) => notesFrom(parts, lesson));
      const known = learnFrom(notes(repeated), learnFrom(notes([...fresh.values()])));
      return others.slice(count).reduce(widened, { format: FORMAT, region, parts, known });
    } catch (error) {
      failure ??= error;
      if (!(error instanceof Surprise) || !wanted.some(({ kind, readsOn }) => kind === 'rows' && readsOn)) break;
    }
  }
  throw failure;
}
