/** Runs the body of a flow's exported test in this process, which spares each situation a runner of its own. */
import { type Browser, type BrowserContextOptions, expect } from '@playwright/test';
import { transformSync } from 'esbuild';
import { writeTest } from '../../electron/formats/playwright-test/test-file';
import type { Flow } from '../../shared/flow';

const STEP_SECONDS = 5;

/** Returns why it cannot be run, if a step could not be written. */
export async function runExported(flow: Flow, browser: Browser): Promise<string | undefined> {
  const { text, gaps } = writeTest({ ...flow, timeLimits: { ...flow.timeLimits, stepSeconds: STEP_SECONDS } });
  const gap = gaps.find(({ stops }) => stops);
  if (gap) return gap.why;
  let options: BrowserContextOptions = {};
  let body = async (_fixtures: object): Promise<void> => expect(text).toBe('a file with a test');
  const ignore = (): void => undefined;
  const keep = (_title: string, given: typeof body): void => {
    body = given;
  };
  const test = Object.assign(keep, {
    describe: Object.assign((_title: string, declare: () => void) => declare(), { configure: ignore }),
    setTimeout: ignore,
    use(given: BrowserContextOptions) {
      options = given;
    },
  });
  new Function('require', transformSync(text, { loader: 'ts', format: 'cjs' }).code)(() => ({ test, expect }));
  const context = await browser.newContext(options);
  try {
    await body({ context, page: await context.newPage() });
  } catch (error) {
    throw new Error(`${error}\n\n${text.slice(text.indexOf('const inputs'), text.indexOf('\n/**'))}`);
  } finally {
    await context.close();
  }
  return undefined;
}
