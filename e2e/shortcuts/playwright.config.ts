import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

export default defineConfig<object, { shortcuts: boolean }>({
  ...shared,
  testDir: '.',
  testIgnore: [],
  use: { shortcuts: true },
  workers: 2,
  fullyParallel: true,
  outputDir: '../../test-results/shortcuts',
});
