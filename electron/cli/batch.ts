/** `showonce batch`. */
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { type Command, Option } from 'commander';
import { BATCH_LIMITS, BatchChoices, type BatchPreview, type BatchView, isReady, ROW_STATES } from '../../shared/batch';
import { quoteList } from '../../shared/inputs';
import { translate } from '../../shared/language/translate';
import { AppError, problemText } from '../../shared/problem';
import { fileFault } from '../host/process/home';
import type { HostLink } from '../host/process/link';
import { findTool, withHost } from './connect';
import { readUpTo, writeOut } from './files';
import { interruption, print, table, tell } from './terminal';

interface Options extends Omit<BatchChoices, 'header' | 'columns' | 'maxRows'> {
  out?: string;
  check?: boolean;
  header?: string;
  column?: string[];
  maxRows?: string;
}

export function addBatchCommand(program: Command): void {
  const oneOf = (about: 'decimal' | 'dates' | 'hidden' | 'totals' | 'repeats', text: string): Option =>
    new Option(`--${about} <how>`, text).choices(BatchChoices.shape[about].unwrap().options);
  program
    .command('batch')
    .description('run a flow for every row of a CSV or Excel file; the same command again continues it')
    .argument('<tool>')
    .argument('<file>')
    .option('--out <file>', 'save the rows with their results as .csv or .xlsx, in place of CSV on stdout')
    .option('--check', 'show the values of every row, and run nothing')
    .option('--column <input=heading>', 'the column of an input; repeatable', (pair, pairs: string[] = []) => [
      ...pairs,
      pair,
    ])
    .option('--sheet <name>', 'the sheet of a workbook')
    .option('--header <line>', 'the line of the headings; 0 if there are none')
    .option('--encoding <name>', 'the encoding of a CSV file that is not Unicode, such as gbk or windows-1252')
    .addOption(oneOf('decimal', 'the decimal mark'))
    .addOption(oneOf('dates', 'the order of day, month and year'))
    .addOption(oneOf('hidden', 'rows that are hidden or filtered out'))
    .addOption(oneOf('totals', 'rows that look like sums or notes'))
    .addOption(oneOf('repeats', 'rows that an earlier batch has run'))
    .option('--max-rows <n>', 'the most rows of a list in each result')
    .action(batch);
}

function choicesOf({ out: _out, check: _check, column = [], header, maxRows, ...rest }: Options): BatchChoices {
  const whole = (option: string, text?: string): number | undefined => {
    if (text === undefined || /^\d{1,9}$/.test(text)) return text === undefined ? text : Number(text);
    throw new AppError('usage', `${option} takes a whole number, not ${quoteList([text])}.`);
  };
  const columns = column.map((pair) => {
    const at = pair.indexOf('=');
    if (at < 1) throw new AppError('usage', `--column takes INPUT=HEADING, not ${quoteList([pair])}.`);
    return [pair.slice(0, at), pair.slice(at + 1) || null];
  });
  return {
    ...rest,
    columns: Object.fromEntries(columns),
    header: whole('--header', header),
    maxRows: whole('--max-rows', maxRows),
  };
}

/** Before the first row, so that hours of work do not end at a wrong path. */
function checkOut(out: string, file: string): void {
  if (out === '') throw new AppError('usage', 'The path after --out is empty.');
  if (/\.(xls|xlsm|ods|json)$/i.test(out)) throw new AppError('usage', '--out takes a .csv or .xlsx file.');
  const [from, to] = [file, out].map((path) => (existsSync(path) ? statSync(path, { bigint: true }) : undefined));
  if (to?.isDirectory()) throw new AppError('usage', `${out} is a folder, not a file.`);
  if (to?.isFile() && to.ino === from?.ino && to.dev === from.dev)
    throw new AppError('usage', '--out names the file that the rows come from. Choose another.');
  try {
    accessSync(to ? out : dirname(out), constants.W_OK);
  } catch (error) {
    throw new AppError('not_found', `${out} cannot be written: ${fileFault(error)}.`);
  }
}

function requireReady(preview: BatchPreview): void {
  const { questions, columnFaults, faults, faultCount, headings, inputs } = preview;
  if (isReady(preview)) return;
  const open = questions.filter(({ answer }) => answer === undefined);
  for (const { about, text, answers } of open) {
    tell(text);
    for (const { value, words } of answers)
      tell(about === 'sheet' ? `  --sheet ${JSON.stringify(value)}` : `  --${about} ${value}: ${translate(words)}`);
  }
  // Until these two are settled, the faults may be those of a wrong reading.
  if (!open.some(({ about }) => about === 'sheet' || about === 'encoding')) {
    for (const fault of [...columnFaults, ...faults]) tell(fault);
    if (faultCount > faults.length) tell(`There are ${faultCount - faults.length} more faults.`);
    const names = quoteList(inputs.map(({ name }) => name));
    const isUnmatched = inputs.every(({ column }) => column === null);
    if (columnFaults.length > 0 && (preview.total > 0 || isUnmatched))
      tell(
        `The columns are ${quoteList(headings)}, and the inputs are ${names}. Match them with --column INPUT=HEADING.`,
      );
    if (isUnmatched && preview.header > 0)
      tell(`Line ${preview.header} was taken for the headings. --header names another line, or 0 for none.`);
  }
  throw new AppError('usage', 'Nothing was run.');
}

