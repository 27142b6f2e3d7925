import { allSteps, type Flow } from '../../shared/flow';
import type { Values } from '../../shared/inputs';
import { tabsAfter } from '../../shared/lead-in';
import type { Pointed, RecordingView, Resumed } from '../../shared/operations/recording';
import { AppError } from '../../shared/problem';
import { sentenceText } from '../../shared/sentences';
import type { Step } from '../../shared/steps';
import type { Draft } from '../library/drafts';
import type { Mode } from '../page/protocol';
import type { FilePlaces } from '../replay/files';
import { playLeadIn } from '../replay/lead-in';
import { errandOf } from './errands';
import { type Insertion, insertSteps } from './insertion';
import type { PickedValue } from './picked-values';
import { pickedOnTheWay } from './prior';
import { Recording, type RecordingOptions } from './recording';
import type { RecordedTab } from './tab';

export interface ResumptionOptions extends Omit<RecordingOptions, 'url' | 'onChange'> {
  flowId: string;
  flow: Flow;
  /** Those up to the place. */
  steps: Step[];
  /** From this one on, the person does them. */
  byHandFrom?: Step;
  purpose: Resumed['purpose'];
  values: Values;
  files: FilePlaces;
  /** There is a draft only while steps are being recorded. */
  onChange(view: RecordingView, draft?: Draft): void;
  onCancel(): void;
}

/** A browser that is taken to a place in a flow, where the person records more or points at something. */
export class Resumption {
  pointed?: Pointed;
  private state: Resumed;
  private picked: PickedValue[] = [];
  private recording!: Recording;
  private readonly insertion: Insertion;
  private readonly abort = new AbortController();

  private constructor(private readonly options: ResumptionOptions) {
    const { flowId, flow, steps, purpose } = options;
    this.state = { flowId, purpose, phase: 'running', stepCount: steps.length };
    this.insertion = { flowId, after: steps.map(({ id }) => id), inputs: flow.inputs };
  }

  /** Resolves once the browser is open. The steps then run by themselves. */
  static async start(options: ResumptionOptions): Promise<Resumption> {
    const resumption = new Resumption(options);
    resumption.recording = await Recording.open({
      ...options,
      url: options.flow.sites[0] ?? '',
      like: options.flow.browser,
      onChange: (_view, draft) => resumption.onChange(draft),
      onErrand: (command) => (command === 'proceed' ? resumption.proceed() : options.onCancel()),
    });
    resumption.leadIn().catch((error: unknown) => {
      options.log.error({ err: error }, 'could not hand the browser over');
      options.onCancel();
    });
    return resumption;
  }

  view(): RecordingView {
    const { flow, purpose } = this.options;
    const view = { ...this.recording.view(), resumed: this.state };
    if (purpose !== 'record') return { ...view, steps: [] };
    const merged = insertSteps(flow, { ...view, sites: [] }, this.insertion);
    const previews = view.steps.flatMap((step, index) => {
      const [named, preview] = [merged.added[index], step.kind === 'read' && view.previews[step.name]];
      return named?.kind === 'read' && preview ? [[named.name, preview]] : [];
    });
    return { ...view, steps: merged.added, inputs: merged.flow.inputs, previews: Object.fromEntries(previews) };
  }

  /** Ends going by hand. While the person points, it lets them click around instead. */
  proceed(): void {
    const { purpose, phase } = this.state;
    if (phase === 'by-hand') this.begin(this.tabsByHand());
    else if (phase === 'ready' && purpose !== 'record') this.enter({ phase: 'by-hand' });
  }

  setMode(mode: Mode): void {
    if (this.isRecording) this.recording.setMode(mode);
  }

  setHint(text: string): void {
    this.recording.setHint(text);
  }

  undo(): void {
    if (this.isRecording) this.recording.undo();
  }

  /** Undefined if the person never got to record or to point, so that there is nothing to keep. */
  async stop(): Promise<Draft | undefined> {
    this.abort.abort(new AppError('stopped', 'It was cancelled.'));
    const { flow, ...rest } = await this.recording.stop();
    const { insertion } = this;
    if (this.isRecording) return { ...rest, flow, insertion };
    for (const picture of Object.values(rest.thumbnails)) this.options.pictures.delete(picture);
    return this.pointed && { ...rest, flow: { ...flow, steps: [], inputs: [] }, thumbnails: {}, insertion };
  }

