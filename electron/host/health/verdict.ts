/** What one run of a published version says about its tool. */
import { allSteps, callerInputs, type Flow } from '../../../shared/flow';
import { type Trouble, usesExamples } from '../../../shared/health';
import { isRequired, quoteList, type Values } from '../../../shared/inputs';
import { nameToWords } from '../../../shared/names';
import type { Problem } from '../../../shared/problem';
import type { Run } from '../../../shared/run';
import { namesUsed, targetOf } from '../../../shared/steps';
import type { HealthRecord } from '../../library/health';

/** A site that stays away for this long, over this many runs, is more than an outage. */
const LASTING = { ms: 24 * 3_600_000, count: 3 };

export type Ended = Pick<Run, 'status' | 'inputs' | 'caller' | 'problem' | 'result' | 'healed'> & { id?: string };

export function examplesOf(flow: Flow): Values {
  const given = callerInputs(flow).filter((input) => input.example !== '' || isRequired(input));
  return Object.fromEntries(given.map(({ name, example }) => [name, example]));
}

/** Whether anything that the caller gave had reached the site when this step failed. */
function followsValues(flow: Flow, { stepId }: Problem): boolean {
  const open = new Set(callerInputs(flow).map(({ name }) => name));
  const before = flow.steps.slice(
    0,
    Math.max(
      0,
      flow.steps.findIndex(({ id }) => id === stepId),
    ),
  );
  return before.some((step) => !step.off && namesUsed(step).some((name) => open.has(name)));
}

/** `example` stands for any failure that is about the values. Nothing for one that is not about the tool. */
export function causeOf(flow: Flow, { code, status, blames, stepId }: Problem): Trouble['cause'] | undefined {
  const step = allSteps(flow).find(({ id }) => id === stepId);
  const target = step && targetOf(step);
  switch (code) {
    case 'stopped':
    case 'stop_step':
      return undefined;
    case 'sign_in':
      return 'sign_in';
    case 'site_down':
      return blames === 'computer' ? 'unchecked' : 'unreachable';
    case 'timeout':
      return blames === 'element' ? 'changed' : 'unreachable';
    case 'site_error':
      if (status === 401 || status === 403) return 'sign_in';
      if (!status) return 'example';
      if (status >= 500 || status === 408 || status === 429) return 'unreachable';
      return step && namesUsed(step).length > 0 ? 'example' : 'changed';
    case 'target_missing':
    case 'target_ambiguous':
      return target?.holds || target?.place || blames === 'values' ? 'example' : 'changed';
    case 'no_effect':
    case 'covered':
    case 'off_site':
      return 'changed';
    case 'value_refused':
    case 'check':
    case 'usage':
      return 'example';
    default:
      return 'unchecked';
  }
}

function troubleOf(
  cause: Trouble['cause'],
  problem: Problem,
  run: Ended,
  old: Trouble | undefined,
  now: number,
): Trouble {
  const { since, count } = old?.cause === cause ? { since: old.since, count: old.count + 1 } : { since: now, count: 1 };
  const lasts = cause === 'unreachable' && count >= LASTING.count && now - since >= LASTING.ms;
  return { cause, broken: cause === 'changed' || cause === 'sign_in' || lasts, problem, since, count, runId: run.id };
}

function afterSuccess({ health, notes }: HealthRecord, flow: Flow, run: Ended, now: number): HealthRecord {
  const old = health.trouble;
  const healedRunId = run.healed ? run.id : undefined;
  // Other values say nothing about the examples.
  if (!usesExamples(flow, run.inputs)) {
    const trouble = old?.cause === 'empty' || old?.cause === 'example' ? old : undefined;
    return { health: { ...health, trouble, healedRunId }, notes };
  }
  const examples = JSON.stringify(examplesOf(flow));
  const had = notes.filled?.examples === examples ? notes.filled.lists : [];
  const sizes = Object.entries(run.result ?? {}).flatMap(([name, rows]) =>
    Array.isArray(rows) ? { name, size: rows.length } : [],
  );
  const lost = sizes.filter(({ name, size }) => size === 0 && had.includes(name)).map(({ name }) => nameToWords(name));
  const problem: Problem = {
    code: 'check',
    message: `${quoteList(lost)} used to have rows for the example, and now has none.`,
    advice: 'That may be right. If it is not, the site has changed or shows this account less than before.',
  };
  const lists = [...new Set([...had, ...sizes.filter(({ size }) => size > 0).map(({ name }) => name)])];
  return {
    health: {
      ...health,
      healedRunId,
      trouble: lost.length > 0 ? troubleOf('empty', problem, run, old, now) : undefined,
    },
    notes: { ...notes, told: undefined, filled: { examples, lists } },
  };
}

function afterFailure(record: HealthRecord, flow: Flow, run: Ended, problem: Problem, now: number): HealthRecord {
  const { health, notes } = record;
  const cause = causeOf(flow, problem);
  // Someone who tests sees the failure, and may be trying odd values on purpose.
  if (!cause || run.caller.kind === 'test') return record;
  if (run.caller.kind !== 'check') {
    if (cause === 'example' || cause === 'unchecked') return record;
    const isInDoubt = followsValues(flow, problem) && !usesExamples(flow, run.inputs);
    const isCertain = problem.code === 'sign_in' || (cause === 'changed' && !isInDoubt);
    if (!isCertain) return { health, notes: { ...notes, doubtedAt: notes.doubtedAt ?? now } };
  }
  const trouble = troubleOf(cause, problem, run, health.trouble, now);
  // An outage does not mend what was broken before it.
  const hidesBreak = health.trouble?.broken && !trouble.broken && cause !== 'example';
  return hidesBreak ? record : { health: { ...health, trouble }, notes };
}

/** `broke`: the user should be told. */
export function judge(old: HealthRecord, flow: Flow, run: Ended, now: number): HealthRecord & { broke: boolean } {
  const isCheck = run.caller.kind === 'check';
  const { health, notes } = run.problem
    ? afterFailure(old, flow, run, run.problem, now)
    : afterSuccess(old, flow, run, now);
  const { trouble } = health;
  // Where calls work and only the examples fail, each check would otherwise break the tool anew.
  const failure = trouble?.broken ? `${trouble.cause} ${trouble.problem.stepId}` : undefined;
  const broke = failure !== undefined && !old.health.trouble?.broken && !(isCheck && failure === notes.told);
  if (!isCheck) return { health, notes, broke };
  return {
    health: { ...health, checkedAt: now, passed: !run.problem },
    notes: { ...notes, told: failure ?? notes.told, doubtedAt: undefined },
    broke,
  };
}
