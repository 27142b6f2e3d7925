import type { Logger } from 'pino';
import { isWebAddress } from '../../shared/address';
import { type Input, valueText } from '../../shared/inputs';
import { current } from '../../shared/language/translate';
import type { RecordingView } from '../../shared/operations/recording';
import type { SignInKey } from '../../shared/operations/sign-ins';
import { sentenceText } from '../../shared/sentences';
import { warningFor } from '../../shared/warnings';
import type { Login } from '../browser/http-auth';
import type { Browsers } from '../browser/launch';
import { hasNewCredential, withoutLeftovers } from '../browser/leftovers';
import type { PageScripts } from '../browser/scripts';
import { within } from '../browser/session';
import type { Caller, CropPicture } from '../host/types';
import type { Draft } from '../library/drafts';
import type { PictureStore } from '../library/pictures';
import type { Errand, Mode } from '../page/protocol';
import { type Redactor, redactorFor, type Token, tokensOf } from '../redact';
import { Agenda } from './agenda';
import { type Compiled, type CompileOptions, compile, secretsKnown } from './compile';
import { type Command, Intake, type IntakeOwner } from './intake';
import type { Deed, Entry } from './journal';
import { listTip } from './lists';
import type { Prior } from './prior';
import type { RecordedTab } from './tab';
import { Thumbnails } from './thumbnails';
import { Toolbars } from './toolbars';
import { RecordingWindow, type WindowOptions } from './window';

/** Changes are gathered for this long before the flow is compiled, stored and shown, and before the session is read. */
const GATHER_MS = { flow: 60, session: 200 };
const LAST_REPORTS_MS = 2000;

export interface RecordingOptions extends Pick<CompileOptions, 'url' | 'name' | 'readOnly' | 'signIn'>, WindowOptions {
  /** For the browser's own prompt, from the address that the person gave. */
  login?: Login;
  /** It is made only to learn this sign-in again. */
  renews?: SignInKey;
  caller: Caller;
  browsers: Browsers;
  scripts: PageScripts;
  log: Logger;
  testIdAttribute: string;
  /** A model works the page: there is no toolbar, and pages can be asked for snapshots. */
  isDriven?: boolean;
  pictures: PictureStore;
  cropPicture: CropPicture;
  onChange(view: RecordingView, draft: Draft): void;
  /** The person pressed Stop or closed the browser. */
  onStop(): void;
  onErrand?(command: 'proceed' | 'cancel'): void;
}

/** One recording: the flow that its journal amounts to so far, and what the person asks of it. */
export class Recording implements IntakeOwner {
  compiled?: Compiled;
  private readonly agenda: Agenda;
  readonly toolbars: Toolbars;
  private readonly thumbnails: Thumbnails;
  readonly intake: Intake;
  private pausedAt?: string;
  private prior?: Prior;
  /** By value, since a page can show one that the site has replaced. */
  private readonly cookies = new Map<string, Token>();

  private constructor(
    private readonly options: RecordingOptions,
    readonly window: RecordingWindow,
  ) {
    this.agenda = new Agenda(options.log);
    this.toolbars = new Toolbars(window, options.testIdAttribute);
    this.toolbars.isHidden = options.isDriven ?? false;
    this.thumbnails = new Thumbnails(options.pictures, options.cropPicture, () => this.onChange());
    this.intake = new Intake(this, window, this.toolbars, this.agenda, this.thumbnails, options.log);
  }

  /** A browser without a tab, in which nothing is recorded yet. */
  static async open(options: RecordingOptions): Promise<Recording> {
    const { browsers, caller, scripts } = options;
    const capture = `(globalThis.showOnceLanguage = '${current.language}', ${scripts.expression(options.isDriven ? 'exploring' : 'capture')})`;
    const window = await RecordingWindow.open(browsers, caller, capture, options);
    const recording = new Recording(options, window);
    window.listen(recording.intake);
    return recording;
  }

  /** Resolves once the first page listens. */
  static async start(options: RecordingOptions): Promise<Recording> {
    const { url } = options;
    const recording = await Recording.open(options);
    const { window } = recording;
    try {
      const tab = await window.openTab();
      const first = recording.intake.begin(tab, url);
      if (options.login) window.logins.give(url, options.login);
      if (options.renews) recording.setHint('Sign in as usual, then press Stop.');
      const opened = tab.steer(url).then(() => first && recording.intake.pictures.ofPage(tab, first));
      await Promise.race([opened, window.logins.asked]);
      recording.publish();
      return recording;
    } catch (error) {
      recording.agenda.close();
      await window.close();
      throw error;
    }
  }

