/** One model's session: takes its calls in turn, and words the replies. */
import { isWebAddress } from '../../../shared/address';
import type { Flow } from '../../../shared/flow';
import { AppError, toProblem } from '../../../shared/problem';
import { sentenceText } from '../../../shared/sentences';
import type { FlowDetail } from '../../../shared/views';
import { within } from '../../browser/session';
import type { RecordingParts } from '../../host/recording-service';
import { redactorFor } from '../../redact';
import type { ActionInput } from './actions';
import type { Attempt } from './attempt';
import { waitFor } from './checking';
import { type Call, checkedCall, failureText } from './failures';
import { journalText } from './journal-text';
import { type Outcome, onPage, type PageCall } from './on-page';
import { keepSignIn, prepare, save } from './saving';
import { placeholdersOf } from './secrets';
import { performAll } from './several';
import { type Opening, startAtPage, startFromFlow } from './starting';
import type { Exploration, ExplorationOptions, Reply } from './types';

/** A page that is stuck in a script answers no question. */
const LOOK_MS = 25_000;

export interface Seats {
  /** Throws if too many browsers are open. */
  take(): void;
  leave(): void;
}

export class Explorer implements Exploration {
  private attempt?: Attempt;
  private plan?: string;
  private turn: Promise<unknown> = Promise.resolve();
  private readonly numbers = { next: 1 };
  private readonly drafts = new Map<string, FlowDetail>();
  private readonly ended = new AbortController();
  /** The steps that there were when the person took over. */
  private stepsBefore: string[] = [];

  constructor(
    private readonly parts: RecordingParts,
    private readonly options: ExplorationOptions,
    private readonly seats: Seats,
  ) {}

  act(name: string, args: unknown, given?: AbortSignal): Promise<Reply> {
    const signal = AbortSignal.any([this.ended.signal, ...(given ? [given] : [])]);
    return this.inTurn(() => this.reply(signal, () => this.dispatch(checkedCall(name, args), signal)));
  }

  draft(args: unknown): Promise<Flow> {
    return this.inTurn(async () => {
      const { input } = checkedCall('save_flow', args) as Extract<Call, { name: 'save_flow' }>;
      const { draft } = await prepare(this.requireAttempt(), input);
      keepSignIn(this.parts.library, draft);
      return draft.flow;
    });
  }

  handOver(): Promise<void> {
    return this.inTurn(async () => {
      const { sitting } = this.requireAttempt();
      this.attempt?.rejoin();
      this.stepsBefore = (await sitting.recording.draftSoFar()).flow.steps.map(({ id }) => id);
      await sitting.setWithPerson(true);
    });
  }

  takeBack(): Promise<Reply> {
    return this.inTurn(() =>
      this.reply(this.ended.signal, async () => {
        const { sitting } = this.requireAttempt();
        await sitting.setWithPerson(false);
        const { steps, inputs } = (await sitting.recording.draftSoFar()).flow;
        const values = Object.fromEntries(inputs.map(({ name, example }) => [name, example]));
        const done = steps.filter(({ id }) => !this.stepsBefore.includes(id)).map((step) => sentenceText(step, values));
        const text =
          done.length > 0
            ? `The person did this, and it is in the journal: ${done.join('. ')}.`
            : 'The person added no step.';
        return { text, showsChanges: true };
      }),
    );
  }

