/** The commands that read and change the library and the settings. */

import { healthWords } from '../../shared/health';
import { quoteList } from '../../shared/inputs';
import { translate } from '../../shared/language/translate';
import { AppError } from '../../shared/problem';
import { outcomeOf } from '../../shared/run';
import { SETTING_RULES, type Settings } from '../../shared/settings';
import type { FlowSummary } from '../../shared/views';
import { findTool, withHost } from './connect';
import { print, printJson, table, tell } from './terminal';

function publishedText({ published, hasUnpublishedChanges }: FlowSummary): string {
  if (!published) return 'no';
  return hasUnpublishedChanges ? 'older version' : 'yes';
}

export async function list(options: { json?: boolean }): Promise<void> {
  const flows = await withHost((host) => host.call('listFlows', undefined));
  if (options.json) return printJson(flows);
  if (flows.length === 0) return tell('There are no flows yet. Make one with “showonce record URL --name TOOL”.');
  const hasHealth = flows.some(({ health }) => healthWords(health));
  const rows = flows.map((flow) => [
    flow.name,
    translate(publishedText(flow)),
    translate(flow.lastRun ? outcomeOf(flow.lastRun) : 'never'),
    flow.title,
    ...(hasHealth ? [translate(healthWords(flow.health) ?? '')] : []),
  ]);
  print(table(['Tool', 'Published', 'Last run', 'Title', ...(hasHealth ? ['Health'] : [])].map(translate), rows));
  for (const { name, health } of flows) {
    if (health?.trouble) tell(`${name}: ${translate(health.trouble.problem.message)}`);
  }
}

export async function publish(tool: string, options: { approval?: boolean }): Promise<void> {
  const { readOnly, approval } = await withHost(async (host) =>
    host.call('publishFlow', { id: (await findTool(host, tool)).id, approval: options.approval }),
  );
  tell(`Published “${tool}”.`);
  if (!readOnly)
    tell(
      `It changes something, and ${approval ? 'each call waits for your approval' : 'calls are not approved first'}.`,
    );
}

export async function unpublish(tool: string): Promise<void> {
  await withHost(async (host) => host.call('setPublished', { id: (await findTool(host, tool)).id, published: false }));
  tell(`“${tool}” is not published now.`);
}

export async function getConfig(key: string | undefined): Promise<void> {
  if (key === 'token') {
    const { token } = await withHost((host) => host.call('getServing', undefined));
    if (token === null) throw new AppError('locked', 'The token cannot be read, because the keychain is locked.');
    return print(token);
  }
  if (key === 'modelKey')
    return print((await withHost((host) => host.call('hasModelKey', undefined))) ? 'set' : 'not set');
  if (key !== undefined && !Object.hasOwn(SETTING_RULES, key)) {
    throw new AppError('usage', `There is no setting named ${quoteList([key])}.`, {
      advice: `The settings are ${quoteList(Object.keys(SETTING_RULES))}.`,
    });
  }
  const settings = await withHost((host) => host.call('getSettings', undefined));
  if (key === undefined) printJson(settings);
  else print(String(settings[key as keyof Settings]));
}

export async function setConfig(key: string, value: string): Promise<void> {
  if (key === 'modelKey') return withHost((host) => host.call('setModelKey', { key: value }));
  const { httpProblem } = await withHost(async (host) => {
    await host.call('setSetting', { key, value });
    return host.call('getServing', undefined);
  });
  if (key === 'allowScripts' && value === 'true')
    tell('Warning: a script can read everything on a page, your sign-in included, and send it anywhere.');
  if (key === 'port' && httpProblem) tell(`The setting is saved, but HTTP is off. ${httpProblem.message}`);
}
