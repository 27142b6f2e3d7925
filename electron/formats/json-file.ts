/** Reading a JSON file that a person may have saved with any editor. */
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { LIMITS } from '../../shared/limits';
import { AppError } from '../../shared/problem';
import { decodeText, withoutFence } from './text';

export const GET_A_NEW_COPY = 'Nothing was imported. Export the flow again, or mend the file.';

export interface JsonFile {
  data: unknown;
  /** Set if the file is not Unicode, so that its encoding had to be guessed. */
  encoding?: 'GBK' | 'Windows-1252';
}

/** Chinese comes in pairs of high bytes, and seldom inside a Latin word, where accented letters stand. */
function legacyEncoding(bytes: Uint8Array): NonNullable<JsonFile['encoding']> {
  const text = Buffer.from(bytes).toString('latin1');
  const runs = text.match(/[a-z]?[\x80-\xff]+[a-z]?/gi) ?? [];
  const chinese = runs.filter((run) => /^[a-z]?([\xa1-\xfe]{2})+[a-z]?$/i.test(run) && !/^[a-z]..[a-z]$/i.test(run));
  const isValid = !new TextDecoder('GBK').decode(bytes).includes('\ufffd');
  return isValid && chinese.length * 2 >= runs.length ? 'GBK' : 'Windows-1252';
}

function decode(bytes: Uint8Array): { text: string; encoding?: JsonFile['encoding'] } {
  try {
    return { text: decodeText(bytes) };
  } catch (error) {
    if (bytes.includes(0)) throw error;
    const encoding = legacyEncoding(bytes);
    return { text: new TextDecoder(encoding).decode(bytes), encoding };
  }
}

function damagedAt(text: string, offset: number, fault: string, details?: string): AppError {
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  return new AppError('damaged', `The file is damaged, or is not a flow file: ${fault} on line ${line}.`, {
    details,
    advice: GET_A_NEW_COPY,
  });
}

/** JSON keeps the last of two equal keys, which would drop the first without a word. */
function refuseRepeatedKeys(text: string, node: Node): void {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    const key = node.type === 'object' ? String(child.children?.[0]?.value) : undefined;
    if (key !== undefined && seen.has(key)) throw damagedAt(text, child.offset, `“${key.slice(0, 60)}” is given twice`);
    if (key !== undefined) seen.add(key);
    refuseRepeatedKeys(text, child);
  }
}

/** Comments and trailing commas are accepted, since editors allow them. */
function parseJson(text: string): unknown {
  if (!text.trim()) throw new AppError('damaged', 'The file is empty.', { advice: GET_A_NEW_COPY });
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error || !tree)
      throw damagedAt(text, error?.offset ?? 0, 'it is not valid JSON', error && printParseErrorCode(error.error));
    refuseRepeatedKeys(text, tree);
    return getNodeValue(tree);
  } catch (error) {
    if (error instanceof RangeError) throw new AppError('damaged', 'The file is nested too deeply to be a flow file.');
    throw error;
  }
}

export function readJsonFile(bytes: Uint8Array): JsonFile {
  if (bytes.length > LIMITS.flowFileBytes) {
    throw new AppError(
      'damaged',
      `The file is larger than ${LIMITS.flowFileBytes / 1e6} MB, the limit for a flow file.`,
    );
  }
  const { text, encoding } = decode(bytes);
  return { data: parseJson(withoutFence(text)), encoding };
}
