import { Checkbox, Table, Text } from '@radix-ui/themes';
import { type ReactNode, useEffect, useState } from 'react';
import { type BatchRowView, type BatchView, ROW_STATES } from '../../shared/batch';
import { translate } from '../../shared/language/translate';
import { call } from '../host';
import { Pager } from '../parts/results/Pager';
import { Status } from '../parts/Status';
import { scrollingTable } from '../parts/scrolling';

const ROWS_AT_ONCE = 20;

export function BatchRows({ batch }: { batch: BatchView }): ReactNode {
  const [onlyProblems, setOnlyProblems] = useState(false);
  const [askedPage, setPage] = useState(0);
  const [rows, setRows] = useState<BatchRowView[]>([]);
  const { failed, changed, unknown } = batch.counts;
  const problems = failed + changed + unknown;
  const total = onlyProblems ? problems : batch.total;
  const pages = Math.ceil(total / ROWS_AT_ONCE);
  const page = Math.max(0, Math.min(askedPage, pages - 1));
  const offset = page * ROWS_AT_ONCE;
  useEffect(() => {
    void call('listBatchRows', { id: batch.id, onlyProblems, offset, limit: ROWS_AT_ONCE }).then(
      (result) => result.ok && setRows(result.value),
    );
  }, [batch, onlyProblems, offset]);

  return (
    <>
      {(problems > 0 || onlyProblems) && (
        <Text as="label" size="2" className="row">
          <Checkbox checked={onlyProblems} onCheckedChange={(checked) => setOnlyProblems(checked === true)} />
          Show only the rows with a problem
        </Text>
      )}
      <Table.Root ref={scrollingTable} variant="surface" size="1" className="batch-table">
        <Table.Header>
          <Table.Row>
            <Table.ColumnHeaderCell width="56px">Line</Table.ColumnHeaderCell>
            <Table.ColumnHeaderCell width="28%">Values</Table.ColumnHeaderCell>
            <Table.ColumnHeaderCell width="170px">Outcome</Table.ColumnHeaderCell>
            <Table.ColumnHeaderCell>Result or error</Table.ColumnHeaderCell>
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {rows.map(({ line, values, state, text }) => (
            <Table.Row key={line}>
              <Table.RowHeaderCell className="quiet">{line}</Table.RowHeaderCell>
              <Table.Cell>{values}</Table.Cell>
              <Table.Cell>
                <Status of={state === 'changed' ? 'failed' : state} word={ROW_STATES[state]} />
              </Table.Cell>
              <Table.Cell>{state === 'done' ? text : translate(text)}</Table.Cell>
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
      <Pager
        page={page}
        pages={pages}
        text={`Rows ${offset + 1} to ${offset + rows.length} of ${total}`}
        onPage={setPage}
      />
    </>
  );
}
