import { expect, test } from 'vitest';
import type { Step } from '../../shared/steps';
import { asBackground } from '../../shared/target';
import { describeFlow } from './naming';

const box = { x: 0, y: 0, width: 50, height: 20 };
const fingerprint = { tag: 'button', role: 'button', attributes: {}, classes: [], shape: 'div>button', box };
const button = { label: 'Close issue', locators: [{ by: 'css' as const, path: 'button' }], fingerprint };
const suggested = (steps: Step[]) => describeFlow(steps, [], ['Issues'], 'https://tracker.example');

test('a flow is named after the button that makes its change', () => {
  expect(suggested([{ id: 'a', kind: 'click', target: button, changes: true }]).title).toBe('Close issue');
});

test('a click on an empty part of the page names nothing', () => {
  const click = { id: 'a', kind: 'click', target: asBackground(button) } as const;
  const { title, description } = suggested([click, { ...click, id: 'b', changes: true }]);
  expect(title).toBe('Submit issues');
  expect(description).not.toContain('empty part');
});
