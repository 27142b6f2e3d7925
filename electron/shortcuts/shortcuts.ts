import type { Logger } from 'pino';
import { AppError } from '../../shared/problem';
import type { Run } from '../../shared/run';
import { within } from '../browser/session';
import type { HostEmitter } from '../host/types';
import type { Library } from '../library/library';
import { signInKeyOf } from '../library/sign-ins';
import type { Outcome, Runner, RunRequest } from '../replay/runner';
import { whyNoShortcut } from './eligibility';
import { Evidence, onFirstRead, type Sample, seenOn } from './evidence';
import { type Learned, nothingLearned, type Route } from './learned';
import { learnFrom } from './learner';
import { isEmpty } from './proven';
import { doubtOf, fits, isDue, knowsValues, wasTaken } from './routes';
import { Traces } from './traces';
import { type Arrival, Trip } from './trip';

/** How long a call waits for what is being learned from the one before it. */
const PATIENCE_MS = 3000;
const KEPT_DURATIONS = 15;

const keyOf = ({ flowId, version }: Run): string => `${flowId} ${version}`;
const withLatest = (durations: number[], ms: number): number[] => [...durations, Math.round(ms)].slice(-KEPT_DURATIONS);

/** Answers a run by its flow's shortcut where that is safe, and otherwise runs the steps and learns from them. */
export class Shortcuts {
  private readonly evidence = new Evidence();
  /** At most one for each version. Runs that end meanwhile only leave their evidence. */
  private readonly lessons = new Map<string, Promise<void>>();
  private readonly traces = new Traces();
  private readonly closing = new AbortController();

  constructor(
    private readonly library: Library,
    private readonly runner: Runner,
    private readonly events: HostEmitter,
    private readonly log: Logger,
  ) {}

  async run(run: Run, request: RunRequest): Promise<Outcome> {
    const { caller, onPicture, upTo, stepper, isSlow } = request;
    if (caller.kind === 'check' || upTo || stepper || isSlow || !this.isWanted(run, request))
      return this.runner.run({ ...request, onEnd: () => this.traces.leave(request.flow) });
    // A run that starts again has had its try.
    const mayAnswer = caller.kind !== 'test' && !onPicture && !run.shortcut;
    const lesson = this.lessons.get(keyOf(run));
    if (mayAnswer && lesson) await within(PATIENCE_MS, lesson);
    return (mayAnswer && (await this.answer(run, request))) || this.observe(run, request);
  }

  async close(): Promise<void> {
    this.closing.abort(new AppError('stopped', 'ShowOnce is closing.'));
    await Promise.all(this.lessons.values());
  }

  private isWanted(run: Run, { flow }: RunRequest): boolean {
    const { settings, shortcuts } = this.library;
    return (
      !whyNoShortcut(flow) && settings.all().shortcuts && !shortcuts.isOff(run.flowId) && !this.learned(run).dropped
    );
  }

  private learned({ flowId, version }: Run): Learned {
    return this.library.shortcuts.get(flowId, version) ?? nothingLearned();
  }

  private change(run: Run, edit: (learned: Learned) => void): void {
    try {
      const learned = this.learned(run);
      edit(learned);
      this.library.shortcuts.save(run.flowId, run.version, learned);
      this.events.emit('shortcut', { flowId: run.flowId });
    } catch (error) {
      this.log.error({ err: error, run: run.id }, 'could not store a shortcut');
    }
  }

  private revisionOf({ flow }: RunRequest): number {
    return this.library.signIns.get(signInKeyOf(flow)).revision;
  }

  private trip(request: RunRequest): Trip {
    const ignore = (): void => undefined;
    const silent = { onStep: ignore, onProgress: ignore, onValues: ignore, onNote: ignore, onWrite: ignore };
    return new Trip({ runner: this.runner, traces: this.traces }, { ...request, ...silent });
  }

