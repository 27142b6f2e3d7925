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

/** The two that can be told from a few words: accents stand alone among plain letters, and common Chinese is in pairs of high bytes. */
function byShape(bytes: Uint8Array): string | undefined {
  const raw = Buffer.from(bytes).toString('latin1');
  const runs = raw.match(/[\x80-\xff]+/g) ?? [];
  const pairs = runs.filter((run) => /^(?:[\xa1-\xa3\xb0-\xf7][\xa1-\xfe])+$/.test(run)).join('').length;
  if (pairs >= 0.8 * runs.join('').length && pairs >= 4) return 'gbk';
  const isOdd = /[\xc0-\xff]{3}|[\xc2\xc3][\x80-\xbf]|[\x81\x8d\x8f\x90\x9d]|[a-z][\xa3\xa5\xaf\xb3\xb9\xbf][a-z]/i;
  // Excel for Mac has an encoding of its own, whose small letters would be capitals and signs, as in “MŸller”.
  const isOfMac = /[a-z][\x87\x88\x8a\x8e\x9f]|[A-Z][\x87\x88\x8a\x8e\x9f][a-z]/;
  return isOdd.test(raw) || isOfMac.test(raw) ? undefined : 'windows-1252';
}

function likelyEncoding(bytes: Uint8Array): string | undefined {
  const ranked = analyse(bytes).map(({ name, confidence }) => ({
    name: DETECTED[name.toLowerCase()] ?? name.toLowerCase(),
    confidence,
  }));
  const shape = byShape(bytes);
  const lead = (ranked[0]?.confidence ?? 0) - (ranked.find(({ name }) => name === shape)?.confidence ?? 0);
  const rival = ranked[0]?.name ?? '';
  return rival in ENCODINGS && lead >= CLEAR_LEAD ? undefined : shape;
}

/** A file that is not Unicode comes with a question, which is answered already where there is little doubt. */
export function decodeCsv(bytes: Uint8Array, chosen?: string): { text: string; question?: BatchQuestion } {
  const unicode = decodeUnicode(bytes);
  if (unicode !== undefined && !unicode.includes('\0')) return { text: unicode };
  const lineAt = (whole: string, pattern: RegExp): number =>
    whole.slice(0, whole.search(pattern)).split(/\r\n?|\n/).length;
  if (unicode !== undefined)
    throw new AppError('usage', `Line ${lineAt(unicode, /\0/)} holds a zero byte, which no text has.`, {
      advice: 'Save it as .xlsx or .csv.',
    });
  if (bytes.includes(0))
    throw new AppError('usage', 'The file is neither a CSV file nor an Excel workbook.', {
      advice: 'Save it as .xlsx or .csv.',
    });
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
