/** Opening a sitting: at a page, at the end of a flow, or at the step where a flow breaks. */
import { originOf } from '../../../shared/address';
import type { Flow } from '../../../shared/flow';
import type { Values } from '../../../shared/inputs';
import { mayChange } from '../../../shared/lead-in';
import { AppError, type Problem } from '../../../shared/problem';
import type { RunResult } from '../../../shared/run';
import { sentenceText } from '../../../shared/sentences';
import type { Step } from '../../../shared/steps';
import { literal } from '../../../shared/template';
import type { FlowDetail } from '../../../shared/views';
import type { RecordingParts } from '../../host/recording-service';
import { planResumption } from '../../host/resuming';
import { type SignIn, signInKeyOf, signInSite } from '../../library/sign-ins';
import { pickedOnTheWay } from '../../recorder/prior';
import { Keyring } from '../../replay/keyring';
import { type LeadIn, playLeadIn } from '../../replay/lead-in';
import { Attempt } from './attempt';
import { allowedAddress } from './sites';
import { Sitting } from './sitting';
import type { ExplorationOptions } from './types';

/** A broken step takes this long to show itself, and a client waits a minute for the whole reply. */
const LEAD_IN_STEP_SECONDS = 12;
const RECENT_RUNS = 20;
const RESULT_CHARS = 2000;

/** The flow that a sitting goes on from. */
export interface Origin {
  detail: FlowDetail;
  /** How many of its steps were done. */
  place: number;
  isRepair: boolean;
  /** What it was replayed with. */
  values: Values;
}

export interface Opening {
  parts: RecordingParts;
  options: ExplorationOptions;
  numbers: { next: number };
  drafts: Attempt['drafts'];
  signal: AbortSignal;
  /** Closes the browser of the attempt before. A start that is refused does not get this far. */
  makeRoom(): Promise<void>;
  /** Called as soon as there is a browser to close. */
  onOpen(attempt: Attempt): void;
}

async function open(opening: Opening, url: string, signIn: SignIn, like?: Flow['browser']): Promise<Attempt> {
  const { parts, options } = opening;
  const secrets = { ...(options.mayUseSignIn(originOf(url)) && options.caller.secrets), ...options.secrets };
  const keyring = new Keyring(parts.library.signIns, signIn, secrets);
  await opening.makeRoom();
  await parts.prepareSite(originOf(url));
  const attempt = new Attempt(
    await Sitting.open({ parts, options, url, keyring, like }),
    opening.numbers,
    opening.drafts,
  );
  attempt.secretNames = Object.keys(secrets);
  opening.onOpen(attempt);
  return attempt;
}

function play(
  { sitting }: Attempt,
  flow: Flow,
  signal: AbortSignal,
  rest: Partial<LeadIn>,
): ReturnType<typeof playLeadIn> {
  const { parts, keyring } = sitting.setting;
  const { window } = sitting.recording;
  const stepSeconds = Math.min(flow.timeLimits.stepSeconds, LEAD_IN_STEP_SECONDS);
  return playLeadIn({
    flow: { ...flow, timeLimits: { ...flow.timeLimits, stepSeconds } },
    last: flow.steps.at(-1) as Step,
    values: {},
    keyring,
    context: window.context,
    source: window,
    stage: sitting.stage,
    scripts: parts.scripts,
    files: parts.filePlaces(),
    signal,
    onStep: () => undefined,
    ...rest,
  }).finally(() => {
    sitting.stage.fault = undefined;
  });
}

/** A run saves its session also where nobody signs in. */
function holdsAnything({ procedure, secrets, session }: SignIn): boolean {
  const kept = [secrets.byName, session?.cookies, session?.origins];
  return procedure !== undefined || kept.some((part) => Object.keys(part ?? {}).length > 0);
}

export async function startAtPage(opening: Opening, typed: string, account?: string): Promise<Attempt> {
  const { parts, options, signal } = opening;
  const url = await allowedAddress(options, typed);
  const [site, mayUse] = [signInSite(originOf(url)), options.mayUseSignIn(originOf(url))];
  if (account && !mayUse) throw signInRefusal(url);
  const signIn = parts.library.signIns.toStartFrom(site, mayUse && account !== '' ? account : null);
  const attempt = await open(opening, url, signIn);
  const { sitting } = attempt;
  const step: Step = { id: 'start', kind: 'open', url: literal(url) };
  let state = signIn.session ? 'with the saved sign-in' : 'signed out';
  if (signIn.procedure) {
    const { steps, sites } = signIn.procedure;
    const flow = { ...sitting.flow, sites, steps: [step], signIn: { account: signIn.account, steps } };
    const { problem } = await play(attempt, flow, signal, {});
    state = problem ? `where signing in failed: ${problem.message}` : `signed in as “${signIn.account}”`;
  } else if (!mayUse && holdsAnything(parts.library.signIns.latest(site)))
    state = 'signed out: the user has not allowed this site’s saved sign-in';
  attempt.start = `Started at ${url}, ${state}.`;
  sitting.takeDialogs();
  const { intake } = sitting.recording;
  const first = intake.begin(sitting.tab, url);
  intake.accepts = ({ kind }) => kind !== 'open' && kind !== 'history';
  await sitting.perform(step, signal);
  intake.accepts = () => true;
  if (first) intake.pictures.ofPage(sitting.tab, first);
  return attempt;
}

