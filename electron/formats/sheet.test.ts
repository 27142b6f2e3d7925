import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { SEEDED } from '../../shared/testing';
import { writeCsv } from './csv';
import type { Sheet, SheetCell } from './sheet';
import { writeXlsx } from './xlsx';

const sheetWith = (...rows: SheetCell[][]): Sheet => ({ name: 'History', headings: ['=A', 'B'], rows });
const day = new Date('2027-03-04');
const mixed = sheetWith(['007', -1234.5], ['=1+1', day], ['Müller; "货"\n2', '-5']);

test('CSV is written as the person’s Excel expects it', () => {
  expect(writeCsv(mixed, 'en-US')).toBe(
    '\ufeff"\'=A","B"\r\n"007",-1234.5\r\n"\'=1+1",2027-03-04\r\n"Müller; ""货""\n2","-5"\r\n',
  );
  expect(writeCsv(mixed, 'de-DE')).toContain('"007";-1234,5\r\n');
});

test('any text comes back from CSV, and none starts a formula', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@ \t\r\n",;a1货') });
  const property = fc.property(text, (cell) => {
    const [, [read = ''] = []] = parse(writeCsv(sheetWith([cell, 1])), { bom: true });
    expect(read.replace(/^'/, '')).toBe(cell);
    expect(read).not.toMatch(/^\s*([=+@]|-.*[^\d.,])/);
  });
  fc.assert(property, SEEDED);
});

test('a workbook has typed cells and no formula', async () => {
  const file = await writeXlsx(mixed);
  expect(await readSheet(file)).toEqual([mixed.headings, ...mixed.rows]);
  expect(strFromU8(unzipSync(file)['xl/worksheets/sheet1.xml'] as Uint8Array)).not.toMatch(/<f[ >]/);
});

test('what a cell cannot hold is kept all the same', async () => {
  const long = `${'x'.repeat(32_765)}${'😀'.repeat(100)}`;
  const file = await writeXlsx(sheetWith([long, new Date('1850-01-02')], ['a\u0001_x0041_', 'constructor']));
  const [headings, first = []] = await readSheet(file);
  expect(headings).toEqual(['=A', '=A (continued)', 'B']);
  expect(String(first[0]).length).toBeLessThanOrEqual(32_767);
  expect([`${first[0]}${first[1]}`, first[2]]).toEqual([long, '1850-01-02']);
  expect(strFromU8(unzipSync(file)['xl/sharedStrings.xml'] as Uint8Array)).toMatch(
    />a_x0001__x005F_x0041_<.*>_x0063_onstructor</,
  );
});
