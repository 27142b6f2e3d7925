import { expect, test } from 'vitest';
import { saysNoSuchThing } from './absence-words';

test.each([
  'No such customer',
  'Order 1042 was not found.',
  'Sorry, we couldn’t find that parcel',
  'This account doesn’t exist',
  'No customer with the number 77',
  'Unknown tracking number',
  'Kunde nicht gefunden',
  'Client introuvable',
  '该用户不存在',
])('“%s” says that there is no such thing', (text) => {
  expect(saysNoSuchThing(text)).toBe(true);
});

test.each(['Founded in 1990', 'No fees', 'Unknown', 'Find a customer', 'Order no 12 for Ann'])(
  '“%s” does not',
  (text) => {
    expect(saysNoSuchThing(text)).toBe(false);
  },
);
