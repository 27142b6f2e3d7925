/** The tables of docs/performance.md that are about one call. A column is a task. */
import { median, printTable, whole } from './figures';
import { LEARNING_CALLS, type Sample, type Score } from './race';

export const WAYS = {
  cold: 'A script that starts a browser',
  mcp: '@playwright/mcp',
  baseline: 'The baseline',
  steps: 'ShowOnce, shortcuts off',
  shortcut: 'ShowOnce, shortcuts on',
  bare: 'The bare request',
};
export type WayName = keyof typeof WAYS;
export type Scores = Map<WayName, Score>;
type Line = [label: string, cell: (scores: Scores) => string | undefined];

function medianOf(scores: Scores, way: WayName, key: keyof Sample & `${string}${'ms' | 'Bytes'}` = 'ms') {
  const samples = scores.get(way)?.samples;
  return samples && median(samples.map((sample) => sample[key] ?? 0));
}

const shown = (value: number | undefined): string | undefined => (value === undefined ? undefined : whole(value));
const judged = (text: string, isMet: boolean): string => (isMet ? text : `${text}, missed`);

function times(way: WayName): Line {
  return [
    WAYS[way],
    (scores) => {
      const all = scores.get(way)?.samples.map(({ ms }) => ms);
      return all && `${whole(median(all))} (${whole(Math.min(...all))}–${whole(Math.max(...all))})`;
    },
  ];
}

function ratio(label: string, over: WayName, under: WayName, bound: 'at most' | 'at least', target: number): Line {
  return [
    `${label}: ${bound} ${target}`,
    (scores) => {
      const [above, below] = [medianOf(scores, over), medianOf(scores, under)];
      if (!above || !below) return undefined;
      const value = above / below;
      return judged(value.toFixed(2), bound === 'at most' ? value <= target : value >= target);
    },
  ];
}

const RATIOS: Line[] = [
  ratio('Shortcuts off ÷ baseline', 'steps', 'baseline', 'at most', 1.2),
  ratio('@playwright/mcp ÷ shortcuts off', 'mcp', 'steps', 'at least', 2),
  ratio('Baseline ÷ shortcuts on', 'baseline', 'shortcut', 'at least', 5),
  ratio('Shortcuts on ÷ bare request', 'shortcut', 'bare', 'at most', 3),
  [
    'Calls before the shortcut switched on',
    (scores) => scores.get('shortcut') && `${scores.get('shortcut')?.learntAfter ?? `none in ${LEARNING_CALLS}`}`,
  ],
  [
    'Timed calls that took it',
    (scores) => {
      const samples = scores.get('shortcut')?.samples;
      return samples && `${samples.filter(({ byShortcut }) => byShortcut).length} of ${samples.length}`;
    },
  ],
];

const BYTES: Line[] = [
  ['The values that ShowOnce returns', (scores) => shown(medianOf(scores, 'steps', 'valueBytes'))],
  [
    'Its reply: at most twice that plus 300',
    (scores) => {
      const [reply, values = 0] = [medianOf(scores, 'steps', 'replyBytes'), medianOf(scores, 'steps', 'valueBytes')];
      return reply ? judged(whole(reply), reply <= 2 * values + 300) : undefined;
    },
  ],
  [
    'Its tool’s definition: under 1,000',
    (scores) => {
      const bytes = scores.get('steps')?.definitionBytes;
      return bytes ? judged(whole(bytes), bytes < 1000) : undefined;
    },
  ],
  ['@playwright/mcp’s replies', (scores) => shown(medianOf(scores, 'mcp', 'replyBytes'))],
  ['@playwright/mcp’s definitions', (scores) => shown(scores.get('mcp')?.definitionBytes)],
];

export function report(byTask: Map<string, Scores>): void {
  const print = (title: string, corner: string, lines: Line[]): void => {
    const rows = lines
      .map(([label, cell]) => [label, ...[...byTask.values()].map((scores) => cell(scores) ?? '')])
      .filter((row) => row.slice(1).some(Boolean));
    if (rows.length > 0) printTable(title, [corner, ...byTask.keys()], rows);
  };
  print(
    'Milliseconds for a call: the median, the least and the most.',
    'Way',
    (Object.keys(WAYS) as WayName[]).map(times),
  );
  print('The medians against the targets.', 'Target', RATIOS);
  print('Bytes that a model reads.', 'Text', BYTES);
}
