/** Lets a test use the browser that the app opens for recording, with the mouse and keyboard as a person would. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, type Page } from '@playwright/test';
import { findBrowser } from '../../electron/browser/find';

export class RecordingBrowser {
  /** For SHOWONCE_BROWSER: the installed browser, with a debugging port added when it has a window. */
  readonly launcher: string;
  private readonly argumentsFile: string;

  constructor(folder: string) {
    const browser = findBrowser(folder)?.path;
    if (!browser) throw new Error('These tests need Chrome, Edge or Chromium.');
    this.launcher = join(folder, 'browser.sh');
    this.argumentsFile = join(folder, 'browser-arguments');
    const script = [
      '#!/bin/sh',
      `case "$*" in *--headless*) exec '${browser}' "$@" ;; esac`,
      `printf '%s\\n' "$@" > '${this.argumentsFile}'`,
      `exec '${browser}' --remote-debugging-port=0 "$@"`,
    ];
    writeFileSync(this.launcher, script.join('\n'), { mode: 0o755 });
  }

  /** The recorded page. Call it once the app says that it is recording. */
  async page(): Promise<Page> {
    const profile = /^--user-data-dir=(.*)$/m.exec(readFileSync(this.argumentsFile, 'utf8'))?.[1] ?? '';
    const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
    const page = browser
      .contexts()
      .flatMap((context) => context.pages())
      .find((candidate) => candidate.url().startsWith('http'));
    if (!page) throw new Error('The recording browser has no page.');
    return page;
  }
}

/** The toolbar is in a closed shadow root, which only the accessibility tree sees into. */
export async function pressToolbar(page: Page, name: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  let quad: number[] = [];
  await expect(async () => {
    const { nodes } = await session.send('Accessibility.getFullAXTree');
    const button = nodes.find((node) => node.role?.value === 'button' && node.name?.value === name);
    quad = (await session.send('DOM.getBoxModel', { backendNodeId: button?.backendDOMNodeId })).model.content;
  }).toPass({ timeout: 15_000 });
  await session.detach();
  const [left = 0, top = 0, , , right = 0, bottom = 0] = quad;
  await page.mouse.click((left + right) / 2, (top + bottom) / 2).catch((error: unknown) => {
    // Stop may close the browser before the click is acknowledged.
    if (name !== 'Stop') throw error;
  });
}

export async function typeInto(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).click();
  await page.keyboard.type(text);
}
