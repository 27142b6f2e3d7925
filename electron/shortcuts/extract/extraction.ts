/** Reading a result from an answer in the ways that were learnt. */
import type { Row } from '../../../shared/run';
import type { Opened, Region } from './answer';
import { type Knowledge, Notes } from './knowledge';
import { readsRelativeTime } from './relative-times';
import { MOST, type Source, Surprise, type Use, WHOLE } from './source';
import { fill, type Template } from './templates';
import { soundsLikeNotice, withoutNumbers } from './wording';

/** A list in the answer, and the templates for each column. */
export interface Mapping {
  list: string;
  columns: [name: string, templates: Template[]][];
}

/** How one of the flow's results is read. */
export interface Part {
  name: string;
  kind: 'value' | 'panel' | 'rows';
  /** The steps would go on to further pages. */
  readsOn: boolean;
  /** All that fit the samples. They must agree. */
  mappings: Mapping[];
  mostRows: number;
  /** Digests of up to two results of that length. One may have filled its page by chance, where two hardly have. */
  longest: string[];
  /** The most rows of an answer that seemed to tell of more, and had none. */
  mostRowsBesidePager: number;
  /** An answer with this many rows turned out to be only the first page. */
  pageSize?: number;
}

export const FORMAT = 1;

/** Plain JSON. Of the site's words it holds only digests, and the short constants in templates. */
export interface Extraction {
  format: typeof FORMAT;
  region: Region;
  parts: Part[];
  known: Knowledge;
}

const UNCLEAR = 'The site’s answer can be read in more than one way.';

function rowsBy({ list, columns }: Mapping, source: Source): Row[] {
  const items = source.items(list);
  if (items.length > MOST.rows) throw new Surprise(`The site’s answer has more than ${MOST.rows} rows.`);
  return items.map((item) =>
    Object.fromEntries(
      columns.map(([name, templates]) => {
        const [text, ...others] = templates.map((template) => fill(template, item));
        if (text === undefined || others.some((other) => other !== text)) throw new Surprise(UNCLEAR);
        return [name, text];
      }),
    ),
  );
}

export function rowsOf({ mappings }: Part, source: Source): Row[] {
  const [rows = [], ...others] = mappings.map((mapping) => rowsBy(mapping, source));
  if (rows.length === 0) throw new Surprise('The site’s answer has no rows.');
  if (others.some((other) => JSON.stringify(other) !== JSON.stringify(rows))) throw new Surprise(UNCLEAR);
  if (rows.some((row) => !Object.values(row).some(Boolean))) throw new Surprise('A row or a value is blank.');
  return rows;
}

export function refuseCount(part: Part, count: number, source: Source): void {
  if (part.kind !== 'rows') return;
  const beyond = part.readsOn ? source.beyond(part.mappings[0]?.list ?? WHOLE) : 'none';
  const isProven = count === part.mostRows && part.longest.length > 1;
  // A page that is shorter than another one was is the last, whatever its pager says.
  if (beyond === 'more' && (count > part.mostRowsBesidePager || (count === part.mostRowsBesidePager && !isProven)))
    throw new Surprise('The site has more rows than this answer holds.');
  if (count > part.mostRows && source.isScripted)
    throw new Surprise('The answer has more rows than any before, and the page may not show them all.');
  const isRound = source.isScripted && !isProven && count === part.mostRows && count >= 10 && count % 5 === 0;
  if (beyond !== 'none' && (isRound || count >= (part.pageSize ?? Number.POSITIVE_INFINITY)))
    throw new Surprise('The answer may be only the first page of rows.');
}

const keysIn = (some: Template[]): string[] =>
  some.flat().flatMap((part) => (typeof part === 'string' ? [] : part.keys));

function useOf({ list, columns }: Mapping): Use {
  const templates = columns.flatMap(([, each]) => each);
  const hasWords = (template: Template): boolean =>
    template.some((part) => typeof part === 'string' && /^ \p{L}/u.test(part));
  return { list, keys: keysIn(templates), inSentences: keysIn(templates.filter(hasWords)) };
}

/** `results` are each part's rows. */
export function notesOf(parts: Part[], results: Row[][], { source, sort, inputs }: Opened): Notes {
  const notes = new Notes(inputs);
  notes.fact(`sort ${sort}`, 'The site’s answer is of another sort.');
  source.survey(
    parts.flatMap(({ mappings }) => mappings.map(useOf)),
    notes,
  );
  for (const [at, { name, mappings }] of parts.entries()) {
    const rows = results[at] ?? [];
    const timed = new Set(
      mappings.flatMap(({ columns }) =>
        columns.flatMap(([column, templates]) => (keysIn(templates).some(readsRelativeTime) ? column : [])),
      ),
    );
    const why = 'A value is of a kind not seen before.';
    for (const column of Object.keys(rows[0] ?? {})) {
      const place = `result ${name} ${column}`;
      const texts = rows.map((row) => row[column] ?? '');
      for (const text of texts) notes.fact(`${place} ${text === ''}`, why);
      if (source.isScripted) notes.order(place, texts);
      // Each unit of time may be worded in its own way.
      if (timed.has(column)) for (const text of texts) notes.fact(`${place} ${withoutNumbers(text)}`, why);
      const [text = ''] = texts;
      if (mappings[0]?.list !== WHOLE) continue;
      notes.fact(`${place} digits ${/\d/.test(text)}`, why);
      if (soundsLikeNotice(text)) notes.fact(`${place} says ${withoutNumbers(notes.unasked(text))}`, why);
    }
    if (source.isScripted && new Set(rows.map((row) => JSON.stringify(row))).size < rows.length)
      notes.fact(`result ${name} twice`, 'A row comes twice, and the page may show it once.');
  }
  return notes;
}
