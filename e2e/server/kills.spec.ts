/** SIGKILL at seeded random moments. KILL_SEED picks other moments, and KILL_ROUNDS repeats each scene. */
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { type Cli, isRunning, type McpClient, textOf } from '../support/cli';
import { type Site, test } from './fixtures';

const SEED = Number(process.env.KILL_SEED ?? 20_261_225);
const ROUNDS = Number(process.env.KILL_ROUNDS ?? 1);

interface Process {
  pid: number;
  parent: number;
  line: string;
}

function processes(): Process[] {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const parent = Number(/\) [^Z] (\d+)/.exec(readFileSync(`/proc/${name}/stat`, 'utf8'))?.[1]);
      const line = readFileSync(`/proc/${name}/cmdline`, 'utf8');
      return parent && Number(name) ? { pid: Number(name), parent, line } : [];
    } catch {
      return [];
    }
  });
}

function descendants(pid: number, all = processes()): Process[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendants(child.pid, all)]);
}

/** One data folder, with a temporary folder of its own in which whatever is left behind shows. */
class Scene {
  readonly temporary: string;
  client!: McpClient;
  /** The last description that the host said it had saved. */
  saved = 0;
  private isOver = false;

  constructor(
    readonly cli: Cli,
    readonly site: Site,
  ) {
    this.temporary = join(cli.folder, 't');
    mkdirSync(this.temporary);
  }

  async connect(): Promise<void> {
    this.client = await this.cli.relay({ TMPDIR: this.temporary });
  }

  browsers(): Process[] {
    return processes().filter(({ line }) => line.includes(`--user-data-dir=${this.temporary}/`));
  }

  /** Only ever a process that this test started, or one of its descendants. */
  victims(kind: Victim): number[] {
    if (kind === 'relay') return [(this.client.transport as StdioClientTransport).pid ?? []].flat();
    if (kind === 'browser') return this.browsers().flatMap(({ pid, line }) => (line.includes('--type=') ? [] : pid));
    const starting = descendants(process.pid).filter(({ line }) => /--host-mode=/.test(line) && !/--type=/.test(line));
    return [...new Set([this.cli.host()?.pid ?? [], ...starting.map(({ pid }) => pid)].flat())];
  }

  /** Does the work again and again until the kill. */
  async repeat(work: () => Promise<unknown>): Promise<void> {
    for (this.isOver = false; !this.isOver; ) await work();
  }

  async kill(kind: Victim, afterMs: number): Promise<void> {
    await expect.poll(() => this.victims(kind).length, { intervals: [10], timeout: 45_000 }).toBeGreaterThan(0);
    await delay(afterMs);
    const victims = this.victims(kind);
    const browsers = kind === 'relay' ? [] : this.browsers();
    this.isOver = true;
    for (const pid of victims) if (isRunning(pid)) process.kill(pid, 'SIGKILL');
    await expect
      .poll(() => [...victims, ...browsers.map(({ pid }) => pid)].filter(isRunning), { intervals: [50] })
      .toEqual([]);
  }
}

type Victim = 'app' | 'browser' | 'relay';

/** Each begins something, and gives the time within which to kill and a promise of its end. */
const ACTIVITIES: Record<string, (scene: Scene) => Promise<{ withinMs: number; ended: Promise<unknown> }>> = {
  async starting({ cli, client }) {
    await cli.endHost();
    return { withinMs: 1200, ended: client.call('search', { query: 'a' }) };
  },
  async running(scene) {
    return { withinMs: 1000, ended: scene.repeat(() => scene.client.call('search', { query: 'a' })) };
  },
  async recording({ cli, site, saved }) {
    const command = cli.start(['record', `${site.origin}/search`, '--name', `recorded_${saved}_${Date.now()}`]);
    await expect.poll(() => command.stderr, { timeout: 45_000 }).toMatch(/^Recording .*\n {2}Open /);
    return { withinMs: 500, ended: command.finished };
  },
  async saving(scene) {
    const ended = scene.cli.ask(async (host) => {
      const { id, flow } = await host.call('findFlow', { name: 'search' });
      await scene.repeat(async () => {
        await host.call('saveFlow', { id, flow: { ...flow, description: String(scene.saved + 1) } });
        scene.saved++;
      });
    });
    return { withinMs: 500, ended };
  },
  async restoring(scene) {
    const path = join(scene.cli.folder, 'backup');
    const ended = scene.cli.ask((host) =>
      scene.repeat(async () => host.call('restoreBackup', { path: await host.call('backUp', { path }) })),
    );
    return { withinMs: 800, ended };
  },
};

const SCENES: Record<Victim, string[]> = {
  app: ['starting', 'running', 'recording', 'saving', 'restoring'],
  browser: ['starting', 'running', 'recording'],
  relay: ['starting', 'running'],
};

for (const [victim, activities] of Object.entries(SCENES) as [Victim, string[]][]) {
  test(`killing the ${victim} loses nothing and leaves nothing`, { tag: '@slow' }, async ({ cli, site }) => {
    test.skip(process.platform !== 'linux', 'It finds processes in /proc.');
    test.setTimeout(ROUNDS * activities.length * 60_000);
    const scene = new Scene(cli, site);
    await scene.connect();
    await scene.client.toolNames();
    await cli.publish({ ...site.flow('search'), description: '0' });
    const turns = Array.from({ length: ROUNDS }, () => activities).flat();
    const moments = fc.sample(fc.noBias(fc.nat(1000)), { seed: SEED, numRuns: turns.length });
    let flowCount = 1;

    for (const [turn, activity] of turns.entries()) {
      await test.step(`while ${activity}, turn ${turn} of seed ${SEED}`, async () => {
        const { withinMs = 0, ended } = (await ACTIVITIES[activity]?.(scene)) ?? {};
        // The call that was under way may fail, but must not hang.
        const settled = ended?.catch(() => undefined);
        await scene.kill(victim, (withinMs * (moments[turn] ?? 0)) / 1000);
        await settled;
        if (victim === 'relay') await scene.connect();
        expect(textOf(await scene.client.call('search', { query: `turn ${turn}` }))).toContain(`Found turn ${turn}`);

        if (activity === 'recording') flowCount++;
        await cli.ask(async (host) => {
          expect(await host.call('listFlows', undefined)).toHaveLength(flowCount);
          const { description } = await host.call('findFlow', { name: 'search' });
          expect(Number(description)).toBeGreaterThanOrEqual(scene.saved);
          const statuses = async () => (await host.call('listRuns', { limit: 500 })).map(({ status }) => status);
          await expect.poll(statuses).not.toContain('running');
        });
      });
    }

    // A restore checks every page of the library.
    await cli.output('backup', 'last');
    await cli.output('restore', 'last');
    await scene.client.close();
    await cli.endHost();
    await expect.poll(() => scene.browsers()).toEqual([]);
    expect(readdirSync(scene.temporary)).toEqual([]);
    expect(readdirSync(join(cli.home, 'backups')).join()).not.toContain('unfinished');
  });
}
