/** What an MCP client needs in order to start the relay. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { AppError, messageOf } from '../../shared/problem';
import type { ClientConfig } from '../../shared/views';
import { appImagePath } from '../host/process/environment';
import { defaultHome, writeWhole } from '../host/process/home';
import type { Platform } from '../host/types';

type Place = Pick<Platform, 'home' | 'distDir' | 'version'>;

/** Short and without an underscore: clients put it in front of every tool's name. */
const SERVER_KEY = 'showonce';
const CHECK_MS = 20_000;

interface StdioEntry {
  command: string;
  args: string[];
  env: Record<string, string>;
}

function stdioEntry({ home, distDir }: Place): StdioEntry {
  const env = { ELECTRON_RUN_AS_NODE: '1', ...(home !== defaultHome() && { SHOWONCE_HOME: home }) };
  const script = join(distDir, 'cli', 'showonce.js');
  const appImage = appImagePath();
  if (!appImage) return { command: process.execPath, args: [script, 'mcp'], env };
  // An AppImage is mounted at a new path each time. Its launcher puts --no-sandbox first, which Node refuses,
  // unless the switch is there already.
  const copy = join(home, 'relay.cjs');
  writeWhole(copy, readFileSync(script), 0o600);
  return { command: appImage, args: [copy, 'mcp', '--no-sandbox'], env };
}

export function claudeConfigFiles(system: NodeJS.Platform, env: NodeJS.ProcessEnv, userFolder: string): string[] {
  const fileIn = (...folder: string[]): string => join(...folder, 'Claude', 'claude_desktop_config.json');
  if (system === 'darwin') return [fileIn(userFolder, 'Library', 'Application Support')];
  if (system !== 'win32') return [fileIn(env.XDG_CONFIG_HOME || join(userFolder, '.config'))];
  // The MSIX build reads a private copy of AppData, though its Edit Config button may open the ordinary one.
  const packages = join(env.LOCALAPPDATA ?? join(userFolder, 'AppData', 'Local'), 'Packages');
  const installed = existsSync(packages) ? readdirSync(packages).filter((name) => name.startsWith('Claude_')) : [];
  return [
    ...installed.map((name) => fileIn(packages, name, 'LocalCache', 'Roaming')),
    fileIn(env.APPDATA ?? join(userFolder, 'AppData', 'Roaming')),
  ];
}

export function locationWarning(system: NodeJS.Platform, executable: string): string | undefined {
  if (system !== 'darwin' || !/\/AppTranslocation\/|^\/Volumes\/[^/]+\/[^/]+\.app\//.test(executable)) return undefined;
  return 'ShowOnce is running from a temporary place, so this config would stop working. Move ShowOnce to Applications, open it from there and copy the config again.';
}

export function clientConfig(place: Place): ClientConfig {
  const warning = locationWarning(process.platform, process.execPath);
  return {
    json: JSON.stringify({ mcpServers: { [SERVER_KEY]: stdioEntry(place) } }, null, 2),
    files: claudeConfigFiles(process.platform, process.env, homedir()),
    ...(warning && { warning }),
  };
}

/** Starts the configured command as a client does, with few variables and in another folder, and lists its tools. */
export async function checkConnection(place: Place): Promise<{ tools: string[] }> {
  const transport = new StdioClientTransport({ ...stdioEntry(place), cwd: tmpdir(), stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-2000);
  });
  const client = new Client({ name: 'ShowOnce connection check', version: place.version });
  try {
    await client.connect(transport, { timeout: CHECK_MS });
    const { tools } = await client.listTools(undefined, { timeout: CHECK_MS });
    // The relay lists the fixed tools even when it finds no host. Only a call proves the whole path.
    const reply = await client.callTool({ name: 'list_flows' }, undefined, { timeout: CHECK_MS });
    if (reply.isError) {
      const [first] = reply.content as { text: string }[];
      throw new AppError('busy', `The command starts, but calls are refused with: ${first?.text}`);
    }
    return { tools: tools.map((tool) => tool.name) };
  } catch (error) {
    if (error instanceof AppError) throw error;
    throw new AppError('internal', 'The command in the config did not answer as an MCP server.', {
      advice: 'If ShowOnce was moved or updated while it was open, restart it and copy the config again.',
      details: `${messageOf(error)}\n${stderr}`.trim(),
    });
  } finally {
    await client.close();
  }
}
