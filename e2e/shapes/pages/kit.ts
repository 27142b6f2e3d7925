/** What the fixture pages share. */
export interface Customer {
  name: string;
  city: string;
  code: string;
  status: string;
}

export const FIELDS = ['name', 'city', 'code', 'status'] as const;
/** More columns than fit beside each other. */
export const WIDE_FIELDS = [...FIELDS, ...[...'abcdefghijklmnop'].map((letter) => `note_${letter}`)];
export const PAGE_SIZE = 10;

export function titleOf(field: string): string {
  return field.charAt(0).toUpperCase() + field.slice(1).replace('_', ' ');
}

export function widened(row: Customer): Record<string, string> {
  return { ...Object.fromEntries(WIDE_FIELDS.map((field) => [field, `${field.at(-1)} of ${row.name}`])), ...row };
}

/** Asks for the rows that match the page's search, and draws them with the widget that the page names. */
export async function start(widgets: Record<string, (place: HTMLElement, rows: Customer[]) => unknown>): Promise<void> {
  const place = document.getElementById('app') as HTMLElement;
  const rows = await (await fetch(`/rows${location.search}`)).json();
  widgets[place.dataset.widget ?? '']?.(place, rows);
}
