/** The selector syntaxes of Chrome's Recorder: CSS, `aria/`, `text/`, `xpath/` and `pierce/`. */
export type Selector =
  | { by: 'aria'; name: string; role?: string }
  | { by: 'text'; text: string }
  | { by: 'css' | 'pierce' | 'xpath'; path: string };

const ARIA_ATTRIBUTE = /\[\s*(name|role)\s*=\s*(["'])((?:\\.|[^\\])*?)\2\s*\]/g;

export function parseSelector(selector: string): Selector {
  const [, by, rest = ''] = /^(aria|text|xpath|pierce)\/(.*)$/s.exec(selector) ?? [];
  if (by === 'text') return { by, text: rest };
  if (by === 'xpath' || by === 'pierce') return { by, path: rest };
  if (by !== 'aria') return { by: 'css', path: selector };
  const stated = new Map([...rest.matchAll(ARIA_ATTRIBUTE)].map(([, key, , value]) => [key, value]));
  return { by, name: (stated.get('name') ?? rest.replace(ARIA_ATTRIBUTE, '')).trim(), role: stated.get('role') };
}

/** A picture or a span inside a control. It says nothing of which control. */
export function isMerePart(selector: Selector): boolean {
  return selector.by === 'aria' && !selector.name && /^(generic|image|img|none|paragraph|)$/.test(selector.role ?? '');
}

/** The words by which a chain of selectors names its element, if it does. */
export function wordsIn(chain: string[]): string | undefined {
  const last = chain.map(parseSelector).findLast((selector) => !isMerePart(selector));
  return (last?.by === 'aria' ? last.name : last?.by === 'text' ? last.text : '') || undefined;
}

/** The same path for every row of a list: without positions, the numbers in ids, and stripes. */
export function withoutPositions(selector: string): string {
  if (parseSelector(selector).by === 'xpath') {
    return selector
      .replace(/\b(tr|li|div|article|section|a)\[\d+\]/g, '$1')
      .replace(/@id="([^"\d]{2,})\d[^"]*"/g, 'starts-with(@id, "$1")');
  }
  return selector
    .replace(/\b(tr|li|div|article|section|a)((?:\.[\w-]+)*):nth-(?:of-type|child)\(\d+\)/g, '$1$2')
    .replace(/(?<=\w)\.(odd|even)(?![\w-])/g, '')
    .replace(/#([a-z_-]{2,})\d[\w-]*/gi, '[id^="$1"]');
}
