import type { Box } from '../../shared/target';
import type { Agenda } from './agenda';
import { type Entry, pageStepId, subjectOf } from './journal';
import type { RecordedTab } from './tab';
import type { Frame, Thumbnails } from './thumbnails';

/** A field's picture is taken once its text has been drawn, and a page's once it has had a moment to fill. */
const PICTURE_MS = { field: 350, pointed: 600, page: 900 };

/** How a tab looked at the moment of an action. */
export interface Sight {
  frame?: Frame;
  /** Of the element that was acted on. */
  box?: Box;
  toolbar?: Box;
}

/** Decides which moment each step's picture shows. */
export class StepPictures {
  constructor(
    readonly thumbnails: Thumbnails,
    private readonly entries: readonly Entry[],
    private readonly agenda: Agenda,
    private readonly onChange: () => void,
  ) {}

  ofAction(tab: RecordedTab, entry: Entry, { frame, box, toolbar }: Sight): void {
    const { kind } = entry.deed;
    const isDrawnLater = /^(type|choose|check|scroll)$/.test(kind);
    if (!isDrawnLater) this.thumbnails.keep(entry.id, frame, box, toolbar);
    // What was pointed at has only been seen from before the highlight, and the page may have scrolled since.
    if (kind === 'read' || kind === 'wait') this.later(tab, entry, PICTURE_MS.pointed, box);
    if (isDrawnLater) this.later(tab, entry, PICTURE_MS.field, box);
  }

  ofPage(tab: RecordedTab, entry: Entry): void {
    this.later(tab, entry, PICTURE_MS.page);
  }

  /** Of the page that signing in led to, as the first action on it found it. */
  ofLanding(entry: Entry, { frame, toolbar }: Sight): void {
    this.thumbnails.keep(pageStepId(entry), frame, undefined, toolbar);
  }

  private later(tab: RecordedTab, entry: Entry, ms: number, box?: Box): void {
    const { url } = tab;
    this.agenda.later(`picture ${entry.id}`, ms, async () => {
      const facts = await tab.readFacts();
      if (this.agenda.isClosed || facts?.showsSecret) return;
      if (!subjectOf(entry) && entry === this.entries.at(-1)) entry.page = facts;
      // Once the person has moved on, the screen shows something else.
      const movedOnAt = this.entries.find(
        (other) => other.at > entry.at && (other.deed.kind === 'scroll' || tab.url !== url),
      )?.at;
      this.thumbnails.keep(entry.id, this.thumbnails.snap(tab.page, movedOnAt), box, facts?.toolbar);
      this.onChange();
    });
  }
}
