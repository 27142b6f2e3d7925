/** The `showonce` command. It runs on plain Node 20, so nothing here may load Electron, Playwright or SQLite. */
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { quoteList } from '../../shared/inputs';
import { translateProblem } from '../../shared/language/problems';
import { translate } from '../../shared/language/translate';
import { AppError, problemText, toProblem } from '../../shared/problem';
import { flowFilesIn } from '../install/opened-files';
import { connectApp, disconnectApp } from './apps';
import { backup, restore } from './backup';
import { addBatchCommand } from './batch';
import { check } from './check';
import { doctor } from './doctor';
import { EXIT, exitAfter } from './exit';
import { exportTool } from './export';
import { openApp, serve } from './hosts';
import { importFile } from './import';
import { inUsersLanguage } from './language';
import { getConfig, list, publish, setConfig, unpublish } from './library';
import { record } from './record';
import { runTool } from './run';
import { addScheduleCommands } from './schedule';
import { tellAsItIs } from './terminal';

const VARIABLES = {
  SHOWONCE_HOME: 'the data folder (default: ~/.showonce)',
  SHOWONCE_BROWSER: "a browser's path, or the http:// or ws:// addresses of running ones, with commas between",
  'SHOWONCE_SECRET_<NAME>': 'a secret, in place of the stored one',
  SHOWONCE_TOKEN: 'the HTTP bearer token, in place of the generated one',
};

function footer(): string {
  const variables = Object.entries(VARIABLES).map(([name, text]) => `  ${name.padEnd(22)}  ${translate(text)}`);
  const codes = translate('Exit codes: 0 done, 1 failed or outcome unknown, 2 wrong usage.');
  return ['', translate('Variables:'), ...variables, '', codes].join('\n');
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function createProgram(): Command {
  const program = inUsersLanguage(new Command('showonce'))
    .description('Record a browser task once and publish it as an MCP tool. With no command, opens the app.')
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError(translate('Add --help to see how it is used.'))
    .helpCommand(true)
    .addHelpText('after', footer);

  program
    .command('record')
    .description('record a flow; Stop, Ctrl+C or closing the browser saves it')
    .argument('<url>', 'where the task starts')
    .requiredOption('--name <tool>', 'the name of the tool')
    .option('--read-only', 'declare that the flow changes nothing')
    .option('--account <name>', 'start from this saved sign-in, in place of the latest')
    .addOption(new Option('--signed-out', 'start from no saved sign-in').conflicts('account'))
    .action(record);
  program
    .command('run')
    .description('replay the current version of a flow, published or not')
    .argument('<tool>')
    .option('--input <name=value>', 'a value; repeat for each input', (pair, pairs: string[] = []) => [...pairs, pair])
    .option('--json', 'print the result as JSON')
    .action(runTool);
  addBatchCommand(program);
  program.command('list').description('list the flows').option('--json', 'print them as JSON').action(list);
  program
    .command('publish')
    .description('serve the current version as a tool')
    .argument('<tool>')
    .option('--approval', 'calls that change something wait for approval, as they do at first')
    .option('--no-approval', 'calls change things without asking; it stays so until --approval')
    .action(publish);
  program.command('unpublish').description('stop serving a tool').argument('<tool>').action(unpublish);
  program
    .command('check')
    .description('try a published tool that only reads, with its examples')
    .argument('<tool>')
    .addOption(new Option('--schedule <on|off>', 'only say whether it is checked regularly').choices(['on', 'off']))
    .action(check);
  program
    .command('import')
    .description('add a flow from a flow file or a Chrome Recorder file, and say what it does')
    .argument('<file>')
    .option('--name <tool>', 'a name in place of the one in the file')
    .option('--dry-run', 'only say what it does')
    .option('--read-only', 'declare that the flow changes nothing')
    .option('--no-read-only', 'do not believe the file if it says so')
    .option('--secret <input>', 'keep this typed value of a recording with the passwords; repeatable', collect)
    .action(importFile);
  program
    .command('export')
    .description('write a flow as a file to share, a Playwright test or a stand-alone MCP server')
    .argument('<tool>', 'the name of the tool')
    .argument('[more...]', 'further tools, for a server')
    .option('--format <format>', 'flow, playwright-test or mcp-server', 'flow')
    .option('--out <path>', 'the file or folder to write, in place of stdout')
    .action(exportTool);

  program
    .command('backup')
    .description('write flows, history and settings to one file')
    .argument('<file>')
    .action(backup);
  program
    .command('restore')
    .description('replace the library with a backup, and keep a copy of it')
    .argument('<file>')
    .action(restore);

  program
    .command('connect')
    .description('add ShowOnce to an AI app’s settings; with no app, list the apps')
    .argument('[app]')
    .option('--print', 'only print the text to paste')
    .addOption(new Option('--bundle <file>', 'only write an extension for Claude Desktop (.mcpb)').conflicts('print'))
    .action(connectApp);
  program
    .command('disconnect')
    .description('take ShowOnce out of an AI app’s settings')
    .argument('<app>')
    .action(disconnectApp);
  program
    .command('doctor')
    .description('check the browser, the keychain, the port and the AI apps')
    .option('--json', 'print the findings as JSON')
    .option('--out <file>', 'save a report that holds no secrets')
    .action(doctor);

  addScheduleCommands(program);

  const config = program.command('config').description('read and change the settings');
  config.command('get').description('print all settings, one, or “token”').argument('[key]').action(getConfig);
  config.command('set').description('change a setting').argument('<key>').argument('<value>').action(setConfig);

  program
    .command('mcp')
    .description('serve MCP over stdio')
    // Meant for an AppImage's launcher, which passes it on.
    .addOption(new Option('--no-sandbox').hideHelp())
    .action(async () => (await import('./relay')).relay());
  program
    .command('serve')
    .description('run without a window, and serve MCP over HTTP')
    .option('--port <n>', 'in place of the port setting; 0 takes any free one')
    .option('--host <address>', 'listen there, not on 127.0.0.1; beyond loopback it needs SHOWONCE_TOKEN')
    .option('--allow-host <name>', 'a name by which clients call this server; repeatable', collect)
    .option(
      '--browser <address>',
      'a Playwright server or CDP endpoint, in place of SHOWONCE_BROWSER; repeatable',
      collect,
    )
    .action(serve);

  // After the commands, which would inherit the leave to take extra arguments.
  return program
    .option('--hidden', 'open the app in the tray only')
    .allowExcessArguments()
    .action(async (options: { hidden?: boolean }) => {
      const word = program.args.find((other) => flowFilesIn([other]).length === 0);
      if (word === undefined) return openApp({ ...options, files: flowFilesIn(program.args) });
      throw new AppError('usage', `ShowOnce has no command named ${quoteList([word])}.`, {
        advice: `The commands are ${program.commands.map((command) => command.name()).join(', ')}.`,
      });
    });
}

async function main(): Promise<number> {
  try {
    // Said outright, because commander reads the arguments differently when it sees Electron.
    await createProgram().parseAsync(process.argv.slice(2), { from: 'user' });
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    const problem = toProblem(error);
    tellAsItIs(problemText(translateProblem(problem)));
    if (problem.code === 'internal' && problem.details) tellAsItIs(problem.details);
    return problem.code === 'usage' ? EXIT.usage : EXIT.failed;
  }
}

exitAfter(main());
