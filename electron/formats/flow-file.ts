import type { z } from 'zod';
import { FLOW_FORMAT, FLOW_FORMAT_VERSION, Flow } from '../../shared/flow';
import { AppError } from '../../shared/problem';
import { GET_A_NEW_COPY, readJsonFile } from './json-file';

export function describeIssue(issue: z.core.$ZodIssue): string {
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

/** `data` is a file's JSON. An editor's `$schema` is no part of the flow. */
export function flowIn(data: unknown): Flow {
  const { $schema: _schema, ...flow } = (data ?? {}) as Record<string, unknown>;
  const { format, formatVersion } = flow;
  if (format !== FLOW_FORMAT) {
    throw new AppError('damaged', `The file is not a ShowOnce flow: it lacks "format": "${FLOW_FORMAT}".`, {
      advice: 'ShowOnce imports its own flow files, and recordings that Chrome’s Recorder has exported as JSON.',
    });
  }
  if (typeof formatVersion === 'number' && formatVersion > FLOW_FORMAT_VERSION) {
    throw new AppError('newer', `The flow file was saved by a newer ShowOnce (format version ${formatVersion}).`, {
      advice: 'Update ShowOnce to import it.',
    });
  }
  return checkFlow(flow, 'damaged');
}

export function readFlowFile(bytes: Uint8Array): Flow {
  return flowIn(readJsonFile(bytes).data);
}

export function writeFlowFile(flow: Flow): string {
  return `${JSON.stringify(flow, null, 2)}\n`;
}
