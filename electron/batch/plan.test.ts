import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeXlsxFile, { type SheetData } from 'write-excel-file/node';
import { BATCH_LIMITS, type BatchChoices, isReady } from '../../shared/batch';
import { AppError } from '../../shared/problem';
import { writeCsv } from '../formats/csv';
import { planBatch } from './plan';
import { rowsFlow } from './testing';

const plan = (file: string | Buffer, choices: BatchChoices = {}) => planBatch(rowsFlow(), Buffer.from(file), choices);

async function valuesOf(file: string | Buffer, choices?: BatchChoices) {
  const { preview, rows } = await plan(file, choices);
  expect(isReady(preview), JSON.stringify(preview)).toBe(true);
  return rows.map(({ values }) => values);
}

const column = (name: string, cells: string[]): string =>
  [`customer;${name}`, ...cells.map((cell) => `A;${cell}`)].join('\n');
const readAs = async (name: string, cells: string[], choices?: BatchChoices) =>
  (await valuesOf(column(name, cells), choices)).map((values) => values[name]);
const hex = (digits: string): Buffer => Buffer.from(digits.replaceAll(' ', ''), 'hex');

describe('CSV', () => {
  const TEXT = 'Customer,POST CODE\r\nMüller’s €,007\r\n';
  test.each<[string, string | Buffer]>([
    ['commas', TEXT],
    ['semicolons and a mark', `\ufeff${TEXT.replaceAll(',', ';')}`],
    ['tabs in UTF-16', Buffer.from(`\ufeff${TEXT.replaceAll(',', '\t')}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(TEXT, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(TEXT.replace('’', '\x92').replace('€', '\x80'), 'latin1')],
    ['sep=', `sep=^\n${TEXT.replaceAll(',', '^')}`],
    [
      'a title, empty rows and columns',
      'Customer\nMay, 2026,,\n\n,Customer,post_code,\n,,,\n, Müller’s € ,="007",\n,,,',
    ],
    ['a code fence', `\`\`\`csv\n${TEXT}\`\`\`\n`],
    ['old Mac line ends', TEXT.replaceAll('\n', '')],
    ['spaces after commas', 'customer, code (ZIP)\n"Müller’s €", "007"'],
    ['repeated headings', `${TEXT}Customer,POST CODE`],
  ])('%s', async (_, file) => {
    expect(await valuesOf(file)).toEqual([{ customer: 'Müller’s €', code: '007' }]);
  });

  test('GBK is read, and other old encodings are asked about', async () => {
    expect(await valuesOf(hex('bfcdbba7 0a d5c5c8fd'))).toEqual([{ customer: '张三' }]);
    const russian = Buffer.concat([Buffer.from('customer\n'), hex('cfe5f2f0eee2e0 0a c8e2e0edeee2e0')]);
    const [question] = (await plan(russian)).preview.questions;
    expect(question).toMatchObject({ about: 'encoding', answer: undefined, text: expect.stringContaining('line 2') });
    expect(question?.answers).toContainEqual({ value: 'windows-1251', words: 'Петрова (Cyrillic)' });
    expect(await valuesOf(russian, { encoding: 'windows-1251' })).toEqual([
      { customer: 'Петрова' },
      { customer: 'Иванова' },
    ]);
  });

  test('a file from Excel for Mac is asked about', async () => {
    const file = Buffer.from('customer\rM\x9fller\rRen\x8ee', 'latin1');
    expect((await plan(file)).preview.questions).toMatchObject([{ about: 'encoding', answer: undefined }]);
    expect(await valuesOf(file, { encoding: 'macintosh' })).toEqual([{ customer: 'Müller' }, { customer: 'Renée' }]);
  });

  test('saved results give back the values that they were guarded from', async () => {
    const customers = ['+49 30 1', '=1+1', '@anna', "'t Hooft"];
    const file = writeCsv({ name: '', headings: ['customer'], rows: customers.map((each) => [each]) });
    expect(await valuesOf(file)).toEqual(customers.map((customer) => ({ customer })));
  });

  test('empty cells between tabs keep their place', async () => {
    expect(await valuesOf('note\tcustomer\tamount\tcode\n\ta\t\t1')).toEqual([{ customer: 'a', code: '1' }]);
  });

  test('one column keeps its commas', async () => {
    expect(await valuesOf('customer\nAcme, Inc.\n5" pipe\n"a;b"')).toEqual(
      ['Acme, Inc.', '5" pipe', 'a;b'].map((customer) => ({ customer })),
    );
  });

  test('any text comes back as it was written', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab é中,;\t|"\n\'') }).map((inner) => `${inner}x`.trim());
    const property = fc.asyncProperty(
      fc.array(fc.tuple(text, text), { minLength: 1 }),
      fc.constantFrom(...',;\t|'),
      async (rows, delimiter) => {
        const values = await valuesOf(stringify([['customer', 'code'], ...rows], { delimiter }));
        expect(values).toEqual(rows.map(([customer, code]) => ({ customer, code })));
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });

  test('any bytes give a plan or a plain refusal', async () => {
    const property = fc.asyncProperty(fc.uint8Array({ maxLength: 60 }), async (bytes) => {
      await plan(Buffer.from(bytes)).catch((error: unknown) => expect(error).toBeInstanceOf(AppError));
    });
    await fc.assert(property, { seed: 7 });
  });

  test('faults name their line, past a cell of two lines', async () => {
    const { preview } = await plan('customer,amount,code\n"a\nb",x\n\n,1\nc,1,2,3\nd,#N/A\ne,1,1.23457E+15');
    expect(preview.faults).toEqual([
      'Line 2: “amount” must be a number, not “x”.',
      'Line 5: “customer” is empty.',
      expect.stringMatching(/^Line 6: “3” is beyond the last heading/),
      'Line 7: “amount” holds the spreadsheet error “#N/A”.',
      expect.stringMatching(/^Line 8: .* has dropped digits/),
    ]);
  });

  test.each([
    ['', 'The file is empty.'],
    ['customer,code\na,1\nb,"2\nc,3', 'Line 3 has a quotation mark that is never closed.'],
    ['customer,code\n"a,1\nb,2\n"c",3', 'Line 2 has a quotation mark that is never closed.'],
    ['%PDF-1.4\n1 0 obj', 'neither a CSV file nor'],
    [
      Buffer.from(zipSync({ mimetype: strToU8('application/vnd.oasis.opendocument.spreadsheet') }, { level: 0 })),
      '.ods',
    ],
    ['customer\na\0b', 'Line 2 holds a zero byte'],
    [hex('d0cf11e0a1b11ae1'), 'old Excel workbook'],
    ['<html><table><tr><td>customer', 'is a web page'],
    [hex('504b03040000'), 'is damaged'],
    [hex('89504e470d0a1a0a0000'), 'neither a CSV file nor'],
    [`customer\n${'a\n'.repeat(BATCH_LIMITS.rows + 1)}`, 'more than 50000 rows'],
  ])('refusal %#', (file, message) => expect(plan(file)).rejects.toThrow(message));
});

describe('columns', () => {
  test('are never guessed, and can be chosen', async () => {
    expect((await plan('Who,Why\na,b')).preview.columnFaults).toEqual(['No column was found for “客户”.']);
    expect((await plan('customer,Customer\na,b')).preview.columnFaults[0]).toContain('not clear');
    expect(await valuesOf('Title\nWho,code\na,b', { columns: { customer: 'who', code: null } })).toEqual([
      { customer: 'a' },
    ]);
    expect(await valuesOf('a,b', { header: 0, columns: { customer: 'Column B' } })).toEqual([{ customer: 'b' }]);
  });

  test('a first row that is only guessed to be headings is not left out unsaid', async () => {
    const notesOf = async (file: string, header?: number) =>
      (await plan(file, { columns: { customer: 0 }, header })).preview.notes.join();
    expect(await notesOf('Acme\nGlobex')).toContain('Line 1 is taken for the headings');
    expect(await notesOf('Acme\nGlobex', 1)).not.toContain('headings');
    expect(await notesOf('Customer\nGlobex')).not.toContain('headings');
  });

  test('with one heading are told apart by their letters', async () => {
    const file = 'customer,Code,code\na,1,2';
    expect((await plan(file)).preview.headings).toEqual(['customer', 'Code (B)', 'code (C)']);
    expect(await valuesOf(file, { columns: { code: 'code (C)' } })).toEqual([{ customer: 'a', code: '2' }]);
  });

  test('a note below the table is asked about, and a short last row is not', async () => {
    const file = 'customer,code\na,1\n\nPrinted on 1 May\nby Anna';
    expect((await plan(file)).preview.questions).toMatchObject([{ about: 'totals', answer: undefined }]);
    expect(await valuesOf(file, { totals: 'skip' })).toHaveLength(1);
    expect(await valuesOf('customer,code\na,"1\n2"\nb')).toHaveLength(2);
    expect(await valuesOf('customer\na\n\nb')).toHaveLength(2);
  });

  test('a sum is asked about', async () => {
    const file = 'customer,amount\na,1\nTotal,1';
    expect((await plan(file)).preview.questions).toMatchObject([{ about: 'totals', answer: undefined }]);
    expect(await valuesOf(file, { totals: 'skip' })).toHaveLength(1);
    expect(await valuesOf(file, { totals: 'run' })).toHaveLength(2);
  });
});

describe('values', () => {
  test.each<[string, string[], unknown[]]>([
    ['amount', ['1.234', '12,5', '1 234,50 €', '(3)', '007'], [1234, 12.5, 1234.5, -3, 7]],
    ['amount', ['1.234', '$1,234.50', "1'000", '1.5E+03', '１２'], [1.234, 1234.5, 1000, 1500, 12]],
    ['amount', [' $-   ', ' -   € ', '$-5'], [0, 0, -5]],
    ['due', ['01/02/2026', '25/12/26', '2026-03-04'], ['2026-02-01', '2026-12-25', '2026-03-04']],
    ['due', ['1/2/2026 12:00:00 AM', '12/25/2026'], ['2026-01-02', '2026-12-25']],
    [
      'due',
      ['01.02.2026', '46054', '20260201', '2026年2月1日', '1-Feb-26', '1. Februar 2026'],
      Array(6).fill('2026-02-01'),
    ],
    ['urgent', ['WAHR', 'n', '1', '否', ''], [true, false, true, false, undefined]],
    [
      'tags',
      ['a, b', '"a;b"'],
      [
        ['a', 'b'],
        ['a', 'b'],
      ],
    ],
  ])('%s %j', async (name, cells, values) => expect(await readAs(name, cells)).toEqual(values));

  test.each<[string, string, BatchChoices, unknown]>([
    ['amount', '1.234', { decimal: 'comma' }, 1234],
    ['amount', '1,234', { decimal: 'comma' }, 1.234],
    ['due', '01/02/2026', { dates: 'mdy' }, '2026-01-02'],
  ])('%s %s is a question', async (name, cell, answer, value) => {
    const { preview } = await plan(column(name, ['', cell]));
    expect(preview.questions).toMatchObject([
      { answer: undefined, text: expect.stringContaining(`Line 3 has “${cell}”`) },
    ]);
    expect(await readAs(name, [cell], answer)).toEqual([value]);
  });

  test.each([
    ['amount', '15%', 'without the percent sign'],
    ['due', '2026-01-01T23:30:00Z', 'depends on the time zone'],
    ['urgent', 'maybe', '“urgent” must be yes or no'],
  ])('%s %s is refused with its cause', async (name, cell, cause) => {
    expect((await plan(column(name, [cell]))).preview.faults).toEqual([expect.stringContaining(cause)]);
  });

  test('a file to upload is looked for', async () => {
    const checkFile = () => Promise.reject(new Error('It is missing.'));
    const { preview } = await planBatch(rowsFlow(), Buffer.from(column('scan', ['', 'a.pdf'])), {}, { checkFile });
    expect(preview.faults).toEqual(['Line 3: It is missing.']);
  });
});

describe('Excel', () => {
  const book = (sheets: Record<string, SheetData>): Promise<Buffer> =>
    writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
  async function withRows(xml: string): Promise<Buffer> {
    const parts = unzipSync(await book({ One: [['customer', 'code']] }));
    const path = 'xl/worksheets/sheet1.xml';
    const sheet = strFromU8(parts[path] ?? new Uint8Array()).replace('</sheetData>', `${xml}</sheetData>`);
    return Buffer.from(zipSync({ ...parts, [path]: strToU8(sheet) }));
  }

  test('dates, codes and merged cells are read as they show', async () => {
    const due = { value: new Date('2026-02-01'), type: Date, format: 'mm/dd/yyyy' };
    const file = await book({
      Notes: [['Read me']],
      Rows: [
        ['Orders'],
        [],
        ['Customer', 'Code', 'Amount', 'Due'],
        [{ value: 'A', rowSpan: 2 }, { value: 123, type: Number, format: '00000' }, 1.234, due],
        [null, 123456789012, 0.1 + 0.2, null],
      ],
    });
    expect(await valuesOf(file)).toEqual([
      { customer: 'A', code: '00123', amount: 1.234, due: '2026-02-01' },
      { customer: 'A', code: '123456789012', amount: 0.3 },
    ]);
  });

  test('a length of time keeps its whole days', async () => {
    const file = await book({ One: [['customer'], [{ value: 37.5 / 24, type: Number, format: '[h]:mm' }]] });
    expect(await valuesOf(file)).toEqual([{ customer: '37:30' }]);
  });

  test('two sheets that fit are a question', async () => {
    const file = await book({ May: [['customer'], ['a']], June: [['customer'], ['b']] });
    expect((await plan(file)).preview.questions).toMatchObject([{ about: 'sheet', answer: undefined }]);
    expect(await valuesOf(file, { sheet: 'june' })).toEqual([{ customer: 'b' }]);
    await expect(plan(file, { sheet: 'July' })).rejects.toThrow('It has “May”, “June”.');
  });

  test('formulas without values are found in the last rows too', async () => {
    const xml = '<row r="2"><c r="A2"><v>1</v></c></row><row r="3"><c r="A3"><f>A2+1</f></c></row>';
    expect((await plan(await withRows(xml))).preview.faults).toEqual([
      expect.stringMatching(/^Line 3: .* formula without/),
    ]);
  });

  test('errors, formulas without values and hidden rows do not pass unseen', async () => {
    const row = (line: number, cell: string, more = ''): string =>
      `<row r="${line}"${more}><c r="A${line}"><v>1</v></c><c r="B${line}"${cell}</c></row>`;
    const xml = row(2, ' t="e"><v>#REF!</v>') + row(3, '><f>A3</f><v></v>') + row(4, '><v>2</v>', ' hidden="1"');
    const { preview } = await plan(await withRows(xml));
    expect(preview.faults).toEqual([
      expect.stringContaining('#REF!'),
      expect.stringContaining('formula without a value'),
    ]);
    expect(preview.questions).toMatchObject([{ about: 'hidden', text: expect.stringContaining('Line 4') }]);
    await expect(plan(await withRows('<row r="9"><c r="XFD9"><v>1</v></c></row>'))).rejects.toThrow('500 columns');
  });
});
