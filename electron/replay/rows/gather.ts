/** All of a list's rows, up to the caller's limit. */
import { LIMITS } from '../../../shared/limits';
import { AppError } from '../../../shared/problem';
import type { Row } from '../../../shared/run';
import { type Step, targetsOf } from '../../../shared/steps';
import type { StepContext } from '../step-context';
import { RowOpener } from './each';
import { redoSteps } from './redo';
import { type RowsStep, ShownList } from './shown-list';
import { Walk } from './walk';

const REPORT_MS = 250;
/** This part of a run's time is kept for the page in progress and for the steps that follow. */
const SPARE_TIME = 0.15;

export interface Gathered {
  rows: Row[];
  /** The site has further rows. */
  isPartial: boolean;
}

/** The steps after the read that are done on the same page. */
function stepsOnPage({ flow }: StepContext, step: RowsStep): Step[] {
  const later = flow.steps.slice(flow.steps.findIndex(({ id }) => id === step.id) + 1).filter(({ off }) => !off);
  const end = later.findIndex(({ kind }) => kind === 'open');
  return end < 0 ? later : later.slice(0, end);
}

/** Later steps were recorded with the list's first rows showing. */
async function restore(walk: Walk): Promise<void> {
  const { list } = walk;
  const later = stepsOnPage(list.context, list.step);
  if (later.length === 0 || (await walk.rewind()) || (await redoSteps(list))) return;
  if (later.some((step) => targetsOf(step).some(({ place }) => place)))
    throw new AppError('no_effect', 'The list was read, but it could not be turned back to its first page.', {
      advice: 'Turn off further rows for this list, or return it after the other steps.',
    });
}

export async function gatherRows(context: StepContext, step: RowsStep): Promise<Gathered> {
  let walk = await Walk.begin(new ShownList(context, step));
  if (walk.rows.length === 0)
    throw new AppError('site_error', 'The list’s rows went away while they were being read.', { advice: 'Try again.' });
  const opener = step.each && new RowOpener(walk, step.each);
  const rows: Row[] = [];
  const isLate = (): boolean =>
    (context.runTimeLeft?.() ?? Infinity) < context.flow.timeLimits.runSeconds * 1000 * SPARE_TIME;
  let [chars, reportedAt] = [2, performance.now()];
  let isPartial = true;
  for (let index = 0; ; index++) {
    const takesTime = index === walk.rows.length || opener !== undefined;
    if (takesTime && index > 0 && (step.more || opener) && isLate()) break;
    if (index === walk.rows.length && !(await walk.advance())) {
      isPartial = walk.isCut;
      break;
    }
    if (index === context.rowLimit) break;
    const row = { ...walk.rows[index]?.row, ...(await opener?.read(index)) };
    walk = opener?.walk ?? walk;
    chars += JSON.stringify(row).length + 1;
    if (chars > LIMITS.resultChars) break;
    rows.push(row);
    if (!takesTime || performance.now() - reportedAt < REPORT_MS) continue;
    reportedAt = performance.now();
    context.report(
      `${walk.page > 1 ? `Page ${walk.page}, ` : ''}${rows.length.toLocaleString('en')} ${index ? 'rows' : 'row'}`,
    );
  }
  await opener?.end();
  await restore(walk);
  context.renewDeadline();
  return { rows, isPartial };
}
