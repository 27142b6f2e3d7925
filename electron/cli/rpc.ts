/** As much of JSON-RPC as a relay needs. The SDK takes longer to load than a client should wait for its tools. */

import type { Readable } from 'node:stream';
import { type Fields, isFields } from '../../shared/fields';

export type Id = string | number;
export type Answer = { result: Fields } | { error: { code: number; message: string } };
/** A request if it has an id, and otherwise a notification. */
export type Sent = { id?: Id; method: string; params?: Fields };
export type RpcMessage = Sent | ({ id?: Id | null } & Answer);

export const CODES = { notJson: -32700, invalid: -32600, noMethod: -32601, internal: -32603 };
export const LINE_BYTES = 10 * 1024 * 1024;
const NEWLINE = 10;

const isId = (value: unknown): value is Id => typeof value === 'string' || Number.isSafeInteger(value);

/** The host's SDK leaves a request with malformed metadata unanswered, so none may get through. */
function areParams(params: unknown): params is Fields | undefined {
  if (params === undefined) return true;
  if (!isFields(params)) return false;
  const { _meta: meta = {} } = params;
  if (!isFields(meta)) return false;
  const { progressToken = '', 'io.modelcontextprotocol/related-task': task = { taskId: '' } } = meta;
  return isId(progressToken) && isFields(task) && typeof task.taskId === 'string';
}

/** Undefined for anything that is not a JSON-RPC message. */
export function toMessage(value: unknown): RpcMessage | undefined {
  if (!isFields(value) || value.jsonrpc !== '2.0') return undefined;
  const { id, method, params, result, error } = value;
  if (id !== undefined && !isId(id)) return undefined;
  if (typeof method === 'string') return areParams(params) ? { id, method, params } : undefined;
  if (isFields(result) && id !== undefined) return { id, result };
  if (!isFields(error) || typeof error.code !== 'number' || typeof error.message !== 'string') return undefined;
  return { id, error: { ...error, code: error.code, message: error.message } };
}

/** Resolves when the input ends, or with `too long` at a line that is over the limit. */
export function readLines(input: Readable, onLine: (line: string) => void): Promise<'ended' | 'too long'> {
  return new Promise((resolve) => {
    let parts: Buffer[] = [];
    let bytes = 0;
    const receive = (chunk: Buffer): void => {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, start);
        const part = chunk.subarray(start, end < 0 ? undefined : end);
        bytes += part.length;
        if (bytes > LINE_BYTES) {
          input.off('data', receive).pause();
          resolve('too long');
          return;
        }
        parts.push(part);
        if (end < 0) return;
        const line = Buffer.concat(parts).toString();
        parts = [];
        bytes = 0;
        start = end + 1;
        onLine(line);
      }
    };
    const ended = (): void => resolve('ended');
    input.on('data', receive).once('end', ended).once('error', ended);
  });
}