function tellPlan({ questions, notes, total, toRun, changes }: BatchPreview): void {
  for (const { about, answer } of questions) {
    if (about === 'encoding') tell(`The file is read as ${answer}. --encoding says otherwise.`);
    if (about === 'sheet') tell(`The rows come from the sheet “${answer}”.`);
  }
  for (const note of notes) tell(note);
  if (toRun < total) tell(`${total - toRun} of the ${total} rows were already run, and are not run again.`);
  if (toRun < total && questions.some(({ about }) => about === 'repeats'))
    tell('--repeats run would run them a second time.');
  if (toRun > 0) tell(changes ? `Rows to run: ${toRun}. Each changes something.` : `Rows to run: ${toRun}.`);
}

async function follow(
  host: HostLink,
  start: () => Promise<BatchView>,
  { total, toRun }: BatchPreview,
): Promise<BatchView> {
  let ended = total - toRun;
  let line: number | undefined;
  host.on('batch', ({ latest }) => {
    if (!latest || latest.line === line || latest.state === 'waiting') return;
    line = latest.line;
    tell(`[${++ended}/${total}] Line ${line}: ${ROW_STATES[latest.state]}`);
    if (latest.state !== 'done') tell(latest.text);
  });
  let askId: string | undefined;
  host.on('run', ({ waitingFor }) => {
    if (waitingFor && waitingFor.askId !== askId) tell(waitingFor.text);
    askId = waitingFor?.askId;
  });
  const interrupted = interruption();
  try {
    const { id } = await start();
    interrupted
      .then(() => {
        tell('Pausing after the row that is under way.');
        return host.call('pauseBatch', { id });
      })
      // If the host is gone, the wait below says so.
      .catch(() => {});
    return await host.call('waitForBatch', { id });
  } catch (error) {
    throw host.channel.isOpen && !host.farewell ? error : cutOff();
  }
}

function cutOff(): AppError {
  return new AppError('stopped', 'ShowOnce closed before the batch ended.', {
    advice: 'Run the same command again to continue. No row that changed something is repeated.',
  });
}

function tellEnd({ counts, total, problem }: BatchView): void {
  const { done, failed, changed, unknown, waiting } = counts;
  if (problem) tell(problemText(problem));
  if (failed > 0) tell(`Rows that failed and changed nothing: ${failed}. The same command tries them again.`);
  if (changed > 0) tell(`Rows that failed after their change was made: ${changed}. They are not run again.`);
  if (unknown > 0) tell(`Rows whose outcome is unknown: ${unknown}. Check them on the site. They are not run again.`);
  if (waiting > 0) tell(`Rows not run yet: ${waiting}. The same command continues with them.`);
  const summary = `Rows done: ${done} of ${total}.`;
  if (done < total) throw new AppError('stopped', summary);
  tell(summary);
}

async function batch(tool: string, file: string, options: Options): Promise<void> {
  const { out, check } = options;
  const choices = choicesOf(options);
  if (out !== undefined) checkOut(out, file);
  const tooLarge = `${file} is larger than ${BATCH_LIMITS.fileBytes / 1e6} MB, the most that a batch reads.`;
  const base64 = (await readUpTo(file, BATCH_LIMITS.fileBytes, tooLarge)).toString('base64');
  const ran = await withHost(async (host) => {
    const request = { flowId: (await findTool(host, tool)).id, fileName: basename(file), base64, choices };
    const preview = await host.call('previewBatch', { ...request, sample: check ? BATCH_LIMITS.rows : 0 });
    requireReady(preview);
    tellPlan(preview);
    if (check) {
      const rows = preview.sample.map(({ values }) => values);
      return print(
        table(
          preview.inputs.map(({ name }) => name),
          rows,
        ),
      );
    }
    if (choices.repeats === 'run' && preview.changes)
      tell('If you give this command again to continue, leave out --repeats run.');
    const view = await follow(host, () => host.call('startBatch', request), preview);
    if (host.farewell) throw cutOff();
    const format = extname(out ?? '').toLowerCase() === '.xlsx' ? 'xlsx' : 'csv';
    return { view, bytes: Buffer.from(await host.call('exportBatch', { id: view.id, format }), 'base64') };
  });
  if (!ran) return tell('Every row passed the check. Nothing was run.');
  if (out !== undefined) {
    writeOut(out, ran.bytes);
    tell(`Wrote ${out}.`);
  } else {
    // The byte order mark is for Excel, and would get in the way of the next program in a pipe.
    const text = new TextDecoder().decode(ran.bytes);
    if (process.stdout.isTTY) print(text.trimEnd());
    else process.stdout.write(text);
  }
  tellEnd(ran.view);
}
