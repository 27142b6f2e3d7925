/** The card that shows what a result will be, and takes the person's changes to it. */
import { MORE_ROWS_WORDS } from '../../../../shared/rows';
import { focusedElement } from '../../dom';
import type { Preview, PreviewEdit, PreviewEnd } from '../../preview';
import { create, type Overlay } from '../overlay';
import type { Reporter } from '../reporter';
import { Columns, checkbox, SHOWN_ROWS } from './columns';
import { type PanelListener, takeEvents } from './events';
import { PREVIEW_STYLES } from './styles';

const EDGE = '12px';
/** Room between the card and the place that was clicked. */
const CLEARANCE = 40;
/** How much of it stays in the window when it is dragged away. */
const GRIP = 48;

function tipFor({ as, rowCount, area }: Preview): string {
  const rows = rowCount > SHOWN_ROWS ? `These are the first ${SHOWN_ROWS} rows. ` : '';
  if (as === 'table' || as === 'list')
    return `${rows}Untick a column to leave it out, or type a new name. To add one, click it in a row of the page.`;
  if (as === 'panel') return 'Untick a line to leave it out, or type a new name.';
  if (as === 'markdown')
    return 'Each run returns the highlighted area’s text, with its headings, lists, links and tables.';
  if (as === 'picture') return `Each run returns a new picture of ${area ? 'the highlighted area' : 'the whole page'}.`;
  return 'Each run reads this value afresh. If you type or paste it later on, runs will use the fresh value there too.';
}

export class PreviewPanel implements PanelListener {
  private readonly card = create('div', 'preview');
  private readonly hint = create('div', 'hint');
  private readonly kinds = create('div', 'kinds');
  private readonly content = create('div', 'content');
  private readonly value = create('textarea', 'value');
  private readonly tip = create('div', 'tip');
  private readonly more = create('label', 'more');
  private readonly moreBox = checkbox((isOn) => this.send({ do: 'more', isOn }));
  private readonly moreWords = create('span', '');
  private readonly edits = new Map<Element, PreviewEdit>();
  private readonly growButton = this.button('Larger area', { do: 'grow' });
  private readonly shrinkButton = this.button('Smaller area', { do: 'shrink' });
  private columns?: Columns;
  private shown?: Preview;
  private focusedBefore: Element | null = null;

  constructor(
    private readonly overlay: Overlay,
    private readonly reporter: Reporter,
  ) {
    const foot = create('div', 'foot');
    this.more.append(this.moreBox, this.moreWords);
    foot.append(
      this.more,
      this.growButton,
      this.shrinkButton,
      create('span', 'gap'),
      this.button('Point again', { do: 'end', how: 'again' }),
      this.button('Cancel', { do: 'end', how: 'cancel' }),
      this.button('Keep', { do: 'end', how: 'keep' }, 'primary'),
    );
    const title = create('h2', '', 'What should the flow return?');
    this.card.append(this.hint, title, this.kinds, this.content, this.tip, foot);
    Object.assign(this.card, { hidden: true, tabIndex: -1, role: 'dialog', ariaLabel: title.textContent });
    Object.assign(this.kinds, { role: 'radiogroup', ariaLabel: 'Kind of result' });
    Object.assign(this.value, { readOnly: true, ariaLabel: 'Value', placeholder: 'It is empty just now.' });
    this.tip.role = 'status';
    overlay.addStyles(PREVIEW_STYLES);
    overlay.root.append(this.card);
    takeEvents(overlay, this.card, this);
  }

  show(preview: Preview | undefined, hint = ''): void {
    const before = this.shown;
    this.shown = preview;
    this.hint.textContent = hint;
    this.hint.hidden = hint === '';
    if (!preview) {
      if (before) this.hide();
    } else if (preview.id !== before?.id) this.open(preview);
    // The same preview comes again whenever anything else in the recording changes.
    else if (preview.revision !== before.revision) this.update(preview, preview.chosen !== before.chosen);
  }

  press(button: Element): void {
    const edit = this.edits.get(button);
    if (edit && button.ariaDisabled !== 'true') this.send(edit);
  }

  close(how: PreviewEnd): void {
    this.send({ do: 'end', how });
  }

  onInput(field: Element | null, isByPerson: boolean): void {
    this.columns?.onInput(field, isByPerson);
  }

  moveTo(x: number, y: number): void {
    const [left, top] = [Math.min(Math.max(x, 0), innerWidth), Math.min(Math.max(y, 0), innerHeight - GRIP)];
    Object.assign(this.card.style, { left: `${left}px`, top: `${top}px`, bottom: '' });
  }

  private send(edit: PreviewEdit): void {
    this.reporter.send({ type: 'edit', edit });
  }

  private button(text: string, edit: PreviewEdit, className = ''): HTMLButtonElement {
    const button = create('button', className, text);
    this.edits.set(button, edit);
    return button;
  }

  private open(preview: Preview): void {
    const { card, overlay } = this;
    const kinds = preview.kinds.map((words, index) => {
      const radio = Object.assign(create('input', ''), { type: 'radio', name: 'kind' });
      radio.addEventListener('change', () => this.send({ do: 'kind', index }));
      const label = create('label', 'kind', words);
      label.append(radio);
      return label;
    });
    this.kinds.replaceChildren(...kinds);
    if (card.hidden) this.focusedBefore = focusedElement();
    overlay.raise(true);
    card.hidden = false;
    this.update(preview, true);
    const isInTheWay = preview.y > Math.max(innerHeight / 2, innerHeight - card.offsetHeight - CLEARANCE);
    Object.assign(card.style, { left: '', top: isInTheWay ? EDGE : '', bottom: isInTheWay ? '' : EDGE });
    card.focus({ preventScroll: true });
  }

  private update(preview: Preview, isNewKind: boolean): void {
    const { as, text, columns, more, area, note, chosen } = preview;
    if (isNewKind) {
      if (this.content.contains(this.overlay.root.activeElement)) this.card.focus({ preventScroll: true });
      this.columns = columns.length > 0 ? new Columns((edit) => this.send(edit)) : undefined;
      this.content.replaceChildren(this.columns?.element ?? this.value);
    }
    this.kinds.querySelectorAll('input').forEach((radio, index) => {
      radio.checked = index === chosen;
    });
    this.content.hidden = as === 'picture';
    this.columns?.update(preview);
    if (this.value.value !== text) this.value.value = text;
    this.tip.textContent = note ?? tipFor(preview);
    this.tip.classList.toggle('warning', note !== undefined);
    this.more.hidden = !more;
    this.moreBox.checked = more?.isOn ?? false;
    this.moreWords.textContent = more ? MORE_ROWS_WORDS[more.by] : '';
    for (const button of [this.growButton, this.shrinkButton]) button.hidden = !area;
    this.growButton.ariaDisabled = String(!area?.canGrow);
    this.shrinkButton.ariaDisabled = String(!area?.canShrink);
  }

  private hide(): void {
    const { focusedBefore, overlay } = this;
    if (overlay.root.activeElement && focusedBefore instanceof HTMLElement)
      focusedBefore.focus({ preventScroll: true });
    (overlay.root.activeElement as HTMLElement | null)?.blur();
    this.card.hidden = true;
    overlay.raise();
  }
}
