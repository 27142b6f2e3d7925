/** What read-excel-file leaves out, and a person sees: number formats, errors, merged cells and what is hidden. */
import { strFromU8, unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import { BATCH_LIMITS } from '../../shared/batch';
import { tooLarge } from './grid';

export interface SheetLooks {
  isHidden: boolean;
  hiddenLines: Set<number>;
  /** By `placeOf`. */
  cells: Map<number, { format?: string; stored?: number; error?: string; isUnworked?: boolean }>;
  /** How far the formulas without a value reach. */
  unworked: { lastLine: number; width: number };
  /** Cells merged down a column. */
  merges: { column: number; from: number; to: number }[];
}

type Attributes = Record<string, string | undefined>;

const BUILT_IN_FORMATS: Record<string, string> = { 9: '0%', 10: '0.00%', 46: '[h]:mm:ss' };
/** The library fills the whole rectangle up to the last cell. */
const MOST_CELLS = 30_000_000;

export const placeOf = (line: number, column: number): number => line * 2 ** 14 + column;
const isOn = (flag = ''): boolean => flag === '1' || flag === 'true';

function addressOf(reference: string): { line: number; column: number } {
  const letters = [...reference.replace(/\d/g, '')];
  const column = letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { line: Number(reference.replace(/\D/g, '')), column };
}

/** Each element as it ends, without its namespace. */
function walk(
  xml: Uint8Array | undefined,
  visit: (tag: string, at: Attributes, text: string, parent?: string) => void,
) {
  const open: { tag: string; at: Attributes; text: string }[] = [];
  const parser = new Parser(
    {
      onopentag: (name, at) => open.push({ tag: name.replace(/.*:/, ''), at, text: '' }),
      ontext(text) {
        const last = open.at(-1);
        if (last) last.text += text;
      },
      onclosetag() {
        const last = open.pop();
        if (last) visit(last.tag, last.at, last.text, open.at(-1)?.tag);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml && strFromU8(xml));
}

function sheetLooks(xml: Uint8Array | undefined, formats: (string | undefined)[], isHidden: boolean): SheetLooks {
  const looks: SheetLooks = {
    isHidden,
    hiddenLines: new Set(),
    cells: new Map(),
    unworked: { lastLine: 0, width: 0 },
    merges: [],
  };
  let here = { line: 1, column: -1 };
  let inside: { formula?: boolean; value?: string } = {};
  let width = 0;
  walk(xml, (tag, at, text) => {
    if (tag === 'f') inside.formula = true;
    else if (tag === 'v' || tag === 't') inside.value = text;
    else if (tag === 'c') {
      here = at.r ? addressOf(at.r) : { ...here, column: here.column + 1 };
      const format = inside.value ? formats[Number(at.s)] : undefined;
      const error = at.t === 'e' ? inside.value : undefined;
      const isUnworked = inside.formula && !inside.value && at.t !== 'str';
      if (format || error || isUnworked)
        looks.cells.set(placeOf(here.line, here.column), { format, stored: Number(inside.value), error, isUnworked });
      if (isUnworked) looks.unworked = { lastLine: here.line, width: Math.max(looks.unworked.width, here.column + 1) };
      if (inside.value || isUnworked) width = Math.max(width, here.column + 1);
      if (width > BATCH_LIMITS.columns) throw tooLarge('columns');
      if ((inside.value || isUnworked) && width * here.line > MOST_CELLS) throw tooLarge('rows');
      inside = {};
    } else if (tag === 'row') {
      const line = Number(at.r ?? here.line);
      if (isOn(at.hidden)) looks.hiddenLines.add(line);
      here = { line: line + 1, column: -1 };
    } else if (tag === 'mergeCell') {
      const [first, last] = (at.ref ?? '').split(':').map(addressOf);
      if (first && last) looks.merges.push({ column: first.column, from: first.line, to: last.line });
    }
  });
  return looks;
}

/** By sheet name. Refuses a workbook that would fill the memory. */
export function readLooks(bytes: Uint8Array): Map<string, SheetLooks> {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      unpacked += originalSize;
      if (unpacked > BATCH_LIMITS.unpackedBytes) throw tooLarge('unpackedBytes');
      return true;
    },
  });
  const codes: Attributes = { ...BUILT_IN_FORMATS };
  const formats: (string | undefined)[] = [];
  walk(parts['xl/styles.xml'], (tag, at, _text, parent) => {
    if (tag === 'numFmt' && parent === 'numFmts') codes[Number(at.numFmtId)] = at.formatCode;
    if (tag === 'xf' && parent === 'cellXfs') formats.push(codes[Number(at.numFmtId)]);
  });
  const paths = new Map<string | undefined, string>();
  walk(parts['xl/_rels/workbook.xml.rels'], (_tag, { Id, Target = '' }) =>
    paths.set(Id, Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`),
  );
  const sheets = new Map<string, SheetLooks>();
  walk(parts['xl/workbook.xml'], (tag, at) => {
    if (tag !== 'sheet') return;
    const id = Object.entries(at).find(([name]) => name.endsWith(':id'))?.[1];
    sheets.set(at.name ?? '', sheetLooks(parts[paths.get(id) ?? ''], formats, /hidden/i.test(at.state ?? '')));
  });
  return sheets;
}
