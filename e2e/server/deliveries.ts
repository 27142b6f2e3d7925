/** A site and a flow with a table, a value, a region, a picture and files. */
import { createServer } from 'node:http';
import { searchFlow } from '../../electron/mcp/testing';
import type { Flow } from '../../shared/flow';
import type { Column, Reading } from '../../shared/reading';
import type { Step } from '../../shared/steps';
import type { Target } from '../../shared/target';
import { test as base } from '../support/cli';
import { listen } from './fixtures';

/** Longer than a reply, and short enough to come inline. */
export const EXPORT = `code,name\n${Array.from({ length: 4000 }, (_, line) => `0${line},"Hall Б${line}"\n`).join('')}`;
/** In Windows-1251, which only the site's word can tell from Windows-1252 here. */
const EXPORT_BYTES = Buffer.from(EXPORT.replaceAll('Б', '\xc1'), 'latin1');
export const INVOICE = Buffer.from([0x50, 0x4b, 0, 0xff, 0xfe, 0x80]);

const code = (row: number): string => String(row).padStart(5, '0');
const FIRST_ROWS = [
  ['=1+1', '1.234,50 €', '03.04.2027'],
  ['Müller & Söhne', 'on request', ''],
];

function page(rows: number): string {
  const lines = Array.from({ length: rows }, (_, row) => {
    const cells = [code(row), ...(FIRST_ROWS[row] ?? [`Customer ${row}`, `${row},25 €`, '25.12.2026'])];
    return `<tr>${cells.map((cell) => `<td>${cell.replace('&', '&amp;')}</td>`).join('')}</tr>`;
  });
  return `<!doctype html><meta charset="utf-8"><title>Orders</title>
    <a id="export" href="/export.csv">Export</a> <a id="invoice" href="/invoice.zip">Invoice</a>
    <p id="sum">-12,50 €</p>
    <div id="notes"><h2>Notes</h2><ul><li>Ships <b>today</b></li></ul></div>
    <div id="chart" style="width: 320px; height: 120px; background: linear-gradient(90deg, teal, gold)"></div>
    <table id="orders"><thead><tr><th>Code</th><th>Customer</th><th>Total</th><th>Due</th></tr></thead>
    <tbody>${lines.join('')}</tbody></table>`;
}

function target(id: string, tag: string, role = '', name?: string): Target {
  const box = { x: 0, y: 0, width: 100, height: 20 };
  const fingerprint = { tag, role, name, attributes: { id }, classes: [], shape: `body>${tag}`, box };
  return { label: id, locators: [{ by: 'attribute', attribute: 'id', value: id }], fingerprint };
}

const EUROS = { is: 'money', decimal: ',', currency: '€' } as const;
const DAY = { is: 'date', format: 'DD.MM.YYYY' } as const;
const column = (label: string, type?: Column['type']): Column => ({
  name: label.toLowerCase(),
  label,
  source: label,
  type,
});
const read = (name: string, at: Target, reading: Reading): Step => ({
  id: name,
  kind: 'read',
  name,
  target: at,
  reading,
  ...(reading.as === 'table' && { more: { by: 'auto' } }),
});
const download = (id: string, name: string): Step => ({
  id,
  kind: 'click',
  target: target(id, 'a', 'link', name),
  download: id,
});

/** Its input is the number of rows that the page has. */
function ordersFlow(origin: string): Flow {
  const flow = searchFlow('orders', `${origin}/`, { title: 'Orders' });
  const columns = [column('Code'), column('Customer'), column('Total', EUROS), column('Due', DAY)];
  const steps = [
    read('orders', target('orders', 'table', 'table'), { as: 'table', columns, otherLists: [] }),
    read('sum', target('sum', 'p'), { as: 'text', type: EUROS }),
    read('notes', target('notes', 'div'), { as: 'markdown' }),
    read('chart', target('chart', 'div'), { as: 'picture' }),
    download('export', 'Export'),
    download('invoice', 'Invoice'),
  ];
  return { ...flow, steps: [...flow.steps, ...steps] };
}

/** `visitors` has the browser's name for each request. */
export const test = base.extend<{ orders: Flow; visitors: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  visitors: ({}, use) => use([]),
  orders: async ({ visitors }, use) => {
    const server = createServer((request, response) => {
      const { pathname, searchParams } = new URL(request.url ?? '/', 'http://site');
      visitors.push(request.headers['user-agent'] ?? '');
      const file = { '/export.csv': EXPORT_BYTES, '/invoice.zip': INVOICE }[pathname];
      const type = pathname.endsWith('.csv') ? 'text/csv; charset=windows-1251' : 'application/zip';
      response.writeHead(
        200,
        file ? { 'Content-Disposition': 'attachment', 'Content-Type': type } : { 'Content-Type': 'text/html' },
      );
      response.end(file ?? page(Number(searchParams.get('q'))));
    });
    await use(ordersFlow(`http://127.0.0.1:${await listen(server)}`));
    server.close().closeAllConnections();
  },
});
