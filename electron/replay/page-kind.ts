/** Whether a page without the list is still the kind of page that the list was recorded on. */
import type { PageKind } from '../../shared/reading';
import type { PageFacts } from '../page/reading/page-facts';

/** What a flow knows of its list's page. Earlier flows have no `page`. */
export interface RecordedPage {
  page?: PageKind;
  title?: string;
  /** The heading above the list. */
  section?: string;
  /** The inputs' values when it was recorded. */
  examples: string[];
}

const SEARCH_WORDS =
  /\b(search\w*|results?|match\w*|found|hits|such\w+|treffer|ergebnis\w*|recherche|résultats?|b[uú]squeda|resultados?)\b|поиск|результат|搜索|検索/iu;
const APOLOGY = /^(sorry|oops|no|not|nothing)\b|\b(nothing|empty|no luck|any(thing)?|\w+n['’]t)\b/i;
/** A name that holds the value, such as “Acme Ltd” for “acme”. */
const NAMED = '*';
const ECHO = '=';

export const plain = (text: string): string =>
  (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  ).join(' ');

function valueIn(text: string, values: string[]): string | undefined {
  // One or two letters are in most texts.
  const isIn = (value: string): boolean =>
    value.length > 2 || /\P{ASCII}/u.test(value)
      ? plain(text).includes(value)
      : ` ${plain(text)} `.includes(` ${value} `);
  return values.map(plain).find((value) => value !== '' && isIn(value));
}

export const mentions = (text: string, values: string[]): boolean => valueIn(text, values) !== undefined;

/** The text without what changes from one search to the next. */
function wordingOf(text: string, values: string[]): string {
  const value = valueIn(text, values);
  if (value === plain(text)) return ECHO;
  if (value && !SEARCH_WORDS.test(text) && !/["“„«]/.test(text)) return NAMED;
  const rest = value ? plain(text).replace(value, '') : plain(text);
  return plain(rest.replace(/\d+|s\b/g, ''));
}

function decoded(part: string): string {
  return new URLSearchParams(`part=${part}`).get('part') ?? part;
}

class Comparison {
  constructor(
    private readonly then: RecordedPage,
    private readonly now: PageFacts,
    private readonly asked: string[],
  ) {}

  private isLike(before: string, after: string): boolean {
    const [was, is] = [wordingOf(before, this.then.examples), wordingOf(after, this.asked)];
    return plain(before) === plain(after) || was === is || (was === NAMED && is === ECHO);
  }

  private hasHeading(before: string | undefined): boolean {
    return Boolean(before) && this.now.headings.some((after) => this.isLike(before ?? '', after));
  }

  /** `varies`: the same but for an id or a value. `alike`: as long, and the same in part. */
  get path(): 'same' | 'varies' | 'alike' | 'other' | undefined {
    if (!this.then.page) return undefined;
    const [before, after] = [this.then.page.path.split('/'), this.now.path.split('/')];
    if (before.length !== after.length) return 'other';
    const isOwn = (part: string, values: string[]): boolean => part === '*' || mentions(decoded(part), values);
    const parts = before.map((part, at) => {
      if (part === after[at] && part !== '*') return 'same';
      return isOwn(part, this.then.examples) && isOwn(after[at] ?? '', this.asked) ? 'varies' : 'other';
    });
    if (parts.includes('other')) return parts.includes('same') ? 'alike' : 'other';
    return parts.includes('varies') ? 'varies' : 'same';
  }

  get hasTitle(): boolean {
    const [before = [], after = []] = [this.then.title, this.now.title].map((title) => title?.split(/\s[-–—|·»]\s/));
    return before.length === after.length && before.every((part, at) => this.isLike(part, after[at] ?? ''));
  }

  private get recordedHeadings(): string[] {
    return [...(this.then.page?.headings ?? []), this.then.section ?? ''].filter(Boolean);
  }

  private get keptLabels(): number {
    return this.now.labels.filter((label) => this.then.page?.labels.includes(label)).length;
  }

  /** The heading above the list, or most of the labels beside it, are still there. */
  get hasSurroundings(): boolean {
    const labels = this.then.page?.labels.length ?? 0;
    return this.hasHeading(this.then.section) || (labels > 1 && this.keptLabels * 2 > labels);
  }

  /** Headings that the recorded page did not have, and that are not about the search. */
  get newHeadings(): string[] {
    return this.now.headings.filter(
      (after) =>
        !SEARCH_WORDS.test(after) &&
        !APOLOGY.test(after) &&
        !this.recordedHeadings.some((before) => this.isLike(before, after)),
    );
  }

  get namesRecord(): boolean {
    return this.newHeadings.some((heading) => [NAMED, ECHO].includes(wordingOf(heading, this.asked)));
  }

  get hasNewPanel(): boolean {
    return this.now.labels.length - this.keptLabels > Math.max(1, this.keptLabels);
  }

  get isSameKind(): boolean {
    const { path, then, now } = this;
    if (!then.page) {
      const isRenamed = then.title !== undefined && !this.hasTitle;
      return this.hasSurroundings ? !(isRenamed && this.namesRecord) : !isRenamed && !this.namesRecord;
    }
    if (path === 'varies') return true;
    if (path === 'other' || this.namesRecord || this.hasNewPanel) return false;
    if (path === 'alike') return this.hasSurroundings;
    const [main] = then.page.headings;
    const isReplaced = main !== undefined && !this.hasHeading(main) && this.newHeadings.includes(now.headings[0] ?? '');
    return !isReplaced || this.hasSurroundings;
  }

  /** A record's page can say “No orders yet”, or “No results” in a table of its own. */
  get saysNothingFound(): boolean {
    const { path, newHeadings, namesRecord, hasNewPanel, asked } = this;
    const {
      denials,
      headings: [main = ''],
      values,
    } = this.now;
    const hasOwnHeading = path !== 'same' && newHeadings.includes(main);
    const showsValue = hasNewPanel && values.some(({ text }) => mentions(text, asked));
    const isRecord = (namesRecord && (hasNewPanel || path === 'other')) || (hasOwnHeading && showsValue);
    return denials.some(({ text, isAboutSearch, section }) => {
      if (text === main || (SEARCH_WORDS.test(text) && mentions(text, asked) && !isRecord)) return true;
      if (hasOwnHeading && section !== main && newHeadings.includes(section)) return false;
      if (isAboutSearch) return !isRecord;
      return !namesRecord && !hasNewPanel && (path === 'same' || newHeadings.length === 0);
    });
  }
}

export interface Verdict {
  /** The page says that nothing was found, or is the list's own kind of page, or is neither. */
  is: 'nothing-found' | 'same' | 'other';
  /** The heading that may be a record's name. */
  heading?: string;
}

/** `asked`: the run's values. */
export function judgePage(then: RecordedPage, now: PageFacts, asked: string[]): Verdict {
  const comparison = new Comparison(then, now, asked);
  if (comparison.saysNothingFound) return { is: 'nothing-found' };
  const { isSameKind, newHeadings } = comparison;
  const heading =
    newHeadings.find((each) => mentions(each, asked)) ?? newHeadings.find((each) => each === now.headings[0]);
  return { is: isSameKind ? 'same' : 'other', heading };
}
