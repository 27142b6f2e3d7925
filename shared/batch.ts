/** One run for each row of a spreadsheet. */
import { z } from 'zod';
import type { Problem } from './problem';

export const BATCH_LIMITS = {
  fileBytes: 20_000_000,
  unpackedBytes: 200_000_000,
  rows: 50_000,
  columns: 500,
  savedBytes: 60_000_000,
} as const;

/** The old encodings that a CSV file can be read in, with the names that people know. */
export const ENCODINGS = {
  'windows-1252': 'Western European',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1254': 'Turkish',
  macintosh: 'Western European, Mac',
} as const;

/** What the person has said about a file. Whatever is left out is worked out, or asked. */
export const BatchChoices = z.object({
  sheet: z.string().optional(),
  encoding: z.string().optional(),
  /** The line of the headings. 0 if there are none. */
  header: z.int().min(0).optional(),
  /** By input: a heading, a column's place from 0, or null for no column. */
  columns: z.record(z.string(), z.union([z.string(), z.int().min(0), z.null()])).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  dates: z.enum(['dmy', 'mdy', 'ymd']).optional(),
  hidden: z.enum(['run', 'skip']).optional(),
  totals: z.enum(['run', 'skip']).optional(),
  /** For the rows that an earlier batch has run. */
  repeats: z.enum(['run', 'skip']).optional(),
  /** The most rows of a list, in each run's result. */
  maxRows: z.int().optional(),
});
export type BatchChoices = z.infer<typeof BatchChoices>;

/** Something that the file leaves open. `about` names the choice that settles it, and the command's option. */
export interface BatchQuestion {
  about: Exclude<keyof BatchChoices, 'header' | 'columns' | 'maxRows'>;
  text: string;
  answers: { value: string; words: string }[];
  /** Nothing runs while a question has none. */
  answer?: string;
}

export interface BatchPreview {
  /** The first lines, any of which could hold the headings. */
  top: { line: number; text: string }[];
  header: number;
  headings: string[];
  inputs: { name: string; label: string; isRequired: boolean; column: number | null }[];
  questions: BatchQuestion[];
  /** What is wrong with the columns. The rows are checked once there is nothing. */
  columnFaults: string[];
  /** The first of `faultCount` faults in rows. */
  faults: string[];
  faultCount: number;
  notes: string[];
  total: number;
  /** The rows that starting it would run. */
  toRun: number;
  /** The first rows as they would be run, with a text for each input. */
  sample: { line: number; values: string[] }[];
  changes: boolean;
}

export function isReady(preview: Pick<BatchPreview, 'questions' | 'columnFaults' | 'faultCount'>): boolean {
  const { questions, columnFaults, faultCount } = preview;
  return columnFaults.length + faultCount === 0 && questions.every(({ answer }) => answer !== undefined);
}

/** Only `waiting` and `failed` rows are ever run: they have changed nothing. `changed` failed after its change was made. */
export const ROW_STATES = {
  waiting: 'Not run',
  running: 'Running',
  done: 'Done',
  failed: 'Failed',
  changed: 'Failed after its change',
  unknown: 'Outcome unknown',
} as const;
export type RowState = keyof typeof ROW_STATES;

export interface BatchView {
  id: string;
  flowId: string;
  fileName: string;
  startedAt: number;
  /** `replaced`: a later batch has taken over its rows. */
  state: 'running' | 'pausing' | 'paused' | 'finished' | 'replaced';
  total: number;
  counts: Record<RowState, number>;
  /** Why it paused by itself. */
  problem?: Problem;
  /** The row that ended last, while this host has run it. */
  latest?: BatchRowView;
}

export interface BatchRowView {
  line: number;
  values: string;
  state: RowState;
  /** The error, or the start of the result. */
  text: string;
}
