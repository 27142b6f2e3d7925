/** The one place where secrets are taken out of what leaves ShowOnce. */

import type { Session } from './browser/session';

export const REDACTED = '•••';
/** Anything shorter turns up by chance in ordinary text. Up to `WHOLE_WORD_BELOW`, it must stand as a word. */
const SHORTEST_SECRET = 4;
const WHOLE_WORD_BELOW = 7;
/** A text that was cut short with "…" gives a secret away if this much of it is left. */
const SHORTEST_STUB = 6;
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** Gives a copy of any plain data, with the secrets gone from each of its texts. */
export type Redactor = <T>(data: T) => T;

export type Token = Pick<Session['cookies'][number], 'name' | 'value' | 'httpOnly'>;

/** Cookies also hold languages, dates and last searches, which results rightly repeat. */
function isToken({ value, httpOnly }: { value: string; httpOnly: boolean }): boolean {
  return httpOnly ? value.length >= 12 : value.length >= 20 && /\d/.test(value) && !/\s|%20|\//.test(value);
}

/** Sites keep tokens in their storage too, by themselves or inside JSON. They are given here in the form of cookies. */
export function tokensOf(session: Session | undefined): Token[] {
  const items = [
    ...(session?.origins.flatMap(({ localStorage }) => localStorage) ?? []),
    ...Object.values(session?.sessionStorage ?? {}).flat(),
  ];
  const stored = items.flatMap(({ name, value }) => [
    ...(/token|jwt|auth/i.test(name) && /^[\w.~+/=-]{20,}$/.test(value) ? [value] : []),
    ...[...value.matchAll(/token\\*":\\*"([\w.~+/=-]{20,})/gi)].map(([, token = '']) => token),
  ]);
  return [...(session?.cookies ?? []), ...stored.map((value) => ({ name: 'token', value, httpOnly: true }))];
}

function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A character as addresses, an address inside an address, HTML, JSON and Markdown write it. */
function anySpelling(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const percent = [...Buffer.from(character)]
    .map((byte) => `%(?:25)?${byte.toString(16).padStart(2, '0')}`)
    .join('')
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const forms = [
    percent,
    `&#0*${code};`,
    `&#x${code.toString(16)};`,
    ENTITIES[character] && `&${ENTITIES[character]};`,
    literally(JSON.stringify(character).slice(1, -1)),
    /[*_`[\]/]/.test(character) && literally(`\\${character}`),
    literally(character),
    character === ' ' && '\\+|%2[bB]|\u00a0',
  ];
  return `(?:${[...new Set(forms.filter(Boolean))].join('|')})`;
}

/** What base64 makes of it, wherever in a longer text it stands, without the characters that its neighbours share. */
function inBase64(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2].flatMap((offset) => {
    const padded = Buffer.concat([Buffer.alloc(offset), bytes]);
    const own = [Math.ceil((offset * 4) / 3), Math.floor((padded.length * 4) / 3)];
    return (['base64', 'base64url'] as const).map((encoding) => padded.toString(encoding).slice(...own));
  });
}

function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

/** `anchor` is a piece that every spelling shares, so that texts without it need no search. */
function spellingOf(text: string): { anchor: string; pattern: () => string } {
  const anchor = text
    .split(/[^A-Za-z0-9]/)
    .reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
  const pattern = (): string => {
    const source = text.replace(/[^A-Za-z0-9]/gu, anySpelling);
    return text.length < WHOLE_WORD_BELOW ? `(?<![A-Za-z0-9])${source}(?![A-Za-z0-9])` : source;
  };
  return { anchor, pattern };
}

function withoutStubs(text: string, values: string[]): string {
  const withoutStub = (part: string): string => {
    for (const value of values) {
      const at = part.lastIndexOf(value.slice(0, SHORTEST_STUB));
      if (at >= 0 && value.startsWith(part.slice(at))) return part.slice(0, at) + REDACTED;
    }
    return part;
  };
  return text
    .split('…')
    .map((part, index, parts) => (index < parts.length - 1 ? withoutStub(part) : part))
    .join('…');
}

/** A password that equals the account's name is public already, and is left alone. */
export function redactorFor(
  secrets: readonly string[],
  cookies: readonly { value: string; httpOnly: boolean }[] = [],
  account = '',
): Redactor {
  const tokens = cookies.filter(isToken).flatMap(({ value }) => [value, decoded(value)]);
  // Pages show a run of spaces as one.
  const values = [...secrets.flatMap((secret) => [secret, secret.replace(/\s+/g, ' ').trim()]), ...tokens].filter(
    (value) => value.length >= SHORTEST_SECRET && value !== account,
  );
  const long = values.filter((value) => value.length >= WHOLE_WORD_BELOW);
  const spellings = [...new Set([...values, ...long.flatMap(inBase64)])]
    .sort((a, b) => b.length - a.length)
    .map(spellingOf);
  return (data) => {
    if (spellings.length === 0 || data === undefined) return data;
    const json = JSON.stringify(data);
    const present = spellings.filter(({ anchor }) => json.includes(anchor));
    const pattern = present.length > 0 && new RegExp(present.map((each) => each.pattern()).join('|'), 'g');
    return JSON.parse(json, (_key, value: unknown) => {
      if (typeof value !== 'string') return value;
      const text = pattern ? value.replace(pattern, REDACTED) : value;
      return text.includes('…') ? withoutStubs(text, long) : text;
    });
  };
}
