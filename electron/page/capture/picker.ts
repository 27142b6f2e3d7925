/** Pointing at a result, or at something to wait for. */
import { clip, elementAt, lineage, textOf } from '../dom';
import { actionableOf } from '../naming';
import type { Mode } from '../protocol';
import { readFrom } from '../reading/read';
import { type Pick, pickAround, readingOf } from '../reading/suggest';
import { readTable } from '../reading/table';
import { isSecretField } from '../secrets';
import { create, type Overlay, POINTER_EVENTS, swallow } from './overlay';
import { onTrusted, type Reporter } from './reporter';

const PREVIEW_ROWS = 5;
const PREVIEW_CHARS = 400;

function caption(pick: Pick): string {
  const count = (n: number, thing: string): string => `${n} ${thing}${n === 1 ? '' : 's'}`;
  if (pick.as === 'list') return `List of ${count(pick.items.length, 'item')}`;
  return pick.as === 'table' ? `Table of ${count(readTable(pick.element).rows.length, 'row')}` : 'This text';
}

function shownBy(element: Element): string {
  if (isSecretField(element)) return '';
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.text ?? '';
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
    ? element.value
    : textOf(element);
}

export class Picker {
  private readonly mark = create('div', 'mark');
  private readonly tag = create('div', 'tag');
  private pointer?: { x: number; y: number };
  /** How many levels the person has widened the choice by. */
  private widened = 0;
  private shown?: { from: Element; textOnly: boolean; pick: Pick; caption: string };

  constructor(
    private readonly overlay: Overlay,
    private readonly reporter: Reporter,
    private readonly setMode: (mode: Mode) => void,
  ) {
    overlay.root.prepend(this.mark, this.tag);
    this.hide();
    this.listen();
  }

  hide(): void {
    this.mark.hidden = true;
    this.tag.hidden = true;
    this.shown = undefined;
    this.widened = 0;
  }

  private get isPicking(): boolean {
    return this.reporter.state.mode.startsWith('picking');
  }

  private choose(shiftKey: boolean): Picker['shown'] {
    const hit = this.pointer && elementAt(this.pointer.x, this.pointer.y);
    if (!hit || hit === this.overlay.host) return undefined;
    const all = lineage(hit).filter((at) => at === hit || at !== document.documentElement);
    const from = all[Math.min(this.widened, all.length - 1)] ?? hit;
    const { mode } = this.reporter.state;
    const isWait = mode === 'picking-wait' || mode === 'picking-element';
    const textOnly = mode !== 'picking-list' && (shiftKey || this.widened > 0 || isWait || mode === 'picking-value');
    if (this.shown?.from === from && this.shown.textOnly === textOnly) return this.shown;
    const pick = pickAround(from, textOnly);
    return {
      from,
      textOnly,
      pick,
      caption: isWait ? (mode === 'picking-wait' ? 'Wait for this' : 'Use this') : caption(pick),
    };
  }

  private highlight(shiftKey: boolean): void {
    this.shown = this.choose(shiftKey);
    this.mark.hidden = !this.shown;
    this.tag.hidden = !this.shown;
    if (!this.shown) return;
    if (!this.overlay.host.isConnected) this.overlay.raise();
    const { left, top, width, height } = this.shown.pick.element.getBoundingClientRect();
    Object.assign(this.mark.style, {
      left: `${left - 2}px`,
      top: `${top - 2}px`,
      width: `${width + 4}px`,
      height: `${height + 4}px`,
    });
    Object.assign(this.tag.style, { left: `${Math.max(4, left - 2)}px`, top: `${Math.max(4, top - 28)}px` });
    this.tag.textContent = this.shown.caption;
  }

  private take(pick: Pick): void {
    const { reporter } = this;
    if (reporter.state.mode === 'picking-element') {
      const { element } = actionableOf(pick.element);
      reporter.act({ kind: 'wait', subject: reporter.subject(element), text: clip(shownBy(element), PREVIEW_CHARS) });
    } else if (reporter.state.mode === 'picking-wait') {
      // Text with a number in it, such as "12 results", will read differently next time.
      const contentVaries = pick.element.childElementCount > 1 || /\d/.test(pick.element.textContent ?? '');
      reporter.act({ kind: 'wait', subject: reporter.subject(pick.element, { contentVaries }) });
    } else if (isSecretField(pick.element)) {
      reporter.notice('A password or a code cannot be a result.');
    } else if (reporter.state.mode === 'picking-list' && pick.as !== 'list' && pick.as !== 'table') {
      reporter.notice('That is not in a list or a table. Click one of its rows.');
    } else {
      const reading = readingOf(pick);
      const outcome = readFrom(pick.element, reading);
      const value = outcome.found === 'one' ? outcome.value : [];
      const preview = typeof value === 'string' ? clip(value, PREVIEW_CHARS) : value.slice(0, PREVIEW_ROWS);
      reporter.act({
        kind: 'read',
        subject: reporter.subject(pick.element, { contentVaries: true }),
        reading,
        preview,
      });
    }
    if (this.isPicking) this.setMode('recording');
  }

  private listen(): void {
    let isOurs = false;
    for (const type of POINTER_EVENTS) {
      onTrusted(type, (event) => {
        if (type === 'pointerdown')
          isOurs = this.isPicking || (event.altKey && event.button === 0 && this.reporter.state.mode === 'recording');
        if (!isOurs || (type === 'click' && event.detail === 0)) return;
        swallow(event);
        if (type !== 'pointerdown') return;
        this.pointer = { x: event.clientX, y: event.clientY };
        const chosen = this.choose(event.shiftKey);
        if (chosen) this.take(chosen.pick);
        this.hide();
      });
    }
    onTrusted('pointermove', (event) => {
      this.pointer = { x: event.clientX, y: event.clientY };
      if (this.isPicking) this.highlight(event.shiftKey);
    });
    onTrusted('scroll', () => this.isPicking && this.highlight(this.shown?.textOnly ?? false));
    onTrusted('pointerout', ({ relatedTarget }) => relatedTarget === null && this.hide());
    for (const type of ['keydown', 'keyup'] as const) {
      onTrusted(type, (event) => {
        if (!this.isPicking || !/^(Escape|ArrowUp|ArrowDown|Shift)$/.test(event.key)) return;
        swallow(event);
        if (type === 'keydown' && event.key === 'Escape') return this.setMode('recording');
        if (type === 'keydown' && event.key !== 'Shift')
          this.widened = Math.max(0, this.widened + (event.key === 'ArrowUp' ? 1 : -1));
        this.highlight(event.shiftKey);
      });
    }
  }
}
