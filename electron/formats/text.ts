import { AppError } from '../../shared/problem';

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 shows in the zero beside the first ASCII character.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Decodes UTF-8 or UTF-16, with or without a byte order mark. Other encodings cannot be told apart, so they are refused. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes).replace(/^\uFEFF+/, '');
  } catch {
    throw new AppError('damaged', 'The file is not text in UTF-8 or UTF-16, so its letters cannot be read safely.', {
      advice: 'If it is a flow file, open it in an editor and save it as UTF-8.',
    });
  }
}
