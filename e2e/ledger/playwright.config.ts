import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

export default defineConfig({
  ...shared,
  testDir: '.',
  testIgnore: [],
  timeout: 900_000,
  outputDir: '../../test-results/ledger',
});
