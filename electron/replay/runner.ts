import type { BrowserContext } from 'playwright';
import { type Flow, isReadOnly } from '../../shared/flow';
import type { Values } from '../../shared/inputs';
import type { TakenTurn } from '../../shared/omissions';
import { AppError, type Problem } from '../../shared/problem';
import type { RunResult } from '../../shared/run';
import type { ContextPool } from '../browser/pool';
import type { Ticket } from '../browser/queue';
import type { PageScripts } from '../browser/scripts';
import { type Session, within } from '../browser/session';
import type { Caller } from '../host/types';
import type { SignInKey } from '../library/sign-ins';
import { type ChangeState, describeFailure } from './failure';
import type { FilePlaces } from './files';
import { type Consent, Gate } from './gate';
import { savedLogin } from './http-sign-in';
import { Keyring } from './keyring';
import { findObstacle, type Obstacle, refuseChallengePage } from './obstacle';
import { Countdown, linger, type Stepper, withSpotlight } from './pacing';
import { type SignIns, signInKeyOf } from './sign-in-key';
import { Stage } from './stage';
import type { RunContext } from './step-context';
import { Task, type TaskHooks } from './task';
import { ticketFor } from './ticket';
import { type Ended, tidy } from './tidying';

export interface RunRequest extends TaskHooks {
  flow: Flow;
  values: Values;
  rowLimit: number;
  caller: Caller;
  signal: AbortSignal;
  /** Given only when someone watches. */
  onPicture?: (jpeg: Buffer) => void;
  /** The run ends after the step of this id. */
  upTo?: string;
  stepper?: Stepper;
  /** Given if the first change waits for the person. */
  consent?: Consent;
  onHeal?: RunContext['onHeal'];
  onNote?: RunContext['onNote'];
  onFingerprint?: RunContext['onFingerprint'];
  /** In a browser window, with a pause before each step. */
  isSlow?: boolean;
  /** It starts without the saved session, and replaces that only if it succeeds. */
  isAfresh?: boolean;
  /** No other run of its sign-in may go beside it. */
  isAlone?: boolean;
  onPosition?: Ticket['onPosition'];
  /** Done in the sign-in's turn, in place of the steps. It answers with the session, if that is to be saved. */
  instead?(context: BrowserContext, keyring: Keyring): Promise<Session | undefined>;
  /** The steps have ended, well or not, and the tabs are still as they left them. */
  onEnd?(stage: Stage): void;
}

export interface Outcome {
  result?: RunResult;
  partial?: string[];
  taken?: TakenTurn[];
  problem?: Problem;
  change?: ChangeState;
  /** A person could get the run further. */
  obstacle?: Obstacle;
  picture?: Buffer;
}

export interface RunnerParts {
  pool: ContextPool;
  scripts: PageScripts;
  signIns: SignIns;
  filePlaces(): FilePlaces;
  /** Called with each of the flow's sites before a run. */
  prepareSite(site: string): Promise<void>;
  /** Throws while a person is being asked to deal with this sign-in. */
  requireFree(key: SignInKey): void;
}

const COOKIES_TIMEOUT_MS = 2000;

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** What a test that a person follows does before each step. */
function pacing(request: RunRequest, limit: Countdown, isInTheWay: () => boolean): TaskHooks['beforeStep'] {
  const { stepper, isSlow } = request;
  return async (step, context) => {
    await request.beforeStep?.(step, context);
    if (!isSlow && !stepper?.isOn) return;
    const pause = (): Promise<void> =>
      stepper?.isOn ? stepper.hold(step.id, context.signal, isInTheWay) : linger(context.signal);
    await limit.without(() => withSpotlight(context, step, pause));
  };
}

/** Replays flows. Tests, commands and MCP calls all come through here. */
export class Runner {
  constructor(private readonly parts: RunnerParts) {}

  async run(request: RunRequest): Promise<Outcome> {
    let isCrowded = false;
    const outcome = await this.inTurn(request, () => {
      isCrowded = true;
    });
    return isCrowded ? this.run({ ...request, isAlone: true }) : outcome;
  }

