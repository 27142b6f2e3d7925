import { expect, test } from 'vitest';
import type { Fingerprint, Traits } from '../../../shared/target';
import { clearWinner, ranked } from './scoring';

function button(name: string, changes: Partial<Fingerprint> = {}): Fingerprint {
  const box = { x: 10, y: 100, width: 80, height: 30 };
  return {
    tag: 'button',
    role: 'button',
    name,
    attributes: {},
    classes: [],
    section: 'Orders',
    shape: 'form>button',
    box,
    ...changes,
  };
}

function field(name: string, attributes: Traits['attributes']): Fingerprint {
  return button(name, { tag: 'input', role: 'textbox', shape: 'form>input', attributes });
}

/** The winner's index, or why there is none. */
function winner(recorded: Fingerprint, now: Traits[], isStrict = false): number | string {
  const candidates = now.map((traits, index) => ({ traits, index }));
  const found = clearWinner(ranked(recorded, candidates, { isStrict, topic: 'Orders' }), isStrict);
  return typeof found === 'string' ? found : found.index;
}

test('a button that became a link is found, and a field with its words is not', () => {
  const link = button('Search orders', { tag: 'a', role: 'link', shape: 'div>a' });
  expect(winner(button('Search'), [field('Search', {}), link])).toBe(1);
});

test('the same id does not make up for another meaning', () => {
  const attributes = { id: 'save' };
  expect(winner(button('Save', { attributes }), [button('Save as', { attributes })])).toBe('none');
  expect(
    winner(button('Save', { section: 'Billing address' }), [button('Save', { section: 'Shipping address' })]),
  ).toBe('none');
});

test('two that would do are no winner', () => {
  expect(winner(button('Log in'), [button('Sign in'), button('Login')])).toBe('many');
});

test('a neighbour that was there when recording does not take the place of a target that is gone', () => {
  const neighbour = button('Search orders', { box: { x: 100, y: 100, width: 120, height: 30 } });
  const moved = button('Search orders');
  expect(winner(button('Search'), [moved])).toBe(0);
  expect(winner(button('Search', { rivals: [neighbour] }), [moved])).toBe('none');
});

test('a label may become a placeholder or an icon’s name, and a password stays a password', () => {
  expect(winner(field('Email', {}), [field('Your e-mail', { placeholder: 'Your e-mail' })])).toBe(0);
  expect(winner(button('Delete'), [button('', { shape: 'form>button(fa fa-trash)' })])).toBe(0);
  expect(winner(field('Password', { type: 'password' }), [field('Password', { type: 'text' })])).toBe('none');
});

test('a change needs more evidence than a look', () => {
  const far = button('Remove', {
    section: undefined,
    shape: 'div>button',
    box: { x: 900, y: 900, width: 20, height: 20 },
  });
  expect([winner(button('Delete'), [far]), winner(button('Delete'), [far], true)]).toEqual([0, 'none']);
});
