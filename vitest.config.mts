import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,resources,scripts}/**/*.test.{ts,tsx,mjs}'],
    maxWorkers: 1,
    retry: 0,
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
