/** BATCH_ROWS sets the size of the batch that is killed. */
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import type { Cli } from '../support/cli';
import { test as withOrders } from './deliveries';
import { type OrderDesk, test } from './order-desk';

const ROWS = Number(process.env.BATCH_ROWS ?? 20);

const write = (cli: Cli, lines: string[]): void => writeFileSync(join(cli.folder, 'rows.csv'), lines.join('\r\n'));
const rowsOf = (csv: string): Record<string, string>[] => parse(csv, { columns: true, bom: true });
const SLOW = { tag: '@slow' };
const COMMAND = ['batch', 'place_order', 'rows.csv'];

/** Kills the host when the site has taken that many orders, before it answers the last. */
function killAt(desk: OrderDesk, cli: Cli, count: number): void {
  let taken = 0;
  desk.site.on('/orders', () => {
    if (++taken !== count) return `<main><p>Order ${taken} is placed</p></main>`;
    void cli.endHost('SIGKILL');
    return undefined;
  });
}

test(`${ROWS} rows, killed halfway, are each in the ledger once or unknown`, SLOW, async ({ cli, desk }) => {
  test.setTimeout(60_000 + ROWS * 2000);
  await cli.import(desk.flow());
  const customers = Array.from({ length: ROWS }, (_, row) => `Customer ${row}`);
  write(cli, ['Customer', ...customers]);
  killAt(desk, cli, ROWS / 2);
  expect((await cli.run(COMMAND)).code).toBe(1);
  expect(desk.orders).toHaveLength(ROWS / 2);
  const { stdout, stderr } = await cli.run(COMMAND);
  expect(desk.orders, stderr).toEqual(customers);
  const expected = customers.map((name, row) => [name, row + 1 === ROWS / 2 ? 'Outcome unknown' : 'Done']);
  expect(rowsOf(stdout).map((row) => [row.Customer, row.Status])).toEqual(expected);
});

test('a batch is checked first, outlasts a kill, and repeats no row', async ({ cli, desk }) => {
  await cli.import(desk.flow());
  write(cli, ['Note;CUSTOMER', 'a;Acme', 'b;']);
  const refused = await cli.run(COMMAND);
  expect(refused).toMatchObject({ code: 2, stdout: '', stderr: 'Line 3: “CUSTOMER” is empty.\nNothing was run.\n' });
  expect(desk.formsOpened).toBe(0);

  const lines = ['Orders of May', '', 'Note;CUSTOMER', 'a;Acme', 'a;Acme', 'b;=1+1', ';', 'c;007'];
  write(cli, lines);
  killAt(desk, cli, 3);
  const killed = await cli.run(COMMAND);
  expect(killed.code).toBe(1);
  expect(killed.stderr).toContain('Run the same command again to continue.');
  const resumed = await cli.run(COMMAND);
  expect(resumed.code).toBe(1);
  expect(resumed.stderr).toContain('3 of the 4 rows were already run, and are not run again.');
  expect(rowsOf(resumed.stdout).map((row) => [row.CUSTOMER, row.Status, row.Price])).toEqual([
    ['Acme', 'Done', '$10'],
    ['Acme', 'Done', '$10'],
    ["'=1+1", 'Outcome unknown', ''],
    ['007', 'Done', '$10'],
  ]);
  expect((await cli.run(COMMAND)).stdout).toBe(resumed.stdout);

  write(cli, [...lines, 'a;Acme']);
  expect(await cli.run(COMMAND)).toMatchObject({ code: 2, stderr: expect.stringContaining('--repeats skip') });
  await cli.run([...COMMAND, '--repeats', 'skip']);
  expect(desk.orders).toEqual(['Acme', 'Acme', '=1+1', '007', 'Acme']);
});

test('no row is repeated by mended results, or by continuing a second round', SLOW, async ({ cli, desk }) => {
  await cli.import(desk.flow());
  write(cli, ['Customer', '+1', 'B', 'C']);
  await cli.output(...COMMAND, '--out', 'results.csv');
  appendFileSync(join(cli.folder, 'results.csv'), 'D');
  const mended = ['batch', 'place_order', 'results.csv'];
  expect(await cli.run(mended)).toMatchObject({ code: 2, stderr: expect.stringContaining('3 of the 4 rows') });
  await cli.output(...mended, '--repeats', 'skip');
  expect(desk.orders).toEqual(['+1', 'B', 'C', 'D']);

  killAt(desk, cli, 2);
  await cli.run([...COMMAND, '--repeats', 'run']);
  await cli.run([...COMMAND, '--repeats', 'run']);
  expect(desk.orders.slice(4)).toEqual(['+1', 'B', 'C']);
});

test('Ctrl+C and a dead site pause a batch, and it goes on later', SLOW, async ({ cli, desk }) => {
  await cli.import(desk.flow());
  const customers = [...'ABCDEFG'];
  write(cli, ['customer', ...customers]);
  desk.isHolding = true;
  const first = cli.start(COMMAND);
  await expect.poll(() => desk.orders, { timeout: 20_000 }).toEqual(['A']);
  const ended = first.pressCtrlC();
  await expect.poll(() => first.stderr).toContain('Pausing');
  const { id: flowId } = await cli.ask((host) => host.call('findFlow', { name: 'place_order' }));
  await expect
    .poll(() => cli.ask((host) => host.call('listBatches', { flowId })))
    .toMatchObject([{ state: 'pausing' }]);
  expect((await cli.run(COMMAND)).stderr).toContain('are being run right now');
  desk.isHolding = false;
  desk.release();
  expect(rowsOf((await ended).stdout).map((row) => row.Status)).toEqual(['Done', ...Array(6).fill('Not run')]);

  desk.isGone = true;
  const down = await cli.run(COMMAND);
  expect(down.stderr).toContain('The batch paused, because 5 rows in a row went wrong.');
  desk.isGone = false;
  await cli.output(...COMMAND);
  expect(desk.orders.toSorted()).toEqual(customers);
});

withOrders('lists are saved a line for each item, and reading runs afresh', SLOW, async ({ cli, orders, visitors }) => {
  await cli.import({ ...orders, steps: orders.steps.slice(0, 3) });
  write(cli, [orders.inputs[0]?.name ?? '', '2', '1']);
  await cli.output('batch', 'orders', 'rows.csv', '--out', 'out.xlsx');
  const [headings, ...rows] = await readSheet(readFileSync(join(cli.folder, 'out.xlsx')));
  expect(headings?.slice(1)).toEqual(['Status', 'Error', 'Code', 'Customer', 'Total (€)', 'Due', 'Sum (€)']);
  expect(rows[0]).toEqual(['2', 'Done', null, '00000', '=1+1', 1234.5, new Date('2027-04-03'), -12.5]);
  expect(rows.map(([given]) => given)).toEqual(['2', '2', '1']);
  const before = visitors.length;
  await cli.output('batch', 'orders', 'rows.csv');
  expect(visitors.length).toBeGreaterThan(before);
});
