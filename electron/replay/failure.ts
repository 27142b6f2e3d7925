/** What a failed run tells its caller: why, and what it had already changed. */
import { quoteList } from '../../shared/inputs';
import { type Problem, toProblem } from '../../shared/problem';
import { sentenceText } from '../../shared/sentences';
import { within } from '../browser/session';
import type { Exchange } from '../browser/traffic';
import { TurnedDown } from './answers';
import { UserStop } from './conditions';
import { QUESTION_MS } from './signing-in';
import type { Stage } from './stage';
import type { RunContext } from './step-context';
import type { Task, Write } from './task';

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
function wasTurnedDown(error: unknown, since: number, stage: Stage): boolean {
  if (error instanceof TurnedDown) return true;
  const { sent, writes } = sentSince(since, stage);
  if (writes.length > 0)
    return writes.every(
      ({ status = 0, failure = '' }) => (status >= 400 && status < 500) || failure.includes('CONNECTION_REFUSED'),
    );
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

export async function describeFailure(
  error: unknown,
  task: Task,
  { flow, stage }: RunContext,
): Promise<{ problem: Problem; uncertain: boolean }> {
  const problem = { ...toProblem(error), stepId: task.step?.id };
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
    !wasTurnedDown(isStop ? error.cause : error, last.since, stage)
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
  return { problem, uncertain };
}
