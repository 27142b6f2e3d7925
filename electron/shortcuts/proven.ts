/**
 * The kinds of values and results for which a shortcut has agreed with the steps. Pages trim, refuse, sort and filter,
 * so it answers for no other kind.
 */
import type { Flow } from '../../shared/flow';
import { type Values, valueText } from '../../shared/inputs';
import type { Row, RunResult } from '../../shared/run';
import { namesTaken } from '../../shared/steps';

export interface Proven {
  kinds: string[];
  /** The highest of each measure. */
  most: Record<string, number>;
}

/** Sites ask for a least length, which is rarely above this. */
const LONG_ENOUGH = 4;
const MOST_KINDS = 2000;
const CLASSES: Record<string, RegExp> = {
  'small letters': /[a-z]/,
  capitals: /[A-Z]/,
  digits: /\d/,
  'no letters': /^\P{L}*$/u,
  'leading zero': /^0/,
  'stray spaces': /^\s|\s$|\s\s/,
  accents: /[\u0080-\u024f]/,
  'other scripts': /[\u0250-\ud7ff\ue000-\uffff]/,
  symbols: /[\ud800-\udfff]/,
};

export function join(...all: Proven[]): Proven {
  const most: Proven['most'] = {};
  for (const [name, value] of all.flatMap((each) => Object.entries(each.most)))
    most[name] = Math.max(most[name] ?? value, value);
  return { kinds: [...new Set(all.flatMap(({ kinds }) => kinds))].slice(0, MOST_KINDS), most };
}

export function covers(proven: Proven, { kinds, most }: Proven): boolean {
  return (
    kinds.every((kind) => proven.kinds.includes(kind)) &&
    Object.entries(most).every(([name, value]) => value <= (proven.most[name] ?? -Infinity))
  );
}

/** The page offers only some values for it, and the steps fail for any other. */
function isChosen({ inputs, steps }: Pick<Flow, 'inputs' | 'steps'>, name: string): boolean {
  const input = inputs.find((each) => each.name === name);
  const picks = steps.some(
    (step) => !step.off && !['open', 'type', 'date', 'read'].includes(step.kind) && namesTaken(step).includes(name),
  );
  return picks || input?.choices !== undefined || input?.type === 'boolean';
}

export function kindOfValues(flow: Pick<Flow, 'inputs' | 'steps'>, variable: string[], values: Values): Proven {
  const ofInput = (name: string): Proven => {
    const value = values[name];
    const text = valueText(value);
    if (isChosen(flow, name)) return { kinds: [`${name} is ${text}`], most: {} };
    const classes = Object.keys(CLASSES).filter((each) => CLASSES[each]?.test(text));
    const marks = text.match(/[^a-z\d\u0080-\uffff]/gi) ?? [];
    return {
      kinds: [...classes, ...marks].map((kind) => `${name} has ${kind}`),
      most: {
        [`${name} length`]: text.length,
        [`${name} shortness`]: Math.max(0, LONG_ENOUGH - text.length),
        ...(typeof value === 'number' && { [`${name} height`]: value, [`${name} depth`]: -value }),
      },
    };
  };
  return join(...variable.map(ofInput));
}

function kindOfRows(list: string, rows: Row[], words: [string, string][]): Proven {
  const texts = rows.map((row) => Object.values(row).join('\n').toLowerCase());
  const lacking = words.map(([name, word]) => texts.some((text) => !text.includes(word)) && `a row lacks ${name}`);
  const kinds = [...lacking, new Set(texts).size < texts.length && 'rows repeat'];
  const most = { [`${list}: rows`]: rows.length };
  // Pages show a large number as “99+” or “1.2k”.
  for (const [column, value] of rows.flatMap((row) => Object.entries(row))) {
    const key = `${list}: digits in ${column}`;
    for (const [digits] of String(value).matchAll(/\d+/g)) most[key] = Math.max(most[key] ?? 0, digits.length);
  }
  return { kinds: kinds.flatMap((kind) => (kind ? `${list}: ${kind}` : [])), most };
}

/** What a page that filters or cuts its rows would not have let through. `extract/` watches their order. */
export function kindOfResult(variable: string[], values: Values, result: RunResult): Proven {
  const words = variable.map((name): [string, string] => [name, valueText(values[name]).toLowerCase()]);
  return join(...listsIn(result).map(([list, rows]) => kindOfRows(list, rows, words)));
}

export function listsIn(result: RunResult): [string, Row[]][] {
  return Object.entries(result).flatMap(([name, value]) => (Array.isArray(value) ? [[name, value]] : []));
}

export function isEmpty(result: RunResult): boolean {
  return Object.keys(result).length === 0 || Object.values(result).some(({ length }) => length === 0);
}
