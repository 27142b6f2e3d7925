import { type Pattern, patternOf, sentencesOf, valuesIn } from './patterns';
import { STEP_GRAMMAR } from './step-grammar';
import { filledText, type Translator } from './translate';

/** `null` marks a text that stays as it is. */
export type Catalog = Record<string, string | null>;

/** A longer text is left in English. */
const MOST_CHARACTERS = 20_000;
/** The most sentences in one entry, and the deepest nesting of entries. */
const MOST_SENTENCES = 6;
const MOST_DEPTH = 12;
const REMEMBERED = 2000;

/** Such as “{0} on {1}”, unless a hole takes only numbers. Only the build uses those. */
const FITS_ANYTHING = /^\{0\} [a-z]+ \{1\}$/;

const weight = ({ fixed }: Pattern): number => fixed.join('').length;

/** Translates finished English texts, by matching them against a catalog's entries. */
export class CatalogTranslator implements Translator {
  private readonly exact = new Map<string, string>();
  private readonly patterns: Pattern[] = [];
  /** Such as “Line {0}: {1}”, whose start a longer entry that begins with a hole would otherwise take into that hole. */
  private readonly wrappers: Pattern[];
  private readonly grammar = STEP_GRAMMAR.map(([english, chinese]) => patternOf(english, chinese));
  private readonly known = new Map<string, string>();
  private depth = 0;

  constructor(catalogs: Catalog[]) {
    for (const [english, chinese] of catalogs.flatMap((catalog) => Object.entries(catalog))) {
      if (chinese === null || (FITS_ANYTHING.test(english) && !chinese.includes(':number'))) continue;
      if (/\{\d+\}/.test(english)) this.patterns.push(patternOf(english, chinese));
      else this.exact.set(english, chinese);
    }
    this.patterns.sort((one, other) => weight(other) - weight(one));
    this.wrappers = this.patterns.filter(
      ({ fixed, kinds }) => fixed[0] !== '' && fixed.at(-1) === '' && kinds[fixed.length - 2] === 'own',
    );
  }

  text(english: string): string {
    return this.remembered('text', english, () => {
      const [indent = ''] = /^\s*/.exec(english) ?? [];
      return indent + this.paragraph(sentencesOf(english.slice(indent.length)));
    });
  }

  step(english: string): string {
    return this.remembered('step', english, () => {
      const byGrammar = (isStrict: boolean): string | undefined => this.match(english, this.grammar, isStrict);
      if (/^“[^“”]*”$/.test(english)) return english;
      return byGrammar(true) ?? this.exact.get(english) ?? byGrammar(false) ?? english;
    });
  }

  private remembered(kind: string, english: string, work: () => string): string {
    if (english.length > MOST_CHARACTERS || this.depth >= MOST_DEPTH) return english;
    const key = `${kind} ${english}`;
    this.depth++;
    const chinese = this.known.get(key) ?? work();
    this.depth--;
    if (this.known.size >= REMEMBERED) this.known.clear();
    this.known.set(key, chinese);
    return chinese;
  }

  /** Takes the longest run of sentences that is one entry, again and again. */
  private paragraph(sentences: string[]): string {
    let result = '';
    for (let start = 0; start < sentences.length; ) {
      const longest = (isStrict: boolean): [number, string] | undefined => {
        for (let end = Math.min(sentences.length, start + MOST_SENTENCES); end > start; end--) {
          const chinese = this.entry(sentences.slice(start, end).join('').trimEnd(), isStrict);
          if (chinese !== undefined) return [end, chinese];
        }
        return undefined;
      };
      const [end, chinese] = longest(true) ?? longest(false) ?? [start + 1, sentences[start]?.trimEnd() ?? ''];
      const last = sentences[end - 1] ?? '';
      const gap = last.slice(last.trimEnd().length);
      result += chinese + (gap === ' ' && /[。？！]$/.test(chinese) ? '' : gap);
      start = end;
    }
    return result;
  }

  /** Code may have changed an entry's first letter, or added a full stop. A text may also be translated already. */
  private entry(text: string, isStrict: boolean): string | undefined {
    if (/[。？]$/.test(text)) return text;
    const lowered = text.charAt(0).toLowerCase() + text.slice(1);
    const raised = text.charAt(0).toUpperCase() + text.slice(1);
    const find = (english: string): string | undefined =>
      this.exact.get(english) ?? this.match(english, this.candidatesFor(english), isStrict);
    const chinese =
      this.exact.get(text) ?? this.exact.get(lowered) ?? this.exact.get(raised) ?? find(text) ?? find(lowered);
    return chinese ?? (text.endsWith('.') ? find(text.slice(0, -1))?.concat('。') : undefined);
  }

  private candidatesFor(text: string): Pattern[] {
    const isWrapped = this.wrappers.some((wrapper) => valuesIn(text, wrapper, true, (own) => this.isKnown(own)));
    return isWrapped ? this.patterns.filter(({ fixed, kinds }) => fixed[0] !== '' || kinds[0]) : this.patterns;
  }

  private isKnown(own: string): boolean {
    return !/[a-z]/i.test(own.replace(/“[^“”]*”/g, '')) || this.text(own.trim()) !== own.trim();
  }

  private match(text: string, patterns: Pattern[], isStrict: boolean): string | undefined {
    for (const pattern of patterns) {
      if (pattern.fixed.length === 1 && pattern.fixed[0] === text) return pattern.chinese;
      // An entry of few words would fit too much if its holes could take anything.
      const strict = isStrict || weight(pattern) < 5;
      const values =
        pattern.fixed.length > 1 &&
        (valuesIn(text, pattern, strict, (own) => this.isKnown(own)) ?? valuesIn(text, pattern, strict));
      if (values) return filledText(pattern.chinese, values);
    }
    return undefined;
  }
}
