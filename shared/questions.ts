/** The wording of alert, confirm and prompt boxes, apart from the values in it. */

const GAP = '\ufffc';
const QUOTED = /“[^”]*”|"[^"]*"|„[^“]*“|«[^»]*»|「[^」]*」|‘[^’]*’|(?<!\p{L})'[^']*'(?!\p{L})/gu;
/** Numbers, codes, addresses and file names. */
const CODES = /[\w#£$€¥-]*(?:\d|\w[@._/]\w)(?:[\w%-]|[@.,:/](?=\w))*/g;
/** A capital within a sentence. */
const NAMES = /(?<=[\p{L}\ufffc,&] +)\p{Lu}[\p{L}'’-]*/gu;
const LONGEST = 1000;
/** A recording keeps this much of a message. */
const KEPT_CHARS = 500;

function withGaps(message: string, values: readonly string[]): string {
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
    .replace(CODES, GAP)
    .replace(NAMES, GAP);
}

/** Whether the two differ only in `values`, numbers, names, quoted text and plurals. */
export function isSameQuestion(recorded: string, asked: string, values: readonly string[]): boolean {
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