  /** `onCrowded` says that it gave up, because it has to sign in and other runs are using the session. */
  private async inTurn(request: RunRequest, onCrowded: () => void): Promise<Outcome> {
    const { pool, signIns, prepareSite } = this.parts;
    const { flow, caller } = request;
    const key = signInKeyOf(flow);
    const turn = await pool.takeTurn(ticketFor(request), request.signal);
    const { runSeconds } = flow.timeLimits;
    const ended = new AbortController();
    const limit = new Countdown(runSeconds * 1000, () => {
      ended.abort(
        new AppError('timeout', `The run took longer than its limit of ${runSeconds} seconds.`, {
          advice: 'Try again later, or give the flow more time.',
        }),
      );
    });
    const signal = AbortSignal.any([request.signal, ended.signal]);
    let tidying: Promise<unknown> = Promise.resolve();
    try {
      await Promise.all(flow.sites.map(prepareSite));
      this.parts.requireFree(key);
      const signIn = { ...signIns.get(key), ...(request.isAfresh && { session: undefined }) };
      const opening = pool.context({
        turn,
        revision: request.isAfresh ? -Date.now() : signIn.revision,
        session: signIn.session,
        choice: caller,
        writes: !isReadOnly(flow),
        browser: request.isSlow ? { ...flow.browser, visible: true } : flow.browser,
      });
      tidying = opening;
      const context = await untilAborted(opening, signal);
      const keyring = new Keyring(signIns, signIn, caller.secrets);
      const save = (session: Session): void => {
        if (JSON.stringify(session) === JSON.stringify(signIn.session)) return;
        signIns.update(signIn, 'session', session);
        pool.sessionSaved(turn, session);
      };
      if (request.instead) {
        tidying = request.instead(context, keyring).then((session) => session && save(session));
        await untilAborted(tidying, signal);
        return {};
      }
      const stage = new Stage({
        context,
        flow,
        session: signIn.session,
        scripts: this.parts.scripts,
        redactor: async () => keyring.redactor((await within(COOKIES_TIMEOUT_MS, context.cookies())) ?? []),
        loginFor: flow.httpAuth && ((challenge) => savedLogin(flow.httpAuth, keyring, challenge)),
        onPicture: request.onPicture,
      });
      const { isInTheWay } = turn;
      const beforeStep = pacing(request, limit, isInTheWay);
      const { consent } = request;
      const gate = consent && new Gate({ consent, flow, stage, browser: context, limit, isInTheWay });
      const beforeSignIn = (): void => {
        if (turn.goAlone()) return;
        onCrowded();
        throw new AppError('stopped', 'Another run is using the sign-in.');
      };
      const played = { ...request, signal, beforeStep, beforeSignIn, gate };
      const outcome = await this.play(played, stage, context, keyring, limit);
      request.onEnd?.(stage);
      const ending: Ended = {
        ...{ stage, context, keyring, flow, gate, values: request.values },
        isStopped: signal.aborted,
        isPlain: !outcome.problem && !request.onPicture && !flow.httpAuth,
        isVisible: request.isSlow === true || flow.browser.visible === true,
      };
      // The caller has its answer, and the next run waits for this.
      tidying = request.isAfresh && outcome.problem ? stage.close() : tidy(ending, save, this.parts.scripts);
      return outcome;
    } finally {
      limit.cancel();
      ended.abort(new AppError('stopped', 'The run has ended.'));
      tidying.then(turn.end, turn.end);
    }
  }

  private async play(
    request: RunRequest,
    stage: Stage,
    context: BrowserContext,
    keyring: Keyring,
    limit: Countdown,
  ): Promise<Outcome> {
    const { flow, values, signal } = request;
    const run: RunContext = {
      flow,
      values,
      stage,
      signal,
      files: this.parts.filePlaces(),
      result: {},
      partial: new Set(),
      rowLimit: request.rowLimit,
      onHeal: request.onHeal,
      onNote: request.onNote,
      onFingerprint: request.onFingerprint,
      runTimeLeft: () => limit.left,
      secretFor: (step) => keyring.secretFor(step),
      redactor: () => stage.redactor(),
    };
    const task = new Task(run, keyring, {
      onWrite: request.onWrite,
      onStep: (id, state) => signal.aborted || request.onStep(id, state),
      beforeStep: request.beforeStep,
      beforeSignIn: request.beforeSignIn,
      gate: request.gate,
      onProgress: (id, progress) => signal.aborted || request.onProgress?.(id, progress),
      async onValues(step, known) {
        // What a page shows can be a secret.
        const redact = await run.redactor();
        if (!signal.aborted) await request.onValues?.(step, redact(known));
      },
    });
    let outcome: Outcome = { result: run.result };
    const opened = stage.openTab();
    try {
      const work = opened.then(() => task.run(keyring.hasSession, request.upTo));
      await untilAborted(request.gate?.around(work, !request.upTo) ?? work, signal);
      await refuseChallengePage(run);
    } catch (error) {
      outcome = await describeFailure(error, task, run);
      if (outcome.problem && task.writes.length === 0)
        outcome = { ...outcome, ...(await findObstacle(outcome.problem, run, keyring.signIn.session)) };
    }
    // The window closes with the run, so the last page would hardly be seen.
    if (request.isSlow) await linger(signal).catch(() => undefined);
    await within(COOKIES_TIMEOUT_MS, opened);
    const wantsPicture = outcome.problem ? outcome.problem.code !== 'stopped' : request.onPicture !== undefined;
    const [cookies, picture] = await Promise.all([
      within(COOKIES_TIMEOUT_MS, context.cookies()),
      wantsPicture ? stage.picture() : undefined,
    ]);
    const redact = keyring.redactor(cookies ?? []);
    const { problem } = outcome;
    const texts = problem && redact({ message: problem.message, advice: problem.advice, details: problem.details });
    return {
      ...outcome,
      partial: [...run.partial],
      taken: task.taken,
      result: redact(outcome.result),
      problem: problem && { ...problem, ...texts },
      picture,
    };
  }
}
