/** An exported MCP server, over stdio. It runs on plain Node, so nothing here may load Electron, SQLite or the recorder. @english-only */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { Command } from 'commander';
import { pino } from 'pino';
import type { Ask } from '../../shared/asks';
import { AppError, problemText, toProblem } from '../../shared/problem';
import { EXIT, exitAfter } from '../cli/exit';
import { interruption, tell } from '../cli/terminal';
import { callerVariables } from '../host/process/environment';
import { prepareHome } from '../host/process/home';
import { type Call, callTool, REPLY_WITHIN_MS, readResource } from '../mcp/calls';
import { FIXED_TOOLS } from '../mcp/fixed-tools';
import { RecentRuns } from '../mcp/recent-runs';
import { type CallContext, createServer } from '../mcp/server';
import { toolOf } from '../mcp/tools';
import { rewordReply } from './advice';
import { createServerCore, type ServerOptions } from './core';
import { readFlows } from './manifest';

function readOptions(folder: string): ServerOptions {
  const { approval, uploadFolder, data } = new Command('node server.js')
    .description('Serves the flows in this folder as MCP tools, over stdio.')
    .option('--no-approval', 'tools change things without asking first')
    .option('--upload-folder <folder...>', 'folders that tools may upload files from')
    .option('--data <folder>', 'where downloads and the note of recent changes go')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.usage))
    .parse(process.argv.slice(2), { from: 'user' })
    .opts<{ approval: boolean; uploadFolder?: string[]; data?: string }>();
  const usual = join(homedir(), '.showonce-servers', createHash('sha256').update(folder).digest('hex').slice(0, 12));
  const uploadFolders = (uploadFolder ?? []).map((each) => resolve(each));
  return { folder, approval, uploadFolders, data: resolve(data ?? usual) };
}

async function serve(): Promise<void> {
  const options = readOptions(__dirname);
  const flows = readFlows(options.folder);
  try {
    prepareHome(options.data);
  } catch (error) {
    throw AppError.from({ ...toProblem(error), advice: 'Start the server with --data and a folder you can write to.' });
  }
  const log = pino({ base: null }, process.stderr);
  // One run's fault must not end the others.
  process.on('uncaughtException', (err) => log.error({ err }, 'uncaught exception'));
  process.on('unhandledRejection', (err) => log.error({ err }, 'unhandled rejection'));
  const core = createServerCore(flows, options, log);
  const tools = [...flows.map(toolOf), ...FIXED_TOOLS];
  const variables = callerVariables(process.env);
  const [recent, asked] = [new RecentRuns(), new WeakSet<Ask>()];
  const callOf = (context: CallContext): Call => ({
    core,
    context,
    recent,
    caller: { kind: 'mcp', name: server.getClientVersion()?.name.slice(0, 100) || 'MCP client', ...variables },
    replyWithinMs: REPLY_WITHIN_MS,
    // Scaling takes Electron. A picture that is too large for a reply is only linked to.
    cropPicture: (picture) => picture,
    elicited: server.getClientCapabilities()?.elicitation?.form && asked,
  });
  const server = createServer({
    list: () => tools,
    call: async (params, context) => rewordReply(await callTool(callOf(context), params)),
    read: (uri, context) => readResource(callOf(context), uri),
  });
  const interrupted = interruption();
  const left = once(process.stdin, 'end').then(core.finishRuns);
  await server.connect(new StdioServerTransport());
  if (process.stdin.isTTY) tell('This server is waiting for an MCP client. README.md says how to connect one.');
  await Promise.race([left, interrupted]).finally(core.close);
}

exitAfter(
  serve().then(
    () => EXIT.done,
    (error: unknown) => {
      const problem = toProblem(error);
      tell(error instanceof AppError ? problemText(problem) : (problem.details ?? problem.message));
      return EXIT.failed;
    },
  ),
);
