import type { FrameLocator, Locator, Page } from 'playwright';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import type { Step } from '../../shared/steps';
import type { ElementTarget, Target } from '../../shared/target';
import { type ElementState, ENGINE_NAME, type Miss, type PartQuery, type Query, SEEN_LIMIT } from '../page/protocol';
import type { SaidInstead } from '../page/reading/absence';
import { current, Healer } from './healing';
import { enterPopUp, takeFingerprints } from './imported';
import { challengeLookout } from './obstacle';
import { breathe, browserClosed, fill, type RunContext, type StepContext } from './step-context';

/** The page has settled before a step begins, so rows that do not match, or match twice, are not waited on for long. */
const VERDICT_MS = 2000;
const MOST_HOVERS = 6;
const HOVER_MS = 1000;
export const SITE_CHANGED = 'If the site has changed, open this run in ShowOnce and press “Show me where it is”.';
const NOT_THERE: Miss = { found: 'none', seen: [] };

export interface Located {
  frameId: string;
  state: ElementState;
  /** Playwright finds the element afresh for each attempt, by the same rules. */
  locator(extra?: Omit<Query, 'target'>): Locator;
  /** A part of a widget in the same frame. */
  within(query: PartQuery): Locator;
}

interface Sought {
  target: Target;
  kind?: Step['kind'];
  optional?: boolean;
}

/** Thrown for an optional step whose target is not there. */
export class Skipped extends Error {}

/** The target as a page is asked for it: with the run's values, and as the run has healed it. */
export function withValues(context: RunContext, recorded: Target): ElementTarget {
  const { frames: _frames, holds, ...target } = current(context, recorded);
  return { ...target, holds: holds && { ...holds, text: fill(context, holds.text) } };
}

function selector(query: Query | PartQuery): string {
  // Playwright gives quotes a meaning of its own.
  return `${ENGINE_NAME}=${encodeURIComponent(JSON.stringify(query)).replace(/'/g, '%27')}`;
}

/** The id of the frame that holds the target, if the frames that lead to it are there. */
export async function frameOf(context: StepContext, target: Target): Promise<string | undefined> {
  const { world } = context.stage.current;
  let frameId: string | undefined = world.mainFrameId;
  for (const frame of current(context, target).frames ?? [])
    frameId &&= await world.frameIn(frameId, 'element', { target: frame });
  return frameId;
}

function missError(
  context: StepContext,
  { target, kind }: Sought,
  { found, seen }: Miss,
  said?: SaidInstead,
): AppError {
  const label = `“${fill(context, target.label)}”`;
  const held = target.holds && quoteList([fill(context, target.holds.text)]);
  const shown = seen.filter(Boolean);
  const details = JSON.stringify(target.locators);
  const { twins } = target.fingerprint;
  if (found === 'many' && twins && seen.length > 0 && !held && !target.place) {
    const count = seen.length < SEEN_LIMIT ? seen.length : 'another number of them';
    return new AppError(
      'target_ambiguous',
      `When recorded, ${label} was one of ${twins} that look alike, and only its place told it apart. ` +
        `The page now has ${count}${shown.length > 0 ? `: ${quoteList(shown)}` : ''}. ShowOnce does not guess.`,
      { advice: SITE_CHANGED, details },
    );
  }
  if (found === 'many') {
    const message = held
      ? `More than one entry matches ${held}`
      : `The page has more than one ${target.place ? 'entry' : label}`;
    return new AppError(
      'target_ambiguous',
      `${message}${shown.length > 0 ? `: ${quoteList(shown)}` : ''}. ShowOnce does not guess.`,
      {
        advice: held || target.place ? 'Give a value that matches only one.' : SITE_CHANGED,
        details,
      },
    );
  }
  if (target.place)
    return new AppError('target_missing', 'The list has no entries.', { advice: 'Check the values.', details });
  if (held) {
    return new AppError(
      'target_missing',
      `Nothing on the page matches ${held}.${shown.length > 0 ? ` It shows ${quoteList(shown)}.` : ''}`,
      {
        advice: 'Check the value.',
        details,
      },
    );
  }
  if (said?.isAnswer) {
    return new AppError('target_missing', `In place of the result, the site says: “${said.text}”`, {
      advice: 'Check the values.',
      blames: 'values',
      details,
    });
  }
  return new AppError(
    'target_missing',
    kind === 'read'
      ? `The result ${label} is not on this page.${said ? ` Where it was, the site says: “${said.text}”` : ''}`
      : `Could not find ${label} on the page.`,
    {
      advice: `Check the values. ${SITE_CHANGED}`,
      details,
    },
  );
}

