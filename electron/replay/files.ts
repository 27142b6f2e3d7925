/** Files that a run uploads, and files that it downloads. */
import { mkdir, mkdtemp, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { quoteList } from '../../shared/inputs';
import { LIMITS } from '../../shared/limits';
import { AppError, diskFull, isDiskFull } from '../../shared/problem';
import type { Row } from '../../shared/run';
import type { StepOf } from '../../shared/steps';
import { decodeDownload } from '../formats/text';
import { hasNoRoom } from '../host/process/home';
import { clickOnce, wantedOptions } from './choosing';
import { locate } from './locate';
import { breathe, type StepContext, timeLeft } from './step-context';

const TEXT_FILES = /^\.(csv|tsv|txt|json|xml|md)$/i;

export interface FilePlaces {
  /** The data folder, from which nothing is ever uploaded. */
  home: string;
  uploadFolders: string[];
}

function isInside(folder: string, file: string): boolean {
  const path = relative(folder, file);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

/** The real path of a file that the user has allowed. A bare name is looked for in the allowed folders. */
export async function allowedFile(given: string, { home, uploadFolders }: FilePlaces): Promise<string> {
  const real = async (paths: string[]): Promise<string[]> =>
    (await Promise.all(paths.map((path) => realpath(path).catch(() => [])))).flat();
  const [folders, [ownFolder = home]] = [await real(uploadFolders), await real([home])];
  const existing = await real(isAbsolute(given) ? [given] : folders.map((folder) => join(folder, given)));
  const [file, ...others] = new Set(
    existing.filter((path) => folders.some((folder) => isInside(folder, path)) && !isInside(ownFolder, path)),
  );
  // One sentence for both, so that a caller cannot learn which files exist elsewhere.
  if (!file || !(await stat(file)).isFile()) {
    throw new AppError(
      'value_refused',
      `There is no file ${quoteList([given], 1, 200)} in the folders that ShowOnce may upload from.`,
      {
        advice: 'Check the name, or allow its folder in ShowOnce’s Settings.',
      },
    );
  }
  if (others.length > 0)
    throw new AppError('value_refused', `More than one allowed folder has ${quoteList([given])}.`, {
      advice: 'Give the whole path.',
    });
  return file;
}

export async function upload(context: StepContext, step: StepOf<'upload'>): Promise<void> {
  const files = await Promise.all(wantedOptions(context, step.value).map((name) => allowedFile(name, context.files)));
  const located = await locate(context, step);
  if (!step.viaChooser) {
    await context.begin(located.frameId);
    return located.locator().setInputFiles(files, { timeout: timeLeft(context) });
  }
  const opened = context.stage.current.page.waitForEvent('filechooser', { timeout: timeLeft(context) });
  const [chooser] = await Promise.all([opened, clickOnce(context, located.frameId, located.locator())]);
  await chooser.setFiles(files, { timeout: timeLeft(context) });
}

/** A site chooses the name, so it is made safe for every system. */
export function safeFileName(name: string): string {
  const safe = name
    .replace(/[\p{Cc}<>:"/\\|?*]/gu, '_')
    .replace(/^[. ]+|[. ]+$/g, '')
    .slice(-120);
  return /^(con|prn|aux|nul|com\d|lpt\d)?(\.|$)/i.test(safe) ? `file${safe && '_'}${safe}` : safe;
}

async function textOf(path: string, charset?: string): Promise<string> {
  if (!TEXT_FILES.test(extname(path)) || (await stat(path)).size > LIMITS.inlineFileBytes) return '';
  return decodeDownload(await readFile(path), charset) ?? '';
}

/** Saves the file that the step gave. A PDF that the browser shows, in place of saving it, is fetched once more. */
export async function saveDownload(context: StepContext, since: number): Promise<Row[]> {
  const { stage, files } = context;
  for (; ; await breathe(context)) {
    const download = stage.downloads.shift();
    const shown = stage.traffic.exchanges.find(
      ({ startedAt, isPdf, method }) => startedAt >= since && isPdf && method === 'GET',
    );
    if (!download && !shown && performance.now() < context.deadline) continue;
    if (!download && !shown)
      throw new AppError('no_effect', 'No file was downloaded.', { advice: 'Check the values.' });
    const redact = await context.redactor();
    const name = safeFileName(
      redact(
        download?.suggestedFilename() ??
          `${new URL(shown?.url ?? '').pathname
            .split('/')
            .at(-1)
            ?.replace(/\.pdf$/i, '')}.pdf`,
      ),
    );
    await mkdir(join(files.home, 'downloads'), { recursive: true });
    const path = join(await mkdtemp(join(files.home, 'downloads', `${context.flow.name}-`)), name);
    const broken = new AppError('site_down', `The download of ${quoteList([name])} broke off.`, {
      advice: 'Try again.',
    });
    if (download) {
      await download.saveAs(path).catch(async (error: unknown) => {
        const isFull = isDiskFull(error) || hasNoRoom(files.home) || hasNoRoom(tmpdir());
        await rm(dirname(path), { recursive: true, force: true });
        throw isFull ? diskFull() : broken;
      });
    } else {
      const response = await stage.current.page.request.get(shown?.url ?? '', {
        maxRedirects: 0,
        timeout: timeLeft(context),
      });
      if (!response.ok()) throw broken;
      await writeFile(path, await response.body());
    }
    const { charset } = stage.traffic.exchanges.findLast(({ url }) => url === download?.url()) ?? {};
    return [{ name, path, text: await textOf(path, charset) }];
  }
}
