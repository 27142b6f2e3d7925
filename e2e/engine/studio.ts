/** A real host, and a real browser in which a test plays the person. One of each serves a whole file of tests. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, test as base, chromium, expect, type Locator, type Page } from '@playwright/test';
import { findBrowser } from '../../electron/browser/find';
import { browserFlags } from '../../electron/browser/flags';
import { connectToHost, type HostLink } from '../../electron/host/process/link';
import type { Flow } from '../../shared/flow';
import type { Run } from '../../shared/run';
import { sentenceText } from '../../shared/sentences';
import type { FlowDetail } from '../../shared/views';
import { Cli } from '../support/cli';
import { Site } from './site';

/** A browser's path, for the person and for replay. Without it, both use the installed one. */
const TEST_BROWSER = process.env.SHOWONCE_TEST_BROWSER || undefined;

export class Recorded {
  constructor(
    private readonly host: HostLink,
    readonly detail: FlowDetail,
  ) {}

  get flow(): Flow {
    return this.detail.flow;
  }

  get sentences(): string[] {
    return this.flow.steps.map((step) => sentenceText(step).replace(/(127\.0\.0\.1|localhost):\d+/, 'site'));
  }

  async run(inputs: Record<string, unknown> = {}): Promise<Run> {
    const { id } = await this.host.call('startRun', { flowId: this.detail.id, inputs });
    return this.host.call('waitForRun', { id });
  }

  /** The only result of a run that must succeed. */
  async result(inputs: Record<string, unknown> = {}) {
    const run = await this.run(inputs);
    expect(run.problem).toBeUndefined();
    return Object.values(run.result ?? {})[0];
  }

  /** So that a test of a step that fails need not wait for the usual limit. */
  async hurry(stepSeconds = 3): Promise<void> {
    await this.edit({ timeLimits: { ...this.flow.timeLimits, stepSeconds } });
  }

  async edit(changes: Partial<Flow>): Promise<void> {
    Object.assign(
      this.detail,
      await this.host.call('saveFlow', { id: this.detail.id, flow: { ...this.flow, ...changes } }),
    );
  }
}

export class Studio {
  readonly cli = new Cli();
  host!: HostLink;
  browser!: BrowserContext;
  /** For SHOWONCE_BROWSER. */
  address = '';
  private readonly profile = mkdtempSync(join(tmpdir(), 'showonce-person-'));
  /** A link whose browser is the person's. */
  recorder!: HostLink;

  async start(): Promise<void> {
    this.browser = await chromium.launchPersistentContext(this.profile, {
      executablePath: TEST_BROWSER ?? findBrowser(this.profile)?.path,
      args: ['--remote-debugging-port=0', '--window-size=1200,900', ...browserFlags(false)],
      ignoreDefaultArgs: ['--hide-scrollbars'],
      viewport: null,
    });
    this.address = `http://127.0.0.1:${readFileSync(join(this.profile, 'DevToolsActivePort'), 'utf8').split('\n')[0]}`;
    await this.connect();
  }

  async connect(): Promise<void> {
    await this.cli.serve();
    this.host = (await connectToHost(this.cli.home, 'command', { browser: TEST_BROWSER })) as HostLink;
    this.recorder = (await connectToHost(this.cli.home, 'command', { browser: this.address })) as HostLink;
  }

  /** Starts recording, and gives the page for the person to work in. */
  async begin(url: string): Promise<Page> {
    await this.browser.clearCookies();
    const [page] = await Promise.all([
      this.browser.waitForEvent('page'),
      this.recorder.call('startRecording', { url }),
    ]);
    return page;
  }

  async end(): Promise<Recorded> {
    const { flowId, problem } = await this.recorder.call('stopRecording', {});
    expect(problem).toBeUndefined();
    return new Recorded(this.host, await this.host.call('getFlow', { id: flowId ?? '' }));
  }

  async record(url: string, person: (page: Page) => Promise<unknown>): Promise<Recorded> {
    await person(await this.begin(url));
    return this.end();
  }

  async stop(): Promise<void> {
    await this.cli.dispose();
    await this.browser.close();
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Clicks into a field and types, a key at a time. */
export async function type(field: Locator, text: string): Promise<void> {
  await field.click();
  await field.page().keyboard.type(text);
}

/** The shortcut for "Return this". */
export function point(element: Locator): Promise<void> {
  return element.first().click({ modifiers: ['Alt'] });
}

export const test = base.extend<{ site: Site }, { studio: Studio; shortcuts: boolean }>({
  // Off unless a file asks for them: one that is learnt between two runs would answer in place of the steps under test.
  shortcuts: [false, { option: true, scope: 'worker' }],
  studio: [
    async ({ shortcuts }, use) => {
      const studio = new Studio();
      await studio.start();
      await studio.host.call('setSetting', { key: 'shortcuts', value: shortcuts });
      await use(studio);
      await studio.stop();
    },
    { scope: 'worker' },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await new Site().start();
    await use(site);
    await site.stop();
  },
});
