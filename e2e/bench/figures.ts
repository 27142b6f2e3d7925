/** What the parts of the benchmark share: their size from a variable, medians, and Markdown to paste into the docs. */
import { cpus, totalmem, type } from 'node:os';

/** A positive whole number from the environment. */
export function countFrom(variable: string, usual: number): number {
  const given = process.env[variable];
  if (!given) return usual;
  if (!/^[1-9]\d*$/.test(given)) throw new Error(`${variable} must be a whole number above 0, not “${given}”.`);
  return Number(given);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? Number.NaN;
  return (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2;
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString('en-US');
}

export function printTable(title: string, head: string[], rows: string[][]): void {
  const widths = head.map((_, column) => Math.max(3, ...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(`\n${title}\n\n${[head, rule, ...rows].map(line).join('\n')}\n`);
}

export function machine(): string {
  const cores = cpus();
  return `${cores.length} cores of ${cores[0]?.model.trim()}, ${whole(totalmem() / 2 ** 30)} GB, ${type()}`;
}
