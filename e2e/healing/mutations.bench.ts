/** Redesigns saved pages in seeded ways, and counts what healing and a Playwright locator make of them. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { buildSync } from 'esbuild';
import { findBrowser } from '../../electron/browser/find';
import { savedPages } from './saving';
import type { Case, runTrials, Verdict } from './trial';

declare const trial: { runTrials: typeof runTrials };

/** The healer was tuned on these, with the seed "tuning". The others are for reporting. */
const TUNING =
  /^gitea\/(sign-in|repository(\/(issues.*|labels|settings))?$|user\/settings$|admin\/(users|config)$)|^practice|^libraries\/(mui|antd|form\/mui)/;
const isTuning = process.env.SHOWONCE_BENCH_PAGES === 'tuning';
const SEED = process.env.SHOWONCE_BENCH_SEED ?? (isTuning ? 'tuning' : 'third');
const METHODS = ['healing', 'older', 'unhealed', 'playwright'] as const;
const VERDICTS: Verdict[] = ['found', 'stopped', 'wrong'];

function line(title: string, cases: Case[]): string {
  const counts = METHODS.map((method) =>
    VERDICTS.map((verdict) => cases.filter((each) => each[method] === verdict).length).join(' / '),
  );
  return `| ${[title, cases.length, ...counts].join(' | ')} |`;
}

function report(cases: Case[]): string {
  const [moved, gone] = [cases.filter(({ isGone }) => !isGone), cases.filter(({ isGone }) => isGone)];
  const by = (some: Case[], key: 'kind' | 'sort'): string[] =>
    [...new Set(some.map((each) => each[key]))].map((name) =>
      line(
        name,
        some.filter((each) => each[key] === name),
      ),
    );
  return [
    `Seed “${SEED}”: ${new Set(cases.map(({ target }) => target)).size} targets on ${new Set(cases.map(({ page }) => page)).size} pages. Found / stopped / wrong.`,
    '| Change | Cases | ShowOnce | Older fingerprints | Without healing | Playwright locator |',
    ...by(moved, 'kind'),
    line('All that moved', moved),
    ...by(moved, 'sort'),
    ...by(gone, 'kind'),
    line('All that are gone', gone),
  ].join('\n');
}

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern.
test('healing under mutation', async ({}, { outputDir }) => {
  const browser = await chromium.launch({
    executablePath: process.env.SHOWONCE_TEST_BROWSER || findBrowser(tmpdir())?.path,
  });
  const pages = (await savedPages(browser)).filter(({ name }) => TUNING.test(name) === isTuning);
  const agent = readFileSync(join(__dirname, '../../dist/page/agent.js'), 'utf8');
  const [harness] = buildSync({
    entryPoints: [join(__dirname, 'trial.ts')],
    bundle: true,
    write: false,
    globalName: 'trial',
  }).outputFiles;
  const cases: Case[] = [];
  const work = async (): Promise<void> => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }));
    await page.goto('http://saved.test/');
    for (const content of [agent, harness?.text]) await page.addScriptTag({ content });
    await page.waitForFunction('Boolean(window.playwright)', undefined, { timeout: 5000 });
    for (let saved = pages.shift(); saved; saved = pages.shift()) {
      const found = await page.evaluate(
        ({ name, html, css, seed }) => {
          document.documentElement.replaceWith(new DOMParser().parseFromString(html, 'text/html').documentElement);
          return trial.runTrials(name, css, seed);
        },
        { ...saved, seed: SEED },
      );
      cases.push(...found);
    }
  };
  await Promise.all([work(), work()]);
  await browser.close();
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, 'cases.json'), JSON.stringify(cases));
  console.log(report(cases));
  expect(new Set(cases.map(({ target }) => target)).size).toBeGreaterThanOrEqual(isTuning ? 200 : 500);
});
