import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

/** An install from git fetches and builds everything. */
export default defineConfig({
  ...shared,
  testDir: '.',
  testIgnore: [],
  timeout: 15 * 60_000,
  outputDir: '../../test-results/install',
});
