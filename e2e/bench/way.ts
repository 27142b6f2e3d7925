import { tmpdir } from 'node:os';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { findBrowser } from '../../electron/browser/find';
import { browserFlags } from '../../electron/browser/flags';
import type { Run } from '../../shared/run';
import { textOf } from '../support/cli';
import type { Task } from './task';

/** Every way gets the same program, switches and window. */
export const LAUNCH = {
  executablePath: process.env.SHOWONCE_TEST_BROWSER || findBrowser(tmpdir())?.path,
  args: browserFlags(false),
  headless: true,
};
export const VIEWPORT = { width: 1200, height: 800 };

export interface Outcome {
  answer: string[];
  /** Of the text of the replies, which is what a model reads. */
  replyBytes?: number;
  /** Of all the values in the result, a line each, without their names. */
  valueBytes?: number;
}

/** A way of doing one task, ready to be timed. */
export interface Contender {
  call(input: string): Promise<Outcome>;
  /** Of the definitions that a model needs for it. */
  definitionBytes?: number;
  lastRun?(): Promise<Run>;
  close(): Promise<void>;
}

export type Way = (task: Task) => Promise<Contender>;

/** The text of a reply that must have gone well. */
export function goodText(reply: CallToolResult): string {
  if (reply.isError) throw new Error(textOf(reply));
  return textOf(reply);
}
