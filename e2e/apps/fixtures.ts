/** The studio with the real apps. An app starts when a test first asks for it, and serves the rest of that worker's tests. */
import { expect, type Page } from '@playwright/test';
import { beginApart } from '../engine/accounts';
import { test as base, type Recorded, type Studio, type } from '../engine/studio';
import type { App } from './servers/app';
import { type DokuWiki, startDokuWiki } from './servers/dokuwiki';
import { type Gitea, startGitea } from './servers/gitea';
import { startVerdaccio, type Verdaccio } from './servers/verdaccio';

/** The first start includes the install. */
const OPTIONS = { scope: 'worker', timeout: 600_000 } as const;

function serving<A extends App>(start: () => Promise<A>) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  return async ({}, use: (app: A) => Promise<void>): Promise<void> => {
    const app = await start();
    await use(app);
    await app.stop();
  };
}

export const test = base.extend<object, { gitea: Gitea; wiki: DokuWiki; verdaccio: Verdaccio }>({
  gitea: [serving(startGitea), OPTIONS],
  wiki: [serving(startDokuWiki), OPTIONS],
  verdaccio: [serving(startVerdaccio), OPTIONS],
});

/** Starts signed out, whatever the worker's earlier tests have saved. */
export async function recordSignedOut(
  studio: Studio,
  url: string,
  person: (page: Page) => Promise<unknown>,
): Promise<Recorded> {
  const page = await beginApart(studio, { url, account: null });
  page.setDefaultTimeout(15_000);
  await person(page);
  return studio.end();
}

/** Fills in the sign-in form that any of the three apps is showing, and waits for it to go. */
export async function signIn(page: Page, { account }: App): Promise<void> {
  const password = page.locator('input[type=password]');
  await type(page.getByRole('textbox', { name: /^Username/ }), account.name);
  await type(password, `${account.password}\n`);
  await password.waitFor({ state: 'hidden' });
  await page.waitForLoadState();
}

/** A recording starts from the site's saved session, so only a worker's first one meets the form. */
export async function signInIfAsked(page: Page, app: App): Promise<void> {
  await page.waitForURL(/^http/);
  if (await page.locator('input[type=password]').isVisible()) await signIn(page, app);
}

/**
 * Runs the flow as it was recorded, and gives its first result. Each key of `instead` is what the person entered for
 * an input, and every input must be given another value.
 */
export async function replay(recorded: Recorded, instead: Record<string, unknown>) {
  const steps = `The steps:\n${recorded.sentences.join('\n')}\n`;
  const { inputs } = recorded.flow;
  expect(inputs.map(({ example }) => String(example)).sort(), steps).toEqual(Object.keys(instead).sort());
  const run = await recorded.run(
    Object.fromEntries(inputs.map(({ name, example }) => [name, instead[String(example)]])),
  );
  const times = run.steps
    .map(({ state, durationMs = 0, sentence }) => `${state} ${durationMs} ms ${sentence}`)
    .join('\n');
  await test.info().attach('run', { body: times });
  expect(run.problem, steps).toBeUndefined();
  return Object.values(run.result ?? {})[0];
}

/** Each row's cells as one text, for judging a list whatever its columns are called. */
export function rowTexts(result: unknown): string[] {
  expect(result).toBeInstanceOf(Array);
  return (result as object[]).map((row) => Object.values(row).join(' | '));
}
