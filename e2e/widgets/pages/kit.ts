/** What the fixture pages share. */
declare global {
  /** Keeps a value for Save. */
  function put(name: string, value: unknown): void;
}

export const COUNTRIES =
  'Austria Brazil Canada Denmark Equatorial_Guinea Guinea Guinea-Bissau Japan Nigeria Niger Norway Peru'
    .split(' ')
    .map((name) => name.replace('_', ' '));
export const TAGS = ['Urgent', 'Billing', 'Hardware', 'Refund', 'Shipping'];

export function options(names: string[]): { value: string; label: string }[] {
  return names.map((label) => ({ value: label.toLowerCase(), label }));
}

export function optionTags(names: string[]): string {
  return names.map((name) => `<option value="${name.toLowerCase()}">${name}</option>`).join('');
}

export function app(markup = ''): HTMLElement {
  const main = document.getElementById('app') as HTMLElement;
  main.innerHTML = markup;
  return main;
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** The widget that the query string names. */
export function chosen<T>(widgets: Record<string, T>): T {
  return widgets[new URLSearchParams(location.search).get('widget') ?? ''] as T;
}

export async function findCountries(word: string): Promise<string[]> {
  return (await fetch(`/countries?q=${encodeURIComponent(word)}`)).json();
}
