import { defineConfig } from '@playwright/test';
import shared from './playwright.config';

export default defineConfig({ ...shared, testMatch: 'bench.ts', workers: 1, timeout: 600_000, globalSetup: undefined });
