import { expect, test } from 'vitest';
import { parseSelector, withoutPositions, wordsIn } from './recorder-selectors';

test('selectors are told apart, and a part of a control is named by the control', () => {
  expect(parseSelector('aria/Say "hi" [1][role="button"]')).toEqual({
    by: 'aria',
    name: 'Say "hi" [1]',
    role: 'button',
  });
  expect(parseSelector('xpath///*[@id="a"]')).toEqual({ by: 'xpath', path: '//*[@id="a"]' });
  expect(wordsIn(['aria/Close', 'aria/[role="image"]'])).toBe('Close');
  expect(wordsIn(['aria/Orders', 'aria/[role="textbox"]'])).toBeUndefined();
});

test.each([
  ['tr.odd:nth-of-type(3) > td:nth-of-type(2) > a', 'tr > td:nth-of-type(2) > a'],
  ['#row-12 > a', '[id^="row-"] > a'],
  ['xpath///*[@id="row-12"]/td[2]/a', 'xpath///*[starts-with(@id, "row-")]/td[2]/a'],
  ['xpath//html/body/ul/li[4]/a', 'xpath//html/body/ul/li/a'],
])('%s leads to every row as %s', (one, all) => expect(withoutPositions(one)).toBe(all));
