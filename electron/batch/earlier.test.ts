import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { RowState } from '../../shared/batch';
import { scratchFolder } from '../host/process/testing';
import { libraryIn, releasedHome } from '../library/testing';
import { findEarlier } from './earlier';
import { rowsFlow } from './testing';

const rowsOf = (names: string, note = '') =>
  [...names].map((customer, at) => ({ line: at + 2, cells: [customer, note], values: { customer } }));

async function after(states: RowState[], home = scratchFolder()) {
  const library = await libraryIn(home);
  const { batches } = library;
  const flowId = library.flows.add(rowsFlow()).id;
  batches.save({ id: 'one', flowId, startedAt: 1, fileNames: ['may.csv'], headings: [], changes: true });
  batches.addRows(
    'one',
    rowsOf('aab').map((row, at) => ({ ...row, state: states[at] ?? 'waiting', runId: `run${at}`, tries: 1 })),
  );
  const look = (fileName: string, rows = rowsOf('aab'), changes = true, repeats?: 'run', headings: string[] = []) => {
    const found = findEarlier(batches, { flowId, fileName, changes, headings }, rows, repeats);
    return { ...found, states: rows.map((_, at) => found.kept[at]?.state) };
  };
  return { library, batches, look };
}

test('the same rows continue, under any name and with other notes, in a library of the first release too', async () => {
  const { look } = await after(['unknown'], releasedHome());
  expect(look('copy.csv', rowsOf('aab', 'new'))).toMatchObject({
    same: { id: 'one' },
    states: ['unknown', 'waiting', 'waiting'],
    question: { answer: 'skip' },
  });
});

test('an edited file is a question, and equal rows are counted', async () => {
  const { look } = await after(['done', 'changed', 'failed']);
  expect(look('may.csv', rowsOf('baaa'))).toMatchObject({
    same: undefined,
    states: [undefined, 'done', 'changed', undefined],
    question: { answer: undefined },
  });
});

test('finished rows run again only from another file, on request, or if they only read', async () => {
  const { look } = await after(['done', 'done', 'done']);
  expect(look('may.csv').states).toEqual(['done', 'done', 'done']);
  expect(look('june.csv')).toMatchObject({ kept: [], note: expect.stringContaining('may.csv') });
  expect(look('may.csv', undefined, true, 'run').kept).toEqual([]);
  expect(look('may.csv', undefined, false).kept).toEqual([]);
});

test.each<RowState>(['failed', 'changed', 'unknown'])('after a row that is %s, a copy is a question', async (state) => {
  const { look } = await after(['done', 'done', state]);
  for (const names of ['aac', 'aab']) {
    const { question, states } = look('may (fixed).csv', rowsOf(names));
    expect(question).toMatchObject({ about: 'repeats', answer: undefined });
    expect(states.slice(0, 2)).toEqual(['done', 'done']);
  }
});

test('saved results are a question, and the lines of a list are no further rows', async () => {
  const { look } = await after(['done', 'done', 'done']);
  const rows = [...rowsOf('aaabb', 'Done'), ...rowsOf('b', 'new')];
  expect(look('results.csv', rows, true, undefined, ['Customer', 'Status', 'Error'])).toMatchObject({
    states: [...Array(5).fill('done'), undefined],
    question: { answer: undefined },
  });
});

test('a second round that was cut off goes on, and does not begin a third', async () => {
  const { look, batches } = await after(['done', 'unknown']);
  expect(look('may.csv', undefined, true, 'run').kept).toEqual([]);
  batches.save({ ...batches.get('one'), isRepeat: true });
  expect(look('may.csv', undefined, true, 'run').states).toEqual(['done', 'unknown', 'waiting']);
});

test('a restore forgets no row that was run after the backup', async () => {
  const { library, batches } = await after(['done']);
  const file = join(scratchFolder(), 'backup');
  await library.backups.write(file);
  batches.end('one', 3, 'done', {});
  await library.backups.restore(file, async (freeze) => freeze());
  expect(batches.counts('one')).toMatchObject({ done: 2, waiting: 1 });
  const elsewhere = await libraryIn(scratchFolder());
  await elsewhere.backups.restore(file, async (freeze) => freeze());
  expect(elsewhere.batches.counts('one')).toMatchObject({ done: 1, unknown: 2 });
});

test('age removes a batch only once nothing is left to do', async () => {
  const { batches } = await after(['done', 'done', 'unknown']);
  batches.trim(30);
  batches.end('one', 4, 'done', {});
  expect(batches.counts('one').done).toBe(3);
  batches.trim(30);
  expect(() => batches.get('one')).toThrow('no longer');
});
