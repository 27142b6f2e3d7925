/** The one place where secrets are taken out of what leaves ShowOnce. */

export const REDACTED = '•••';
/** Anything shorter turns up by chance in ordinary text. Up to `WHOLE_WORD_BELOW`, it must stand as a word. */
const SHORTEST_SECRET = 4;
const WHOLE_WORD_BELOW = 7;

/** Gives a copy of any plain data, with the secrets gone from each of its texts. */
export type Redactor = <T>(data: T) => T;

/** Cookies also hold languages, dates and last searches, which results rightly repeat. */
function isToken({ value, httpOnly }: { value: string; httpOnly: boolean }): boolean {
  return httpOnly ? value.length >= 12 : value.length >= 20 && /\d/.test(value) && !/\s|%20|\//.test(value);
}

/** A password that equals the account's name is public already, and is left alone. */
export function redactorFor(
  secrets: readonly string[],
  cookies: readonly { value: string; httpOnly: boolean }[] = [],
  account = '',
): Redactor {
  const values = [...secrets, ...cookies.filter(isToken).map(({ value }) => value)].filter(
    (value) => value.length >= SHORTEST_SECRET && value !== account,
  );
  const spellings = values.flatMap((value) => [
    value,
    encodeURIComponent(value.toWellFormed()),
    new URLSearchParams({ _: value }).toString().slice(2),
    // As Markdown and JSON write it.
    value.replace(/[\\*_`[\]]/g, '\\$&'),
    JSON.stringify(value).slice(1, -1),
  ]);
  const patterns = [...new Set(spellings)]
    .sort((a, b) => b.length - a.length)
    .map((text) => {
      const escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      return text.length < WHOLE_WORD_BELOW ? `(?<![A-Za-z0-9])${escaped}(?![A-Za-z0-9])` : escaped;
    });
  const pattern = new RegExp(patterns.join('|'), 'g');
  return (data) => {
    if (patterns.length === 0 || data === undefined) return data;
    return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
      typeof value === 'string' ? value.replace(pattern, REDACTED) : value,
    );
  };
}