  private async arrive(run: Run, request: RunRequest, route: Route): Promise<Arrival> {
    const { flow, values } = request;
    if (!knowsValues(flow, route, values))
      return { surprise: 'The shortcut had not yet been proven with a value of this kind.' };
    const recheck = { surprise: 'It was time to check the shortcut against the steps.' };
    if (isDue(flow, route, this.revisionOf(request))) return recheck;
    const arrival = await this.trip(request).take(route.way, request, true);
    if ('surprise' in arrival) return arrival;
    // Other runs may have ended while this one waited for its turn.
    const now = this.learned(run).routes.find(({ id }) => id === route.id);
    if (!now || now.isDoubted) return recheck;
    const doubt = doubtOf(now, request, arrival.result);
    return doubt ? { surprise: doubt } : arrival;
  }

  private async answer(run: Run, request: RunRequest): Promise<Outcome | undefined> {
    const { routes } = this.learned(run);
    if (routes.length === 0) return undefined;
    const route = routes.find((each) => fits(each, request.values));
    if (!route) {
      run.shortcut = { used: false, why: 'The shortcut had not yet been proven with these values.' };
      return undefined;
    }
    const began = performance.now();
    const arrival = await this.arrive(run, request, route).catch(() => ({ surprise: 'The shortcut broke off.' }));
    if ('surprise' in arrival) {
      run.shortcut = { used: false, why: arrival.surprise };
      return undefined;
    }
    run.shortcut = { used: true, kind: route.way.kind };
    for (const step of run.steps) step.state = 'skipped';
    this.change(run, (learned) => {
      learned.served++;
      learned.shortcutMs = withLatest(learned.shortcutMs, performance.now() - began);
      for (const each of learned.routes) if (each.id === route.id) each.servedSinceCheck++;
    });
    return { result: arrival.result, partial: arrival.partial, taken: route.taken };
  }

  private async observe(run: Run, request: RunRequest): Promise<Outcome> {
    const { flow, values, rowLimit } = request;
    let seen: ReturnType<typeof seenOn> | undefined;
    let openedAt = Infinity;
    let address = '';
    const outcome = await this.runner.run({
      ...request,
      beforeStep: onFirstRead(flow, (url) => {
        address = url;
      }),
      onStep: (id, state) => {
        if (id === flow.steps[0]?.id && state === 'done') openedAt = performance.now();
        request.onStep(id, state);
      },
      onEnd: (stage) => {
        this.traces.leave(flow, this.learned(run).routes.find((each) => fits(each, values))?.way);
        seen = seenOn(stage, flow, openedAt);
      },
    });
    const { result, partial = [], taken = [], problem } = outcome;
    const sample = !problem && result && seen && { values, rowLimit, result, partial, taken, address, ...seen };
    // A site can remember a filter that its address does not show, and a page that has changed may send other requests.
    const casts = (route: Route): boolean =>
      fits(route, values) ? run.healed === true : !sample || wasTaken(route, sample);
    this.change(run, (learned) => {
      for (const route of learned.routes) route.isDoubted ||= casts(route);
      const ms = run.steps.reduce((sum, step) => sum + (step.signIn ? 0 : (step.durationMs ?? 0)), 0);
      if (sample) learned.stepsMs = withLatest(learned.stepsMs, ms);
    });
    if (sample) this.study(run, request, sample);
    return outcome;
  }

  private study(run: Run, request: RunRequest, sample: Sample): void {
    const { flow, values, rowLimit, caller, onStep, onWrite } = request;
    const key = keyOf(run);
    const earlier = this.evidence.of(key);
    if (!isEmpty(sample.result)) this.evidence.add(key, sample);
    if (this.lessons.has(key)) return;
    const learn = (): Promise<void> =>
      learnFrom({
        trip: this.trip({ flow, values, rowLimit, caller, onStep, onWrite, signal: this.closing.signal }),
        sample,
        earlier,
        revision: this.revisionOf(request),
        learned: () => this.learned(run),
        change: (edit) => this.closing.signal.aborted || this.change(run, edit),
      });
    const lesson = new Promise(setImmediate)
      .then(learn)
      // An error's message can quote an address or a header.
      .catch((error: unknown) =>
        this.log.warn({ run: run.id, kind: (error as Error).name }, 'could not learn a shortcut'),
      )
      .finally(() => this.lessons.delete(key));
    this.lessons.set(key, lesson);
  }
}
