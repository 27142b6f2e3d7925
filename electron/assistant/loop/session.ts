/** One described task or repair, from the browser's opening to the person's yes or no. */
import { randomUUID } from 'node:crypto';
import { originOf } from '../../../shared/address';
import { differencesBetween } from '../../../shared/differences';
import type { DescribingView, Question } from '../../../shared/operations/describing';
import { signInSite } from '../../../shared/operations/sign-ins';
import { AppError, toProblem } from '../../../shared/problem';
import { examplesOf } from '../../host/health/verdict';
import type { Caller, HostEmitter } from '../../host/types';
import type { Library } from '../../library/library';
import type { Runner } from '../../replay/runner';
import type { Exploration, Explorations } from '../exploring/types';
import type { Models } from '../model/models';
import { forModel, type Job } from './job';
import { type Drafted, runLoop } from './loop';
import { failedReplay, NOTES, type Past } from './prompt';
import { tryDraft } from './trial';

export interface SessionParts {
  explorations: Explorations;
  models: Pick<Models, 'client'>;
  runner: Pick<Runner, 'run'>;
  events: HostEmitter;
  library: Library;
}

/** A site stands for its `www.` too, and a plain one for its secure twin. */
function covers(site: string, url: string): boolean {
  return [site, site.replace(/^http:/, 'https:')].some((each) => signInSite(each) === signInSite(originOf(url)));
}

export class Session {
  readonly view: DescribingView;
  private readonly exploration: Exploration;
  private readonly history: Past[] = [];
  private readonly remarks: string[] = [];
  private readonly sites: string[];
  private background?: string;
  private wishes: Drafted['wishes'] = { intent: '' };
  private abort = new AbortController();
  private work = Promise.resolve();
  private settle?: (yes: boolean) => void;
  private isWithPerson = false;
  private isClosed = false;

  constructor(
    private readonly parts: SessionParts,
    private readonly job: Job,
    private readonly caller: Caller,
  ) {
    this.sites = [...job.sites];
    const isRepair = job.repairs !== undefined;
    this.view = { title: job.title, isRepair, phase: 'opening', moves: [], turn: 0, turns: 0, hasBrowser: false };
    this.exploration = parts.explorations.open({
      caller,
      isVisible: true,
      secrets: job.secrets,
      mayVisit: (url) => this.isWithPerson || this.sites.some((site) => covers(site, url)),
      mayUseSignIn: (url) => job.usesSignIn && job.sites.some((site) => covers(site, url)),
      allowScripts: () => false,
      confirm: (sentence, signal) => this.ask('change', sentence, signal),
      onPicture: this.showPicture,
      onHandBack: () => this.handBack(),
      onClosed: () => {
        const closed = new AppError('stopped', 'The browser was closed.');
        this.show({ hasBrowser: false });
        if (/^(thinking|acting|person)$/.test(this.view.phase)) this.begin(() => Promise.reject(closed), closed);
      },
    });
  }

  /** Starts, or lets the model go on from wherever things stand. Once the browser has gone, that is a new start. */
  goOn(remark = ''): void {
    if (remark.trim()) this.remarks.push(forModel(remark, this.job.secrets));
    this.begin(async (signal) => {
      const client = this.parts.models.client();
      const { modelSteps: turns, modelSees: sees } = this.parts.library.settings.all();
      if (!this.view.hasBrowser) await this.open(signal);
      await this.takeBack();
      const { exploration, history, remarks, background } = this;
      const drafted = await runLoop(
        {
          ...{ client, exploration, history, remarks, background, turns, sees },
          task: this.job.task,
          ask: this.ask,
          onPhase: (phase, turn) => this.show({ phase, turn, turns }),
          onMove: (move) => this.show({ moves: [...this.view.moves, move] }),
        },
        signal,
      );
      await this.offer(drafted, signal);
    });
  }

  stop(reason = new AppError('stopped', 'You stopped it.')): void {
    this.abort.abort(reason);
  }

  takeOver(): void {
    this.begin(async () => {
      if (!this.isWithPerson) await this.exploration.handOver();
      this.isWithPerson = true;
      this.show({ phase: 'person', moves: [...this.view.moves, { sentence: 'You took over' }] });
    });
  }

