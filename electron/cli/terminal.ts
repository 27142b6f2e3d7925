/** Data goes to stdout, progress and problems to stderr. Text from websites must not be able to steer the terminal. */
import { translate } from '../../shared/language/translate';

const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;
/** A longer cell is printed whole, but does not widen its column. */
const COLUMN_WIDTH = 60;
/** Wrappers such as npx pass on a Ctrl+C that the terminal has delivered already. */
const ECHO_MS = 1000;

/** Shows control characters as escapes. Inside a JSON string those mean the same characters. */
export function harmless(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** For ShowOnce's own words, which it translates. */
export function tell(text: string): void {
  tellAsItIs(translate(text));
}

export function tellAsItIs(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function widthOf(text: string): number {
  return [...text.replace(WIDE, '  ').replace(/\p{Mn}/gu, '')].length;
}

export function table(headings: string[], rows: string[][]): string {
  const lines = [headings, ...rows].map((cells) => cells.map((cell) => harmless(cell.replace(/\s+/g, ' '))));
  const widths = headings.map((_, column) =>
    lines.reduce((most, cells) => Math.max(most, Math.min(COLUMN_WIDTH, widthOf(cells[column] ?? ''))), 1),
  );
  const pad = (cell: string, column: number): string =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  const rule = widths.map((width) => '-'.repeat(width));
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => cells.map(pad).join('  ').trimEnd())
    .join('\n');
}

/** Resolves at Ctrl+C or a request to end, in place of ending the process. A later Ctrl+C does end it. */
export function interruption(): Promise<void> {
  let firstAt: number | undefined;
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        firstAt ??= performance.now();
        if (signal === 'SIGINT' && performance.now() - firstAt > ECHO_MS) process.exit(1);
        resolve();
      });
    }
  });
}
