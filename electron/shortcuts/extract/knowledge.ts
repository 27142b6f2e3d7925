/** What answers have looked like so far. Whatever a new one has beyond that is a surprise. */
import { cached, digest, MOST, Surprise } from './source';

/** A place with more values than this holds data, and not one of a few states. */
const MOST_STATES = 6;

interface Place {
  values: string[];
  /** The same as they were written, where that differs. */
  written: string[];
  count: number;
  /** Its values look like states even if none has come twice. */
  isFlag: boolean;
}

/** Digests only. */
export interface Knowledge {
  facts: string[];
  places: Record<string, Place | 'varies'>;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const COLLATOR = new Intl.Collator('en', { numeric: true });

/** What one answer looks like. Each note comes with the words to say if it is new. */
export class Notes {
  readonly facts = new Map<string, string>();
  readonly places = new Map<string, { values: Map<string, string>; count: number; isFlag: boolean; why: string }>();
  private readonly echo: RegExp | undefined;

  constructor(inputs: string[]) {
    const asked = inputs
      .map((input) => input.trim().replace(/\s+/g, ' '))
      .filter((input) => input && input.length < 500);
    const any = asked.sort((a, b) => b.length - a.length).map(escaped);
    this.echo = any.length > 0 ? new RegExp(`(?<![\\p{L}\\d])(${any.join('|')})(?![\\p{L}\\d])`, 'giu') : undefined;
  }

  /** The text with a mark wherever it repeats what was asked for. */
  unasked(text: string): string {
    return this.echo ? text.replace(this.echo, '#') : text;
  }

  fact(fact: string, why: string): void {
    if (!this.facts.has(fact)) this.facts.set(fact, why);
  }

  /**
   * A value that must be a known one, unless values turn out to vary in its place. It may be known as it is `written`,
   * since an input can be a word that the site uses anyway.
   */
  value(place: string, value: string, why: string, isFlag = false, written = value): void {
    const noted = cached(this.places, place, () => ({ values: new Map<string, string>(), count: 0, isFlag, why }));
    if (noted.values.size <= MOST_STATES) noted.values.set(value, written);
    noted.count++;
    noted.isFlag &&= isFlag;
  }

  /** Values that have only ever risen, or only fallen, may be what the page sorts by. */
  order(place: string, values: (string | number)[]): void {
    const why = 'The rows come in a new order, and the page may sort them.';
    const turns = new Set<string>();
    for (let at = 1; at < values.length && turns.size < 4; at++) {
      const [a = '', b = ''] = [values[at - 1], values[at]];
      if (a === b) continue;
      turns.add(a < b ? 'up' : 'down');
      if (typeof a === 'string' && typeof b === 'string') turns.add(COLLATOR.compare(a, b) < 0 ? 'a-z' : 'z-a');
    }
    for (const turn of turns) this.fact(`order ${place} ${turn}`, why);
  }
}

const hasStates = ({ values, count, isFlag }: Place): boolean =>
  values.length <= MOST_STATES && (values.length === 1 || isFlag || count >= values.length * 2);

const holds = (place: Place, [value, written]: [string, string]): boolean =>
  place.values.includes(digest(value)) || [...place.values, ...place.written].includes(digest(written));

export function learnFrom(all: Notes[], known: Knowledge = { facts: [], places: {} }): Knowledge {
  const facts = new Set([...known.facts, ...all.flatMap((notes) => [...notes.facts.keys()].map(digest))]);
  const places = new Map(Object.entries(known.places));
  for (const [name, noted] of all.flatMap((notes) => [...notes.places])) {
    const key = digest(name);
    const place = places.get(key) ?? { values: [], written: [], count: 0, isFlag: true };
    if (place === 'varies') continue;
    const fresh = [...noted.values].filter((value) => !holds(place, value));
    // Once a place has repeated two inputs, an earlier input there is a correction by the site.
    const isEcho = [...noted.values].some(
      ([value, written]) =>
        value !== written && place.values.includes(digest(value)) && !place.written.includes(digest(written)),
    );
    places.set(key, {
      values: [...new Set([...place.values, ...fresh.map(([value]) => digest(value))])],
      written: [
        ...new Set([
          ...(isEcho ? [] : place.written),
          ...fresh.flatMap(([value, written]) => (value === written ? [] : digest(written))),
        ]),
      ],
      count: place.count + noted.count,
      isFlag: place.isFlag && noted.isFlag,
    });
  }
  if (facts.size + places.size > MOST.facts) throw new Surprise('The site’s answers differ too much from each other.');
  for (const [key, place] of places) if (place !== 'varies' && !hasStates(place)) places.set(key, 'varies');
  return { facts: [...facts], places: Object.fromEntries(places) };
}

export function refuseNews(notes: Notes, known: Knowledge): void {
  const facts = new Set(known.facts);
  for (const [fact, why] of notes.facts) if (!facts.has(digest(fact))) throw new Surprise(why);
  for (const [name, { values, why }] of notes.places) {
    const place = known.places[digest(name)];
    if (place !== 'varies' && [...values].some((value) => !place || !holds(place, value))) throw new Surprise(why);
  }
}
