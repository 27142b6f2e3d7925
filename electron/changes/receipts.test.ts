import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Receipt } from '../../shared/receipt';
import type { Line } from '../page/lines';
import type { Answer } from './answer';
import { judge, objectionsIn, receiptOf } from './receipts';

const URL = 'https://shop.example/save';

/** Lines are split at `|`. `!` begins a notice, `-` a row, `~` a line that went again, `>` a redirect, `@` status 202, and `=` a reply, which ends it. */
function answer(text: string, name: string): Answer {
  const [page = '', reply] = text.split('=');
  const parts = page.split('|').filter(Boolean);
  const redirect = parts.find((part) => part.startsWith('>'));
  const after = parts.flatMap((part): Line[] =>
    part === redirect || part === '@'
      ? []
      : [{ text: part.replace(/^[!~-]/, ''), place: part[0] === '!' ? 'notice' : part[0] === '-' ? 'row' : undefined }],
  );
  const before = [{ text: 'New order' }, { text: 'A name is required.' }];
  const location = redirect && `https://shop.example${redirect.slice(1)}`;
  return {
    before,
    after: [...before, ...after],
    gone: parts.flatMap((part) => (part[0] === '~' ? part.slice(1) : [])),
    writes: [
      {
        url: URL,
        kind: reply === undefined ? 'page' : 'data',
        location,
        reply,
        status: parts.includes('@') ? 202 : 200,
      },
    ],
    values: [name],
    typed: { name },
  };
}

function verdict(recorded: string | undefined, now: string, name = 'Globex'): string {
  const receipt = recorded === undefined ? undefined : Receipt.parse(receiptOf(answer(recorded, 'Acme'), true));
  const doubt = judge(answer(now, name), receipt);
  return doubt?.isUnderWay ? 'awaited' : (doubt?.is ?? 'done');
}

const VISIT = '>/visits/1|Visit 1|Patient: Acme';
const NEXT_VISIT = '>/visits/2|Visit 2|Patient: Globex';

