import { expect, test } from 'vitest';
import { differencesBetween } from './differences';
import { type Flow, renameInput } from './flow';
import type { Step } from './steps';
import { sampleFlow, sampleTarget } from './testing';

const base = sampleFlow();
const click = (id: string, label = id): Step => ({ id, kind: 'click', target: sampleTarget(label) });
const withSteps = (...steps: Step[]): Flow => ({ ...base, steps: [...base.steps, ...steps] });

test('a new name is one difference, however many steps use it', () => {
  expect(differencesBetween(base, renameInput(base, 'customer', 'company'))).toEqual([
    { what: 'Renamed an input', was: 'customer', now: 'company' },
  ]);
});

test('only the step that moved is said to have moved', () => {
  const before = withSteps(click('c'), click('d'), click('e'), click('f'));
  expect(differencesBetween(before, withSteps(click('d'), click('e'), click('f'), click('c')))).toEqual([
    { what: 'Moved step 3 to place 6', now: 'Click “c”' },
  ]);
});

test('a step that is pointed elsewhere has changed, and is not deleted and added', () => {
  expect(differencesBetween(withSteps(click('c', 'Save')), withSteps(click('d', 'Send')))).toEqual([
    { what: 'Changed step 3', was: 'Click “Save”', now: 'Click “Send”' },
  ]);
});

test('versions that differ never seem the same', () => {
  expect(differencesBetween(base, sampleFlow())).toEqual([]);
  expect(differencesBetween(base, { ...base, browser: { ...base.browser, width: 900 } })).toHaveLength(1);
});