  async close(): Promise<void> {
    this.ended.abort(new AppError('stopped', 'This browser has been closed.'));
    // Closing the browser ends an action that waits for its page. One that is just opening it is waited for.
    await this.leave();
    await this.inTurn(() => this.leave());
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async leave(): Promise<void> {
    const { attempt } = this;
    this.attempt = undefined;
    await attempt?.sitting.close();
    this.seats.leave();
  }

  private requireAttempt(): Attempt {
    if (this.attempt) return this.attempt;
    throw new AppError('usage', 'No page is open.', { advice: 'Call navigate_to_url or start_exploring first.' });
  }

  /** Throws if the tab shows what the model may not see, as after the list of sites has changed. */
  private requireAllowedPage({ sitting }: Attempt): void {
    const url = sitting.tab.url.replace(/^blob:/, '');
    const refusal = url.startsWith('about:') ? undefined : sitting.refusalOf(url);
    if (refusal) throw refusal;
  }

  private async reply(signal: AbortSignal, work: () => Promise<Outcome>): Promise<Reply> {
    let outcome: Outcome;
    try {
      signal.throwIfAborted();
      outcome = await work();
    } catch (error) {
      const problem = signal.aborted ? ({ code: 'stopped', message: 'It was stopped.' } as const) : toProblem(error);
      if (problem.code === 'internal')
        this.parts.log.error({ err: await this.redacted(problem.details) }, 'an exploring action failed');
      outcome = {
        problem,
        text: failureText(problem),
        showsChanges: !/^(usage|duplicate|stopped|target_\w+)$/.test(problem.code),
      };
    }
    const { problem, saved, sentence, showsChanges } = outcome;
    const sitting = this.attempt?.sitting;
    const { dialog, tab, isGone } = sitting ?? {};
    const isInSight =
      tab &&
      !dialog &&
      !isGone &&
      !sitting?.isWithPerson &&
      !signal.aborted &&
      isWebAddress(tab.url) &&
      !sitting?.refusalOf(tab.url);
    // A start that failed leaves nothing to go on with.
    const abandoned = this.attempt?.isStarted ? undefined : this.attempt;
    const changes =
      isInSight && showsChanges && !abandoned && (await within(LOOK_MS, this.requireAttempt().sight.changes()));
    const isShown = problem !== undefined && problem.code !== 'usage' && problem.code !== 'duplicate';
    const taken =
      outcome.picture ??
      (isInSight && (isShown || this.options.onPicture) ? await sitting?.stage.picture() : undefined);
    if (taken && !outcome.picture) this.options.onPicture?.(taken);
    const lines = [
      sentence && `Done: ${sentence}.`,
      abandoned?.start,
      outcome.text,
      abandoned?.start && 'No page is open now.',
      ...(sitting?.notes.splice(0) ?? []),
      dialog &&
        `A ${dialog.type()} box is open: ${JSON.stringify(dialog.message().slice(0, 500))}. Answer it with handle_dialog.`,
      changes,
    ];
    const words = await this.redacted({ text: lines.filter(Boolean).join('\n'), sentence, problem });
    if (abandoned) await this.leave();
    return {
      ...words,
      problem: problem && words.problem && { ...words.problem, code: problem.code },
      saved,
      picture: isShown ? taken : outcome.picture,
      isError: problem !== undefined,
    };
  }

  private async redacted<T>(data: T): Promise<T> {
    const given = redactorFor(Object.values({ ...this.options.caller.secrets, ...this.options.secrets }));
    return ((await this.attempt?.sitting.redactor()) ?? given)(given(data));
  }

  private async start(given: Omit<ActionInput<'start_exploring'>, 'intent'>, signal: AbortSignal): Promise<Outcome> {
    const { url, from_flow: from, repair_flow: repair } = given;
    if ([url, from, repair].filter(Boolean).length > 1)
      throw new AppError('usage', 'Give only one of url, from_flow and repair_flow.');
    const flow = from || repair;
    const opening: Opening = {
      parts: this.parts,
      options: this.options,
      numbers: this.numbers,
      drafts: this.drafts,
      signal,
      makeRoom: async () => {
        await this.leave();
        this.seats.take();
      },
      onOpen: (attempt) => {
        this.attempt = attempt;
      },
    };
    if (!flow && !url) await this.leave();
    const started = flow
      ? startFromFlow(opening, flow, !from, given.inputs)
      : url
        ? startAtPage(opening, url, given.account)
        : undefined;
    const attempt = await started?.finally(() => this.attempt ?? this.seats.leave());
    this.plan = given.plan ?? (flow ? undefined : this.plan);
    if (!attempt) return { text: 'The journal is empty. Open the task’s first page with navigate_to_url.' };
    attempt.isStarted = true;
    const secrets = placeholdersOf(attempt);
    const advice =
      repair &&
      'Do what the first step that is not done yet was meant to do, with the same values, then call save_flow. The steps after it are kept.';
    const lines = flow
      ? [await journalText(attempt), advice]
      : [attempt.start, secrets.length > 0 && `Secrets that you can type: ${secrets.join(', ')}`];
    return { text: lines.filter(Boolean).join('\n'), showsChanges: true };
  }

  private async dispatch(call: Call, signal: AbortSignal): Promise<Outcome> {
    const { name, input } = call;
    if (this.attempt?.sitting.isWithPerson) throw new AppError('busy', 'The person has the browser now.');
    if (name === 'evaluate_script' && !this.options.allowScripts())
      throw new AppError('usage', 'The user has not allowed scripts.');
    if (name === 'start_exploring') return this.start(input, signal);
    if (name === 'perform_flow') return performAll(input, (each) => this.dispatch(each, signal), signal);
    if (name === 'navigate_to_url' && !this.attempt) {
      const outcome = await this.start({ url: input.url }, signal);
      if (input.wait_for) await waitFor(this.requireAttempt(), { text: input.wait_for }, signal);
      return outcome;
    }
    const attempt = this.requireAttempt();
    const { sitting, entries } = attempt;
    if (name === 'read_journal') return { text: await journalText(attempt, this.plan) };
    if (sitting.dialog && name !== 'handle_dialog' && !sitting.isGone) throw new AppError('usage', 'Nothing was done.');
    if (name === 'save_flow') return save(attempt, input, signal);
    if (sitting.isGone)
      throw new AppError('browser', 'The browser has closed.', {
        advice: 'save_flow still works. start_exploring opens another.',
      });
    await sitting.ready(name !== 'navigate_to_url');
    if (name !== 'navigate_to_url' && name !== 'handle_dialog') this.requireAllowedPage(attempt);
    const known = new Set(entries);
    try {
      return await onPage(attempt, call as PageCall, signal);
    } finally {
      for (const entry of entries) if (!known.has(entry)) attempt.intents.set(entry.id, input.intent);
    }
  }
}
