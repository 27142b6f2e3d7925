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

const keysOf = (object: Node | undefined): string[] =>
  object?.children?.map((member) => String(member.children?.[0]?.value)) ?? [];

/** What pasting a whole config into another leaves. */
export const listsTwice = (text: string, { section }: Dialect): boolean =>
  keysOf(treeOf(text)).filter((key) => key === section).length > 1;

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

/** Someone who pasted it may have named it otherwise. A second entry would show each tool twice. */
function entryIn(text: string, app: Dialect, launch: LaunchCommand): { place: string[]; entry?: Node } {
  const root = treeOf(text);
  const servers = nodeAt(root, [app.section]);
  if ((root && root.type !== 'object') || (servers && servers.type !== 'object' && servers.type !== 'null'))
    throw new AppError('damaged', 'It does not list its servers by name.');
  const isOurs = (key: string): boolean => {
    const entry = nodeAt(servers, [key]);
    return !!entry && (key.toLowerCase() === SERVER_KEY || differences(entry, app, launch).length === 0);
  };
  const key = [SERVER_KEY, ...keysOf(servers)].find(isOurs) ?? SERVER_KEY;
  return { place: [app.section, key], entry: nodeAt(servers, [key]) };
}

export function stateIn(text: string, app: Dialect & Pick<KnownApp, 'id'>, launch: LaunchCommand): AppState {
  const { entry } = entryIn(text, app, launch);
  if (!entry) return 'found';
  // Claude Desktop takes no address.
  if (nodeAt(entry, ['url']) && app.id !== 'claude-desktop') return 'by-address';
  return differences(entry, app, launch).length > 0 ? 'outdated' : 'connected';
}

export function withEntry(text: string, app: Dialect, launch: LaunchCommand): string {
  const { place, entry } = entryIn(text, app, launch);
  if (entry?.type !== 'object') return setMember(text, place, entryOf(app, launch));
  return differences(entry, app, launch).reduce(
    (edited, [path, value]) =>
      value === undefined ? removeMember(edited, [...place, ...path]) : setMember(edited, [...place, ...path], value),
    text,
  );
}

export function withoutEntry(text: string, app: Dialect, launch: LaunchCommand): string {
  const { place, entry } = entryIn(text, app, launch);
  return entry ? withoutEntry(removeMember(text, place), app, launch) : text;
}
