/** Pointing at a result, at something to wait for, or at an element for a step. */
import { clip, elementAt, eventTarget, lineage, textOf } from '../dom';
import { actionableOf } from '../naming';
import type { PreviewEdit } from '../preview';
import type { Mode } from '../protocol';
import { type Pick, pickAround, picksAround } from '../reading/suggest';
import { hidesColumns, restoreGrids, widen } from '../reading/wide-grids';
import { isSecretField } from '../secrets';
import { Highlights } from './highlights';
import { offerOf, offersAt, pickWords } from './offers';
import { create, type Overlay, POINTER_EVENTS, swallow } from './overlay';
import { takeKeys } from './own-keys';
import { Picked, PREVIEW_CHARS } from './picked';
import { isOnScrollbar } from './pointer';
import { Proposal } from './proposal';
import { onTrusted, type Reporter } from './reporter';

/** In these modes it is the element itself that is meant, never the list around it. */
const CAPTIONS: Partial<Record<Mode, string>> = {
  'picking-wait': 'Wait for this',
  'picking-element': 'Use this',
  'picking-value': 'Check this',
};

interface Aim {
  from: Element;
  textOnly: boolean;
  pick: Pick;
  caption: string;
}

const hasRows = ({ as }: Pick): boolean => as === 'list' || as === 'table';

function shownBy(element: Element): string {
  if (isSecretField(element)) return '';
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.text ?? '';
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
    ? element.value
    : textOf(element);
}

export class Picker {
  /** Ends when the last pick has been reported. */
  taking?: Promise<void>;
  private readonly mark = create('div', 'mark');
  private readonly tag = create('div', 'tag');
  private readonly highlights: Highlights;
  private pointer?: { x: number; y: number };
  /** How many levels the person has widened the choice by. */
  private widened = 0;
  private shown?: Aim;
  private proposal?: Proposal;

  constructor(
    private readonly overlay: Overlay,
    private readonly reporter: Reporter,
    private readonly setMode: (mode: Mode) => void,
  ) {
    overlay.root.prepend(this.mark, this.tag);
    this.highlights = new Highlights(overlay);
    this.hide();
    this.listenToPointer();
    this.listenToKeys();
  }

  hide(): void {
    this.outline(undefined);
    this.shown = undefined;
    this.widened = 0;
  }

  /** False if this frame has no preview, as when it has loaded another page since. */
  edit(edit: PreviewEdit): boolean {
    const { proposal } = this;
    if (edit.do === 'end') {
      this.proposal = undefined;
      this.highlights.hide();
      restoreGrids();
      this.hide();
    } else proposal?.edit(edit);
    return proposal !== undefined;
  }

  private get isPreviewing(): boolean {
    return this.proposal !== undefined || this.reporter.state.mode === 'previewing';
  }

  private get isPicking(): boolean {
    return !this.proposal && this.reporter.state.mode.startsWith('picking');
  }

  private hit(): Element | undefined {
    const hit = this.pointer && elementAt(this.pointer.x, this.pointer.y);
    return hit && hit !== this.overlay.host ? hit : undefined;
  }

  private aim(shiftKey: boolean): Aim | undefined {
    const hit = this.hit();
    if (!hit) return undefined;
    const all = lineage(hit).filter((at) => at === hit || at !== document.documentElement);
    const from = all[Math.min(this.widened, all.length - 1)] ?? hit;
    const { mode } = this.reporter.state;
    const textOnly = shiftKey || this.widened > 0 || mode in CAPTIONS;
    if (this.shown?.from === from && this.shown.textOnly === textOnly) return this.shown;
    const pick = (mode === 'picking-list' && picksAround(from).find(hasRows)) || pickAround(from, textOnly);
    const isRefused = mode === 'picking-list' && !hasRows(pick);
    return { from, textOnly, pick, caption: isRefused ? 'Not a list' : (CAPTIONS[mode] ?? pickWords(pick)) };
  }

  private outline(element: Element | undefined, caption = ''): void {
    this.mark.hidden = !element;
    this.tag.hidden = !element || caption === '';
    if (!element) return;
    if (!this.overlay.host.isConnected) this.overlay.raise();
    const { left, top, width, height } = element.getBoundingClientRect();
    Object.assign(this.mark.style, {
      left: `${left - 2}px`,
      top: `${top - 2}px`,
      width: `${width + 4}px`,
      height: `${height + 4}px`,
    });
    Object.assign(this.tag.style, { left: `${Math.max(4, left - 2)}px`, top: `${Math.max(4, top - 28)}px` });
    this.tag.textContent = caption;
  }

