import { EventEmitter } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import pino from 'pino';
import { expect, test } from 'vitest';
import { relativeDate, todayIn } from '../../../shared/dates';
import type { Flow } from '../../../shared/flow';
import { sampleFlow } from '../../../shared/testing';
import { libraryIn } from '../../library/testing';
import type { Outcome, RunRequest } from '../../replay/runner';
import { Asks } from '../asks';
import { scratchFolder } from '../process/testing';
import { RunService } from '../run-service';
import type { HostEmitter } from '../types';
import { scheduleHandlers } from './handlers';
import { Scheduler } from './scheduler';

const HOUR = 3_600_000;

/** A real library and run service. The runs' outcomes are given, since the steps are not what is tested. */
async function setUp(changes: Partial<Flow> = {}) {
  const library = await libraryIn(scratchFolder());
  const folder = scratchFolder();
  const events: HostEmitter = new EventEmitter();
  const log = pino({ enabled: false });
  const site = { asked: [] as RunRequest['values'][], outcome: { result: { content: '=1+1' } } as Outcome };
  const run = async (_run: unknown, { values }: RunRequest): Promise<Outcome> => {
    site.asked.push(values);
    return site.outcome;
  };
  const runs = new RunService(library, { run, close: async () => {} }, new Asks(events), events, log);
  const parts = { library, runs, events, log };
  const scheduler = new Scheduler(parts);
  const handlers = scheduleHandlers(scheduler, parts, { kind: 'cli', name: '' });
  const { id: flowId, flow } = library.flows.add(sampleFlow(changes));
  const plan = { when: { by: 'interval', minutes: 60 }, inputs: { customer: '../x' }, folder, format: 'csv' };
  const add = async (other: object = {}, allowChanges = true) => {
    const { id, nextAt } = await handlers.saveSchedule({ flowId, plan: { ...plan, ...other }, allowChanges });
    const outcomes = (): string[] =>
      library.schedules
        .get(id)
        .entries.map(({ outcome }) => outcome)
        .reverse();
    return { id, outcomes, tick: (hoursLate: number) => scheduler.tick(nextAt + hoursLate * HOUR) };
  };
  return { ...parts, ...handlers, folder, flowId, flow, site, add };
}

test('a due run saves a dated file and replaces none, and a late one is made once', async () => {
  const { add, folder, library } = await setUp();
  const { id, tick, outcomes } = await add();
  for (const late of [-0.1, 0, 0.1, 3.5]) await tick(late);
  expect(outcomes()).toEqual(['saved', 'saved']);
  expect(library.schedules.get(id).entries[0]?.missed).toBe(2);
  const files = readdirSync(folder);
  expect(files).toEqual(Array(2).fill(expect.stringMatching(/^find_orders_\d{4}-\d\d-\d\d_\d\d-\d\d(-2)?\.csv$/)));
  expect(readFileSync(join(folder, files[0] ?? ''), 'utf8')).toContain(`"'=1+1"`);
});

test('a folder may be pasted in quotation marks, or typed with ~', async () => {
  const { add, folder, library } = await setUp();
  expect(library.schedules.get((await add({ folder: `"${folder}"` })).id).folder).toBe(folder);
  await expect(add({ folder: '~/no such folder' })).rejects.toThrow(`“${homedir()}/no such folder” is not there`);
});

test('a download is saved in the folder itself', async () => {
  const { steps } = sampleFlow();
  const { add, folder, site } = await setUp({
    steps: steps.flatMap((step) =>
      step.kind === 'read' ? [] : step.kind === 'type' ? { ...step, download: 'report' } : step,
    ),
  });
  const path = join(scratchFolder(), 'May 2026.pdf');
  writeFileSync(path, '%PDF');
  site.outcome = { result: { report: [{ name: 'May 2026.pdf', path }] } };
  await (await add()).tick(0);
  const files = readdirSync(folder);
  expect(files).toEqual([expect.stringMatching(/^find_orders_[\d_-]+_May 2026\.pdf$/)]);
  expect(readFileSync(join(folder, files[0] ?? ''), 'utf8')).toBe('%PDF');
});

test('nothing runs while serving is paused or the folder is gone, and the trouble is told once', async () => {
  const { add, folder, library, site, events } = await setUp();
  const told: string[] = [];
  events.on('schedules', ({ trouble }) => trouble && told.push(trouble.problem.message));
  const { tick, outcomes } = await add();
  library.settings.set('paused', true);
  await tick(0);
  library.settings.set('paused', false);
  rmSync(folder, { recursive: true });
  for (const late of [1, 2]) await tick(late);
  expect([site.asked, told]).toEqual([[], [`The folder “${folder}” is not there.`]]);
  mkdirSync(folder);
  await tick(3);
  expect(outcomes()).toEqual(['failed', 'failed', 'saved']);
});

test('a change needs consent for its version, is never late, and stops the schedule when in doubt', async () => {
  const { add, library, site, flowId, flow, switchSchedule, listSchedules } = await setUp({ readOnly: false });
  await expect(add({}, false)).rejects.toThrow('nobody is asked first');
  const { id, tick, outcomes } = await add();
  await Promise.all([tick(0), tick(0)]);
  await tick(1.5);
  library.flows.save(flowId, { ...flow, description: 'Edited.' });
  await tick(2);
  expect(await listSchedules({})).toMatchObject([{ state: 'unallowed' }]);
  await switchSchedule({ id, isOn: true, allowChanges: true });
  site.outcome = { problem: { code: 'timeout', message: 'No answer.' }, change: 'unknown' };
  for (const late of [3, 4]) await tick(late);
  expect(outcomes()).toEqual(['saved', 'missed', 'failed', 'unknown']);
  expect(site.asked).toHaveLength(2);
  expect(await listSchedules({})).toMatchObject([{ state: 'off' }]);
});

test('a date in words is that of the run’s day, and a wrong plan is refused', async () => {
  const date = { name: 'customer', label: '', description: '', type: 'date', example: '2025-01-01' } as const;
  const { add, site } = await setUp({ inputs: [date] });
  await (await add({ inputs: { customer: 'yesterday' } })).tick(0);
  expect(site.asked).toEqual([{ customer: relativeDate('yesterday', todayIn()) }]);
  await expect(add({ inputs: {} })).rejects.toThrow('“customer” is missing');
  await expect(add({ when: { by: 'interval', minutes: 0 } })).rejects.toThrow('from 1 minute to 7 days');
  await expect(add({ when: { by: 'days', days: [], time: '09:00' } })).rejects.toThrow('at least one day');
  await expect(add({ inputs: { customer: 'today' }, folder: 'here' })).rejects.toThrow('not the whole path');
});
