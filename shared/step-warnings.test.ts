import { describe, expect, test } from 'vitest';
import type { Flow } from './flow';
import { moveFault } from './move-faults';
import { omissionsOf, type TakenTurn } from './omissions';
import { repeatStart } from './repeat-range';
import { markLostSenders } from './sending';
import { stepFaults } from './step-warnings';
import type { Effects, Step } from './steps';
import { sampleFlow, sampleTarget } from './testing';

const LOAD: Effects = { page: 'load', lagMs: 50 };
const FETCH: Effects = { requests: [{ method: 'GET', address: 'https://shop.example/find' }], lagMs: 20 };
const open = (pageTitle: string): Step => ({ id: 'open', kind: 'open', url: 'https://shop.example/', pageTitle });
const type = (id: string, pageTitle: string, effects?: Effects): Step => {
  return { id, kind: 'type', target: sampleTarget(id), value: `{{${id}}}`, pageTitle, effects };
};
const click = (id: string, pageTitle: string, effects: Effects): Step => {
  return { id, kind: 'click', target: sampleTarget(id), pageTitle, effects };
};
function read(id: string, pageTitle: string): Step {
  const target = sampleTarget(id);
  target.fingerprint.tag = 'p';
  return { id, kind: 'read', name: id, target, reading: { as: 'text' }, pageTitle };
}

const search = [open('Stock'), type('item', 'Stock'), click('Search', 'Stock', LOAD), read('rows', 'Stock')];
const order = [
  open('New'),
  type('item', 'New'),
  type('quantity', 'New'),
  { ...click('Place', 'New', LOAD), changes: true },
  read('ref', 'Thanks'),
];

function flowOf(steps: Step[]): Flow {
  const inputs = ['item', 'quantity'].map(
    (name) => ({ name, label: name, description: '', type: 'text', example: 'a' }) as const,
  );
  return sampleFlow({ steps, inputs });
}
const faults = (steps: Step[]): string[] => stepFaults(flowOf(steps));
const saying = (...texts: string[]): unknown[] => texts.map((text) => expect.stringContaining(text));
const changed = (steps: Step[], at: number, change: Pick<Step, 'off' | 'onlyIf' | 'effects'>): Step[] =>
  steps.with(at, { ...(steps[at] as Step), ...change });
const moved = (steps: Step[], from: number, to: number): Step[] =>
  steps.toSpliced(from, 1).toSpliced(to, 0, steps[from] as Step);
const repeated = (steps: Step[], first: number, last: number): Step[] =>
  steps.map((step, at) => (at >= first && at <= last ? { ...step, forEach: 'item' } : step));

test('flows as recorded have no warning', () => {
  const filter = [open('Stock'), type('item', 'Stock', { lagMs: 5 }), read('rows', 'Stock')];
  const readFirst = order.toSpliced(3, 0, read('price', 'New'));
  for (const steps of [search, order, filter, readFirst, repeated(search, 1, 3), repeated(order, 0, 4)])
    expect(faults(steps)).toEqual([]);
  expect(faults(markLostSenders(order, readFirst))).toEqual([]);
});

describe.each([
  ['a plain field', search],
  ['a field that fetches suggestions', changed(search, 1, { effects: FETCH })],
  ['a page that does not reload', changed(search, 2, { effects: FETCH })],
])('a value that is never sent, with %s', (_, steps) => {
  test.each([
    ['deleted', steps.toSpliced(2, 1), 'Record the step that sends it'],
    ['switched off', changed(steps, 2, { off: true }), 'Switch step 3 back on'],
    ['moved below the result', moved(steps, 2, 3), 'move that above step 3'],
    ['moved above the field', moved(steps, 2, 1), 'Nothing sends this'],
  ])('its button is %s', (_how, edited, words) => {
    expect(faults(markLostSenders(steps, edited))).toEqual(saying(words));
  });

  test('the mark goes when the button is back', () => {
    const off = markLostSenders(steps, changed(steps, 2, { off: true }));
    expect(markLostSenders(off, changed(off, 2, { off: undefined }))).toEqual(steps);
  });
});

test('an input that only a switched-off step uses is warned of at that step', () => {
  expect(faults(changed(search, 1, { off: true }))).toEqual(
    saying('Step 2: AI apps are still offered the input “item”'),
  );
});