  /** Makes the draft from the steps so far. */
  finish(): void {
    this.begin(async (signal) => {
      await this.takeBack();
      await this.offer({ flow: await this.exploration.draft(this.wishes), wishes: this.wishes }, signal);
    });
  }

  answer(id: string, yes: boolean): void {
    if (this.view.question?.id === id) this.settle?.(yes);
  }

  /** Returns the flow's id. */
  async accept(): Promise<string> {
    if (this.view.phase !== 'offered') throw new AppError('usage', 'There is no draft to keep yet.');
    const { saved, problem } = await this.exploration.act('save_flow', this.wishes);
    if (saved) return saved.flowId;
    throw AppError.from(problem ?? toProblem('No flow was saved.'));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.stop();
    await Promise.all([this.exploration.close(), this.work]);
  }

  /** Ends what is under way, then does `work`. Whatever goes wrong leaves the steps so far for the person. */
  private begin(work: (signal: AbortSignal) => Promise<void>, reason?: AppError): void {
    this.stop(reason);
    const abort = new AbortController();
    const { signal } = abort;
    this.abort = abort;
    this.work = this.work.then(async () => {
      try {
        signal.throwIfAborted();
        await work(signal);
      } catch (error) {
        if (this.abort === abort) this.show({ phase: 'halted', problem: toProblem(signal.reason ?? error) });
      }
    });
  }

  private async open(signal: AbortSignal): Promise<void> {
    this.show({ phase: 'opening', hasBrowser: false });
    const { text, problem } = await this.exploration.act('start_exploring', { intent: '', ...this.job.start }, signal);
    // An address often leads on to another site, such as that of a sign-in.
    if (problem?.site && !this.sites.includes(problem.site) && (await this.ask('site', problem.site, signal)))
      return this.open(signal);
    if (problem) throw AppError.from(problem);
    // The rest is a snapshot, and each turn gets a fresh one.
    this.background = text.split(/^Page "/m)[0];
    this.show({ hasBrowser: true });
  }

  /** The person has pressed Stop in the page's toolbar. */
  private handBack(): void {
    this.begin(async () => {
      await this.takeBack();
      throw new AppError('stopped', 'You stopped recording.', { advice: 'Let the model go on, or finish here.' });
    });
  }

  private async takeBack(): Promise<void> {
    if (!this.isWithPerson) return;
    this.isWithPerson = false;
    this.history.push({ did: NOTES.person, outcome: (await this.exploration.takeBack()).text });
  }

  private async offer({ flow, wishes }: Drafted, signal: AbortSignal): Promise<void> {
    const { repairs } = this.job;
    this.wishes = wishes;
    this.show({ phase: 'replaying' });
    const request = { caller: this.caller, signal, onPicture: this.showPicture };
    const trial = await tryDraft(this.parts.runner, flow, repairs?.inputs ?? examplesOf(flow), request);
    signal.throwIfAborted();
    if (trial.problem) this.history.push(failedReplay(flow, trial.problem));
    const differences = repairs && differencesBetween(repairs.flow, flow);
    this.show({ phase: 'offered', offer: { flow, differences, ...trial } });
  }

  /** A no halts the model, so that it does not look for another way. */
  private readonly ask = async (kind: Question['kind'], text: string, signal: AbortSignal): Promise<boolean> => {
    if (signal.aborted) return false;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const withdraw = (): void => resolve(false);
    signal.addEventListener('abort', withdraw);
    this.settle = resolve;
    this.show({ question: { id: randomUUID(), kind, text } });
    const yes = await promise;
    signal.removeEventListener('abort', withdraw);
    this.show({ question: undefined });
    if (yes && kind === 'site') this.sites.push(text);
    if (!yes && !signal.aborted) this.stop(new AppError('stopped', 'You said no, so that step was not done.'));
    return yes;
  };

  private readonly showPicture = (jpeg: Buffer): void => {
    if (!this.isClosed) this.parts.events.emit('describingPicture', { jpeg: jpeg.toString('base64') });
  };

  private show(change: Partial<DescribingView>): void {
    Object.assign(this.view, change.phase && { problem: undefined, offer: undefined }, change);
    if (!this.isClosed) this.parts.events.emit('describing', structuredClone(this.view));
  }
}
