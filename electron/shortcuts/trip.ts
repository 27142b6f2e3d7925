/** Takes a shortcut for one call, in the sign-in's turn like any run. */
import type { Flow } from '../../shared/flow';
import { type Values, valueText } from '../../shared/inputs';
import { LIMITS } from '../../shared/limits';
import { AppError } from '../../shared/problem';
import type { RunResult } from '../../shared/run';
import type { Step } from '../../shared/steps';
import { readOpenSession, type Session } from '../browser/session';
import type { Redactor } from '../redact';
import type { Runner, RunRequest } from '../replay/runner';
import { partsOf } from './eligibility';
import { onFirstRead } from './evidence';
import { type Answer, extract } from './extract';
import type { Way, Witness } from './learned';
import { isEmpty } from './proven';
import { type Reply, type Send, signedIn } from './sending';
import { fillRequest, isSameRequest } from './template';
import type { Traces } from './traces';
import { attests } from './witness';

export interface Found {
  result: RunResult;
  partial: string[];
}
/** `answer` comes with a surprise in what the site sent. */
export type Arrival = (Found | { surprise: string }) & { answer?: Answer };

export interface Access {
  send: Send;
  session?: Session;
  redactor(): Promise<Redactor>;
}

type Call = Pick<RunRequest, 'values' | 'rowLimit'>;

const STEP_SECONDS = 5;
const SIGNED_OUT = { surprise: 'The site may no longer be signed in.' };
const NO_ROWS = { surprise: 'The shortcut found nothing, so the steps made sure.' };
const DISTURBED = { surprise: 'The sign-in had been used for something else since, which the site may remember.' };
const UNFIT = { surprise: 'A value does not fit into the shortcut’s address.' };

export function answerOf({ body, contentType, url }: Reply, flow: Flow, values: Values): Answer {
  return { body, contentType, url, at: Date.now(), inputs: flow.inputs.map(({ name }) => valueText(values[name])) };
}

function faultOf({ status }: Reply): string | undefined {
  if (status === 0) return 'The site did not answer the shortcut.';
  if (status >= 300 && status < 400) return 'The site sent the shortcut to another page.';
  return status === 200 ? undefined : `The site answered the shortcut with status ${status}.`;
}

/** Opens the address, waits as the steps that led there did, and looks at the page as the flow does. */
function byAddress(flow: Flow, url: string): Flow {
  const { way, looks } = partsOf(flow);
  const effects = way.flatMap((step) => step.effects ?? []);
  const lags = effects.flatMap(({ lagMs }) => lagMs ?? []);
  const open: Step = {
    id: 'shortcut',
    kind: 'open',
    url,
    effects: {
      page: 'load',
      background: effects.flatMap(({ background }) => background ?? []),
      requests: effects.at(-1)?.requests?.map((request) => ({ ...request, required: false })),
      lagMs: lags.length > 0 ? Math.max(...lags) : undefined,
    },
  };
  const stepSeconds = Math.min(STEP_SECONDS, flow.timeLimits.stepSeconds);
  return { ...flow, steps: [open, ...looks], timeLimits: { ...flow.timeLimits, stepSeconds } };
}

export class Trip {
  readonly flow: Flow;

  /** `request` says who calls, and its signal ends the trip. */
  constructor(
    private readonly parts: { runner: Runner; traces: Traces },
    private readonly request: RunRequest,
  ) {
    this.flow = request.flow;
  }

  /** With `answers`, no steps will confirm what it finds. */
  async take(way: Way, call: Call, answers = false): Promise<Arrival> {
    const arrival = await (way.kind === 'request' ? this.ask(way, call, answers) : this.visit(way, call, answers));
    return 'result' in arrival && isEmpty(arrival.result) ? NO_ROWS : arrival;
  }

