import { existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { FLOW_EXTENSION } from '../../shared/flow-type';
import { quoteList } from '../../shared/inputs';
import { EXPORT_FORMATS, type ExportFormat, type ExportNotes } from '../../shared/operations/exports';
import { AppError } from '../../shared/problem';
import { errorCode, fileFault, writeWhole } from '../host/process/home';
import { findTool, withHost } from './connect';
import { print, tell } from './terminal';

const RUN_BY_PLAYWRIGHT = /\.(spec|test)\.[cm]?tsx?$/;

function writeOut(path: string | undefined, text: string): void {
  if (path === undefined) {
    print(text.trimEnd());
    return;
  }
  try {
    if (!existsSync(path)) writeWhole(path, text, 0o666);
    else if (statSync(path).isFile()) writeWhole(realpathSync(path), text, statSync(path).mode);
    // A device or a pipe must be written to, never replaced.
    else writeFileSync(path, text);
  } catch (error) {
    throw new AppError('not_found', `${path} cannot be written: ${fileFault(error)}.`);
  }
  tell(`Wrote ${path}.`);
}

/** A path that is a folder, or ends as one does, gets a file of this name in it. */
function placeOf(out: string | undefined, fileName: string): string | undefined {
  if (out === undefined) return undefined;
  try {
    if (out.endsWith('/') || out.endsWith(sep)) mkdirSync(out, { recursive: true });
  } catch (error) {
    const fault = errorCode(error) === 'EEXIST' ? 'it is a file, not a folder' : fileFault(error);
    throw new AppError('not_found', `${out} cannot be written: ${fault}.`);
  }
  return existsSync(out) && statSync(out).isDirectory() ? join(out, fileName) : out;
}

function tellNotes({ variables, notes }: ExportNotes): void {
  if (variables.length > 0) tell(`It holds no secrets. Set ${variables.join(', ')} where it runs.`);
  for (const note of notes) tell(note);
}

const WRITERS: Record<ExportFormat, (tools: [string, ...string[]], out?: string) => Promise<void>> = {
  async flow([tool], out) {
    const text = await withHost(async (host) => host.call('exportFlow', { id: (await findTool(host, tool)).id }));
    writeOut(placeOf(out, `${tool}.${FLOW_EXTENSION}`), text);
  },
  async 'playwright-test'([tool], out) {
    const test = await withHost(async (host) => host.call('exportTest', { id: (await findTool(host, tool)).id }));
    const place = placeOf(out, test.fileName);
    writeOut(place, test.text);
    if (place && statSync(place).isFile() && !RUN_BY_PLAYWRIGHT.test(place))
      tell('Playwright runs it only if its name ends with .spec.ts. To name a folder, end --out with a slash.');
    for (const { signIn, number, sentence, why, stops } of test.gaps) {
      const step = `${signIn ? 'Sign-in step' : 'Step'} ${number} (${sentence})`;
      tell(stops ? `${step} is not written, and the test fails there. ${why}` : `${step} is written in part. ${why}`);
    }
    tellNotes(test);
  },
  async 'mcp-server'(tools, out) {
    if (out === undefined) {
      throw new AppError('usage', 'A server is a folder, which cannot go to stdout.', { advice: 'Add --out FOLDER.' });
    }
    const server = await withHost(async (host) => {
      const found = await Promise.all(tools.map((tool) => findTool(host, tool)));
      return host.call('exportServer', { ids: found.map(({ id }) => id), folder: resolve(out) });
    });
    const file = join(server.folder, 'server.js');
    const argument = /[\s&()';]/.test(file) ? `"${file}"` : file;
    tell(`Wrote ${out}. An MCP client starts it with “node ${argument}”.`);
    tellNotes(server);
  },
};

export async function exportTool(
  tool: string,
  more: string[],
  options: { format: string; out?: string },
): Promise<void> {
  const format = EXPORT_FORMATS.find((known) => known === options.format);
  if (!format) {
    throw new AppError('usage', `The format ${quoteList([options.format])} does not exist.`, {
      advice: `The formats are ${quoteList(EXPORT_FORMATS)}.`,
    });
  }
  if (options.out === '') throw new AppError('usage', 'The path after --out is empty.');
  if (more.length > 0 && format !== 'mcp-server') {
    throw new AppError('usage', 'Only a server holds several tools.', {
      advice: 'Name one tool, or add --format mcp-server.',
    });
  }
  await WRITERS[format]([tool, ...more], options.out);
}
