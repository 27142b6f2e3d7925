/** Times a whole call beside the other ways of doing the same task. docs/performance.md has the method and the variables. */
import { expect, test } from '@playwright/test';
import { messageOf } from '../../shared/problem';
import { startGitea } from '../apps/servers/gitea';
import { startVerdaccio } from '../apps/servers/verdaccio';
import { Studio } from '../engine/studio';
import { machine, median, whole } from './figures';
import { PAUSE_MS, ROUNDS, race } from './race';
import { report, type Scores, type WayName } from './report';
import { bare, baseline, cold, playwrightMcp } from './rivals';
import { showOnce } from './showonce';
import type { Task } from './task';
import { form, paged, search } from './tasks/gitea';
import { json, startStock } from './tasks/stock';
import { singlePage } from './tasks/verdaccio';
import { type Contender, LAUNCH, type Way } from './way';

const running: { stop(): Promise<void> }[] = [];

/** Starts it when it is first needed. */
function lazily<Service extends (typeof running)[number]>(start: () => Promise<Service>): () => Promise<Service> {
  let service: Service | undefined;
  return async () => {
    if (!service) {
      service = await start();
      running.push(service);
    }
    return service;
  };
}

async function startStudio(): Promise<Studio> {
  const studio = new Studio();
  await studio.start();
  return studio;
}

/** The entries that a variable names, with commas between them, or else all. */
function chosen<Name extends string, Value>(variable: string, all: Record<Name, Value>): [Name, Value][] {
  const known = Object.keys(all);
  return (process.env[variable] || known.join()).split(',').map((name) => {
    if (!known.includes(name)) throw new Error(`${variable} takes ${known.join(', ')}, not “${name}”.`);
    return [name as Name, all[name as Name]];
  });
}

const gitea = lazily(startGitea);
const TASKS: Record<string, () => Promise<Task>> = {
  search: () => gitea().then(search),
  paged: () => gitea().then(paged),
  form: () => gitea().then(form),
  spa: () => lazily(startVerdaccio)().then(singlePage),
  json: () => lazily(startStock)().then(json),
};
const WAYS: Record<WayName, Way> = {
  cold,
  mcp: playwrightMcp,
  baseline,
  steps: showOnce(lazily(startStudio), false),
  shortcut: showOnce(lazily(startStudio), true),
  bare,
};

async function compare(task: Task, ways: [WayName, Way][]): Promise<Scores> {
  const contenders = new Map<WayName, Contender>();
  try {
    for (const [name, way] of ways) if (name !== 'shortcut' || !task.writes) contenders.set(name, await way(task));
    return contenders.size > 0 ? await race(task, contenders) : new Map();
  } finally {
    for (const contender of contenders.values()) await contender.close();
  }
}

test.afterAll(async () => {
  await Promise.all(running.map((service) => service.stop()));
});

test('a whole call, beside the other ways', async () => {
  const ways = chosen('BENCH_WAYS', WAYS);
  const byTask = new Map<string, Scores>();
  const failures: string[] = [];
  for (const [name, prepare] of chosen('BENCH_TASKS', TASKS)) {
    console.log(`Timing ${name}…`);
    try {
      const task = await prepare();
      const scores = await compare(task, ways);
      byTask.set(task.title, scores);
      for (const [way, { samples }] of scores)
        console.log(`  ${way}: ${whole(median(samples.map(({ ms }) => ms)))} ms`);
    } catch (error) {
      // The other tasks' figures are still worth having.
      failures.push(name);
      console.log(`${name} failed: ${messageOf(error)}`);
    }
  }
  console.log(`\n${ROUNDS} rounds, ${PAUSE_MS} ms between calls. ${machine()}, ${LAUNCH.executablePath}.`);
  report(byTask);
  expect(failures).toEqual([]);
});
