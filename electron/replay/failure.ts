/** What a failed run tells its caller: why, and what it had already changed. */
import { quoteList } from '../../shared/inputs';
import { AppError, type Problem, toProblem } from '../../shared/problem';
import { sentenceText } from '../../shared/sentences';
import { within } from '../browser/session';
import type { Exchange } from '../browser/traffic';
import { judgeReplies } from '../changes/receipts';
import { mayWrite } from '../changes/requests';
import { TurnedDown } from './acceptance';
import { UserStop } from './conditions';
import { QUESTION_MS } from './signed-out';
import type { Stage } from './stage';
import { browserClosed, type RunContext } from './step-context';
import type { Task, Write } from './task';
import { hasFailed, wasTurnedAway } from './write-watch';

/** The run broke off, where it would otherwise have found something wrong. */
const BROKE_OFF = /^(browser|timeout|site_down|internal|disk_full)$/;

function sentSince(since: number, stage: Stage): { sent: Exchange[]; writes: Exchange[] } {
  const sent = stage.traffic.exchanges.filter(({ startedAt, kind }) => startedAt >= since && kind !== 'asset');
  return { sent, writes: sent.filter(({ method }) => method !== 'GET') };
}

/** The step makes its change by a request, it was given its full time, and nothing left that could carry one. */
function wasNeverSent(error: unknown, { step, since }: Write, { traffic }: Stage): boolean {
  return (
    toProblem(error).code === 'no_effect' &&
    (step.effects?.requests ?? []).some(({ method, required }) => required && method !== 'GET') &&
    !traffic.exchanges.some(
      ({ startedAt, method, kind }) => startedAt >= since && (method !== 'GET' || kind === 'page'),
    ) &&
    !traffic.socketMessages.some(({ at, sent }) => sent && at >= since)
  );
}

/** Whether the site certainly did not act on the change: it turned the request down, or none was sent. */
function wasTurnedDown(error: unknown, { step, since }: Write, stage: Stage, carriers: Exchange[]): boolean {
  // A message box ends the step before its reply has been judged.
  const isRefusedByReply =
    toProblem(error).code === 'value_refused' &&
    judgeReplies({ writes: carriers }, step.effects?.receipt)?.is === 'refused';
  if (error instanceof TurnedDown || isRefusedByReply) return !carriers.some(hasFailed);
  const { sent } = sentSince(since, stage);
  const writes = [...carriers, ...sent.filter((each) => each.method !== 'GET' && mayWrite(each))];
  if (writes.length > 0) return writes.every(wasTurnedAway);
  return (
    toProblem(error).code === 'value_refused' &&
    sent.length === 0 &&
    !stage.traffic.socketMessages.some(({ at }) => at >= since)
  );
}

/** The site has dealt with whatever was sent, so what the user's stop has seen is its answer. */
function wasAnswered(since: number, stage: Stage): boolean {
  return sentSince(since, stage).writes.every(({ status }) => status !== undefined && status < 500);
}

/** A page that "does not exist" often says which thing does not. */
async function missingPageWords(stage: Stage): Promise<string[]> {
  const { status } = stage.traffic.exchanges.findLast(({ kind }) => kind === 'page') ?? {};
  if (status !== 404 && status !== 410) return [];
  const { world } = stage.current;
  const said = await within(QUESTION_MS, world.call(world.mainFrameId, 'saidInstead'));
  return said ? [said.text] : [];
}

/** A browser that crashes shows in many ways, depending on what it was being asked. */
function unlessBrowserWent(error: unknown, stage: Stage): unknown {
  const { code, message, details = '' } = toProblem(error);
  if (code === 'browser') return AppError.from({ ...toProblem(error), retryAfterMs: 0 });
  const isSymptom = /^(internal|target_missing|no_effect|site_down)$/.test(code) && stage.openPages.length === 0;
  return isSymptom ? browserClosed(details || message) : error;
}

function itemSentences({ item, writes }: Task): string[] {
  const changed = [...new Set(writes.flatMap((write) => (write.answered && write.item !== item && write.item) || []))];
  return [
    item && `This was at ${quoteList([item.text])}, item ${item.number} of ${item.count} in “${item.list}”.`,
    changed.length > 0 &&
      `The changes for ${quoteList(
        changed.map(({ text }) => text),
        50,
      )} were already made.`,
    item && item.number < item.count && 'The items after it were not begun.',
  ].filter((sentence) => typeof sentence === 'string');
}

/**
 * What a failed run had changed. `refused`: it tried, and certainly changed nothing. `unknown`: the site's answer to a
 * change was not seen. `partly`: the run broke off after a change that was made.
 */
export type ChangeState = 'refused' | 'unknown' | 'partly';

export async function describeFailure(
  error: unknown,
  task: Task,
  { flow, stage }: RunContext,
): Promise<{ problem: Problem; change?: ChangeState }> {
  const problem = { ...toProblem(unlessBrowserWent(error, stage)), stepId: task.step?.id };
  const said =
    /^(target_missing|site_error|no_effect)$/.test(problem.code) && !problem.message.includes('site says')
      ? await task.complaints()
      : [];
  if (said.length === 0 && problem.code === 'site_error' && !problem.message.includes('site says'))
    said.push(...(await missingPageWords(stage)));
  if (said.length > 0) problem.message += ` The site says: ${quoteList(said, 3, 200)}`;

  const isStop = error instanceof UserStop;
  const last = task.writes.at(-1);
  const open =
    last &&
    !last.answered &&
    !wasNeverSent(error, last, stage) &&
    !wasTurnedDown(isStop ? error.cause : error, last, stage, task.watch.carriers(last.step, last.since))
      ? last
      : undefined;
  const uncertain = open !== undefined && !(isStop && wasAnswered(open.since, stage));
  const made = (!uncertain && open) || task.writes.findLast(({ answered }) => answered);
  const stepWords = ({ step, values }: Write): string =>
    `Step ${flow.steps.indexOf(step) + 1} (${sentenceText(step, values)})`;
  if (made?.item && made.item !== task.item)
    problem.advice = 'Leave out the items that are done when you run this again.';
  else if (made)
    problem.advice = `${stepWords(made)} changes something and was already ${isStop ? 'sent' : 'done'}. Check the site before you run this again.`;

  const items = itemSentences(task);
  if (isStop) problem.advice = [...items, problem.advice ?? []].flat().join(' ') || undefined;
  else problem.message = [problem.message, ...items].join(' ');
  if (task.watch.unmarked().length > 0 || last) problem.retryAfterMs = undefined;
  if (uncertain) return { problem, change: 'unknown' };
  if (!made) return { problem, change: last && 'refused' };
  const hasBrokenOff = BROKE_OFF.test(problem.code) || toProblem(error).retryAfterMs !== undefined;
  return { problem, change: hasBrokenOff ? 'partly' : undefined };
}