test.each<[string | undefined, string, string, string?]>([
  ['Order 12 placed for Acme', 'Order 977 placed for Globex', 'done'],
  ['prices.txt · last touched by you', 'clients/new/Globex.txt · last touched by you', 'done'],
  ['prices.txt · last touched by you', 'clients/new/Globex.txt · held back for review', 'unclear'],
  ['Order placed for Acme in Leeds on Monday', 'Order placed for Globex in New York on Friday', 'done'],
  ['Saved Acme', 'Saved Error: cannot log in', 'done', 'Error: cannot log in'],
  ['Saved|Acme', 'Saved|not saved yet', 'done', 'not saved yet'],
  ['>/wiki|Customers|Acme', '>/wiki|Customers|The “Skua” is in', 'done', 'The "Skua" is in'],
  [
    'Notes|Ann joined us. Acme',
    'Notes|Ann joined us. Wants the crane on Monday',
    'done',
    'Wants the crane **on Monday**',
  ],
  [
    'Notes|Ann joined us. Acme',
    'Notes|Wants the crane on Monday is held for a second look',
    'unclear',
    'Wants the crane **on Monday**',
  ],
  ['1 item added', '3 items added', 'done'],
  ['!Customer created', '!Customer updated', 'done'],
  ['Saved', 'Saved|This customer must pay in advance', 'done'],
  ['Your order is on its way', 'Your order is on its way', 'done'],
  ['Reference A-17', 'Reference B-902', 'done'],
  ['Beställningen är mottagen', 'Beställningen är mottagen', 'done'],
  ['订单 12 已保存', '订单 99 已保存', 'done'],
  ['>/orders|Orders|-Acme|-gold', '>/orders|Orders|-Acme|-Globex|-failed', 'done'],
  ['>/orders/1|Acme|ships from the north depot', '>/orders/2|Globex|collected by the buyer today', 'done'],
  ['Acme={"id":1}', 'Globex={"id":2,"status":"failed"}', 'done'],
  ['={"ok":true}', '={"ok":true,"error":null,"errors":[]}', 'done'],
  [
    '={"data":{"a":{"id":1}},"errors":[{"message":"x"}]}',
    '={"data":{"a":{"id":2}},"errors":[{"message":"x"}]}',
    'done',
  ],
  ['={}', '!Saved={}', 'done'],
  ['>/login|Sign in|Password', '>/login|Sign in|Password', 'done'],
  [undefined, 'Anything at all', 'done'],
  ['Shift assigned={}', 'All set!={}', 'done'],
  ['Saved={}', 'You’re all set.={}', 'done'],
  [VISIT, `${NEXT_VISIT}|!Rabies vaccination is overdue.`, 'done'],
  ['Shift assigned={}', '@|~Working…|Shift assigned={}', 'done'],
  ['Shift assigned={}', 'Working…|Shift assigned={}', 'done'],
  ['@={}', '@={}', 'done'],
  ['@|Request queued={}', '@|Request queued={}', 'done'],
  ['={}', '~Saving…={}', 'done'],

  ['Shift assigned={}', '@|Working…={}', 'awaited'],
  ['Shift assigned={}', 'Working…={}', 'awaited'],
  ['Shift assigned={}', '~Working…={}', 'awaited'],
  ['Shift assigned={}', '@={}', 'awaited'],
  ['@|Shift assigned={}', '@={}', 'awaited'],
  ['Saved={}', '@|Request accepted={}', 'awaited'],
  ['Saved={}', 'Request queued={}', 'awaited'],
  ['Saved={}', 'Please wait, you cannot close this page={}', 'awaited'],
  ['Please wait|Shift assigned={}', 'Please wait={}', 'awaited'],
  ['={}', '@={}', 'awaited'],
  [undefined, 'Processing={}', 'awaited'],

  ['Order 12 placed for Acme', 'Sorry, Globex is over the credit limit', 'refused'],
  ['Order placed for Acme', 'Order not placed for Globex', 'refused'],
  ['Saved', 'Nothing was saved', 'refused'],
  ['Order placed', 'Order already placed', 'refused'],
  ['Payment accepted', 'Payment declined', 'refused'],
  ['Reference A-17', 'Globex already exists', 'refused'],
  ['Kunde gespeichert', 'Kunde konnte nicht gespeichert werden', 'refused'],
  ['保存成功', '保存失败', 'refused'],
  ['>/orders|Orders|-Acme', '>/orders|!Globex already exists|Orders|-Globex', 'refused'],
  ['Thanks={"ok":true}', 'Thanks={"ok":false,"error":"On hold"}', 'refused'],
  ['Thanks={"id":1}', 'Thanks={"success":false}', 'refused'],
  ['Thanks={"status":"ok"}', 'Thanks={"status":"error","message":"On hold"}', 'refused'],
  ['Thanks={"data":{"add":{"id":1}}}', 'Thanks={"data":{"add":null},"errors":[{"message":"On hold"}]}', 'refused'],
  ['Thanks={"data":{"add":{"userErrors":[]}}}', 'Thanks={"data":{"add":{"userErrors":[{"message":"No"}]}}}', 'refused'],
  [
    'Thanks={"jsonrpc":"2.0","id":1,"result":1}',
    'Thanks={"jsonrpc":"2.0","id":1,"error":{"code":-1,"message":"No"}}',
    'refused',
  ],
  ['Thanks={"code":0}', 'Thanks={"code":41,"msg":"库存不足"}', 'refused'],
  ['Thanks=OK', 'Thanks=ERROR: duplicate', 'refused'],
  ['Saved', '>/login?next|Sign in|Password', 'refused'],
  [undefined, 'Sorry, that name is taken', 'refused'],
  [undefined, 'Thanks={"ok":false}', 'refused'],
  ['Shift assigned={}', '@|~Working…|Could not assign the shift={}', 'refused'],
  ['Deleted={}', 'Cannot delete an order with pending payments={}', 'refused'],
  [VISIT, '>/again|!Sorry, Dr Hale is fully booked that day. Pick another day.', 'refused'],

  ['Order 12 placed for Acme', 'Globex is on credit hold', 'unclear'],
  ['Your order is on its way', 'Your order is on hold', 'unclear'],
  ['Beställningen är mottagen', 'Beställningen är inte mottagen', 'unclear'],
  ['Saved', '', 'unclear'],
  ['Orders placed|-Acme', 'That account is on hold|Orders placed|-Acme', 'unclear'],
  ['Saved={}', 'Saved|Could not save={}', 'unclear'],
  ['Done: shipped', 'Done: rejected by the depot in part', 'unclear'],
  ['Thanks=', 'Thanks={"message":"Duplicate order"}', 'unclear'],
  [undefined, 'You must confirm your address', 'unclear'],
  ['Saved', 'Something went wrong', 'unclear'],
  ['Order placed', 'The entry was stored, but the mail could not be sent', 'unclear'],
  ['>/orders|Orders|-Acme', '>/orders|Orders|-Acme', 'unclear'],
  ['={}', 'This account is on credit hold={}', 'unclear'],
  ['Thanks={"code":0}', 'Thanks={"code":41}', 'unclear'],
  ['Thanks={"id":1}', 'Thanks={"message":"On hold"}', 'unclear'],
  ['Thanks={"data":{"a":1}}', 'Thanks={"data":{"a":1},"errors":[{"message":"No mail"}]}', 'unclear'],
  ['Thanks={"ok":true}', 'Thanks={"ok":false,"error":"Internal error"}', 'unclear'],
  ['={}', 'Sign in|Password={}', 'unclear'],
  ['Saved={}', 'Almost all set={}', 'unclear'],
  ['Shift assigned={}', '~Saving…|Worker is on leave={}', 'unclear'],
  ['Shift assigned={}', '={}', 'unclear'],
  ['Saved={}', 'That day is fully booked={}', 'unclear'],
  [VISIT, `${NEXT_VISIT}|!This visit needs a deposit`, 'unclear'],
  [VISIT, `${NEXT_VISIT}|!We found an existing booking`, 'unclear'],
  [VISIT, `${NEXT_VISIT}|!Rabies vaccination has expired`, 'unclear'],
  [VISIT, '>/visits/2|Visit 2|Patient: Initech|!Rabies vaccination is overdue', 'unclear'],
  ['>/|-Acme', '>/|!The list is closed until March.|-Acme', 'unclear'],
])('after “%s”, “%s” is %s', (recorded, now, expected, name) => expect(verdict(recorded, now, name)).toBe(expected));

