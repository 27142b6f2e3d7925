/** ShowOnce's entry among an app's servers. */
import { isDeepStrictEqual } from 'node:util';
import { getNodeValue, type Node } from 'jsonc-parser';
import { stringify as toToml } from 'smol-toml';
import type { AppState } from '../../shared/operations/clients';
import { AppError } from '../../shared/problem';
import type { LaunchCommand } from '../install/launch-command';
import type { KnownApp } from './catalog';
import { nodeAt, removeMember, setMember } from './json-edit';
import { treeOf } from './json-tree';

/** Short and without an underscore: clients put it in front of every tool's name. */
export const SERVER_KEY = 'showonce';

type Dialect = Pick<KnownApp, 'section' | 'typed'>;

const entryOf = ({ typed }: Dialect, launch: LaunchCommand): object => ({ ...(typed && { type: 'stdio' }), ...launch });

/** A whole file that holds only this entry. */
export function configText(app: Dialect & Pick<KnownApp, 'id'>, launch: LaunchCommand): string {
  const config = { [app.section]: { [SERVER_KEY]: entryOf(app, launch) } };
  return app.id === 'codex' ? toToml(config) : JSON.stringify(config, null, 2);
}

function entryIn(text: string, { section }: Dialect): Node | undefined {
  const root = treeOf(text);
  const servers = nodeAt(root, [section]);
  if ((root && root.type !== 'object') || (servers && servers.type !== 'object' && servers.type !== 'null'))
    throw new AppError('damaged', 'It does not list its servers by name.');
  return nodeAt(servers, [SERVER_KEY]);
}

/** The members that differ, with what they should be. Whatever else the person has added is theirs. */
function differences(entry: Node, app: Dialect, { command, args, env }: LaunchCommand): [string[], unknown][] {
  const wanted: [string[], unknown][] = [
    [['url'], undefined],
    [['headers'], undefined],
    ...Object.entries({ SHOWONCE_HOME: undefined, ...env }).map(([name, value]): [string[], unknown] => [
      ['env', name],
      value,
    ]),
    [['args'], args],
    [['command'], command],
    [['type'], nodeAt(entry, ['type']) || (app.typed && nodeAt(entry, ['url'])) ? 'stdio' : undefined],
  ];
  return wanted.filter(([path, value]) => {
    const node = nodeAt(entry, path);
    return !isDeepStrictEqual(node && getNodeValue(node), value);
  });
}

export function stateIn(text: string, app: Dialect & Pick<KnownApp, 'id'>, launch: LaunchCommand): AppState {
  const entry = entryIn(text, app);
  if (!entry) return 'found';
  // Claude Desktop takes no address.
  if (nodeAt(entry, ['url']) && app.id !== 'claude-desktop') return 'by-address';
  return differences(entry, app, launch).length > 0 ? 'outdated' : 'connected';
}

export function withEntry(text: string, app: Dialect, launch: LaunchCommand): string {
  const entry = entryIn(text, app);
  const place = [app.section, SERVER_KEY];
  if (entry?.type !== 'object') return setMember(text, place, entryOf(app, launch));
  return differences(entry, app, launch).reduce(
    (edited, [path, value]) =>
      value === undefined ? removeMember(edited, [...place, ...path]) : setMember(edited, [...place, ...path], value),
    text,
  );
}

export function withoutEntry(text: string, app: Dialect): string {
  return entryIn(text, app) ? removeMember(text, [app.section, SERVER_KEY]) : text;
}
