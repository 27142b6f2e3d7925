import type { Box } from '../../shared/target';
import type { Preview, PreviewEdit, PreviewEnd } from '../page/preview';
import type { Mode } from '../page/protocol';
import type { Agenda } from './agenda';
import type { Entry } from './journal';
import type { StepPictures } from './pictures';
import type { RecordedTab } from './tab';
import type { Toolbars } from './toolbars';

/** Where a result was pointed at. `box` is in its tab's viewport. */
export interface Source {
  tab: RecordedTab;
  frameId: string;
  box?: Box;
}

/** The result that the person is looking over. It is a step from the first click, so that Stop or a crash loses nothing. */
export class Previewing {
  /** By the preview's id. An edit may arrive after its preview has closed. */
  private readonly entries = new Map<string, Entry>();
  private open?: Source & { entry: Entry };

  constructor(
    private readonly toolbars: Toolbars,
    private readonly pictures: StepPictures,
    private readonly agenda: Agenda,
    private readonly setMode: (mode: Mode) => void,
  ) {}

  entryOf({ id }: Preview): Entry | undefined {
    return this.entries.get(id);
  }

  /** Without an entry it could not be recorded, and there is nothing to look over. */
  show(preview: Preview, source: Source, entry: Entry | undefined): void {
    if (!entry) {
      void this.tell(source, { do: 'end', how: 'cancel' });
      if (this.toolbars.mode === 'picking-result') this.setMode('recording');
      return;
    }
    if (!this.entries.has(preview.id)) this.close();
    else if (this.open?.entry !== entry) return;
    this.entries.set(preview.id, entry);
    this.open = { ...source, entry };
    this.toolbars.preview = preview;
    this.setMode('previewing');
  }

  /** The end waits for the frame's reply, which comes after its reports of earlier edits. */
  async edit(edit: PreviewEdit): Promise<void> {
    const { open } = this;
    if (!open) return;
    const isThere = await this.tell(open, edit);
    if (edit.do === 'end' || !isThere)
      await this.agenda.enqueue(
        () => this.open?.entry === open.entry && this.end(edit.do === 'end' ? edit.how : 'keep'),
      );
  }

  /** The tab has closed, or has a new document in this frame. */
  onGone(tab: RecordedTab, frameId?: string): void {
    const { open } = this;
    if (open?.tab === tab && (!frameId || frameId === open.frameId || tab.isMainFrame(frameId))) this.end('keep');
  }

  /** Leaves the step as it stands. */
  close(): void {
    const { open } = this;
    if (!open) return;
    this.open = undefined;
    this.toolbars.preview = undefined;
    void this.tell(open, { do: 'end', how: 'keep' });
  }

  private end(how: PreviewEnd): void {
    if (!this.open) return;
    const { tab, entry, box } = this.open;
    if (how === 'keep' && tab.url === entry.url) this.pictures.ofAction(tab, entry, { box });
    if (how !== 'keep') entry.void = true;
    this.setMode(how === 'again' ? 'picking-result' : 'recording');
  }

  private tell({ tab, frameId }: Source, edit: PreviewEdit): Promise<boolean> {
    return tab.editPreview(frameId, edit).catch(() => false);
  }
}
