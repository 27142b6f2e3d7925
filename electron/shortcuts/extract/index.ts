/** From a site's answer, HTML or JSON, to the result that the steps would have read, without a browser. */
import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../../../shared/limits';
import type { RunResult } from '../../../shared/run';
import { type Answer, open } from './answer';
import { type Extraction, FORMAT, notesOf, refuseCount, rowsOf } from './extraction';
import { refuseNews } from './knowledge';
import { learn, type ReadingFlow, type Sample, widen } from './learn';
import { Surprise } from './source';

export type { Answer, Extraction, Sample };
export type Extracted = { result: RunResult } | { surprise: string };

const wordsOf = (error: unknown): string =>
  error instanceof Surprise ? error.message : 'The site’s answer could not be read.';

/** Gives every row, whatever the caller's row limit. */
export function extract(extraction: Extraction, answer: Answer): Extracted {
  try {
    const { format, parts, region, known } = extraction;
    if (format !== FORMAT) throw new Surprise('The shortcut was learnt by another version of ShowOnce.');
    const opened = open(answer, region);
    const results = parts.map((part) => {
      const rows = rowsOf(part, opened.source);
      refuseCount(part, rows.length, opened.source);
      if (JSON.stringify(rows).length > LIMITS.resultChars) throw new Surprise('The result is too long.');
      return rows;
    });
    refuseNews(notesOf(parts, results, opened), known);
    const entries = parts.map(({ name, kind }, at) => [
      name,
      kind === 'value' ? results[at]?.[0]?.[name] : results[at],
    ]);
    return { result: Object.fromEntries(entries) };
  } catch (error) {
    return { surprise: wordsOf(error) };
  }
}

/** The extraction, or why there is none. No sample may be read wrongly, not even one that taught nothing. */
function checked(make: () => Extraction, samples: Sample[]): Extraction | string {
  try {
    const extraction = make();
    const isWrong = (sample: Sample): boolean => {
      const read = extract(extraction, sample);
      return 'result' in read && !isDeepStrictEqual(read.result, { ...sample.result });
    };
    return samples.some(isWrong) ? 'The page did not show what the site’s answer holds.' : extraction;
  } catch (error) {
    return wordsOf(error);
  }
}

const found = (outcome: Extraction | string): Extraction | undefined =>
  typeof outcome === 'string' ? undefined : outcome;

/** It reads each sample exactly, but for those that are empty or may be a first page, which stay surprises. */
export function learnExtraction(samples: Sample[], flow: ReadingFlow): Extraction | undefined {
  return found(checked(() => learn(samples, flow), samples));
}

/** In plain words. Undefined if there is one. */
export function whyNoExtraction(samples: Sample[], flow: ReadingFlow): string | undefined {
  const outcome = checked(() => learn(samples, flow), samples);
  return typeof outcome === 'string' ? outcome : undefined;
}

/** Takes in one more sample without the earlier ones. Undefined if it contradicts them. */
export function widenExtraction(extraction: Extraction, sample: Sample): Extraction | undefined {
  return found(checked(() => widen(extraction, sample), [sample]));
}
