import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

export default defineConfig({
  ...shared,
  testDir: '.',
  testIgnore: [],
  // Their browsers are headless, and under stress they mostly wait.
  workers: 4,
  fullyParallel: true,
  outputDir: '../../test-results/widgets',
  globalSetup: './bundle.ts',
});
