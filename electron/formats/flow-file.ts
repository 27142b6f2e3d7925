import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { z } from 'zod';
import { FLOW_FORMAT, FLOW_FORMAT_VERSION, Flow } from '../../shared/flow';
import { LIMITS } from '../../shared/limits';
import { AppError } from '../../shared/problem';
import { decodeText } from './text';

const GET_A_NEW_COPY = 'Nothing was imported. Export the flow again, or mend the file.';

function describeIssue(issue: z.core.$ZodIssue): string {
  const place = issue.path
    .map((key) => (typeof key === 'number' ? ` ${key + 1}` : `, ${String(key)}`))
    .join('')
    .slice(2);
  const isMissing = issue.code === 'invalid_type' && /received undefined/.test(issue.message);
  const message = (isMissing ? 'It is missing' : issue.message.slice(0, 300)).replace(/\.?$/, '.');
  return place ? `At ${place}: ${message}` : message;
}

/** Checks a flow that comes from outside the library. */
export function checkFlow(data: unknown, code: 'usage' | 'damaged'): Flow {
  const parsed = Flow.safeParse(data);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 3).map(describeIssue).join(' ');
  if (code === 'usage') throw new AppError(code, faults);
  throw new AppError(code, `The flow file is damaged. ${faults}`, { advice: GET_A_NEW_COPY });
}

function damagedAt(text: string, offset: number, fault: string): AppError {
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  return new AppError('damaged', `The file is damaged, or is not a flow file: ${fault} on line ${line}.`, {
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
    if (error || !tree) {
      const fault = printParseErrorCode(error?.error ?? 1)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      throw damagedAt(text, error?.offset ?? 0, `it is not valid JSON (${fault})`);
    }
    refuseRepeatedKeys(text, tree);
    return getNodeValue(tree);
  } catch (error) {
    if (error instanceof RangeError) throw new AppError('damaged', 'The file is nested too deeply to be a flow file.');
    throw error;
  }
}

export function readFlowFile(bytes: Uint8Array): Flow {
  if (bytes.length > LIMITS.flowFileBytes) {
    throw new AppError(
      'damaged',
      `The file is larger than ${LIMITS.flowFileBytes / 1e6} MB, the limit for a flow file.`,
    );
  }
  const data = parseJson(decodeText(bytes));
  const { format, formatVersion } = (data ?? {}) as Record<string, unknown>;
  if (format !== FLOW_FORMAT) {
    throw new AppError('damaged', `The file is not a ShowOnce flow: it lacks "format": "${FLOW_FORMAT}".`);
  }
  if (typeof formatVersion === 'number' && formatVersion > FLOW_FORMAT_VERSION) {
    throw new AppError('newer', `The flow file was saved by a newer ShowOnce (format version ${formatVersion}).`, {
      advice: 'Update ShowOnce to import it.',
    });
  }
  return checkFlow(data, 'damaged');
}

export function writeFlowFile(flow: Flow): string {
  return `${JSON.stringify(flow, null, 2)}\n`;
}
