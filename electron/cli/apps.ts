/** `connect` and `disconnect`. They edit the files here, because the host may have other variables than this terminal. */

import { writeFileSync } from 'node:fs';
import { quoteList } from '../../shared/inputs';
import { translate } from '../../shared/language/translate';
import { AppId, type AppState, pasteText, restartText } from '../../shared/operations/clients';
import { AppError } from '../../shared/problem';
import { Apps } from '../clients/apps';
import { fileFault, homeOf } from '../host/process/home';
import { withHost } from './connect';
import { print, table, tell, tellAsItIs } from './terminal';

const STATES: Record<AppState, string> = {
  missing: 'not found',
  found: 'not connected',
  connected: 'connected',
  'by-address': 'by address',
  outdated: 'out of date',
  unreadable: 'unreadable',
  manual: 'paste with --print',
};

export function saveOutput(path: string, content: string | Buffer): void {
  try {
    writeFileSync(path, content);
  } catch (error) {
    throw new AppError('usage', `${quoteList([path])} could not be written: ${fileFault(error)}.`);
  }
  tell(`Saved ${path}.`);
}

function idOf(word = ''): AppId {
  const id = AppId.safeParse(word.toLowerCase());
  if (id.success) return id.data;
  throw new AppError('usage', word ? `ShowOnce knows no app named ${quoteList([word])}.` : 'Name an app.', {
    advice: `The apps are ${AppId.options.join(', ')}.`,
  });
}

const openApps = async (): Promise<Apps> =>
  new Apps(await withHost((host) => host.call('getClientConfig', undefined)), homeOf(process.env));

async function change(action: 'connect' | 'disconnect', id: AppId): Promise<void> {
  const apps = await openApps();
  const before = apps.get(id).state;
  try {
    apps[action](id);
  } catch (error) {
    if (error instanceof AppError && error.problem.code === 'damaged') tellAsItIs(error.problem.details ?? '');
    throw error;
  }
  const app = apps.get(id);
  tell(action === 'connect' ? `${app.name} is connected.` : `${app.name} is not connected.`);
  if (app.state !== before) tell(restartText(app));
  if (app.problem) tell(app.problem.message);
}

export async function connectApp(
  word: string | undefined,
  options: { print?: boolean; bundle?: string },
): Promise<void> {
  if (options.bundle !== undefined) {
    if (word && idOf(word) !== 'claude-desktop') throw new AppError('usage', 'Only Claude Desktop takes a bundle.');
    return saveOutput(
      options.bundle,
      Buffer.from(await withHost((host) => host.call('getBundle', undefined)), 'base64'),
    );
  }
  if (word === undefined && !options.print) {
    const rows = (await openApps())
      .list()
      .map(({ id, state, files }) => [id, translate(STATES[state]), files.join(', ')]);
    return print(table([translate('App'), translate('State'), translate('File')], rows));
  }
  const id = idOf(word);
  if (!options.print) return change('connect', id);
  const { name, config, files } = (await openApps()).get(id);
  print(config.trimEnd());
  if (files.length === 0) return tell(`Import this as JSON in the MCP settings of ${name}, and switch it on.`);
  for (const file of files) tell(`This goes in ${file}.`);
  tell(pasteText({ id }));
}

export const disconnectApp = (word: string): Promise<void> => change('disconnect', idOf(word));
