import type { Page } from '@playwright/test';
import type { Recorded, Studio } from '../engine/studio';

export type ToolCall = [name: string, values: object];

/** One job on one running site, written out for each way of doing it. An answer is a list of texts. */
export interface Task {
  title: string;
  /** Where every script begins. */
  start: string;
  /** Calls take these in turn. None of them is the recorded one. */
  input(call: number): string;
  /** It changes something, so it can have no shortcut. */
  writes?: boolean;
  signIn?(page: Page): Promise<void>;
  record(studio: Studio): Promise<Recorded>;
  /** The tool's arguments, each under the text that was entered for it in the recording. */
  instead(input: string): Record<string, string>;
  /** The answer within the tool's result. */
  answerIn(result: unknown): string[];
  /** Hand-written Playwright, from the loaded start page on. */
  script(page: Page, input: string, enter: (selector: string, text: string) => Promise<void>): Promise<string[]>;
  /** The fewest calls to @playwright/mcp, from the loaded start page on. Its evaluations give the answer. */
  toolCalls(input: string): ToolCall[];
  /** The site's own request, fetched and parsed in a page of that site. */
  request(page: Page, input: string): Promise<string[]>;
  /** What the server holds. It is asked after the call. */
  truth(input: string): Promise<string[]>;
}

export function inTurn(inputs: string[]): Task['input'] {
  return (call) => inputs[call % inputs.length] ?? '';
}

export function column(name: string): Task['answerIn'] {
  return (rows) => (rows as Record<string, unknown>[]).map((row) => String(row[name]));
}

export async function textsOf(page: Page, selector: string): Promise<string[]> {
  return (await page.locator(selector).allTextContents()).map((text) => text.trim());
}

/** Waits for the elements, which @playwright/mcp's actions do not, and gives `answer`. It may name them as `all`. */
export function evaluateOnceThere(selector: string, answer: string): ToolCall {
  const source = `async () => {
    for (;;) {
      const all = [...document.querySelectorAll(${JSON.stringify(selector)})];
      if (all.length > 0) return ${answer};
      await new Promise(requestAnimationFrame);
    }
  }`;
  return ['browser_evaluate', { function: source.replace(/\s+/g, ' ') }];
}

export function evaluateTexts(selector: string): ToolCall {
  return evaluateOnceThere(selector, 'all.map((each) => each.textContent.trim())');
}
