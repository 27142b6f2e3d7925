import { translate } from '../../shared/language/translate';
import type { Preview } from '../page/preview';
import type { CaptureState, Errand, Mode, ToolbarPlace } from '../page/protocol';
import type { RecordingWindow } from './window';

/** What the toolbar says, the same in every tab of a recording. */
export class Toolbars {
  mode: Mode = 'recording';
  /** The last notice, until the next step. */
  status = '';
  hint = '';
  isHidden = false;
  place?: ToolbarPlace;
  errand?: Errand;
  preview?: Preview;
  /** Things that the person did and that could not be recorded. */
  readonly notices: string[] = [];
  private last: { sentence?: string; tip?: string; canUndo: boolean } = { canUndo: false };

  constructor(
    private readonly window: RecordingWindow,
    private readonly testIdAttribute: string,
  ) {}

  notice(text: string): void {
    if (this.mode === 'paused') return;
    if (!this.notices.includes(text)) this.notices.push(text);
    this.status = text;
  }

  /** `last` tells of the newest step. Without it, what was told before still holds. */
  async show(last = this.last): Promise<void> {
    this.last = last;
    const { errand, preview } = this;
    const state: CaptureState = {
      mode: this.mode,
      isHidden: this.isHidden,
      testIdAttribute: this.testIdAttribute,
      canUndo: last.canUndo,
      status: translate(this.status || (last.sentence ? `Recorded: ${last.sentence}` : '')),
      isWarning: this.notices.includes(this.status),
      hint: translate(this.hint || (this.mode === 'recording' ? last.tip : undefined)),
      place: this.place,
      errand: errand && {
        ...errand,
        state: translate(errand.state),
        text: translate(errand.text),
        action: translate(errand.action),
      },
      preview: preview && { ...preview, kinds: preview.kinds.map(translate), note: translate(preview.note) },
    };
    await Promise.allSettled(this.window.openTabs.map((tab) => tab.show(state)));
  }
}
