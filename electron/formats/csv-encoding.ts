/** Excel saves plain CSV in the system's old encoding, and does not say which. */
import { analyse } from 'chardet';
import { type BatchQuestion, ENCODINGS } from '../../shared/batch';
import { AppError } from '../../shared/problem';
import { decodeUnicode, tryDecoding } from './text';

const LOOKED_AT = 100_000;
/** chardet's confidence, from 0 to 100. On a few words it is only guessing. */
const CLEAR_LEAD = 20;
const DETECTED: Record<string, string> = {
  'iso-8859-1': 'windows-1252',
  'iso-8859-2': 'windows-1250',
  'iso-8859-9': 'windows-1254',
  gb18030: 'gbk',
};

/** What other encodings look like when they are read as Windows-1252. A match only leads to a question. */
const NOT_WESTERN = [
  // Other alphabets, and UTF-8 with a stray byte
  /[À-ÿ]{3}|[ÂÃ][^\0-~À-ÿ]|[\x81\x8d\x8f\x90\x9d‚ƒ†‡ˆ˜‹›¤¦¨¬¯¸]/,
  // A sign as part of a word, as in Polish “£ukasz” and “Pawe³”
  /[£¥³¹¼½¾¢‰]\p{L}|\p{L}{3}[£¥³¹¼½¾]|\p{L}[¿¡]/u,
  // Letters that are rare in the West, and common in Czech, Turkish or the encoding of Excel for Mac
  /[ŠšŽžŸÐðÞþÝý]/,
  // Western letters where no Western language has them, as in “Kamiñski”, “Dvoøák” and “Petõfi”
  /ñ(?![aeiouáéíóú])|œ(?![ui])|õ(?!e)|ì\p{L}|ø[áí]|[áí]ø/iu,
];

/** Common Chinese is in pairs of high bytes. Korean is too, but only in the lower half of that range. */
function isLikeGbk(bytes: Uint8Array): boolean {
  const runs =
    Buffer.from(bytes)
      .toString('latin1')
      .match(/[\x80-\xff]+/g) ?? [];
  const pairs = runs.flatMap((run) => (run.length % 2 === 0 && run.match(/../g)) || []);
  const common = pairs.filter((pair) => /[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/.test(pair));
  const isCapitalCyrillic = runs.every((run) => /^[\xc0-\xdf]+$/.test(run));
  return (
    common.length >= 2 &&
    common.length * 2 >= 0.8 * runs.join('').length &&
    common.some((pair) => pair >= '\xc9') &&
    !isCapitalCyrillic
  );
}

/** Only two can be told from a few words, and only if chardet does not clearly favour a third. */
function likelyEncoding(bytes: Uint8Array): string | undefined {
  const western = tryDecoding('windows-1252', bytes) ?? '';
  const shape = isLikeGbk(bytes) ? 'gbk' : NOT_WESTERN.some((odd) => odd.test(western)) ? undefined : 'windows-1252';
  const ranked = analyse(bytes)
    .map(({ name, confidence }) => ({ name: DETECTED[name.toLowerCase()] ?? name.toLowerCase(), confidence }))
    // English headings make chardet favour a Latin alphabet, whatever stands below them.
    .filter(({ name }) => shape !== 'gbk' || !/^windows-125[024]$/.test(name));
  const lead = (ranked[0]?.confidence ?? 0) - (ranked.find(({ name }) => name === shape)?.confidence ?? 0);
  const rival = ranked[0]?.name ?? '';
  return rival in ENCODINGS && lead >= CLEAR_LEAD ? undefined : shape;
}

const notATable = (): AppError =>
  new AppError('usage', 'The file is neither a CSV file nor an Excel workbook.', {
    advice: 'Save it as .xlsx or .csv.',
  });

/** A file that is not Unicode comes with a question, which is answered already where there is little doubt. */
export function decodeCsv(bytes: Uint8Array, chosen?: string): { text: string; question?: BatchQuestion } {
  if (Buffer.from(bytes.subarray(0, 5)).toString() === '%PDF-') throw notATable();
  const unicode = decodeUnicode(bytes);
  if (unicode !== undefined && !unicode.includes('\0')) return { text: unicode };
  const lineAt = (whole: string, pattern: RegExp): number =>
    whole.slice(0, whole.search(pattern)).split(/\r\n?|\n/).length;
  if (unicode !== undefined)
    throw new AppError('usage', `Line ${lineAt(unicode, /\0/)} holds a zero byte, which no text has.`, {
      advice: 'Save it as .xlsx or .csv.',
    });
  if (bytes.includes(0)) throw notATable();
  const wanted = chosen ?? likelyEncoding(bytes.subarray(0, LOOKED_AT));
  const text = tryDecoding(wanted, bytes);
  if (chosen && text === undefined) throw new AppError('usage', `The file cannot be read in the encoding “${chosen}”.`);

  const raw = Buffer.from(bytes).toString('latin1');
  const answers = Object.entries(ENCODINGS).flatMap(([value, name]) => {
    const sample = /\w{0,12}[^\0-~][^,;\t"\r\n]{0,16}/u.exec(tryDecoding(value, bytes) ?? '')?.[0];
    return sample ? { value, words: `${sample} (${name})` } : [];
  });
  const question: BatchQuestion = {
    about: 'encoding',
    text: `The file does not say which alphabet it uses. Which of these is in line ${lineAt(raw, /[\x80-\xff]/)}?`,
    answers,
    answer: text === undefined ? undefined : wanted,
  };
  return { text: text ?? raw, question };
}
