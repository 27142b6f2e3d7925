/** A result that is being previewed, in the frame where it was pointed at. It is reported afresh after each edit. */
import { LIMITS } from '../../../shared/limits';
import { lineage } from '../dom';
import type { Preview, PreviewEdit } from '../preview';
import { columnElements, rowElements } from '../reading/suggest';
import type { Highlights } from './highlights';
import { areaAround, type Offer } from './offers';
import { Picked } from './picked';
import type { Reporter } from './reporter';

type Answer = Pick<Preview, 'note' | 'clicked'> | undefined;

const GO_ON = 'Press “Keep” to go on, or “Point again” to choose something else.';
const REDRAWN = 'The page has changed since you clicked. Press “Point again”.';

export class Proposal {
  private readonly id = Math.random().toString(36).slice(2);
  private chosen = 0;
  private revision = 0;
  /** For each kind that has been looked at: its area as it is now, after the smaller ones that it grew from. */
  private readonly trails = new Map<number, Picked[]>();
  private picked: Picked;

  constructor(
    private readonly offers: Offer[],
    private readonly y: number,
    private readonly reporter: Reporter,
    private readonly highlights: Highlights,
  ) {
    this.picked = new Picked(offers[0] as Offer, reporter);
    this.trails.set(0, [this.picked]);
    this.highlight();
    this.report(undefined);
  }

  /** Whether a click on the element would be about a column. */
  hasColumnAt(element: Element): boolean {
    const { choices, pick } = this.picked;
    return choices.length > 0 && element !== pick.element && lineage(element).includes(pick.element);
  }

  click(element: Element): void {
    const isInside = this.hasColumnAt(element);
    const index = isInside ? this.picked.columnOf(element) : undefined;
    let answer: Answer = { note: 'That is not a single value. Click right on the text that you want.' };
    if (index !== undefined) answer = this.apply({ do: 'column', index, isOn: true });
    else if (!isInside) answer = this.apply({ do: 'stray' });
    this.highlight();
    this.report({ ...answer, clicked: index });
  }

  edit(edit: Exclude<PreviewEdit, { do: 'end' }>): void {
    const answer = this.apply(edit);
    if (edit.do !== 'rename') this.highlight();
    this.report(answer);
  }

  private apply(edit: Exclude<PreviewEdit, { do: 'end' }>): Answer {
    const { picked } = this;
    const choice = 'index' in edit ? picked.choices[edit.index] : undefined;
    const trail = this.trails.get(this.chosen) ?? [];
    switch (edit.do) {
      case 'kind':
        return this.choose(edit.index, this.trails.get(edit.index) ?? [], this.offers[edit.index]?.pick.element);
      case 'grow':
        return this.choose(this.chosen, trail, areaAround(picked.pick.element), true);
      case 'shrink':
        return trail.length > 1 ? this.choose(this.chosen, trail.slice(0, -1)) : undefined;
      case 'column':
        if (!choice || choice.isOn === edit.isOn) return undefined;
        if (!edit.isOn && picked.onCount === 1) return { note: 'At least one must stay ticked.' };
        if (edit.isOn && picked.onCount >= LIMITS.columns) return { note: `At most ${LIMITS.columns} can be ticked.` };
        choice.isOn = edit.isOn;
        return undefined;
      case 'rename':
        if (choice) choice.label = edit.label.trim();
        return undefined;
      case 'more':
        picked.wantsMore = edit.isOn;
        return undefined;
      case 'stray':
        return { note: picked.choices.length > 0 ? `That is outside what is highlighted. ${GO_ON}` : GO_ON };
    }
  }

  /** Takes the trail's last area, or a new one at `element` if the trail is empty or is to grow. */
  private choose(index: number, trail: Picked[], element?: Element, grows = false): Answer {
    const offer = this.offers[index];
    if (offer && element && (grows || trail.length === 0)) {
      if (!element.isConnected) return { note: REDRAWN };
      trail.push(new Picked(grows ? { ...offer, pick: { as: 'text', element } } : offer, this.reporter));
    }
    const picked = trail.at(-1);
    if (!picked) return undefined;
    this.trails.set(index, trail);
    this.picked = picked;
    this.chosen = index;
    return undefined;
  }

  private highlight(): void {
    const { pick, choices } = this.picked;
    this.highlights.show(() => [
      { className: 'whole', elements: [pick.element] },
      { className: 'item', elements: pick.as === 'list' ? rowElements(pick) : [] },
      ...choices.map(({ column, isOn }, index) => ({
        className: 'field',
        tint: index,
        elements: isOn && column.attribute !== 'href' ? columnElements(pick, column) : [],
      })),
    ]);
  }

  private report(answer: Answer): void {
    const { id, chosen, y, offers, picked } = this;
    const area = offers[chosen]?.isArea
      ? {
          canGrow: areaAround(picked.pick.element) !== undefined,
          canShrink: (this.trails.get(chosen)?.length ?? 0) > 1,
        }
      : undefined;
    const kinds = offers.map(({ words }) => words);
    const asking = { ...picked.content(), id, revision: this.revision++, kinds, chosen, y, area, ...answer };
    this.reporter.act({ ...picked.action(), asking });
  }
}
