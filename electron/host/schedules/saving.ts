/** Writing a scheduled run's results into its folder. No file is ever replaced. */
import { accessSync, constants, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import dayjs from 'dayjs';
import { AppError } from '../../../shared/problem';
import type { Run } from '../../../shared/run';
import type { Plan } from '../../../shared/schedule';
import { shownResults } from '../../../shared/shown-results';
import { writeCsv } from '../../formats/csv';
import { type Sheet, sheetOf } from '../../formats/sheet';
import { writeXlsx } from '../../formats/xlsx';
import { errorCode, fileFault } from '../process/home';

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

/** A sheet for each list, and one with a single row for all other results. By the result's name. */
function sheetsOf(run: Run): [string, Sheet][] {
  const results = shownResults(run);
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
    const name = `${stem}${number > 1 ? `-${number}` : ''}.${extension}`;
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

/** Returns the files' names. Those are made of names and a date only, so no value can steer them. */
export async function saveResults(run: Run, { folder, format }: Plan): Promise<string[]> {
  requireFolder(folder);
  const sheets = sheetsOf(run);
  const { locale } = new Intl.NumberFormat().resolvedOptions();
  const names: string[] = [];
  for (const [result, sheet] of sheets) {
    const stem = [run.tool, dayjs(run.startedAt).format('YYYY-MM-DD_HH-mm'), sheets.length > 1 && result]
      .filter(Boolean)
      .join('_');
    names.push(
      await writeNew(folder, stem, format, format === 'csv' ? writeCsv(sheet, locale) : await writeXlsx(sheet)),
    );
  }
  return names;
}
