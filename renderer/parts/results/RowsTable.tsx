import { Table, TextField } from '@radix-ui/themes';
import { Search } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { nameToWords } from '../../../shared/names';
import type { TypedRow } from '../../../shared/run';
import type { ShownColumn } from '../../../shared/shown-results';
import { scrollingTable } from '../scrolling';
import { Pager } from './Pager';
import { Value, valueText } from './Value';

/** How much is drawn at a time, so that a large result never freezes the window. */
const CELLS_AT_ONCE = 2000;
const ROWS_AT_ONCE = 50;

const justify = ({ type }: ShownColumn) => (type && type.is !== 'date' ? 'end' : undefined);

/** The rows that show the wanted words, with their places in the whole list. */
function useFound(rows: TypedRow[], columns: ShownColumn[], wanted: string): { row: TypedRow; place: number }[] {
  const searching = wanted !== '';
  const lines = useMemo(
    () =>
      searching
        ? rows.map((row) =>
            [...columns.map((column) => valueText(row, column)), ...Object.values(row)].join('\n').toLowerCase(),
          )
        : undefined,
    [rows, columns, searching],
  );
  return useMemo(
    () => rows.map((row, place) => ({ row, place })).filter(({ place }) => !lines || lines[place]?.includes(wanted)),
    [rows, lines, wanted],
  );
}

export function RowsTable({ rows, columns }: { rows: TypedRow[]; columns: ShownColumn[] }): ReactNode {
  const [askedPage, setPage] = useState(0);
  const [typed, setTyped] = useState('');
  const found = useFound(rows, columns, useDeferredValue(typed.trim().toLowerCase()));
  if (rows.length === 0) return <p className="result-text quiet">Nothing was found: the list is empty.</p>;
  const size = Math.min(ROWS_AT_ONCE, Math.ceil(CELLS_AT_ONCE / columns.length));
  const pages = Math.ceil(found.length / size);
  const page = Math.max(0, Math.min(askedPage, pages - 1));
  const shown = found.slice(page * size, (page + 1) * size);
  const [first, last, all] = [page * size + 1, page * size + shown.length, found.length].map((n) =>
    n.toLocaleString('en'),
  );
  return (
    <>
      {rows.length > size && (
        <TextField.Root
          className="result-find"
          type="search"
          aria-label="Find in these rows"
          placeholder="Find in these rows"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            setPage(0);
          }}
        >
          <TextField.Slot>
            <Search />
          </TextField.Slot>
        </TextField.Root>
      )}
      {found.length === 0 ? (
        <p className="result-text quiet">No row has that in it.</p>
      ) : (
        // A new page starts at its top.
        <Table.Root ref={scrollingTable} key={page} variant="surface" size="1" className="result-table result-rows">
          <Table.Header>
            <Table.Row>
              {columns.map((column) => (
                <Table.ColumnHeaderCell key={column.name} justify={justify(column)}>
                  {column.label || nameToWords(column.name)}
                </Table.ColumnHeaderCell>
              ))}
            </Table.Row>
          </Table.Header>
          <Table.Body>
            {shown.map(({ row, place }) => (
              <Table.Row key={place}>
                {columns.map((column) => (
                  <Table.Cell key={column.name} justify={justify(column)}>
                    <Value row={row} column={column} />
                  </Table.Cell>
                ))}
              </Table.Row>
            ))}
          </Table.Body>
        </Table.Root>
      )}
      <Pager page={page} pages={pages} text={`Rows ${first} to ${last} of ${all}`} onPage={setPage} />
    </>
  );
}