  get stepCount(): number {
    return (this.prior?.flow.steps.length ?? 0) + (this.compiled?.flow.steps.length ?? 0);
  }

  /** Goes on from a place in a flow, with the page that the tab shows. */
  begin(tab: RecordedTab, prior: Prior, accepts: (deed: Deed) => boolean): void {
    this.prior = prior;
    this.intake.begin(tab, prior.url);
    this.intake.accepts = accepts;
  }

  /** Unlike a pause that the person makes, this leaves no trace in the journal. */
  setErrand(errand: Errand | undefined, mode: Mode): void {
    Object.assign(this.toolbars, { errand, status: '' });
    this.enter(mode);
    if (mode.startsWith('picking'))
      this.intake
        .currentTab()
        ?.page.bringToFront()
        .catch(() => undefined);
    void this.toolbars.show();
  }

  /** The notice that the toolbar shows, if any. */
  get notice(): string {
    return this.toolbars.status;
  }

  view(): RecordingView {
    const { flow, signInSteps, previews } = this.compiled ?? this.compile();
    const { options, toolbars } = this;
    const warnings = flow.steps.flatMap((step) => {
      const warning = warningFor(step, flow.steps, flow.inputs);
      return warning ? `${sentenceText(step)}: ${warning}` : [];
    });
    const notices = [...new Set([...toolbars.notices, ...warnings])];
    const thumbnails = this.thumbnails.of(flow.steps);
    return {
      mode: toolbars.mode,
      url: options.url,
      renews: options.renews,
      signInSteps,
      steps: flow.steps,
      inputs: flow.inputs,
      thumbnails,
      previews,
      notices,
    };
  }

  setMode(mode: Mode): void {
    const tab = this.intake.currentTab();
    const [wasPaused, now] = [this.toolbars.mode === 'paused', performance.now()];
    this.enter(mode);
    if (tab && mode === 'paused' && !wasPaused) {
      this.pausedAt = tab.url;
      // Being void, it only marks the moment after which nothing answers the last step.
      this.intake.record(tab, { kind: 'open', url: tab.url }, now);
    } else if (tab && mode !== 'paused' && wasPaused && tab.url !== this.pausedAt && isWebAddress(tab.url)) {
      // Replay has to get to wherever the person went meanwhile.
      this.intake.record(tab, { kind: 'open', url: tab.url }, now);
    }
    if (mode.startsWith('picking')) tab?.page.bringToFront().catch(() => undefined);
    this.publish();
  }

  setHint(text: string): void {
    this.toolbars.hint = text;
    void this.toolbars.show();
  }

  undo(): void {
    const [before, last] = this.compile().used.slice(-2);
    if (!before || !last) return;
    if (this.toolbars.mode === 'previewing') this.enter('recording');
    this.toolbars.status = `Taken out of the flow: ${this.lastSentence() ?? 'the last step'}`;
    const { entries } = this.intake.journal;
    // A step gathered from several gestures ends with one that gives a value. The clicks after that only led up to the last step.
    const givesValue = ({ deed }: Entry): boolean =>
      /^(type|upload)$/.test(deed.kind) || ('choice' in deed && !!deed.choice);
    const endOfBefore = entries
      .slice(0, entries.indexOf(last))
      .findLastIndex((entry) => entry === before || givesValue(entry));
    for (const entry of entries.slice(endOfBefore + 1)) entry.void = true;
    const tab = this.window.tabs[last.tab];
    if (tab && tab.url !== last.url && isWebAddress(last.url)) tab.steer(last.url).catch(() => undefined);
    this.publish();
  }

  async stop(): Promise<Draft> {
    await this.window.answersSince(
      this.intake.journal.entries.findLast(({ deed }) => /^(click|press|type)$/.test(deed.kind))?.at ?? Infinity,
    );
    await this.catchUp();
    this.agenda.close();
    await this.window.readSession(this.compile().flow.sites, true);
    await this.noteCookies();
    const compiled = this.compile();
    await this.thumbnails.keepOnly(compiled.flow.steps);
    await this.window.close();
    return this.draft(compiled);
  }

  /** Resolves once the journal has all that the tab has done. Its page's reply comes after whatever it has reported before. */
  async catchUp(tab = this.intake.currentTab()): Promise<void> {
    await within(
      LAST_REPORTS_MS,
      (tab?.readFacts() ?? Promise.resolve()).then(() => this.agenda.enqueue(() => undefined)),
    );
  }

