import { beforeEach, expect, test } from 'vitest';
import { type Flow, renameInput } from '../../../shared/flow';
import type { Reading } from '../../../shared/reading';
import type { Run } from '../../../shared/run';
import type { Step } from '../../../shared/steps';
import { sampleFlow, sampleTarget } from '../../../shared/testing';
import type { FlowStore } from '../../library/flows';
import type { Library } from '../../library/library';
import { libraryIn } from '../../library/testing';
import { scratchFolder } from '../process/testing';
import { keepHealing, reviewHealing } from './keep-healing';

const table = (source: string, name = 'total'): Reading => ({
  as: 'table',
  otherLists: [],
  columns: [{ name, label: 'Total', source }],
});
const holds = { text: '{{customer}}', in: 'row' } as const;
const open: Step = { id: 'open', kind: 'open', url: 'https://shop.example/' };
const click: Step = { id: 'view', kind: 'click', target: { ...sampleTarget('View'), holds } };
const read: Step = {
  id: 'read',
  kind: 'read',
  name: 'orders',
  target: sampleTarget('Orders'),
  reading: table('Total'),
};
const recorded = sampleFlow({ steps: [open, click, read] });

let library: Library;
let flows: FlowStore;
let run: Run;
beforeEach(async () => {
  library = await libraryIn(scratchFolder());
  flows = library.flows;
  const { id } = flows.publish(flows.add(recorded, { view: 'thumbnail' }).id);
  run = {
    id: 'run',
    flowId: id,
    title: '',
    tool: '',
    version: 1,
    caller: { kind: 'check', name: '' },
    inputs: {},
    inputLabels: {},
    status: 'done',
    startedAt: 0,
    steps: recorded.steps.map((step) => ({ id: step.id, sentence: step.id, signIn: false, state: 'done' })),
    healed: true,
    healings: [
      { stepId: 'view', index: 0, target: { ...sampleTarget('Show'), label: 'View', holds }, pictureId: 'ringed' },
      { stepId: 'read', index: 0, target: { ...sampleTarget('All orders'), label: 'Orders' }, reading: table('Sum') },
    ],
  };
});

const draft = (): Flow => flows.get(run.flowId).flow;
const states = (): string[] => reviewHealing(flows, run).items.map(({ state }) => state);
const decide = (keep: boolean): void => keepHealing(flows, run, { keep, publish: true });

test('keeping is published when nothing else waits, and undoing gives back the same flow', () => {
  expect(reviewHealing(flows, run).items[0]).toMatchObject({
    before: { words: 'View', pictureId: 'thumbnail' },
    after: { words: 'Show', pictureId: 'ringed' },
  });
  decide(true);
  expect(states()).toEqual(['kept', 'kept']);
  expect(flows.published()[0]?.flow.steps[2]).toMatchObject({ target: { label: 'All orders' }, reading: table('Sum') });
  expect(() => decide(true)).toThrow('nothing to keep');
  decide(false);
  expect(flows.published()[0]?.flow).toEqual(recorded);
});

test('edits made meanwhile stay, and are not published along with it', () => {
  const edited = { ...recorded, steps: [open, click, { ...read, reading: table('Total', 'amount') }] };
  flows.save(run.flowId, renameInput(edited, 'customer', 'client'));
  expect(reviewHealing(flows, run).tool).toBe('behind');
  decide(true);
  expect(draft().steps).toMatchObject([
    open,
    { target: { holds: { text: '{{client}}' }, fingerprint: { name: 'Show' } } },
    { reading: table('Sum', 'amount') },
  ]);
  expect(flows.published()[0]?.version).toBe(1);
});

test('a step that was pointed elsewhere, or that then failed, is left alone', () => {
  flows.save(run.flowId, { ...recorded, steps: [open, { ...click, target: sampleTarget('Other') }, read] });
  run.steps = run.steps.map((step) => (step.id === 'read' ? { ...step, state: 'failed' } : step));
  expect(states()).toEqual(['edited', 'unproven']);
  expect(() => decide(true)).toThrow('nothing to keep');
  flows.delete(run.flowId);
  expect(reviewHealing(flows, run).tool).toBe('deleted');
});

test('a check is not the last test, is in the whole history only with news, and goes with its pictures', () => {
  const { runs, pictures, history } = library;
  const pictureId = pictures.add(Buffer.from('picture'));
  runs.save({ ...run, healings: run.healings?.map((healing) => ({ ...healing, pictureId })) });
  runs.save({ ...run, id: 'routine', healed: undefined });
  expect([flows.get(run.flowId).lastRun, flows.provenVersions(run.flowId)]).toEqual([undefined, []]);
  expect(runs.list({ limit: 9 }).map(({ id }) => id)).toEqual(['run']);
  expect(runs.list({ flowId: run.flowId, limit: 9 })).toHaveLength(2);
  history.remove(['run']);
  expect([runs.list({ limit: 9 }), pictures.get(pictureId)]).toEqual([[], undefined]);
});
