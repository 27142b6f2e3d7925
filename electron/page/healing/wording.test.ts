import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../../shared/testing';
import { isMatch, likeness } from './wording';

test.each([
  ['Log in', 'Sign in'],
  ['Search', 'Search orders'],
  ['Save', 'Save changes'],
  ['Pricelist', 'Price list'],
  ['E-mail', 'Your email address'],
  ['Order no.', 'Order number'],
  ['New customer', 'Add a customer'],
  ['Next', 'Next page →'],
  ['Name', 'Customer name'],
  ['Orders', 'View orders'],
  ['Delete', 'Remove customer'],
])('“%s” and “%s” mean the same on a page about customers', (a, b) => {
  expect([likeness(a, b, 'Customers'), likeness(b, a, 'Customers')].filter(isMatch)).toHaveLength(2);
});

test.each([
  ['Save', 'Save as'],
  ['Save', 'Save search'],
  ['Search', 'Save search'],
  ['Search', 'Search history'],
  ['Delete', 'Delete all'],
  ['Delete', 'Delete account'],
  ['Approve', 'Reject'],
  ['Billing address', 'Shipping address'],
  ['Address', 'Shipping address'],
  ['Enable', 'Disable'],
  ['Turn on', 'Turn off'],
  ['Watch', 'Unwatch'],
  ['Page 2', 'Page 3'],
  ['Address', 'Address 2'],
  ['Plan', 'Plan A'],
  ['Date from', 'Date to'],
  ['Copy from savings', 'Copy to savings'],
  ['Move savings to checking', 'Move checking to savings'],
  ['Password', 'New password'],
  ['Profile', 'Edit profile'],
  ['Customers', 'Delete customers'],
  ['Customer', 'Customers report'],
  ['Sign in', 'Sign up'],
  ['Check in', 'Check out'],
  ['Pay $5', 'Pay €5'],
  ['Issues', 'My issues'],
])('“%s” and “%s” differ, even there', (a, b) => {
  expect([likeness(a, b, 'Customers'), likeness(b, a, 'Customers')].filter(isMatch)).toEqual([]);
});

test('another number is never a match, whatever the page is about', () => {
  fc.assert(
    fc.property(fc.string(), fc.nat(), fc.nat(), (words, a, b) => {
      fc.pre(a !== b && !/\d/.test(words));
      expect(isMatch(likeness(`${words} ${a}`, `${words} ${b}`, `${words} ${a} ${b}`))).toBe(false);
    }),
    SEEDED,
  );
});
