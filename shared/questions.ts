/** The wording of alert, confirm and prompt boxes, apart from the values in it. */

const GAP = '\ufffc';
const QUOTED = /“[^”]*”|"[^"]*"|„[^“]*“|«[^»]*»|「[^」]*」|‘[^’]*’|(?<!\p{L})'[^']*'(?!\p{L})/gu;
/** Numbers, codes, addresses and file names. */
const CODES = /[\w#£$€¥-]*(?:\d|\w[@._/]\w)(?:[\w%-]|[@.,:/](?=\w))*/g;
/** A capital within a sentence. */
const NAMES = /(?<=[\p{L}\ufffc,&] +)\p{Lu}[\p{L}'’-]*/gu;
/** Words that say what is done, and to what. Many sites give them a capital. */
const TERM_LIST =
  'payment|refund|order|invoice|quote|credit|debit|charge|transfer|deposit|withdrawal|reminder|receipt|account|user|customer|contact|message|email|draft|file|folder|project|item|record|subscription|booking|all|everything|everyone|selected|permanently|forever|now|later|not|and|delete|cancel|archive|send|approve|reject|zahlung|erstattung|rechnung|bestellung|konto';
const TERMS = new RegExp(`^(${TERM_LIST})s?$`, 'i');
const TERMS_WITHIN = new RegExp(`\\b(${TERM_LIST})s?\\b`, 'gi');
const DATE_WORDS = /^(\w+day|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[ap]m$)/i;
const LONGEST = 1000;
/** A recording keeps this much of a message. */
const KEPT_CHARS = 500;

/** Takes out `values`, quoted text, numbers and codes. */
export function withoutValues(message: string, values: readonly string[]): string {
  const known = values.map((value) => value.trim()).filter((value) => value !== '' && value.length <= LONGEST);
  return known
    .sort((a, b) => b.length - a.length)
    .reduce(
      (text, value) => {
        const escaped = value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
        return text.replace(new RegExp(`(?<![\\p{sc=Latin}\\d])${escaped}(?![\\p{sc=Latin}\\d])`, 'giu'), GAP);
      },
      message.slice(0, LONGEST),
    )
    .replace(QUOTED, GAP)
    .replace(CODES, GAP);
}

function withGaps(message: string, values: readonly string[]): string {
  return withoutValues(message, values).replace(NAMES, (name, at: number, text: string) =>
    // After a value or another name, it is the rest of a name, as in “Acme Payments”.
    TERMS.test(name) && !/(\ufffc|\S +\p{Lu}\S*) +$/u.test(text.slice(0, at).replace(TERMS_WITHIN, 'term'))
      ? name
      : GAP,
  );
}

/**
 * Whether the two differ only in `values`, numbers, names, quoted text and plurals. With `pageText`, a new word counts
 * as a name only if the page or a value has it too.
 */
export function isSameQuestion(recorded: string, asked: string, values: readonly string[], pageText?: string): boolean {
  const names = withoutValues(asked.slice(0, KEPT_CHARS), values).match(NAMES) ?? [];
  const known = [recorded, pageText, ...values].join(' ').toLowerCase();
  const isKnown = (name: string): boolean =>
    known.includes(name.toLowerCase().replace(/['’]?s$/, '')) || DATE_WORDS.test(name);
  if (pageText !== undefined && !names.every(isKnown)) return false;
  const wording = (message: string): string =>
    withGaps(message, values)
      .toLowerCase()
      .replace(/s\b/g, '')
      .replace(/[^\p{L}\ufffc]+/gu, '')
      .replace(/\ufffc+/g, GAP);
  if (recorded.length === KEPT_CHARS) return wording(asked).startsWith(wording(recorded).slice(0, -30));
  return wording(recorded) === wording(asked);
}

/** What a prompt asks for: “New name for Initech:” asks for “New name”. */
export function topicOf(message: string, values: readonly string[]): string {
  // In a title every word has a capital, and none is a name for that.
  const isTitle = !/(^|\s)\p{Ll}/u.test(message) && /^(enter|new|your|type)\b/i.test(message);
  const topic = withGaps(isTitle ? message.charAt(0) + message.slice(1).toLowerCase() : message, values)
    .replace(/(\b(for|of|to|in|on|from|with|about) +)?\ufffc/g, ' ')
    .replace(/\(\s*\)/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^[\s?:.,]+|[\s?:.,]+$/g, '');
  return topic.slice(0, 60).toWellFormed() || 'Answer';
}
