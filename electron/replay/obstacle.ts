/** Noticing that a run has met something that only a person can pass. ShowOnce never tries to pass it. */
import { fillAddress, originOf } from '../../shared/address';
import { answersCaptcha } from '../../shared/captcha-steps';
import { type Hurdle, hurdleSentence, isSignInAddress } from '../../shared/challenges';
import { allSteps } from '../../shared/flow';
import { valueText } from '../../shared/inputs';
import { AppError, type Problem } from '../../shared/problem';
import type { Step } from '../../shared/steps';
import { readOpenSession, type Session, within } from '../browser/session';
import type { Standing } from '../page/challenges';
import { breathe, type RunContext } from './step-context';

const LOOK_MS = 1000;
const POLL_MS = 200;
/** How long a step looks for its target before a challenge ends it, and before one does that may pass by itself. */
const PATIENCE_MS = { usual: 1500, mayPass: 8000 };
/** The failures that such a page causes. */
const SYMPTOMS = /^(sign_in|target_missing|site_error|no_effect|off_site|timeout)$/;

/** Where a person takes over. It holds cookies, so it is kept in memory only. */
export interface Obstacle {
  hurdle: Hurdle;
  url: string;
  /** Where signing in, or else the task, begins. */
  entrance: string;
  /** The page itself, if it came in answer to a form and its address would not bring it back. */
  html?: string;
  /** As the run left it, so that a code which was just sent still fits. */
  session?: Session;
}

function needsPerson(hurdle: Hurdle, { flow }: RunContext): AppError {
  return new AppError('sign_in', hurdleSentence(hurdle, new URL(flow.sites[0] ?? '').host));
}

async function challengeShown({ stage }: RunContext): Promise<Standing['challenge']> {
  const { world } = stage.current;
  return within(LOOK_MS, world.call(world.mainFrameId, 'challenge'));
}

async function standingOf({ stage }: RunContext): Promise<Standing | undefined> {
  const { world } = stage.current;
  return within(LOOK_MS, world.call(world.mainFrameId, 'standing'));
}

/** Call what it returns each time that a target is not found. It throws once a challenge stands in the target's place. */
export function challengeLookout(context: RunContext): () => Promise<void> {
  const began = performance.now();
  let lookAt = began + PATIENCE_MS.usual;
  return async () => {
    if (performance.now() < lookAt) return;
    const asked = await challengeShown(context);
    lookAt = performance.now() + LOOK_MS;
    if (asked && (!asked.mayPass || performance.now() - began > PATIENCE_MS.mayPass))
      throw needsPerson(asked.kind, context);
  };
}

/** What was read from a challenge is not the site's answer. */
export async function refuseChallengePage(context: RunContext): Promise<void> {
  const asked = await challengeShown(context);
  if (asked?.isSure) throw needsPerson(asked.kind, context);
}

/** A step that was recorded on a CAPTCHA is never done: it is left out, or left to a person if the CAPTCHA is there. */
export async function isLeftToPerson(context: RunContext, step: Step): Promise<boolean> {
  if (!answersCaptcha(step)) return false;
  const page = await standingOf(context);
  if (page?.hasCaptcha || page?.challenge?.kind === 'captcha') throw needsPerson('captcha', context);
  return true;
}

/** Call it after the sign-in's steps, before the task leaves the page on which the site may be asking for more. */
export async function refuseUnlessIn(context: RunContext, steps: Step[]): Promise<void> {
  const giveUpAt = performance.now() + PATIENCE_MS.mayPass;
  let page = await standingOf(context);
  while (page?.challenge?.mayPass && performance.now() < giveUpAt) {
    await breathe(context, POLL_MS);
    page = await standingOf(context);
  }
  const asked = page?.challenge;
  if (asked && (asked.isSure || (asked.kind === 'code' && !page?.offersSignOut)))
    throw needsPerson(asked.kind, context);
  // A sign-in that was made by hand has only its address for steps.
  const isByHand = steps.every(({ kind }) => kind === 'open');
  if (isByHand && (page?.asksToSignIn || page?.offersSignIn)) throw needsPerson('sign-in', context);
}

async function hurdleBehind(problem: Problem, context: RunContext): Promise<Hurdle | undefined> {
  const { flow, stage } = context;
  const isSigningIn = flow.signIn?.steps.some(({ id }) => id === problem.stepId) ?? false;
  const { url = '', status = 0 } = stage.traffic.exchanges.findLast(({ kind }) => kind === 'page') ?? {};
  // A secret's field on the wrong site is a warning, and names no site that the run was kept from.
  if (problem.code === 'off_site' && !problem.site) return undefined;
  if (problem.code === 'off_site')
    return isSigningIn || isSignInAddress(url) || isSignInAddress(problem.site ?? '') ? 'provider' : undefined;
  // A secret that the task itself types is needed again on each run, whoever signs in.
  if (flow.steps.some(({ id, kind }) => id === problem.stepId && kind === 'secret')) return undefined;
  const page = await standingOf(context);
  if (page?.challenge) return page.challenge.kind;
  if (isSigningIn && page?.hasCaptcha) return 'captcha';
  // The browser's own prompt for a password leaves no session to take over.
  if ((status === 401 || flow.httpAuth) && !page?.asksToSignIn && !page?.offersSignIn) return undefined;
  if (problem.code === 'sign_in') return 'sign-in';
  if (status >= 500 || problem.code === 'timeout') return undefined;
  const isRefused = (status === 401 || status === 403) && page?.offersSignIn;
  const isAtTheDoor = page?.offersSignIn && page.isBare && isSignInAddress(url);
  return page?.asksToSignIn || isRefused || isAtTheDoor ? 'sign-in' : undefined;
}

async function placeOf(hurdle: Hurdle, { flow, stage, values }: RunContext): Promise<Omit<Obstacle, 'hurdle'>> {
  const { page } = stage.current;
  const url = page.url();
  const first = allSteps(flow).find((step) => step.kind === 'open');
  const entrance = first ? fillAddress(first.url, (name) => valueText(values[name])) : (flow.sites[0] ?? '');
  // A pop-up cannot finish without the page that opened it.
  const isUsable = flow.sites.includes(originOf(url)) && stage.current === (await stage.tabs[0]);
  if (!isUsable || hurdle === 'provider' || hurdle === 'sign-in') return { entrance, url: entrance };
  const { method } = stage.traffic.exchanges.findLast(({ kind, tab }) => kind === 'page' && tab === page) ?? {};
  return { entrance, url, html: method === 'POST' ? await within(LOOK_MS, page.content()) : undefined };
}

/** If a person could get a failed run further: where, and the problem in those terms. */
export async function findObstacle(
  problem: Problem,
  context: RunContext,
  saved: Session | undefined,
): Promise<{ obstacle: Obstacle; problem: Problem } | undefined> {
  const { flow, stage } = context;
  if (!SYMPTOMS.test(problem.code) || context.signal.aborted || stage.openPages.length === 0) return undefined;
  const hurdle = await hurdleBehind(problem, context);
  if (!hurdle) return undefined;
  const session = await readOpenSession(stage.current.page.context(), stage.openPages, flow.sites, saved);
  const { stepId, site, message } = problem;
  return {
    obstacle: { hurdle, session, ...(await placeOf(hurdle, context)) },
    problem:
      problem.code === 'sign_in'
        ? problem
        : { ...needsPerson(hurdle, context).problem, stepId, site, details: message },
  };
}
