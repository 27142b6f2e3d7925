/** The steps that look at the page and do nothing to it. */
import type { Condition } from '../../shared/conditions';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { conditionText } from '../../shared/sentences';
import type { Effects, PerKind, StepOf } from '../../shared/steps';
import type { Sighting } from '../page/conditions';
import { frameOf, withValues } from './locate';
import { breathe, browserClosed, fill, type StepContext } from './step-context';

/** The page has answered before a check begins, so what is not there is not waited on for long. */
const VERDICT_MS = 2000;
const LOOK_EVERY_MS = 50;
const BOOLEAN_WORDS = { true: ['true', 'yes'], false: ['false', 'no'] };

export interface Verdict {
  /** Undefined if the page does not let it be decided just now. */
  holds: boolean | undefined;
  /** What the page shows, as a sentence. */
  seen: string;
}

const UNREADY: Verdict = { holds: undefined, seen: 'The page was still loading.' };

/** A stop that the user added. The message is theirs, and nothing is added to it. */
export class UserStop extends AppError {
  constructor(context: StepContext, step: StepOf<'stop'>) {
    super('stop_step', fill(context, step.message));
  }
}

export function plainText(text: string): string {
  return text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
}

async function isFrameInSight({ stage }: StepContext, frameId: string): Promise<boolean> {
  const { world } = stage.current;
  for (let at: string | undefined = frameId; at && at !== world.mainFrameId; at = world.parentOf(at)) {
    if (!(await world.callWithOwner(at, 'isInSight'))) return false;
  }
  return true;
}

async function judgeText(context: StepContext, text: string): Promise<Verdict> {
  const { world } = context.stage.current;
  const [main, ...others] = await Promise.all(
    [...new Set([world.mainFrameId, ...world.frameIds])].map(async (id) => {
      const shows = await world.call(id, 'showsText', text);
      return shows && isFrameInSight(context, id);
    }),
  );
  if (main || others.includes(true)) return { holds: true, seen: 'It is still there.' };
  return main === undefined ? UNREADY : { holds: false, seen: 'It is not there.' };
}

function judgeValue(sighting: Sighting, wanted: string): Verdict {
  if (sighting.found === 'none') return { holds: false, seen: 'It is not there.' };
  if (sighting.found === 'many')
    return { holds: undefined, seen: 'It cannot be told from its look-alikes, and ShowOnce does not guess.' };
  const { value, checked } = sighting;
  const accepted = [plainText(value), ...(checked === undefined ? [] : BOOLEAN_WORDS[`${checked}`])];
  return {
    holds: accepted.includes(plainText(wanted)),
    seen: value ? `It holds ${quoteList([value], 1, 200)}.` : 'It is empty.',
  };
}

/** One look at the page as it is now. */
export async function judge(context: StepContext, condition: Condition): Promise<Verdict> {
  if (condition.is === 'text') return judgeText(context, fill(context, condition.text));
  const { world } = context.stage.current;
  const target = withValues(context, condition.target);
  const frameId = await frameOf(context, condition.target);
  if (!frameId)
    return (await world.call(world.mainFrameId, 'origin')) ? { holds: false, seen: 'It is not there.' } : UNREADY;
  if (condition.is === 'list') {
    const outcome = await world.call(frameId, 'read', target, condition.reading);
    if (!outcome) return UNREADY;
    if (outcome.found === 'changed') return { holds: undefined, seen: `It is not as it was recorded: ${outcome.how}.` };
    if (outcome.found === 'many') return judgeValue(outcome as Sighting, '');
    const holds = outcome.found === 'one' && outcome.value.length > 0;
    return { holds, seen: holds ? 'It still has rows.' : 'It has none.' };
  }
  const sighting = await world.call(frameId, 'sight', target);
  if (!sighting) return UNREADY;
  if (condition.is === 'value') return judgeValue(sighting, fill(context, condition.value));
  const holds = sighting.found !== 'none';
  return { holds, seen: holds ? 'It is still there.' : 'It is not there.' };
}

/** Looks until the verdict will do or the time is up. A page that is loading has until the step's deadline. */
async function lookUntil(
  context: StepContext,
  condition: Condition,
  willDo: (holds: Verdict['holds']) => boolean,
  patienceMs: number,
): Promise<Verdict> {
  const giveUpAt = performance.now() + patienceMs;
  for (; ; await breathe(context, LOOK_EVERY_MS)) {
    const verdict = await judge(context, condition);
    if (willDo(verdict.holds)) return verdict;
    if (context.stage.current.page.isClosed()) throw browserClosed();
    await context.clearWay('missing');
    const now = performance.now();
    if (now > context.deadline || (now > giveUpAt && verdict !== UNREADY)) return verdict;
  }
}

/** For "only if" and "stop", where either answer changes the run, so that doubt must end it. */
export async function decide(context: StepContext, condition: Condition): Promise<boolean> {
  const { holds, seen } = await lookUntil(context, condition, (holds) => holds !== undefined, VERDICT_MS);
  if (holds !== undefined) return holds;
  throw new AppError('check', `Could not tell whether ${conditionText(condition, context.values)}. ${seen}`, {
    advice: 'If the site has changed, point at it again in the flow.',
  });
}

/**
 * An answer that comes by socket, worker or interval gives no sign that it is on its way. Call this before an action
 * that a condition follows, and what it returns afterwards: a page whose text has not changed is given a while to.
 */
export async function watchText(
  context: StepContext,
  effects: Effects = {},
): Promise<(() => Promise<void>) | undefined> {
  const { socket, lagMs, page, requests } = effects;
  if (!socket && (lagMs === undefined || page || requests?.some(({ required }) => required))) return undefined;
  const signature = async (): Promise<string> => {
    const { world } = context.stage.current;
    return String(await Promise.all(world.frameIds.map((id) => world.call(id, 'textSignature'))));
  };
  const before = await signature();
  return async () => {
    if ((await signature()) !== before) return;
    const giveUpAt = Math.min(context.deadline, performance.now() + Math.max(VERDICT_MS, (lagMs ?? 0) * 3));
    while (performance.now() < giveUpAt) {
      await breathe(context, LOOK_EVERY_MS);
      if ((await signature()) !== before) return context.answer({}, true);
    }
  };
}

export const CHECKS: Pick<PerKind<Promise<void>, [StepContext]>, 'expect' | 'until' | 'stop'> = {
  async expect({ condition }, context) {
    const { holds, seen } = await lookUntil(context, condition, (holds) => holds === true, VERDICT_MS);
    if (holds) return;
    const { world } = context.stage.current;
    const gist = /^(text|element)$/.test(condition.is) && (await world.call(world.mainFrameId, 'gist'));
    throw new AppError(
      'check',
      `The flow checks that ${conditionText(condition, context.values)}. ${seen}${gist ? ` The page says: “${gist}”` : ''}`,
      { advice: 'Check the values. If the site has changed, change the check.' },
    );
  },

  async until({ condition, it }, context) {
    const wanted = it === 'appears';
    const { holds, seen } = await lookUntil(context, condition, (holds) => holds === wanted, Infinity);
    if (holds === wanted) return;
    const awaited = conditionText(condition, context.values, !wanted);
    throw new AppError(
      'timeout',
      `The flow waits until ${awaited}, and gave up after ${context.flow.timeLimits.stepSeconds} seconds. ${seen}`,
      {
        advice: 'Try again later, or give the flow’s steps more time.',
      },
    );
  },

  async stop(step, context) {
    if (await decide(context, step.condition)) throw new UserStop(context, step);
  },
};
