import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

// Gives each page Playwright's console API, and with it the locators that its generator chooses.
process.env.PWDEBUG = 'console';

export default defineConfig({
  ...shared,
  testDir: '.',
  testMatch: '*.bench.ts',
  testIgnore: [],
  timeout: 900_000,
  outputDir: '../../test-results/healing',
});
