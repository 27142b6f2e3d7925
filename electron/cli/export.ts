import { existsSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { quoteList } from '../../shared/inputs';
import { EXPORT_FORMATS, type ExportFormat, type ExportNotes } from '../../shared/operations/exports';
import { AppError } from '../../shared/problem';
import { fileFault, writeWhole } from '../host/process/home';
import { findTool, withHost } from './connect';
import { print, tell } from './terminal';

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

function tellNotes({ variables, notes }: ExportNotes): void {
  if (variables.length > 0) tell(`It holds no secrets. Set ${variables.join(', ')} where it runs.`);
  for (const note of notes) tell(note);
}

const WRITERS: Record<ExportFormat, (tools: [string, ...string[]], out?: string) => Promise<void>> = {
  async flow([tool], out) {
    writeOut(out, await withHost(async (host) => host.call('exportFlow', { id: (await findTool(host, tool)).id })));
  },
  async 'playwright-test'([tool], out) {
    const test = await withHost(async (host) => host.call('exportTest', { id: (await findTool(host, tool)).id }));
    const isFolder = out !== undefined && existsSync(out) && statSync(out).isDirectory();
    writeOut(isFolder ? join(out, test.fileName) : out, test.text);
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
    tell(`Wrote ${out}. An MCP client starts it with “node ${join(server.folder, 'server.js')}”.`);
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
