/** A run as its caller sees it, over MCP and on the command line alike. */
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { LIMITS } from '../../shared/limits';
import { problemText } from '../../shared/problem';
import { positionText } from '../../shared/queue';
import { ROW_LIMIT_ARGUMENT } from '../../shared/row-limit';
import type { Run, RunStep, TypedResult } from '../../shared/run';
import { ROOM_BESIDE_ROW } from './files';
import { UNKNOWN_OUTCOME } from './identity';
import { PagedResult } from './paging';

/** Clients cut or set aside longer replies. */
export const REPLY_CHARS = 40_000;
/** Kept free for `status`, `run_id` and `more`. */
const ENVELOPE_CHARS = 1000;

export function errorReply(text: string): CallToolResult {
  // No structuredContent: clients check it against the output schema even in an error.
  return { isError: true, content: [{ type: 'text', text: text.slice(0, REPLY_CHARS - 1) }] };
}

/** Some clients show the model only the text, and some only the object. */
export function dataReply(data: Record<string, unknown>): CallToolResult {
  return { structuredContent: data, content: [{ type: 'text', text: JSON.stringify(data) }] };
}

/** Which lists the site has more rows of, and how to get them. */
function partialNote({ partial = [], result, resultFacts }: Run): string | undefined {
  if (partial.length === 0) return undefined;
  const lists = partial.map((name) => {
    const rows = result?.[name];
    return Array.isArray(rows) ? `${name} than the ${rows.length} that were read` : name;
  });
  const how = partial.some((name) => resultFacts?.limited.includes(name))
    ? `Try a higher ${ROW_LIMIT_ARGUMENT} (up to ${LIMITS.rows}), or narrower values.`
    : 'Narrower values would show the rest.';
  const warning = resultFacts?.changes ? ' Running it again also repeats its changes on the site.' : '';
  return `The site has more rows of ${lists.join(', and of ')}. ${how}${warning}`;
}

/** What a caller must know beside the result: what was left undone, and what was left unread. */
export function doneNote(run: Run): string | undefined {
  const omitted = (run.omissions ?? []).flatMap(({ text, matters }) => (matters ? text : []));
  return [...omitted, partialNote(run)].join(' ').trim() || undefined;
}

export function doneObject(run: Run, result: TypedResult | undefined = run.result): Record<string, unknown> {
  const more = doneNote(run);
  return { status: 'done', ...result, ...(more && { more }) };
}

/** Which step, what was expected, and what to do next. */
export function failureText({ steps, problem, status }: Run): string {
  // The user wrote it for the caller, and its advice is what was done before it.
  if (problem?.code === 'stop_step') return `The task stopped: ${problemText(problem)}`;
  const step = steps.find(({ id, state }) => (problem?.stepId ? id === problem.stepId : state === 'failed'));
  const number = step && steps.filter(({ signIn }) => signIn === step.signIn).indexOf(step) + 1;
  const verb = status === 'failed' ? 'failed' : 'did not finish';
  const where = step ? `${step.signIn ? 'Sign-in step' : 'Step'} ${number} (${step.sentence}) ${verb}.` : '';
  const next = status === 'unknown' ? UNKNOWN_OUTCOME : problem?.advice;
  return [where, problem?.message ?? 'The run was stopped.', next].filter(Boolean).join(' ');
}

const pagedRuns = new WeakMap<Run, PagedResult>();

function pagedResultOf(run: Run): PagedResult {
  const roomBeside = (name: string): number =>
    ROOM_BESIDE_ROW[run.resultFacts?.specs.find((spec) => spec.name === name)?.kind ?? 'value'] ?? 0;
  const chars = REPLY_CHARS - ENVELOPE_CHARS - (doneNote(run)?.length ?? 0);
  const paged = pagedRuns.get(run) ?? new PagedResult(run.result ?? {}, chars, roomBeside);
  pagedRuns.set(run, paged);
  return paged;
}

/** Puts `note` before whatever else the reply says. */
export function withNote(reply: CallToolResult, run: Run, note: string): CallToolResult {
  const { structuredContent: data, content } = reply;
  if (data) return dataReply({ ...data, run_id: run.id, more: [note, data.more].filter(Boolean).join(' ') });
  return errorReply([note, ...content.map((part) => (part.type === 'text' ? part.text : ''))].join(' '));
}

export function runReply(run: Run, offset = 0): CallToolResult {
  if (run.status === 'running' && run.waitingFor) {
    const next =
      'Tell the user, then call get_run with this run_id to wait for the result. Do not start the task again.';
    return dataReply({ status: 'needs_person', run_id: run.id, more: `${run.waitingFor.text} ${next}` });
  }
  if (run.status === 'running') {
    const state = run.position ? positionText(run.position) : 'Still running.';
    const more = `${state} Call get_run with this run_id to wait for the result. Do not start the task again.`;
    return dataReply({ status: 'running', run_id: run.id, more });
  }
  if (run.status !== 'done') return errorReply(failureText(run));
  const paged = pagedResultOf(run);
  if (offset > paged.length) {
    return errorReply(`The offset ${offset} is past the end of the result, which is at ${paged.length}.`);
  }
  const { result, next, cut, resumed } = paged.partAt(offset);
  const notes = [
    resumed && `The first row of ${resumed} here continues the last one of the previous part: join their texts.`,
    cut && `The last row of ${cut} here is cut, and goes on in the next part.`,
    next !== undefined && `This is only a part. For the next, call get_run with this run_id and offset ${next}.`,
  ].filter(Boolean);
  const more = [...notes, doneNote(run)].join(' ').trim();
  return dataReply({ ...doneObject(run, result), ...(notes.length > 0 && { run_id: run.id, more }) });
}

export interface StepProgress {
  /** Counts up from 1. It only rises, by fractions within a step. */
  progress: number;
  /** Absent within a step, whose length is not known. */
  total?: number;
  step: RunStep;
  /** What a long step or a repeat is at. */
  within?: string;
}

const WITHIN_EVERY_MS = 2000;

/** Returns a listener for a run's states that reports each step when it begins, and now and then while it lasts. */
export function onEachStep(report: (progress: StepProgress) => void): (run: Run) => void {
  const begun = new Set<string>();
  let last = { at: 0, count: 0, within: '' };
  return ({ steps }) => {
    const total = steps.filter(({ id, state }) => state !== 'skipped' || begun.has(id)).length;
    const at = performance.now();
    for (const step of steps) {
      const { id, state, progress: within } = step;
      if (state !== 'waiting' && state !== 'skipped' && !begun.has(id)) {
        begun.add(id);
        last = { at, count: 0, within: '' };
        report({ progress: begun.size, total, step });
      } else if (state === 'running' && within && within !== last.within && at - last.at >= WITHIN_EVERY_MS) {
        last = { at, count: last.count + 1, within };
        report({ progress: begun.size + last.count / (last.count + 1), step, within });
      }
    }
  };
}
