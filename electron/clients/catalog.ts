/** The AI apps that ShowOnce knows, and where each keeps its list of servers. @english-only */
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import type { AppId } from '../../shared/operations/clients';

export interface Computer {
  system: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  userFolder: string;
}

export const thisComputer = (): Computer => ({ system: process.platform, env: process.env, userFolder: homedir() });

export interface KnownApp {
  id: AppId;
  name: string;
  files: string[];
  /** The member that lists the servers. */
  section: string;
  /** Its entries have `"type": "stdio"`. */
  typed?: boolean;
  /** It reads plain JSON only. */
  strict?: boolean;
  /** It drops ELECTRON_RUN_AS_NODE from an entry, so that the usual command would open the window. It runs on Node. */
  onNode?: boolean;
  /** It is installed if any of these exists. Without them, ShowOnce only offers text to paste. */
  signs?: string[];
  /** A file that is made starts as a copy of this one. */
  inherits?: string;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function knownApps({ system, env, userFolder }: Computer): KnownApp[] {
  const own = (...path: string[]): string => join(userFolder, ...path);
  const local = env.LOCALAPPDATA || own('AppData', 'Local');
  const settings =
    system === 'darwin'
      ? own('Library', 'Application Support')
      : system === 'win32'
        ? env.APPDATA || own('AppData', 'Roaming')
        : env.XDG_CONFIG_HOME || own('.config');
  const command = (name: string): string[] =>
    (env.PATH ?? '')
      .split(delimiter)
      .filter(Boolean)
      .flatMap((folder) => ['', '.exe', '.cmd'].map((ending) => join(folder, name + ending)));
  /** An app that was never opened has no settings yet. */
  const program = (mac: string, windows: string): string[] => {
    if (system === 'darwin') return [join('/Applications', mac), own('Applications', mac)];
    return system === 'win32' ? [join(local, windows)] : [];
  };

  // The Store build reads a private copy of AppData, though its Edit Config button may open the ordinary one.
  const packages = (system === 'win32' ? namesIn(join(local, 'Packages')) : [])
    .filter((name) => name.startsWith('Claude_'))
    .map((name) => join(local, 'Packages', name));
  const claudeFile = (folder: string): string => join(folder, 'Claude', 'claude_desktop_config.json');
  const claudeCode = join(env.CLAUDE_CONFIG_DIR || userFolder, '.claude.json');
  const editions = ['Code', 'Code - Insiders'].map((name) => join(settings, name)).filter(existsSync);
  const section = 'mcpServers';
  return [
    {
      id: 'claude-desktop',
      name: 'Claude Desktop',
      files: [...packages.map((folder) => join(folder, 'LocalCache', 'Roaming')), settings].map(claudeFile),
      section,
      strict: true,
      signs: [...packages, dirname(claudeFile(settings)), ...program('Claude.app', 'AnthropicClaude')],
      // Windows shows a package the ordinary file until it has a private one, which would hide the other servers.
      inherits: claudeFile(settings),
    },
    {
      id: 'claude-code',
      name: 'Claude Code',
      files: [claudeCode],
      section,
      typed: true,
      strict: true,
      signs: [claudeCode, env.CLAUDE_CONFIG_DIR || own('.claude'), ...command('claude')],
    },
    {
      id: 'cursor',
      name: 'Cursor',
      files: [own('.cursor', 'mcp.json')],
      section,
      signs: [
        own('.cursor'),
        join(settings, 'Cursor'),
        ...program('Cursor.app', 'Programs/cursor'),
        ...command('cursor'),
      ],
    },
    {
      id: 'vscode',
      name: 'VS Code',
      files: (editions.length > 0 ? editions : [join(settings, 'Code')]).map((each) => join(each, 'User', 'mcp.json')),
      section: 'servers',
      typed: true,
      signs: [...editions, ...program('Visual Studio Code.app', 'Programs/Microsoft VS Code'), ...command('code')],
    },
    {
      id: 'codex',
      name: 'Codex',
      files: [join(env.CODEX_HOME || own('.codex'), 'config.toml')],
      section: 'mcp_servers',
    },
    { id: 'gemini', name: 'Gemini CLI', files: [own('.gemini', 'settings.json')], section, onNode: true },
    { id: 'cherry-studio', name: 'Cherry Studio', files: [], section },
  ];
}