test('a repeat must use its item, send it, and then read', () => {
  expect(faults(repeated(search, 1, 3).toSpliced(1, 1))).toEqual(saying('Step 2: No repeated step uses the item'));
  expect(faults(repeated(search, 1, 2))).toEqual(saying('Step 4: This is read only once'));
  expect(faults(repeated(search, 1, 1))).toEqual(saying('Step 2: Each item replaces'));
  expect(faults(moved(repeated(search, 1, 3), 3, 1))).toContainEqual(expect.stringContaining('the wrong item'));
});

test('a repeat that leaves its page starts from the step that leads there', () => {
  expect(repeatStart(order, 1, 4)).toBe(0);
  expect(repeatStart(order.slice(0, 4), 1, 3)).toBe(0);
  expect(repeatStart(order.with(0, open('Home')).toSpliced(1, 0, click('New', 'Home', LOAD)), 2, 5)).toBe(0);
  expect(repeatStart(search, 1, 3)).toBe(1);
  expect(repeatStart(search.toSpliced(1, 0, type('quantity', 'Stock')), 2, 4)).toBe(0);
  expect(faults(repeated(order, 1, 4))).toEqual(saying('Start the repeat at step 1.'));
  expect(faults(repeated([...order, { id: 'back', kind: 'history', go: 'back' }], 1, 5))).toEqual([]);
});

test('a repeat does not reach back over a change', () => {
  expect(repeatStart(order.toSpliced(1, 0, { ...click('Clear', 'New', FETCH), changes: true }), 2, 5)).toBe(2);
});

test('a field cannot move past the step that sends it, or onto another page', () => {
  for (const steps of [order, changed(order, 3, { effects: FETCH })]) {
    expect(moveFault(steps, moved(steps, 2, 3))).toContain('“quantity” must be filled in before');
    expect(moveFault(steps, moved(steps, 3, 1))).toContain('must be filled in before');
    expect(moveFault(steps, moved(steps, 2, 1))).toBeUndefined();
  }
  const wizard = order.with(1, type('item', 'Start')).toSpliced(2, 0, click('Next', 'Start', LOAD));
  expect(moveFault(wizard, moved(wizard, 1, 2))).toContain('would be on “New”');
  expect(moveFault(wizard, moved(wizard, 3, 1))).toContain('would be on “Start”');
});

describe('what a run left undone', () => {
  const onlyIf = { is: 'text', text: 'In stock' } as const;
  const turns = (steps: Step[], skipped?: string): TakenTurn[] =>
    steps.flatMap(({ id, off }) => (off ? [] : { stepId: id, skipped: id === skipped }));
  const told = (steps: Step[], taken: TakenTurn[], given = {}, upTo?: string): string[] =>
    omissionsOf(flowOf(steps), given, taken, upTo).flatMap(({ text, matters }) => (matters ? text : []));

  test('a change that was skipped or is off, also for only some items', () => {
    const steps = changed(order, 3, { onlyIf });
    expect(told(steps, turns(steps), { item: 'a' })).toEqual([]);
    expect(told(steps, turns(steps, 'Place'))).toEqual(saying('was skipped, so its change was not made'));
    const some = ['rug', 'lamp'].map((item) => ({ stepId: 'Place', item, skipped: item === 'rug' }));
    expect(told(steps, some)).toEqual(saying('skipped for “rug” (1 of 2)'));
    const off = changed(order, 3, { off: true });
    expect(told(off, turns(off))).toEqual(saying('is switched off'));
    expect(told(order, turns(order.slice(0, 2)), { quantity: '2' }, 'item')).toEqual([]);
  });

  test('a value that no step used, if it was given', () => {
    const off = changed(search, 1, { off: true });
    expect(told(off, turns(off), { item: 'rug' })).toEqual(saying('No step used what was given for “item”'));
    expect(told(off, turns(off))).toEqual([]);
  });

  test('a harmless skip is only for a test to show', () => {
    const steps = changed(search, 3, { onlyIf });
    expect(omissionsOf(flowOf(steps), {}, turns(steps, 'rows'))).toMatchObject([{ matters: false }]);
  });
});
