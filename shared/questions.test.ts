import { expect, test } from 'vitest';
import { isSameQuestion, topicOf } from './questions';

test.each([
  ['Archive Initech?', 'Archive Globex Europe?', true],
  ['Pay £20.00 for 1 item?', 'Pay £1,600.50 for 3 items?', true],
  ['Delete "old notes"?', 'Delete "plan"?', true],
  ['apples will go. Sure?', 'pears will go. Sure?', true],
  ['Send payment?', 'WARNING: this overdraws the account. Continue?', false],
  ['Archive Initech?', 'Delete Initech?', false],
  ['Send Payment?', 'Send Refund?', false],
  ['Send Payment To Acme?', 'Send Refund To Acme?', false],
  ['Send Payment to Acme?', 'Send Payment to Globex?', true],
  ['Delete Selected Items?', 'Delete All Items?', false],
  ['Delete Acme?', 'Delete Everything?', false],
  ['Archive Initech?', 'Archive Globex Payments?', true],
  ['Delete Acme?', 'Delete Acme and its 40 invoices?', false],
])('“%s” and “%s” are the same question: %s', (recorded, asked, isSame) =>
  expect(isSameQuestion(recorded, asked, ['apples', 'pears', '(', ''])).toBe(isSame),
);

test.each([
  ['New name for Initech', 'New name'],
  ['Reason for cancelling order #1042:', 'Reason for cancelling order'],
  ['Name of the new folder?', 'Name of the new folder'],
  ['Enter Folder Name', 'Enter folder name'],
  ['1042', 'Answer'],
])('“%s” asks for “%s”', (message, topic) => expect(topicOf(message, [])).toBe(topic));

test.each([
  ['Archive Initech?', 'Archive Globex Europe?', true],
  ['Book it for Monday?', 'Book it for Friday?', true],
  ['Start Backup?', 'Start Wipe?', false],
  ['Send Payment?', 'Send Refund?', false],
])('on a page, “%s” and “%s” are the same question: %s', (recorded, asked, isSame) =>
  expect(isSameQuestion(recorded, asked, [], 'Customers Globex Europe Refund')).toBe(isSame),
);
