/** A real core in the test's own process, and a test that plays the model. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import pino from 'pino';
import type { Exploration, ExplorationOptions, Reply } from '../../electron/assistant/exploring/types';
import { createCore } from '../../electron/host/core';
import type { Caller, Core } from '../../electron/host/types';
import type { Flow } from '../../shared/flow';
import type { Run } from '../../shared/run';
import { sentenceText } from '../../shared/sentences';
import { Site } from '../engine/site';

const caller: Caller = { kind: 'test', name: 'Test', browser: process.env.SHOWONCE_TEST_BROWSER || undefined };

export class Model {
  /** Everything that it was told. */
  readonly heard: string[] = [];
  private readonly opened: Exploration[] = [];

  constructor(
    readonly core: Core,
    private readonly site: Site,
  ) {}

  get host(): ReturnType<Core['operations']> {
    return this.core.operations(caller);
  }

  get exploration(): Exploration {
    return this.opened.at(-1) ?? this.open();
  }

  open(options: Partial<ExplorationOptions> = {}): Exploration {
    const exploration = this.core.explorations.open({
      caller,
      mayVisit: (url) => url.startsWith(this.site.url),
      mayUseSignIn: () => true,
      allowScripts: () => false,
      ...options,
    });
    this.opened.push(exploration);
    return exploration;
  }

  async try(name: string, args: object = {}): Promise<Reply> {
    const reply = await this.exploration.act(name, { intent: 'To test', ...args });
    this.heard.push(reply.text);
    if (process.env.SHOW_REPLIES)
      process.stdout.write(`\n> ${name} ${JSON.stringify(args)}\n${reply.text}\n${reply.problem?.details ?? ''}`);
    return reply;
  }

  async do(name: string, args: object = {}): Promise<string> {
    const { text, isError } = await this.try(name, args);
    expect(isError, text).toBe(false);
    return text;
  }

  async fail(name: string, args: object = {}): Promise<string> {
    const { text, isError } = await this.try(name, args);
    expect(isError, text).toBe(true);
    return text;
  }

  async flow(name: string): Promise<Flow> {
    return (await this.host.findFlow({ name })).flow;
  }

  async sentences(name: string): Promise<string[]> {
    return (await this.flow(name)).steps.map((step) => sentenceText(step).replace(/127\.0\.0\.1:\d+/, 'site'));
  }

  async run(name: string, inputs: Record<string, unknown> = {}): Promise<Run> {
    const { id } = await this.host.startRun({
      flowId: (await this.host.findFlow({ name })).id,
      inputs,
      approved: true,
    });
    return this.host.waitForRun({ id });
  }

  async result(name: string, inputs: Record<string, unknown> = {}): Promise<Run['result']> {
    const run = await this.run(name, inputs);
    expect(run.problem).toBeUndefined();
    return run.result;
  }

  async close(): Promise<void> {
    await Promise.all(this.opened.map((exploration) => exploration.close()));
  }
}

export const test = base.extend<{ site: Site; model: Model }, { core: Core }>({
  core: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const home = mkdtempSync(join(tmpdir(), 'showonce-exploring-'));
      const none = (): never => {
        throw new Error('There is no keychain.');
      };
      const keychain = { isAvailable: async () => false, encrypt: none, decrypt: none };
      const platform = { home, version: '0', distDir: join(__dirname, '../../dist'), keychain };
      const core = await createCore({ ...platform, cropPicture: (jpeg) => jpeg }, pino({ level: 'error' }));
      await use(core);
      await core.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: 'worker' },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  site: async ({}, use) => {
    const site = await new Site().start();
    await use(site);
    await site.stop();
  },
  model: async ({ core, site }, use) => {
    const model = new Model(core, site);
    await use(model);
    await model.close();
  },
});
