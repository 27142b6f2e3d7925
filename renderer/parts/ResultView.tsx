import { Button, Heading, Table, Text } from '@radix-ui/themes';
import { memo, type ReactNode, useState } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { nameToWords } from '../../shared/names';
import { PAGE_CONTENT_RESULT } from '../../shared/results';
import type { Row, Run } from '../../shared/run';
import { count } from './format';

/** How much is drawn at a time, so that a large result never freezes the window. */
const CELLS_AT_ONCE = 2000;
const ROWS_AT_ONCE = 50;
const CHARS_AT_ONCE = 20_000;

/** A site's text must not make the window load or open anything. */
const INERT: Components = {
  a: ({ children }) => <span className="inert-link">{children}</span>,
  img: ({ alt }) => alt,
};

function Pager(props: { page: number; pages: number; text: string; onPage(page: number): void }): ReactNode {
  const { page, pages, text, onPage } = props;
  if (pages < 2) return null;
  return (
    <div className="row">
      <Text size="2" color="gray" className="grow">
        {text}
      </Text>
      <Button size="1" variant="soft" color="gray" disabled={page === 0} onClick={() => onPage(page - 1)}>
        Previous
      </Button>
      <Button size="1" variant="soft" color="gray" disabled={page === pages - 1} onClick={() => onPage(page + 1)}>
        Next
      </Button>
    </div>
  );
}

export function RowsView({ rows, labels }: { rows: Row[]; labels?: Record<string, string> }): ReactNode {
  const [page, setPage] = useState(0);
  if (rows.length === 0) return <p className="result-text quiet">Nothing was found: the list is empty.</p>;
  const names = Object.keys(labels ?? rows[0] ?? {});
  const size = Math.min(ROWS_AT_ONCE, Math.ceil(CELLS_AT_ONCE / names.length));
  const from = page * size;
  const shown = rows.slice(from, from + size).map((row, index) => ({ row, number: from + index }));
  return (
    <>
      <Table.Root variant="surface" size="1" className="result-table">
        <Table.Header>
          <Table.Row>
            {names.map((name) => (
              <Table.ColumnHeaderCell key={name}>{labels?.[name] || nameToWords(name)}</Table.ColumnHeaderCell>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {shown.map(({ row, number }) => (
            <Table.Row key={number}>
              {names.map((name) => (
                <Table.Cell key={name}>{row[name]}</Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
      <Pager
        page={page}
        pages={Math.ceil(rows.length / size)}
        text={`Rows ${from + 1} to ${from + shown.length} of ${rows.length.toLocaleString('en')}`}
        onPage={setPage}
      />
    </>
  );
}

export function TextView({ text, markdown }: { text: string; markdown?: boolean }): ReactNode {
  const [page, setPage] = useState(0);
  if (!text.trim()) return <p className="result-text quiet">There was no text there.</p>;
  const pages = Math.ceil(text.length / CHARS_AT_ONCE);
  // Parts end at a line break where there is one nearby.
  const cut = (part: number): number => {
    const at = part * CHARS_AT_ONCE;
    const lineEnd = text.lastIndexOf('\n', at);
    return part > 0 && part < pages && lineEnd > at - CHARS_AT_ONCE / 2 ? lineEnd : at;
  };
  const shown = text.slice(cut(page), cut(page + 1));
  return (
    <>
      {markdown ? (
        <div className="result-text markdown">
          <Markdown remarkPlugins={[remarkGfm]} components={INERT}>
            {shown}
          </Markdown>
        </div>
      ) : (
        <p className="result-text">{shown}</p>
      )}
      <Pager page={page} pages={pages} text={`Part ${page + 1} of ${pages}`} onPage={setPage} />
    </>
  );
}

/** A run's results as a person reads them. */
export const ResultView = memo(function ResultView({ run }: { run: Run }): ReactNode {
  return Object.entries(run.result ?? {}).map(([name, value]) => (
    <section key={`${run.id} ${name}`} className="stack tight" aria-label={`Result: ${name}`}>
      <Heading as="h3" size="3">
        {nameToWords(name)}{' '}
        {Array.isArray(value) && (
          <Text size="2" weight="regular" color="gray" ml="1">
            {count(value.length, 'row')}
          </Text>
        )}
      </Heading>
      {Array.isArray(value) ? (
        <RowsView rows={value} labels={run.columns?.[name]} />
      ) : (
        <TextView text={value} markdown={name === PAGE_CONTENT_RESULT} />
      )}
    </section>
  ));
});
