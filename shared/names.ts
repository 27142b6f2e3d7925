import anyAscii from 'any-ascii';

/** The names that every known MCP client accepts, for tools, inputs, results and columns alike. */
export const NAME_PATTERN = /^[a-z][a-z0-9_]{0,39}$/;
export const NAME_RULE = 'Use up to 40 lower-case letters, digits and underscores, starting with a letter.';
const NAME_LENGTH = 40;

export const FIXED_TOOL_NAMES: readonly string[] = ['list_flows', 'run_flow', 'get_run'];
export const RESERVED_RESULT_NAMES: readonly string[] = ['status', 'run_id', 'more'];

/** Turns words in any script into a valid name. `fallback` must be one already. */
export function toName(words: string, fallback: string): string {
  // Each Han character is a word of its own: 查询 becomes cha_xun.
  const spaced = words.replace(/\p{Script=Han}/gu, ' $& ').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  const parts = anyAscii(spaced.replace(/\p{Extended_Pictographic}/gu, ' '))
    .toLowerCase()
    .replace(/['`]/g, '')
    .match(/[a-z0-9]+/g);
  if (!parts) return fallback;
  if (/^\d/.test(parts[0])) parts.unshift(fallback);
  const name = parts.join('_');
  if (name.length <= NAME_LENGTH) return name;
  const lastBreak = name.lastIndexOf('_', NAME_LENGTH);
  return name.slice(0, lastBreak > 0 ? lastBreak : NAME_LENGTH);
}

/** `name`, or `name_2`, `name_3`… if it is taken. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let n = 2; isTaken(candidate); n++) {
    const suffix = `_${n}`;
    candidate = name.slice(0, NAME_LENGTH - suffix.length).replace(/_+$/, '') + suffix;
  }
  return candidate;
}

/** `order_number` as a person would write it: "Order number". */
export function nameToWords(name: string): string {
  const words = name.replace(/_+/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
