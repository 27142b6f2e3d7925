/** Calls a recorded search, and holds each answer against what the site itself knows. */
import { expect, type Page } from '@playwright/test';
import type { Run } from '../../shared/run';
import type { Site } from '../engine/site';
import { point, type Recorded, type Studio, type } from '../engine/studio';
import { find } from './directory';

/** Ordinary words with different rows, enough of them for a shortcut to switch on. */
export const FIRST_WORDS = ['globex', 'initech', 'acme', 'globex'];

export async function searchAcme(page: Page): Promise<void> {
  await type(page.getByLabel('Customer'), 'acme\n');
  await point(page.getByText('Acme Tools'));
}

export function usedShortcut(run: Run): boolean {
  return run.shortcut?.used === true;
}

export class Caller {
  /** What a person would see on the site for a word. */
  truth: (word: string) => unknown = find;

  private constructor(
    private readonly studio: Studio,
    readonly recorded: Recorded,
  ) {}

  static async record(studio: Studio, site: Site, person = searchAcme): Promise<Caller> {
    const recorded = await studio.record(site.url, (page) => {
      page.setDefaultTimeout(8000);
      return person(page);
    });
    await recorded.hurry(5);
    return new Caller(studio, recorded);
  }

  run(word: string, more: Record<string, unknown> = {}): Promise<Run> {
    return this.recorded.run({ customer: word, ...more });
  }

  /** Every word must be answered, and truly. Gives the last run. */
  async ask(...words: string[]): Promise<Run> {
    let last: Run | undefined;
    for (const word of words) {
      last = await this.run(word);
      const way = `“${word}”, by ${usedShortcut(last) ? 'the shortcut' : 'the steps'}`;
      if (process.env.SHORTCUT_LOG)
        console.log(this.recorded.flow.sites[0], way, last.durationMs, JSON.stringify(last.shortcut));
      expect.soft(last.problem, way).toBeUndefined();
      expect.soft(Object.values(last.result ?? {})[0], way).toEqual(this.truth(word));
    }
    return last as Run;
  }

  /** For a site that gives no cause for doubt yet: the shortcut must be in use by the last of the first words. */
  async switchOn(): Promise<void> {
    const run = await this.ask(...FIRST_WORDS);
    const view = await this.studio.host.call('getShortcut', { id: this.recorded.detail.id });
    expect.soft(usedShortcut(run), `the shortcut is in use: ${JSON.stringify(view)}`).toBe(true);
  }
}
