import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config';

/** The tests that npm test leaves out for their length. They sit beside the others. */
export default defineConfig({
  ...shared,
  testDir: '..',
  grep: /@slow/,
  grepInvert: undefined,
  outputDir: '../../test-results/slow',
});
