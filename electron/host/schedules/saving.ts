/** Writing a scheduled run's results into its folder. No file is ever replaced. */
import { accessSync, constants, statSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, parse } from 'node:path';
import dayjs from 'dayjs';
import { AppError } from '../../../shared/problem';
import type { Run } from '../../../shared/run';
import type { Plan } from '../../../shared/schedule';
import { filesOf, shownResults } from '../../../shared/shown-results';
import { writeCsv } from '../../formats/csv';
import { type Sheet, sheetOf } from '../../formats/sheet';
import { writeXlsx } from '../../formats/xlsx';
import { errorCode, fileFault } from '../process/home';

/** Of a download's own name. A file's name holds 255 bytes, and a letter takes up to four. */
const NAME_CHARS = 40;

/** Windows copies a path with quotation marks around it, and `~` is the user's own folder. */
export const typedFolder = (text: string): string =>
  text.replace(/^"(.*)"$/, '$1').replace(/^~(?=[\\/]|$)/, () => homedir());

/** A missing folder is never made: it may be on a drive that is not connected. */
export function requireFolder(folder: string): void {
  const advice = 'Connect its drive, or choose another folder.';
  if (!isAbsolute(folder)) throw new AppError('usage', `“${folder}” is not the whole path of a folder.`);
  try {
    if (!statSync(folder).isDirectory()) throw new AppError('usage', `“${folder}” is a file, not a folder.`);
    accessSync(folder, constants.W_OK);
  } catch (error) {
    if (error instanceof AppError) throw error;
    if (errorCode(error) === 'ENOENT') throw new AppError('usage', `The folder “${folder}” is not there.`, { advice });
    throw new AppError('usage', `Nothing can be saved in “${folder}”: ${fileFault(error)}.`, { advice });
  }
}

/** A sheet for each list, and one with a single row for all other values. By the result's name. */
function sheetsOf(run: Run): [string, Sheet][] {
  const results = shownResults(run).filter(({ kind }) => kind !== 'files' && kind !== 'pictures');
  const lists = results.filter(({ kind, rows }) => kind === 'rows' || rows.length !== 1);
  const single = results.filter((result) => !lists.includes(result)).map(sheetOf);
  const values: Sheet = {
    name: 'Results',
    headings: single.flatMap(({ headings }) => headings),
    rows: [single.flatMap(({ rows }) => rows[0] ?? [])],
  };
  const sheets = lists.map((list): [string, Sheet] => [list.name, sheetOf(list)]);
  return single.length > 0 ? [['', values], ...sheets] : sheets;
}

async function writeNew(folder: string, stem: string, extension: string, data: string | Buffer): Promise<string> {
  for (let number = 1; ; number++) {
    const name = `${stem}${number > 1 ? `-${number}` : ''}${extension}`;
    try {
      await writeFile(join(folder, name), data, { flag: 'wx', flush: true });
      return name;
    } catch (error) {
      if (errorCode(error) === 'EEXIST') continue;
      await rm(join(folder, name), { force: true }).catch(() => undefined);
      throw new AppError('usage', `Nothing can be saved in “${folder}”: ${fileFault(error)}.`);
    }
  }
}

/** Returns the files' names. Each starts with the tool's name and a date, so no value can steer it elsewhere. */
export async function saveResults(run: Run, { folder, format }: Plan): Promise<string[]> {
  requireFolder(folder);
  const sheets = sheetsOf(run);
  const { locale } = new Intl.NumberFormat().resolvedOptions();
  const names: string[] = [];
  const dated = `${run.tool}_${dayjs(run.startedAt).format('YYYY-MM-DD_HH-mm')}`;
  for (const [result, sheet] of sheets) {
    const stem = sheets.length > 1 && result ? `${dated}_${result}` : dated;
    const data = format === 'csv' ? writeCsv(sheet, locale) : await writeXlsx(sheet);
    names.push(await writeNew(folder, stem, `.${format}`, data));
  }
  for (const { path } of filesOf(run)) {
    const { name, ext } = parse(path);
    const stem = `${dated}_${[...name].slice(0, NAME_CHARS).join('')}`;
    names.push(await writeNew(folder, stem, ext, await readFile(path)));
  }
  return names;
}
