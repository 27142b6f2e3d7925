/** What a situation is, and the movements that people make in many of them. */
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';

type Value = string | number | boolean | string[];
export type Fields = Record<string, string>;

export interface Situation {
  /** `library/widget`: a file in pages/, and the widget that it shows. */
  page?: string;
  /** A page that needs no library. */
  html?: string;
  routes?: Record<string, (fields: Fields) => { body: string; headers?: Fields }>;
  /** What the person does before pressing Save. `folder` holds the FILES. */
  person: (page: Page, folder: string) => Promise<unknown>;
  /** The flow's inputs in order. A file is given by its name in FILES. */
  inputs?: [type: 'text' | 'list' | 'date' | 'boolean' | 'number' | 'file', example: Value, replayed: Value][];
  /** What Save posts while recording, and then on replay where that differs. */
  posts: [recorded: Fields, replayed?: Fields];
  /** The steps between opening the page and Save. */
  steps?: string[];
  /** The replay must fail, post nothing, and mention each of these. */
  fails?: string[];
  /** The file that the replay must return. `holds` is a part of its bytes. */
  download?: { name: string; holds: string; text?: string };
}

export const FILES: Fields = { 'march.txt': 'March figures', 'april.txt': 'April figures' };

export async function save(page: Page): Promise<void> {
  await page.locator('#save').click();
  await page.locator('#saved').getByText('Saved').waitFor();
}

export function option(page: Page, name: string): Locator {
  return page.getByRole('option', { name, exact: true });
}

export function text(page: Page, words: string): Locator {
  return page.getByText(words, { exact: true }).filter({ visible: true });
}

export async function clicks(...targets: Locator[]): Promise<void> {
  for (const target of targets) await target.click();
}

/** A point in an element, as shares of its width and height. */
export async function spot(element: Locator, across = 0.5, down = 0.5): Promise<[number, number]> {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on the page.`);
  return [box.x + box.width * across, box.y + box.height * down];
}

/** `arrived` is what the person waits to see before letting go. */
export async function drag(from: Locator, to: Locator, across = 0.5, down = 0.5, arrived?: Locator): Promise<void> {
  const { mouse } = from.page();
  await from.hover();
  const end = await spot(to, across, down);
  await mouse.down();
  await mouse.move(...end, { steps: 12 });
  await mouse.move(...end);
  await arrived?.waitFor();
  await mouse.up();
}

/** Turns the wheel over a list until the target is drawn. */
export async function wheelTo(list: Locator, target: Locator, pixels: number): Promise<void> {
  await list.hover();
  while ((await target.count()) === 0) {
    const before = await list.innerText();
    await list.page().mouse.wheel(0, pixels);
    while ((await list.innerText()) === before) await list.evaluate(() => new Promise(requestAnimationFrame));
  }
}

export async function upload(button: Locator, folder: string): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(join(folder, 'march.txt'));
  await button.page().getByText('march.txt').first().waitFor();
}