  /** What it amounts to so far. It goes on, and the pictures stay its own. */
  async draftSoFar(declared?: Input[]): Promise<Draft> {
    await this.noteCookies();
    return this.draft(this.compile(declared));
  }

  /** Ends it and keeps nothing. */
  async discard(): Promise<void> {
    this.agenda.close();
    await this.thumbnails.keepOnly([]);
    await this.window.close();
  }

  async redactor(): Promise<Redactor> {
    const { signIn } = this.options;
    await this.noteCookies();
    const account = this.compiled?.flow.signIn?.account ?? signIn.account;
    return redactorFor(
      secretsKnown(this.intake.journal, signIn, this.window.logins.all),
      [...this.cookies.values()],
      account,
    );
  }

  onCommand(command: Command): void {
    if (command === 'undo') this.undo();
    else if (command === 'stop') this.options.onStop();
    else this.options.onErrand?.(command);
  }

  onChange(): void {
    if (this.intake.journal.entries.length === 0) return;
    this.agenda.soon('flow', GATHER_MS.flow, () => this.publish());
    this.agenda.soon('session', GATHER_MS.session, async () => {
      if (await this.window.readSession(this.compiled?.flow.sites ?? [], false)) this.publish();
    });
  }

  private async noteCookies(): Promise<void> {
    const { context, session } = this.window;
    const present = await within(LAST_REPORTS_MS, context.cookies(this.compiled?.flow.sites));
    for (const cookie of [...tokensOf(session), ...(present ?? [])]) this.cookies.set(cookie.value, cookie);
  }

  /** Pictures are taken again only once every page has taken its highlights down. */
  private enter(mode: Mode): void {
    const { toolbars, thumbnails } = this;
    const isPointing = (): boolean => toolbars.mode !== 'recording' && toolbars.mode !== 'paused';
    toolbars.mode = mode;
    if (mode !== 'previewing') this.intake.previewing.close();
    if (isPointing()) thumbnails.setPicking(true);
    else void toolbars.show().then(() => thumbnails.setPicking(isPointing()));
  }

  private compile(declared?: Input[]): Compiled {
    const tab = this.intake.currentTab() ?? this.window.tabs[0];
    const currentUrl = tab && isWebAddress(tab.url) ? tab.url : this.options.url;
    this.compiled = compile(this.intake.journal, {
      ...this.options,
      prior: this.prior,
      declared,
      cookies: [...this.cookies.values()],
      logins: this.window.logins.all,
      currentUrl,
      currentPage: tab?.facts,
      now: performance.now(),
    });
    return this.compiled;
  }

  private draft({ flow, procedure, secrets, isAtForm }: Compiled): Draft {
    const { notices } = this.toolbars;
    const { session } = this.window;
    const examples = flow.inputs.flatMap(({ example }) => example).map(valueText);
    const saved = this.options.keyring.signIn.session;
    const mayHaveSignedIn = Boolean(
      procedure || this.options.renews || this.pausedAt || (session && hasNewCredential(saved, session, examples)),
    );
    return {
      flow: notices.length > 0 ? { ...flow, notices: [...notices] } : flow,
      procedure,
      secrets,
      isAtForm,
      renews: this.options.renews,
      session: session && withoutLeftovers(saved, session, examples, mayHaveSignedIn),
      thumbnails: this.thumbnails.of(flow.steps),
    };
  }

  private publish(): void {
    if (this.agenda.isClosed || this.intake.journal.entries.length === 0) return;
    const draft = this.draft(this.compile());
    this.options.onChange(this.view(), draft);
    const canUndo = (this.compiled?.used.length ?? 0) > 1;
    void this.toolbars.show({ sentence: this.lastSentence(), tip: listTip(draft.flow.steps), canUndo });
  }

  private lastSentence(): string | undefined {
    if (!this.compiled || this.compiled.used.length < 2) return undefined;
    const { flow, used, signInSteps } = this.compiled;
    // What was done in a list's first row, or with its pager, has become part of the list's own step.
    const last = [...signInSteps, ...flow.steps].find(({ id }) => id === used.at(-1)?.id) ?? flow.steps.at(-1);
    return last && sentenceText(last, Object.fromEntries(flow.inputs.map(({ name, example }) => [name, example])));
  }
}