  async withSignIn<T>(work: (access: Access) => Promise<T>): Promise<T> {
    const done = Promise.withResolvers<T>();
    const turn = this.parts.runner.run({
      ...this.request,
      instead: async (context, keyring) => {
        const { session } = keyring.signIn;
        const redactor = async (): Promise<Redactor> => keyring.redactor(await context.cookies());
        done.resolve(await work({ send: signedIn(this.flow, context, session), session, redactor }));
        // Sites renew their cookies.
        return session && readOpenSession(context, [], this.flow.sites, session);
      },
    });
    turn.catch(done.reject);
    return done.promise;
  }

  /** Puts the session as the steps would. False if that takes the steps. */
  private async approach(way: Way, send: Send, answers: boolean): Promise<boolean> {
    const isUndisturbed = this.parts.traces.leave(this.flow, way);
    let isMade = isUndisturbed || !answers || way.approach !== undefined;
    for (const request of (way.approach ?? []).filter(({ mayReset }) => mayReset || !isUndisturbed)) {
      const { status } = await send(request, request.headers);
      isMade &&= status > 0 && status < 400;
    }
    if (!isMade) this.parts.traces.leave(this.flow);
    return isMade;
  }

  private async holds(witness: Witness | undefined, send: Send): Promise<boolean> {
    return !witness?.request || attests(this.flow, witness.sign, await send(witness.request, witness.request.headers));
  }

  private async ask(way: Extract<Way, { kind: 'request' }>, { values }: Call, answers: boolean): Promise<Arrival> {
    const { template, headers, witness, extraction } = way;
    const request = fillRequest(template, values);
    if (!request) return UNFIT;
    return this.withSignIn(async ({ send, redactor }): Promise<Arrival> => {
      if (!(await this.approach(way, send, answers))) return DISTURBED;
      const reply = await send(request, headers);
      const fault = faultOf(reply);
      if (fault) return { surprise: fault };
      // Asked afterwards, so that the session cannot have ended between the two.
      const [holds, redact] = await Promise.all([this.holds(witness, send), redactor()]);
      if (!holds || (witness && !witness.request && !attests(this.flow, witness.sign, reply))) return SIGNED_OUT;
      const answer = answerOf(reply, this.flow, values);
      const found = extract(extraction, answer);
      if ('surprise' in found) return { surprise: redact(found.surprise), answer };
      if (JSON.stringify(found.result).length > LIMITS.resultChars) return { surprise: 'The result is very large.' };
      return { result: redact(found.result), partial: [] };
    });
  }

  private async visit(way: Way, { values, rowLimit }: Call, answers: boolean): Promise<Arrival> {
    const { template, witness } = way;
    const wanted = fillRequest(template, values);
    if (!wanted) return UNFIT;
    if (!(await this.withSignIn(({ send }) => this.approach(way, send, answers)))) return DISTURBED;
    const givenUp = new AbortController();
    let surprise: Arrival | undefined;
    const giveUp = (why: { surprise: string }): void => {
      surprise ??= why;
      givenUp.abort(new AppError('stopped', why.surprise));
    };
    const signInSteps = new Set(this.flow.signIn?.steps.map(({ id }) => id));
    let address = '';
    const { result, partial, problem } = await this.parts.runner.run({
      ...this.request,
      flow: byAddress(this.flow, template.url),
      values,
      rowLimit,
      signal: AbortSignal.any([this.request.signal, givenUp.signal]),
      onStep: (id, state) => state === 'running' && signInSteps.has(id) && giveUp(SIGNED_OUT),
      onHeal: () => giveUp({ surprise: 'The page is no longer as it was recorded.' }),
      beforeStep: onFirstRead(this.flow, (url) => {
        address = url;
      }),
      onEnd: () => {
        if (!this.parts.traces.leave(this.flow, way) && answers) surprise ??= DISTURBED;
      },
    });
    if (surprise) return surprise;
    if (problem || !result) return { surprise: 'The shortcut’s page did not show the result.' };
    if (!isSameRequest({ url: address }, wanted)) return { surprise: 'The site sent the shortcut to another page.' };
    if (witness?.request && !(await this.withSignIn(({ send }) => this.holds(witness, send)))) return SIGNED_OUT;
    return { result, partial: partial ?? [] };
  }
}
