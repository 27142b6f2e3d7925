/** `showonce schedule`. */
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import dayjs from 'dayjs';
import { quoteList } from '../../shared/inputs';
import { dateLocale, translate } from '../../shared/language/translate';
import { AppError } from '../../shared/problem';
import { DAY_KEYS, type ScheduleEntry, type ScheduleView, type When, whenWords } from '../../shared/schedule';
import { findTool, withHost } from './connect';
import { parseInputs } from './run';
import { print, printJson, table, tell } from './terminal';

interface AddOptions {
  every?: string;
  at?: string;
  days?: string;
  folder: string;
  format: string;
  input?: string[];
  allowChanges?: boolean;
}

const STATE_WORDS: Record<ScheduleView['state'], string | undefined> = {
  on: undefined,
  off: 'It is switched off.',
  paused: 'It waits while serving is paused.',
  unallowed: 'The flow has been edited and changes something. It does not run until you allow that again.',
  unkept: 'It runs only while the app is open, or “showonce serve” is running.',
};
const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');

const timeText = (time: number): string => dayjs(time).format('YYYY-MM-DD HH:mm');

function daysIn(text: string): number[] {
  const dayOf = (word: string): number => {
    const day = WEEKDAYS.findIndex((name) => word.length >= 2 && name.startsWith(word));
    if (day >= 0) return day;
    throw new AppError('usage', `${quoteList([word])} is not a day of the week.`, {
      advice: `The days are ${DAY_KEYS.join(', ')}.`,
    });
  };
  const days = text
    .toLowerCase()
    .split(',')
    .flatMap((part) => {
      const [from = 0, to = from] = part.split('-').map((word) => dayOf(word.trim()));
      return Array.from({ length: ((to - from + 7) % 7) + 1 }, (_, ahead) => (from + ahead) % 7);
    });
  return [...new Set(days)];
}

export function whenIn({ every, at, days = 'mon-sun' }: Pick<AddOptions, 'every' | 'at' | 'days'>): When {
  if (at !== undefined) return { by: 'days', days: daysIn(days), time: at.padStart(5, '0') };
  const [, amount, unit] = /^(\d+) ?([mhd])$/i.exec(every ?? '') ?? [];
  if (!unit) throw new AppError('usage', 'Say when it runs: --every 30m, --every 2h, or --at 09:00.');
  return { by: 'interval', minutes: Number(amount) * ({ h: 60, d: 1440 }[unit.toLowerCase()] ?? 1) };
}

function tellNext({ state, nextAt }: ScheduleView): void {
  if (state === 'on' || state === 'unkept') tell(`The next run is at ${timeText(nextAt)}.`);
  const words = STATE_WORDS[state];
  if (words) tell(words);
}

async function add(tool: string, options: AddOptions): Promise<void> {
  const { folder, format, input = [], allowChanges } = options;
  const plan = { when: whenIn(options), inputs: parseInputs(input), folder: folder && resolve(folder), format };
  const view = await withHost(async (host) =>
    host.call('saveSchedule', { flowId: (await findTool(host, tool)).id, plan, allowChanges }),
  );
  print(view.id);
  tellNext(view);
}

const lastText = (entry?: ScheduleEntry): string => (entry ? `${timeText(entry.at)} ${translate(entry.outcome)}` : '');

async function list(options: { json?: boolean }): Promise<void> {
  const views = await withHost((host) => host.call('listSchedules', {}));
  if (options.json) return printJson(views);
  if (views.length === 0) return tell('There are no schedules yet. Make one with “showonce schedule add”.');
  const rows = views.map(({ id, tool, when, isOn, nextAt, entries, folder }) => [
    id,
    tool,
    translate(whenWords(when, dateLocale())),
    isOn ? timeText(nextAt) : '',
    lastText(entries[0]),
    folder,
  ]);
  print(table(['Id', 'Tool', 'When', 'Next run', 'Last run', 'Folder'].map(translate), rows));
  for (const { id, state, entries } of views) {
    for (const words of [STATE_WORDS[state], entries[0]?.problem?.message])
      if (words) tell(`${id}: ${translate(words)}`);
  }
}

async function runNow(id: string): Promise<void> {
  const { entries, folder } = await withHost((host) => host.call('runSchedule', { id }));
  const { problem, files = [] } = entries[0] ?? {};
  // Never `usage`: the command was right and the run failed.
  if (problem) throw AppError.from({ ...problem, code: 'stopped' });
  for (const file of files) print(resolve(folder, file));
}

export function addScheduleCommands(program: Command): void {
  const schedule = program.command('schedule').description('run a flow regularly, and save its result to a folder');
  const allowing = (): Option => new Option('--allow-changes', 'agree that it changes something with nobody asked');
  const switching =
    (isOn: boolean) =>
    async (id: string, { allowChanges }: { allowChanges?: boolean }) =>
      tellNext(await withHost((host) => host.call('switchSchedule', { id, isOn, allowChanges })));
  schedule
    .command('add')
    .description('make a schedule, and print its id')
    .argument('<tool>')
    .addOption(new Option('--every <time>', 'the time between runs, such as 30m or 2h').conflicts(['at', 'days']))
    .option('--at <hh:mm>', 'a time of day')
    .option('--days <days>', 'with --at: only these days, such as mon-fri or mon,thu')
    .requiredOption('--folder <path>', 'where the results go')
    .addOption(new Option('--format <format>', 'the kind of file').choices(['csv', 'xlsx']).default('csv'))
    .option('--input <name=value>', 'a value; repeat for each input', (pair, pairs: string[] = []) => [...pairs, pair])
    .addOption(allowing())
    .action(add);
  schedule.command('list').description('list the schedules').option('--json', 'print them as JSON').action(list);
  schedule.command('run').description('run one now, and print the paths of its files').argument('<id>').action(runNow);
  schedule.command('off').description('switch a schedule off').argument('<id>').action(switching(false));
  schedule
    .command('on')
    .description('switch a schedule on')
    .argument('<id>')
    .addOption(allowing())
    .action(switching(true));
  schedule
    .command('remove')
    .description('remove a schedule; its files stay')
    .argument('<id>')
    .action((id: string) => withHost((host) => host.call('deleteSchedule', { id })));
}