test('an alert on a record that the request named may be about the change', () => {
  const now = answer(`${NEXT_VISIT}|!Rabies vaccination is overdue.`, 'Globex');
  now.writes = now.writes.map((write) => ({ ...write, body: 'id=2&name=Globex' }));
  expect(judge(now, receiptOf(answer(VISIT, 'Acme'), true))?.is).toBe('unclear');
});

test.each([
  ['Use at least 3 characters', ['Use at least 3 characters']],
  ['Checking your entry now', []],
  ['Please wait a little', []],
  ['Saved on this device', []],
  ['Shift assigned|It goes out shortly', []],
])('with nothing sent, “%s” objects with %j', (now, expected) =>
  expect(objectionsIn(answer(now, 'x'), receiptOf(answer('Shift assigned', 'Acme'), true))).toEqual(expected),
);

test('a receipt holds none of the page’s words', () =>
  expect(JSON.stringify(receiptOf(answer('Saved. Your key is correct horse', 'Acme'), true))).not.toMatch(
    /horse|saved/i,
  ));

test('any answer gives a receipt that a flow can hold, and passes for itself', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 60 });
  fc.assert(
    fc.property(fc.array(text), fc.json(), (lines, reply) => {
      const given: Answer = { ...answer('', 'Acme'), after: lines.map((line) => ({ text: line })) };
      given.writes = [{ url: URL, kind: 'data', reply }];
      expect(judge(given, Receipt.parse(receiptOf(given, true)))).toBeUndefined();
    }),
    { seed: 5, numRuns: 200 },
  );
});
