/** One kind of result at one place, with what the person has changed about it. */

import { givesRows } from '../../../shared/gives-rows';
import { LIMITS } from '../../../shared/limits';
import type { Column, Reading } from '../../../shared/reading';
import type { MoreRows } from '../../../shared/rows';
import type { Row } from '../../../shared/run';
import { clip } from '../dom';
import type { Preview } from '../preview';
import type { Action, Subject } from '../protocol';
import { readFrom } from '../reading/read';
import { columnAt, columnElements, type Pick, readingOf } from '../reading/suggest';
import { moreRowsOf } from '../rows';
import type { Offer } from './offers';
import type { Reporter } from './reporter';

export const PREVIEW_CHARS = 400;
const PREVIEW_ROWS = 5;
const SAMPLE_CHARS = 80;

interface Choice {
  column: Column;
  /** As typed. Empty stands for the suggested one. */
  label: string;
  isOn: boolean;
}

export class Picked {
  readonly pick: Pick;
  readonly choices: Choice[] = [];
  wantsMore = true;
  private readonly suggested: Reading;
  private readonly subject: Subject;
  private readonly more?: MoreRows;
  private value: string | Row[] = '';

  constructor({ pick, reading = readingOf(pick) }: Offer, reporter: Reporter) {
    this.pick = pick;
    this.suggested = reading;
    this.subject = reporter.subject(pick.element, { contentVaries: true });
    this.more = givesRows(reading) ? moreRowsOf(pick.element, reading) : undefined;
    if ('columns' in reading) {
      for (const column of reading.columns) this.add(column, true);
      for (const column of reading.spare ?? []) this.add(column, false);
    }
    this.read();
  }

  get onCount(): number {
    return this.choices.filter(({ isOn }) => isOn).length;
  }

  /** The index of the column that shows this element. One that was not found before is added, switched off. */
  columnOf(element: Element): number | undefined {
    const holds = ({ column }: Choice): boolean =>
      !column.attribute && columnElements(this.pick, column).includes(element);
    const shown = this.choices.findIndex(holds);
    if (shown >= 0) return shown;
    const found = columnAt(this.pick, element);
    if (!found) return undefined;
    const known = this.choices.findIndex(
      ({ column }) => column.source === found.source && column.attribute === found.attribute,
    );
    if (known >= 0) return known;
    this.add(found, false);
    this.read();
    return this.choices.length - 1;
  }

  action(): Extract<Action, { kind: 'read' }> {
    const { subject, value, more, suggested } = this;
    const on = this.choices.filter(({ isOn }) => isOn).map(({ column }) => column.name);
    const preview =
      typeof value === 'string'
        ? clip(value, PREVIEW_CHARS)
        : value.slice(0, PREVIEW_ROWS).map((row) => Object.fromEntries(on.map((name) => [name, row[name] ?? ''])));
    const isValue = suggested.as === 'text' && typeof value === 'string' && value.length <= LIMITS.valueChars;
    return {
      kind: 'read',
      subject,
      reading: this.reading(),
      preview,
      text: isValue ? value : undefined,
      more: more && !this.wantsMore ? { by: 'never' } : more,
    };
  }

  content(): Omit<Preview, 'id' | 'revision' | 'kinds' | 'chosen' | 'y'> {
    const { value, more } = this;
    const rows = typeof value === 'string' ? [] : value;
    return {
      as: this.suggested.as,
      text: typeof value === 'string' ? clip(value, PREVIEW_CHARS * 5) : '',
      columns: this.choices.map(({ column, label, isOn }) => ({
        label: label || column.label,
        isOn,
        cells: rows.slice(0, PREVIEW_ROWS).map((row) => clip(row[column.name] ?? '', PREVIEW_CHARS)),
      })),
      rowCount: rows.length,
      more: more && { by: more.by, isOn: this.wantsMore },
    };
  }

  private add(column: Omit<Column, 'name'>, isOn: boolean): void {
    this.choices.push({ column: { ...column, name: `column_${this.choices.length + 1}` }, label: '', isOn });
  }

  /** With every column, so that one that is off shows what it would give. */
  private read(): void {
    const { suggested, choices, pick } = this;
    const all = 'columns' in suggested ? { ...suggested, columns: choices.map(({ column }) => column) } : suggested;
    const outcome = readFrom(pick.element, all);
    this.value = outcome.found === 'one' ? outcome.value : [];
  }

  private reading(): Reading {
    if (!('columns' in this.suggested)) return this.suggested;
    const rows = typeof this.value === 'string' ? [] : this.value;
    const those = (areOn: boolean): Column[] =>
      this.choices
        .filter(({ isOn }) => isOn === areOn)
        .map(({ column, label }) => {
          const sample = rows.find((row) => row[column.name])?.[column.name];
          return { ...column, label: label || column.label, sample: sample && clip(sample, SAMPLE_CHARS) };
        });
    const spare = those(false).slice(0, LIMITS.columns);
    return { ...this.suggested, columns: those(true), spare: spare.length > 0 ? spare : undefined };
  }
}
