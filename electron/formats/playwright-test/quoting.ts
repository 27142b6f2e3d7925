/** Users' text in generated code. It stays text, and a search of the file for a banned call finds nothing. */
import { parseTemplate } from '../../../shared/template';

/** Line ends, controls, marks that reorder or hide text, and half a character. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };
/** A letter inside each banned word. Not its first, which could be the end of an escape. */
const IN_BANNED_WORD = /(?<=e)v(?=aluate)|(?<=wait)F(?=or(?:Timeout|LoadState|Navigation))/g;

function byCode(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`;
}

function escaped(text: string, special: RegExp): string {
  return text
    .replace(special, '\\$&')
    .replace(UNPRINTABLE, (character) => SHORT_ESCAPES[character] ?? byCode(character))
    .replace(IN_BANNED_WORD, byCode);
}

export function quote(text: string): string {
  return text.includes("'") && !text.includes('"') ? `"${escaped(text, /\\/g)}"` : `'${escaped(text, /[\\']/g)}'`;
}

export function comment(text: string): string {
  const line = text.replace(UNPRINTABLE, ' ').replace(/\s+/g, ' ').trim();
  return `// ${line.replace(IN_BANNED_WORD, (letter) => `·${letter}`)}`;
}

/** A name as a key in an object. */
export function key(name: string): string {
  return /^[a-z]\w*$/i.test(name) && quote(name) === `'${name}'` ? name : quote(name);
}

export function member(object: string, name: string): string {
  return key(name) === name ? `${object}.${name}` : `${object}[${quote(name)}]`;
}

/** An expression for a flow's template. `codeOf` gives the expression for a name, which must be a string. */
export function interpolated(template: string, codeOf: (name: string) => string): string {
  const parts = parseTemplate(template);
  const [first = { text: '' }] = parts;
  if (parts.length <= 1) return 'text' in first ? quote(first.text) : codeOf(first.input);
  const pieces = parts.map((part) =>
    'text' in part ? escaped(part.text, /[\\`]|\$(?=\{)/g) : `\${${codeOf(part.input)}}`,
  );
  return `\`${pieces.join('')}\``;
}

/** A value or a name inside a CSS selector. */
export function cssEscaped(text: string): string {
  return text.replace(/^-?\d|[^\w\u00a0-\uffff-]/g, (found) =>
    [...found].map((character) => `\\${character.charCodeAt(0).toString(16)} `).join(''),
  );
}

export function withAttribute(name: string, value: string): string {
  const text = value.replace(/["\\\p{Cc}]/gu, (character) => `\\${character.charCodeAt(0).toString(16)} `);
  return `[${cssEscaped(name)}="${text}"]`;
}
