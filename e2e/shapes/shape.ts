/** A way of marking up the answer to a search, and what a caller must get from it. */
import { html } from '../engine/site';
import type { Account } from './customers';

export interface Drawing {
  /** What was searched for. */
  word: string;
  /** The site as it is after the recording, which may have been changed or built anew. */
  isLater: boolean;
}

export interface Shape {
  /** The rows' texts are escaped already. */
  draw(rows: Account[], drawing: Drawing): string;
  gives(row: Account, site: string): object;
  /** The search that is recorded. */
  word?: 'acme' | 'hooli';
  /** The text that the person points at. Otherwise, the first row's city. */
  at?: string;
  /** The result is one object, that of the first row. */
  isPanel?: boolean;
}

export const NOTHING = '<p>No customers match your search.</p>';

export function each<T>(items: T[], draw: (item: T, index: number) => string): string {
  return items.map(draw).join('\n');
}

export function escaped(rows: Account[]): Account[] {
  return rows.map((row) => ({ ...row, name: html(row.name) }));
}
