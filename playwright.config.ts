import { defineConfig } from '@playwright/test';
import { languageOf, localesIn } from './shared/language/languages';

// The tests read English, whatever this computer speaks.
if (languageOf(localesIn(process.env)) !== 'en') process.env.LANGUAGE = 'en';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // Each of these has a command of its own, such as npm run test:widgets.
  testIgnore: /e2e[\\/](exploring|widgets|apps|shapes|rows|ledger|shortcuts|bench|install)[\\/]/,
  // npm test must end within 15 minutes on two slow cores. npm run test:slow runs these instead.
  grepInvert: /@slow/,
  // The tests share one display, its keyboard focus and its clipboard.
  workers: 1,
  retries: 0,
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 15_000 },
});