  private get isRecording(): boolean {
    return this.state.purpose === 'record' && this.state.phase === 'ready';
  }

  private async leadIn(): Promise<void> {
    const { flow, steps, byHandFrom, values } = this.options;
    const { window } = this.recording;
    const describe = (id: string | undefined): Resumed['step'] => {
      const step = allSteps(flow).find((each) => each.id === id);
      return step && { number: flow.steps.indexOf(step) + 1 || undefined, sentence: sentenceText(step, values) };
    };
    this.enter({ phase: 'running' });
    const { stage, result, problem } = await playLeadIn({
      ...this.options,
      last: steps[(byHandFrom ? steps.indexOf(byHandFrom) : steps.length) - 1] as Step,
      context: window.context,
      source: window,
      signal: this.abort.signal,
      onStep: (id) => this.enter({ phase: 'running', step: describe(id) }),
    });
    this.picked = pickedOnTheWay(flow, steps, result);
    if (problem) return this.enter({ phase: 'by-hand', step: describe(problem.stepId), problem });
    if (byHandFrom) return this.enter({ phase: 'by-hand', step: describe(byHandFrom.id) });
    const played = await Promise.allSettled(stage.tabs);
    const tabs = played.map((tab) =>
      window.tabs.find(({ page }) => tab.status === 'fulfilled' && page === tab.value.page),
    );
    this.begin({ tabs, tab: window.tabs.find(({ page }) => page === stage.current.page) });
  }

  /** If the person has the tabs that a run would have, they are taken for those. Otherwise only the newest counts. */
  private tabsByHand(): { tabs: (RecordedTab | undefined)[]; tab?: RecordedTab } {
    const { openTabs, tabs: all } = this.recording.window;
    const { count, current } = tabsAfter(this.options.steps);
    const tabs = [all, openTabs].find(({ length }) => length === count);
    if (tabs) return { tabs, tab: tabs[current] };
    const tab = openTabs.at(-1);
    return { tabs: Array.from({ length: count }, (_, index) => (index === current ? tab : undefined)), tab };
  }

  private begin({ tabs, tab }: ReturnType<Resumption['tabsByHand']>): void {
    const { flow, steps, values, purpose } = this.options;
    if (!tab || this.abort.signal.aborted) return;
    const prior = {
      flow,
      steps,
      values,
      picked: this.picked,
      url: tab.url,
      tabs: tabs.map((each) => each?.index ?? -1),
      tab: tab.index,
    };
    this.recording.begin(tab, prior, purpose === 'record' ? () => true : ({ kind }) => /^(wait|read)$/.test(kind));
    this.enter({ phase: 'ready' });
  }

  private enter(now: Pick<Resumed, 'phase' | 'step' | 'problem'>, notice?: string): void {
    if (this.abort.signal.aborted) return;
    this.state = { ...this.state, step: undefined, problem: undefined, ...now };
    const { phase, purpose } = this.state;
    const mode = phase !== 'ready' ? 'paused' : purpose === 'record' ? 'recording' : (`picking-${purpose}` as const);
    this.recording.setErrand(errandOf(this.state, notice), mode);
    this.options.onChange(this.view());
  }

  private onChange(draft: Draft): void {
    const view = this.view();
    if (this.isRecording) this.options.onChange(view, { ...draft, insertion: this.insertion });
    else if (this.state.phase === 'ready' && view.mode === 'recording') this.onPickerClosed(draft.flow.steps.at(-1));
    else this.options.onChange(view);
  }

  /** It has taken something, has refused it, or Esc was pressed. */
  private onPickerClosed(step: Step | undefined): void {
    const refusal = this.recording.notice;
    if (step?.kind === 'wait' || step?.kind === 'read') {
      const deed = this.recording.compiled?.used.at(-1)?.deed;
      const shown = deed?.kind === 'read' ? (deed.text ?? deed.preview) : deed?.kind === 'wait' && deed.text;
      const text = this.options.keyring.redactor([])(typeof shown === 'string' ? shown : '');
      const result = step.kind === 'read' && { reading: step.reading, more: step.more, name: step.name };
      this.pointed = { target: step.target, text, ...result };
      this.options.onStop();
    } else if (refusal) this.enter({ phase: 'ready' }, refusal);
    else this.options.onCancel();
  }
}
