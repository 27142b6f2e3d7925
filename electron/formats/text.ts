import { detect } from 'chardet';
import { AppError } from '../../shared/problem';

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 shows in the zero beside the first ASCII character.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/^\uFEFF+/, '');
}

/** Undefined if the bytes are not in that encoding, or there is no such encoding. */
export function tryDecoding(encoding: string | null | undefined, bytes: Uint8Array): string | undefined {
  try {
    return encoding ? decodeAs(encoding, bytes) : undefined;
  } catch {
    return undefined;
  }
}

/** What was pasted from a chat keeps its code fence. The lines keep their numbers. */
export const withoutFence = (text: string): string => text.replace(/^```\w*(\r?\n[\s\S]*\n)```\s*$/, '$1');

export const decodeUnicode = (bytes: Uint8Array): string | undefined => tryDecoding(encodingOf(bytes), bytes);

/** Decodes UTF-8 or UTF-16, with or without a byte order mark. Other encodings cannot be told apart for sure, so they are refused. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return decodeAs(encodingOf(bytes), bytes);
  } catch {
    throw new AppError('damaged', 'The file is not text in UTF-8 or UTF-16, so its letters cannot be read safely.', {
      advice: 'If it is a flow file, open it in an editor and save it as UTF-8.',
    });
  }
}

/**
 * The text of a file from a site, which nobody can save again in another encoding. Unicode goes first, since sites
 * declare old encodings by habit. Undefined if it is not text.
 */
export function decodeDownload(bytes: Uint8Array, declared?: string): string | undefined {
  const unicode = decodeUnicode(bytes);
  // Any bytes at all pass for text in an old encoding.
  if (unicode !== undefined || bytes.includes(0)) return unicode;
  return tryDecoding(declared, bytes) ?? tryDecoding(detect(bytes), bytes);
}
