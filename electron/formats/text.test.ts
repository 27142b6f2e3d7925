import { expect, test } from 'vitest';
import { decodeDownload } from './text';

const TEXT = 'code;name\r\n001;Müller\r\n002;Café Crème\r\n';

test.each([
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`), undefined],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), undefined],
  ['UTF-8 that is declared as something older', Buffer.from(TEXT), 'iso-8859-1'],
  ['Windows-1252', Buffer.from(TEXT, 'latin1'), undefined],
  ['Windows-1252 that is declared as UTF-8', Buffer.from(TEXT, 'latin1'), 'utf-8'],
  ['Windows-1252 under a name that means nothing', Buffer.from(TEXT, 'latin1'), 'ansi'],
])('a download in %s is read', (_, bytes, declared) => {
  expect(decodeDownload(bytes, declared)).toBe(TEXT);
});

test('a declared encoding settles a text that is too short to tell by', () => {
  expect(decodeDownload(Buffer.from('312cbbf5bcdc', 'hex'), 'GBK')).toBe('1,货架');
});

test('a workbook that is named like a text file has no text', () => {
  expect(decodeDownload(Buffer.from('504b0304140000000800ff', 'hex'))).toBeUndefined();
});
