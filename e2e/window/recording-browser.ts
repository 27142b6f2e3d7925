/** Lets a test use the browser that the app opens for recording, with the mouse and keyboard as a person would. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, type Page } from '@playwright/test';
import { findBrowser } from '../../electron/browser/find';

export class RecordingBrowser {
  /** For SHOWONCE_BROWSER: the installed browser, with a debugging port added when it has a window. */
  readonly launcher: string;
  private readonly argumentsFile: string;

  constructor(folder: string, browser = findBrowser(folder)?.path) {
    if (!browser) throw new Error('These tests need Chrome, Edge or Chromium.');
    this.launcher = join(folder, 'browser.sh');
    this.argumentsFile = join(folder, 'browser-arguments');
    const script = [
      '#!/bin/sh',
      `case "$*" in *--headless*) exec '${browser}' "$@" ;; esac`,
      `printf '%s\\n' "$@" > '${this.argumentsFile}'`,
      // A port would mark a plain browser as automated.
      `case "$*" in *--remote-debugging-pipe*) ;; *) exec '${browser}' "$@" ;; esac`,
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

/** The overlay is in a closed shadow root, which only the accessibility tree sees into. Gives the control's centre and state. */
export async function findInOverlay(page: Page, role: string, name: string | RegExp) {
  const session = await page.context().newCDPSession(page);
  const isNamed = (text = ''): boolean => (typeof name === 'string' ? text === name : name.test(text));
  let found = { x: 0, y: 0, value: '', isFocused: false };
  await expect(async () => {
    const { nodes } = await session.send('Accessibility.getFullAXTree');
    const all = nodes.filter((node) => node.role?.value === role);
    const control = all.find((node) => isNamed(node.name?.value));
    if (!control) throw new Error(`No ${role} ${name} among: ${all.map((node) => node.name?.value).join(', ')}`);
    const { model } = await session.send('DOM.getBoxModel', { backendNodeId: control.backendDOMNodeId });
    const [left = 0, top = 0, , , right = 0, bottom = 0] = model.content;
    const isFocused =
      control.properties?.some((property) => property.name === 'focused' && property.value.value) ?? false;
    found = { x: (left + right) / 2, y: (top + bottom) / 2, value: control.value?.value ?? '', isFocused };
  }).toPass({ timeout: 15_000, intervals: [30] });
  await session.detach();
  return found;
}

export async function clickInOverlay(page: Page, role: string, name: string | RegExp): Promise<void> {
  const { x, y } = await findInOverlay(page, role, name);
  await page.mouse.click(x, y);
}

export async function pressToolbar(page: Page, name: string): Promise<void> {
  await clickInOverlay(page, 'button', name).catch((error: unknown) => {
    // The button may close the browser before the click is acknowledged.
    if (!/has been closed/.test(String(error))) throw error;
  });
}

export async function typeInto(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).click();
  await page.keyboard.type(text);
}
