import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Run } from '../../shared/run';
import { sampleFlow } from '../../shared/testing';
import { scratchFolder } from '../host/process/testing';
import { LIBRARY_FILE, type Library } from './library';
import { libraryIn, releasedHome, sampleRun } from './testing';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const NO_LIMITS = { historyDays: 0, historyMegabytes: 0 };

const ids = ({ runs }: Library): string[] =>
  runs
    .list({ limit: 500 })
    .map(({ id }) => id)
    .reverse();
const ago = (ms: number): Partial<Run> => ({ startedAt: Date.now() - ms });
const bytesOf = (home: string): number =>
  ['', '-wal'].reduce((sum, ending) => sum + statSync(join(home, LIBRARY_FILE + ending)).size, 0);

function addPictured({ runs, pictures }: Library, count: number): void {
  for (let at = 0; at < count; at++) {
    runs.save(sampleRun(`run${at}`, { ...ago(DAY), pictureId: pictures.add(Buffer.alloc(240_000)) }));
  }
}

test('old runs go with all their pictures, but not a step’s picture or a flow’s last run', async () => {
  const library = await libraryIn(scratchFolder());
  const { runs, pictures, flows, history } = library;
  const [last, nested, thumbnail] = ['a', 'b', 'c'].map((text) => pictures.add(Buffer.from(text))) as [
    string,
    string,
    string,
  ];
  const flowId = flows.add(sampleFlow(), { a: thumbnail }).id;
  const later = { somethingNew: [{ before: thumbnail, after: nested }] };
  runs.save(sampleRun('old', { ...ago(32 * DAY), flowId, pictureId: last, ...later }));
  runs.save(sampleRun('last of its flow', { ...ago(31 * DAY), flowId }));
  runs.save(sampleRun('young', ago(29 * DAY)));
  expect(await history.trim(NO_LIMITS)).toBe(0);
  await history.trim({ ...NO_LIMITS, historyDays: 30 });
  expect(ids(library)).toEqual(['last of its flow', 'young']);
  expect([last, nested, thumbnail].map((id) => pictures.get(id)?.toString())).toEqual([undefined, undefined, 'c']);
});

test('no limit takes a run that is under way, has just ended, or is recent with an unknown outcome', async () => {
  const library = await libraryIn(scratchFolder());
  const add = (id: string, changes: Partial<Run>): void =>
    library.runs.save(sampleRun(id, { result: { text: 'x'.repeat(1_100_000) }, ...changes }));
  add('long unknown', { ...ago(31 * DAY), status: 'unknown' });
  add('unknown', { ...ago(29 * DAY), status: 'unknown' });
  add('under way', { ...ago(9 * DAY), status: 'running' });
  add('just ended', { ...ago(60 * MINUTE), durationMs: 51 * MINUTE });
  add('ended', ago(11 * MINUTE));
  await library.history.trim({ historyDays: 1, historyMegabytes: 1 });
  expect(ids(library)).toEqual(['unknown', 'under way', 'just ended']);
});

test('the oldest go until the history fits, and the file shrinks', async () => {
  const home = scratchFolder();
  const library = await libraryIn(home);
  addPictured(library, 20);
  expect((await library.history.usage()).historyBytes).toBeCloseTo(4_800_000, -5);
  await library.history.trim({ ...NO_LIMITS, historyMegabytes: 1 });
  await library.history.shrink(false);
  expect(ids(library)).toEqual(['run16', 'run17', 'run18', 'run19']);
  expect(bytesOf(home)).toBeLessThan(1_200_000);
});

test('a released library keeps its history until the user sets a limit, and can shrink too', async () => {
  const home = releasedHome();
  const library = await libraryIn(home);
  const limits = { historyDays: 30, historyMegabytes: 1 };
  addPictured(library, 20);
  expect(await library.history.trim(limits)).toBe(16);
  expect(await library.history.usage()).toMatchObject({ runs: 7, heldRuns: 3 });
  await library.history.shrink(true);
  expect(bytesOf(home)).toBeLessThan(1_200_000);
  library.history.release();
  await library.history.trim(limits);
  expect(ids(library)).toEqual(['run-failed', 'run16', 'run17', 'run18', 'run19']);
});