function signInRefusal(url: string): AppError {
  return new AppError('sign_in', `The user has not allowed the saved sign-in for ${new URL(url).host}.`, {
    advice: 'Only the user can allow it, in ShowOnce.',
  });
}

async function resultText({ sitting }: Attempt, result: RunResult): Promise<string> {
  // Before it is cut, which could halve a secret.
  const text = JSON.stringify((await sitting.redactor())(result));
  return text.length > RESULT_CHARS ? `${text.slice(0, RESULT_CHARS)}…` : text;
}

function stopOf(
  flow: Flow,
  place: number,
  values: Values,
  { code, message, advice }: Problem,
  isHeld: boolean,
): string {
  const step = `step ${place + 1} (${sentenceText(flow.steps[place] as Step, values)})`;
  if (isHeld) return `It stopped before ${step}, which changes something on the site, and was not done.`;
  return `It broke at ${step}: ${message}${code !== 'stopped' && advice?.includes('may have been done') ? ` ${advice}` : ''}`;
}

export async function startFromFlow(
  opening: Opening,
  name: string,
  isRepair: boolean,
  inputs?: Record<string, unknown>,
): Promise<Attempt> {
  const { parts, options, signal } = opening;
  const { flows, signIns, runs } = parts.library;
  const detail = flows.find(name);
  const flow = signIns.withRenewal(detail.flow);
  const url = await allowedAddress(options, flow.sites[0] ?? '');
  const mayUse = options.mayUseSignIn(originOf(url));
  if (!mayUse && (flow.signIn || flow.httpAuth)) throw signInRefusal(url);
  const request = { flowId: detail.id, purpose: 'record', afterStepId: flow.steps.at(-1)?.id ?? '', inputs } as const;
  const { values } = planResumption(flow, { ...request, changes: 'by-hand' });
  const key = signInKeyOf(flow);
  const attempt = await open(
    opening,
    url,
    mayUse ? signIns.get(key) : signIns.toStartFrom(key.site, null),
    flow.browser,
  );
  const { sitting } = attempt;
  const failure = runs.list({ flowId: detail.id, limit: RECENT_RUNS }).find((run) => run.problem)?.problem;
  const isTrial = !isRepair && inputs !== undefined && opening.drafts.has(flow.name);
  let isHeld = false;
  const { result, problem } = await play(attempt, flow, signal, {
    values,
    triesResults: isRepair || isTrial,
    async beforeStep(step) {
      if (!mayChange(flow, step)) return;
      const isKnownBroken = isRepair && failure?.stepId === step.id;
      isHeld =
        isKnownBroken || !(await options.confirm?.((await sitting.redactor())(sentenceText(step, values)), signal));
      if (isHeld) throw new AppError('stopped', 'The step changes something.');
    },
  });
  signal.throwIfAborted();
  if (isRepair && !problem)
    throw new AppError('usage', 'Every step of the flow worked, so there is nothing to repair.', {
      advice: 'If it fails only with certain values, give those as inputs.',
    });
  const place = problem ? flow.steps.findIndex(({ id }) => id === problem.stepId) : flow.steps.length;
  if (problem && (place < 0 || problem.code === 'sign_in' || problem.code === 'off_site'))
    throw new AppError(problem.code, `The flow could not be replayed. ${problem.message}`, {
      advice: 'Only the user can mend that, in ShowOnce.',
    });
  const steps = flow.steps.slice(0, place);
  const played = await Promise.allSettled(sitting.stage.tabs);
  const tabs = played.map((tab) =>
    sitting.recording.window.tabs.findIndex(({ page }) => tab.status === 'fulfilled' && page === tab.value.page),
  );
  await sitting.ready(false);
  const { tab } = sitting;
  const picked = pickedOnTheWay(flow, steps, result);
  const at = place > 0 && /^http/.test(tab.url) ? tab.url : url;
  sitting.recording.begin(tab, { flow, steps, values, picked, url: at, tabs, tab: tab.index }, () => true);
  sitting.takeDialogs();
  attempt.origin = { detail, place, isRepair, values };
  const failedAt = flow.steps.findIndex(({ id }) => id === failure?.stepId);
  attempt.start = [
    `Replayed “${flow.name}” with ${JSON.stringify(values)}.`,
    problem ? stopOf(flow, place, values, problem, isHeld) : 'All its steps worked.',
    isTrial && `It read, with one row of each list: ${await resultText(attempt, result)}`,
    isRepair && failedAt >= place && isHeld && `Its last failed run ended at step ${failedAt + 1}: ${failure?.message}`,
  ]
    .filter(Boolean)
    .join(' ');
  return attempt;
}
