/** What an MCP client needs in order to start the relay. */
import { tmpdir } from 'node:os';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { AppError, messageOf } from '../../shared/problem';
import type { ClientConfig } from '../../shared/views';
import { SERVER_KEY } from '../clients/entry';
import type { Platform } from '../host/types';
import { launchCommand, locationWarning } from '../install/launch-command';

type Place = Pick<Platform, 'home' | 'distDir' | 'version'>;

const CHECK_MS = 20_000;

export function clientConfig(place: Place): ClientConfig {
  const launch = launchCommand(place);
  const warning = locationWarning();
  const json = JSON.stringify({ mcpServers: { [SERVER_KEY]: launch } }, null, 2);
  return { launch, json, ...(warning && { warning }) };
}

/** Starts the configured command as a client does, with few variables and in another folder, and lists its tools. */
export async function checkConnection(place: Place): Promise<{ tools: string[]; version?: string }> {
  const transport = new StdioClientTransport({ ...launchCommand(place), cwd: tmpdir(), stderr: 'pipe' });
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
    return { tools: tools.map((tool) => tool.name), version: client.getServerVersion()?.version };
  } catch (error) {
    if (error instanceof AppError) throw error;
    throw new AppError('internal', 'The command in the config did not answer as an MCP server.', {
      advice: 'If ShowOnce was moved or updated while it was open, restart it and connect again.',
      details: `${messageOf(error)}\n${stderr}`.trim(),
    });
  } finally {
    await client.close();
  }
}
