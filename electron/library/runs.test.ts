import { expect, test } from 'vitest';
import type { Run } from '../../shared/run';
import { scratchFolder } from '../host/process/testing';
import { libraryIn, sampleRun } from './testing';

test('recent calls are those over MCP that are under way, or wrote and ended lately', async () => {
  const { runs } = await libraryIn(scratchFolder());
  const add = (id: string, wrote: boolean, changes: Partial<Run> = {}): void => {
    runs.save(sampleRun(id, { caller: { kind: 'mcp', name: 'A client' }, startedAt: 2000, ...changes }));
    if (wrote) runs.markWrote(id);
  };
  add('old', true, { startedAt: 100, durationMs: 100 });
  add('long', true, { startedAt: 100, durationMs: 1000 });
  add('read', false);
  add('waiting', false, { status: 'running', startedAt: 100 });
  add('writing', true, { status: 'running' });
  add('other flow', true, { flowId: 'other', status: 'running' });
  add('command', true, { caller: { kind: 'cli', name: 'Command line' } });
  expect(runs.recentCalls('gone', 1000).map(({ summary }) => summary.id)).toEqual(['writing', 'waiting', 'long']);
});
