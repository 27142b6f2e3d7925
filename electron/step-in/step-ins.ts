/** The remedy for a run that only a person can get further: ask, open a browser, keep the session, start again. */
import { ASK_MINUTES } from '../../shared/asks';
import { hurdleSentence } from '../../shared/challenges';
import { AppError, type Problem, problemText } from '../../shared/problem';
import type { Asks } from '../host/asks';
import type { Remedy, Setback } from '../host/attempts';
import { type SignInKey, type SignInStore, signInKeyOf } from '../library/sign-ins';
import type { Obstacle } from '../replay/obstacle';
import { sessionLeftBy, type Visits } from './visits';
import { WaitingRoom } from './waiting-room';

/** How often one run asks. A site that challenges every visit would otherwise keep the person at it for ever. */
const MOST_TIMES = 2;

export interface StepInParts {
  asks: Asks;
  signIns: SignInStore;
  visits: Visits;
}

function withAdvice(problem: Problem, advice: string): AppError {
  return AppError.from({ ...problem, advice: [advice, problem.advice].filter(Boolean).join(' ') });
}

export class StepIns {
  private readonly rooms = new Map<string, { room: WaitingRoom; through: Promise<string> }>();

  constructor(private readonly parts: StepInParts) {}

  /** Meanwhile no run may try this sign-in: the site would send another code, and void the one that the person has. */
  readonly requireFree = ({ site, account }: SignInKey): void => {
    if (this.rooms.has(JSON.stringify({ site, account })))
      throw new AppError('sign_in', `ShowOnce is already waiting for you to step in at ${new URL(site).host}.`);
  };

  readonly remedy: Remedy = async (setback) => {
    const { outcome, request, times } = setback;
    const { obstacle, problem } = outcome;
    const key = JSON.stringify(signInKeyOf(request.flow));
    let waiting = problem.code === 'sign_in' ? this.rooms.get(key) : undefined;
    if (!obstacle && !waiting) return undefined;
    if (request.caller.kind === 'check') throw withAdvice(problem, 'Test the flow, and ShowOnce asks you to step in.');
    if (!this.parts.asks.hasWindow)
      throw withAdvice(problem, 'Open the ShowOnce app and run this again, and it asks you to step in.');
    if (!waiting && obstacle) {
      if (times >= MOST_TIMES) {
        throw withAdvice(
          problem,
          'It did so again after you stepped in. If the site turns hidden browsers away, set the flow to run in a visible one.',
        );
      }
      const room = new WaitingRoom(this.parts.asks, setback);
      waiting = { room, through: this.lead(room, setback, obstacle).finally(() => this.rooms.delete(key)) };
      this.rooms.set(key, waiting);
    }
    return waiting && { note: await waiting.room.stay(setback, waiting.through) };
  };

  /** Resolves, with a sentence for the history, once the person's session is saved. */
  private async lead(room: WaitingRoom, { request, outcome }: Setback, obstacle: Obstacle): Promise<string> {
    const { signIns, visits } = this.parts;
    const { flow, caller } = request;
    const key = signInKeyOf(flow);
    const { host } = new URL(flow.sites[0] ?? '');
    const { hurdle } = obstacle;
    const reason = outcome.problem.message;
    let answer: string = await room.ask({ kind: 'step-in', host, account: key.account, reason });
    while (answer === 'open' || answer === 'plain') {
      const isPlain = answer === 'plain';
      // A plain browser starts without the session, so it begins where the flow does.
      const url = isPlain ? obstacle.entrance : obstacle.url;
      const opening = visits.open({ ...obstacle, url, isPlain, sites: flow.sites, choice: caller, like: flow.browser });
      const ended = opening.then((visit) => visit.ended);
      answer = await room.ask({ kind: 'stepping-in', host, isPlain }, ended);
      const visit = await opening;
      if (answer === 'done' || answer === 'ended') {
        signIns.saveRecorded(key, { secrets: {}, session: await sessionLeftBy(visit, host) });
        return `${hurdleSentence(hurdle, host)} You stepped in.`;
      }
      await visit.discard();
    }
    const why = answer === 'expired' ? `Nobody stepped in within ${ASK_MINUTES} minutes` : 'The user did not step in';
    throw new AppError('sign_in', problemText({ ...outcome.problem, advice: `${why}, so nothing was done.` }), {
      advice: 'Run it again when the user is there, or renew the sign-in in ShowOnce.',
    });
  }
}