  private follow(shiftKey: boolean): void {
    if (this.isPicking) {
      this.shown = this.aim(shiftKey);
      this.outline(this.shown?.pick.element, this.shown?.caption);
    } else if (this.proposal) {
      const hit = this.hit();
      this.outline(hit && this.proposal.hasColumnAt(hit) ? hit : undefined);
    }
  }

  private take({ from, pick }: Aim, { altKey, clientY }: MouseEvent): void {
    const { reporter } = this;
    const { mode } = reporter.state;
    if (mode === 'picking-element') {
      const { element } = actionableOf(pick.element);
      reporter.act({ kind: 'wait', subject: reporter.subject(element), text: clip(shownBy(element), PREVIEW_CHARS) });
    } else if (mode === 'picking-wait') {
      // Text with a number in it, such as "12 results", will read differently next time.
      const contentVaries = pick.element.childElementCount > 1 || /\d/.test(pick.element.textContent ?? '');
      reporter.act({ kind: 'wait', subject: reporter.subject(pick.element, { contentVaries }) });
    } else if (isSecretField(pick.element) || isSecretField(from)) {
      reporter.notice('A password or a code cannot be a result.');
    } else if (mode === 'picking-list' && !hasRows(pick)) {
      reporter.notice('That is not in a list or a table. Click one of its rows.');
    } else if (mode === 'picking-result' && !altKey) {
      this.proposal = new Proposal(offersAt(from, pick), clientY, reporter, this.highlights);
    } else {
      reporter.act(new Picked(offerOf(pick), reporter).action());
    }
    if (this.isPicking) this.setMode('recording');
  }

  /** A grid stays wide while it is previewed. */
  private async takeWhole(aim: Aim, event: MouseEvent): Promise<void> {
    const { as, element } = aim.pick;
    if (as === 'table' && hidesColumns(element)) await widen(element);
    this.take(aim, event);
    if (!this.proposal) restoreGrids();
  }

  private onPress(event: PointerEvent): void {
    this.pointer = { x: event.clientX, y: event.clientY };
    const hit = this.hit();
    if (this.proposal && hit) this.proposal.click(hit);
    else if (this.isPreviewing) this.reporter.send({ type: 'edit', edit: { do: 'stray' } });
    else {
      const aim = this.aim(event.shiftKey);
      if (aim) this.taking = this.takeWhole(aim, event).catch(reportError);
    }
    this.hide();
  }

  private listenToPointer(): void {
    let isOurs = false;
    for (const type of POINTER_EVENTS) {
      onTrusted(type, (event) => {
        if (type === 'pointerdown') {
          const isShortcut = event.altKey && event.button === 0 && this.reporter.state.mode === 'recording';
          const target = eventTarget(event);
          const wantsIt = this.isPicking || this.isPreviewing || isShortcut;
          isOurs = wantsIt && !(target && isOnScrollbar(target, event as PointerEvent));
        }
        if (!isOurs || (type === 'click' && event.detail === 0)) return;
        swallow(event);
        if (type === 'pointerdown') this.onPress(event as PointerEvent);
      });
    }
    onTrusted('pointermove', (event) => {
      this.pointer = { x: event.clientX, y: event.clientY };
      this.follow(event.shiftKey);
    });
    onTrusted('scroll', () => this.follow(this.shown?.textOnly ?? false));
    onTrusted('pointerout', ({ relatedTarget }) => relatedTarget === null && this.hide());
  }

  private listenToKeys(): void {
    takeKeys(
      () => this.isPreviewing,
      (event) => {
        const onlyScrolls = /^(Page|Arrow)/.test(event.key) && eventTarget(event)?.matches('html, body');
        if (!onlyScrolls) event.preventDefault();
        const how = event.key === 'Enter' ? 'keep' : event.key === 'Escape' && 'cancel';
        if (how) this.reporter.send({ type: 'edit', edit: { do: 'end', how } });
      },
    );
    for (const type of ['keydown', 'keyup'] as const) {
      onTrusted(type, (event) => {
        if (!this.isPicking || !/^(Escape|ArrowUp|ArrowDown|Shift)$/.test(event.key)) return;
        swallow(event);
        if (type === 'keydown' && event.key === 'Escape') return this.setMode('recording');
        if (type === 'keydown' && event.key !== 'Shift')
          this.widened = Math.max(0, this.widened + (event.key === 'ArrowUp' ? 1 : -1));
        this.follow(event.shiftKey);
      });
    }
  }
}
