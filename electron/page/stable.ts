/** Telling the names that a developer chose from those that a build or a framework made up. */

const GENERATED_PREFIX =
  /^(css|sc|jss|jsx|emotion|svelte|ng|ember|ext|yui|gwt|radix|headlessui|react-aria|data-v)[-_\d]/i;
const STATE_WORDS =
  'active|current|selected|checked|open|opened|closed|show|shown|visible|hidden|hover|hovered|focus|focused|focusvisible|' +
  'disabled|enabled|expanded|collapsed|odd|even|first|last|loading|dirty|touched|valid|invalid|filled|sorted|asc|desc|' +
  'red|green|blue|yellow|orange|purple|grey|gray|success|danger|warning|error';
const STATE_CLASS = new RegExp(`^(is|has)-|(^|[-_])(${STATE_WORDS})$`, 'i');

function looksHashed(word: string): boolean {
  if (word.length < 5) return false;
  if (/\d/.test(word) && /[a-z]/i.test(word)) return !/^[a-z]{3,}\d$/i.test(word);
  // Random letters change case far more often than camelCase does, or lack vowels.
  const humps = word.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0;
  return (humps >= 2 && humps * 3.5 > word.length) || !/[aeiouy]/i.test(word);
}

function isChosen(name: string): boolean {
  return /^[\p{L}_][\p{L}\d_-]*$/u.test(name) && !GENERATED_PREFIX.test(name) && !name.split(/[-_]+/).some(looksHashed);
}

/** Also for `name` attributes and test ids. A number in one usually counts rows or renders. */
export function isStableId(id: string): boolean {
  return id.length <= 80 && !/\d{2}|(^|[-_:.])\d|^_?r_|^:/.test(id) && isChosen(id.replace(/[[\].:$ ]/g, '_'));
}

export function isStableClass(name: string): boolean {
  return name.length <= 60 && !/\d{3}/.test(name) && isChosen(name) && !STATE_CLASS.test(name);
}

export function stableClasses(element: Element): string[] {
  return [...element.classList].filter(isStableClass).slice(0, 12);
}

export function stableId(element: Element): string | undefined {
  // On a form, `id` can be one of its fields.
  const id = element.getAttribute('id');
  return id && isStableId(id) ? id : undefined;
}
