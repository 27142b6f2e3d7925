/** A preview's columns. They are updated in place, so that a name that is being typed is never disturbed. */
import type { Preview, PreviewColumn, PreviewEdit } from '../../preview';
import { create, tint } from '../overlay';

export const SHOWN_ROWS = 3;
const LABEL_CHARS = 80;

export function checkbox(onChange: (isOn: boolean) => void): HTMLInputElement {
  const box = Object.assign(create('input', ''), { type: 'checkbox' });
  box.addEventListener('change', () => onChange(box.checked));
  return box;
}

interface Shown {
  element: HTMLElement;
  box: HTMLInputElement;
  field: HTMLInputElement;
  /** What the person last left in the field, and what it first held. */
  typed: string;
  suggested: string;
}

export class Columns {
  readonly element = create('div', 'columns');
  private readonly shown: Shown[] = [];

  constructor(private readonly send: (edit: PreviewEdit) => void) {}

  update({ as, columns, clicked }: Preview): void {
    this.element.classList.toggle('panel', as === 'panel');
    columns.forEach((column, index) => {
      const { element, box } = this.shown[index] ?? this.add(column, index);
      element.classList.toggle('off', !column.isOn);
      box.checked = column.isOn;
    });
    const shown = clicked === undefined ? undefined : this.shown[clicked];
    shown?.element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    shown?.field.focus({ preventScroll: true });
    shown?.field.select();
  }

  /** A page's script can edit whichever field has the focus. That is put back. */
  onInput(field: Element | null, isByPerson: boolean): void {
    const index = this.shown.findIndex((shown) => shown.field === field);
    const shown = this.shown[index];
    if (!shown) return;
    if (isByPerson) shown.typed = shown.field.value;
    else shown.field.value = shown.typed;
    this.send({ do: 'rename', index, label: shown.typed.trim() || shown.suggested });
  }

  private add({ label, cells }: PreviewColumn, index: number): Shown {
    const [element, heading] = [create('div', 'column'), create('div', 'heading')];
    const box = checkbox((isOn) => this.send({ do: 'column', index, isOn }));
    box.ariaLabel = `Return ${label}`;
    const field = Object.assign(create('input', ''), {
      type: 'text',
      value: label,
      placeholder: label,
      maxLength: LABEL_CHARS,
      spellcheck: false,
      ariaLabel: `Name of ${label}`,
    });
    tint(element, index);
    heading.append(box, field);
    const texts = cells.slice(0, SHOWN_ROWS).map((text) => Object.assign(create('div', 'cell', text), { title: text }));
    element.append(heading, ...texts);
    this.element.append(element);
    const shown = { element, box, field, typed: label, suggested: label };
    this.shown.push(shown);
    return shown;
  }
}