/** Asks until `look` finds its target, or it is clear that it will not. */
export async function untilFound<T extends { found: string }>(
  context: StepContext,
  step: Sought,
  look: (frameId: string) => Promise<T | Miss | undefined>,
): Promise<{ frameId: string; outcome: Exclude<T, Miss> }> {
  const began = performance.now();
  const lookForChallenge = challengeLookout(context);
  const healer = new Healer(context, step.target);
  let askAt = began + VERDICT_MS;
  for (let pause = 15; ; pause = Math.min(pause * 1.5, 150)) {
    await enterPopUp(context, step.target);
    const frameId = await frameOf(context, step.target);
    const outcome = (frameId && (await look(frameId))) || NOT_THERE;
    if (frameId && outcome.found !== 'none' && outcome.found !== 'many')
      return { frameId, outcome: outcome as Exclude<T, Miss> };
    if (step.optional) throw new Skipped();
    if (performance.now() < context.deadline && (await context.clearWay('missing'))) continue;
    const now = performance.now();
    const isVerdict = (outcome.found === 'many' || step.target.holds || step.target.place) && now - began > VERDICT_MS;
    if (context.stage.current.page.isClosed()) throw browserClosed();
    await lookForChallenge();
    const isOver = isVerdict || now > context.deadline;
    let said: SaidInstead | undefined;
    if (step.kind === 'read' && outcome.found === 'none' && (isOver || now > askAt)) {
      const { world } = context.stage.current;
      said = await world.call(frameId ?? world.mainFrameId, 'saidInstead', step.target.fingerprint.box);
      askAt = now + VERDICT_MS / 2;
    }
    if (!said?.isAnswer && (await healer.afterMiss(frameId, Boolean(isOver)))) continue;
    if (isOver || said?.isAnswer) throw missError(context, step, outcome as Miss, said);
    await breathe(context, pause);
  }
}

export function inFrame(page: Page, frames: ElementTarget[] = []): (query: Query | PartQuery) => Locator {
  const scope = frames.reduce<Page | FrameLocator>(
    (outer, frame) => outer.locator(selector({ target: frame })).contentFrame(),
    page,
  );
  return (query) => scope.locator(selector(query));
}

export async function locate(context: StepContext, step: Sought): Promise<Located> {
  const within = (query: Query | PartQuery): Locator =>
    inFrame(context.stage.current.page, current(context, step.target).frames)(query);
  let [hovers, scrolls] = [0, 0];
  const look = async (frame: string): Promise<ElementState | Miss | undefined> => {
    const { world } = context.stage.current;
    const target = withValues(context, step.target);
    for (;;) {
      const found = await world.call(frame, 'inspect', { target });
      if (found?.found !== 'none' || step.optional || step.kind === 'wait' || performance.now() > context.deadline)
        return found;
      // A menu may open only under the pointer, and a virtual list draws only the rows in view.
      if (hovers < MOST_HOVERS && (await world.call(frame, 'canReveal', target))) {
        hovers++;
        await within({ revealing: target })
          .hover({ timeout: HOVER_MS })
          .catch(() => undefined);
        await world.call(frame, 'animationsEnd');
      } else if (scrolls >= 0 && (await world.call(frame, 'scrollEntries', target, scrolls === 0))) {
        scrolls++;
        await world.call(frame, 'activity', 0);
        await breathe(context, 0);
      } else {
        if (scrolls > 0) scrolls = -1;
        return found;
      }
    }
  };
  const { frameId, outcome } = await untilFound<ElementState>(context, step, look);
  if (outcome.isDoubtful && !step.optional) {
    const healer = new Healer(context, step.target);
    if (await healer.reconsider(frameId)) return locate(context, step);
    if (healer.isAmbiguous) throw missError(context, step, { found: 'many', seen: [] });
  }
  const target = withValues(context, step.target);
  await takeFingerprints(context, step.target, target);
  return { frameId, state: outcome, within, locator: (extra) => within({ target, ...extra }) };
}
