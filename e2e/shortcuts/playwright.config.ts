import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

export default defineConfig({
  ...shared,
  testDir: '.',
  testIgnore: [],
  workers: 2,
  fullyParallel: true,
  outputDir: '../../test-results/shortcuts',
});
