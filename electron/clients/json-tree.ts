/** Reads a JSON text that may have comments, or says what is wrong with it. */
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { AppError } from '../../shared/problem';

/** What people leave behind when they paste a server in from a web page or a chat. */
function causeOf(text: string, { error, offset, length }: ParseError): string {
  const token = text.slice(offset, offset + length);
  const kind = printParseErrorCode(error);
  if (kind === 'InvalidEscapeCharacter' || kind === 'InvalidUnicode') return 'Each backslash must be written twice.';
  if (kind === 'UnexpectedEndOfString' || kind === 'InvalidCharacter') return 'A quotation mark is missing.';
  if (kind === 'UnexpectedEndOfComment') return 'A comment is not closed.';
  if (offset >= text.length) return 'The file ends before its closing brackets.';
  if (kind === 'CommaExpected') return 'A comma is missing, there or just above.';
  if (kind === 'ColonExpected') return 'A colon is missing.';
  if (kind === 'EndOfFileExpected') return 'There is more text after the closing bracket.';
  if (kind !== 'InvalidSymbol') return 'A name, a value or a bracket is missing or out of place.';
  if (token.startsWith('```')) return 'The backticks from a chat or a web page do not belong in the file.';
  if (/^[\s\p{Cf}]/u.test(token)) return 'It has a special space. Type the spaces again.';
  if (/^['‘’“”„]/.test(token)) return 'Quotation marks must be straight and double.';
  if (/^[，：｛｝［］]/.test(token)) return 'Punctuation must not be full-width.';
  return 'A word lacks its quotation marks.';
}

/** Undefined if it holds only comments and space. The error names a line, and never quotes it: it may hold a key. */
export function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw new AppError('damaged', 'It is nested too deeply.');
  }
  const [error] = errors;
  if (!error) return root;
  const line = text.slice(0, error.offset).split(/\r\n?|\n/).length;
  throw new AppError('damaged', `It has a mistake on line ${line}. ${causeOf(text, error)}`);
}
