import { Button, DataList, Heading, Text } from '@radix-ui/themes';
import { Download } from 'lucide-react';
import { memo, type ReactNode, useMemo, useState } from 'react';
import { LIMITS } from '../../shared/limits';
import { nameToWords } from '../../shared/names';
import { PAGE_CONTENT_RESULT } from '../../shared/results';
import type { Row, Run } from '../../shared/run';
import { type ShownResult, shownResults } from '../../shared/shown-results';
import { attempt, toast } from '../shell/toasts';
import { count } from './format';
import { Note } from './Notes';
import { FilesView } from './results/FilesView';
import { RowsTable } from './results/RowsTable';
import { TextView } from './results/TextView';
import { Value, valueText } from './results/Value';
import { SCROLLS } from './scrolling';
import './results/results.css';

export { TextView };

/** Rows as the page showed them, before any is typed. */
export function RowsView({ rows, labels }: { rows: Row[]; labels?: Record<string, string> }): ReactNode {
  const columns = Object.keys(labels ?? rows[0] ?? {}).map((name) => ({ name, label: labels?.[name] ?? '' }));
  return <RowsTable rows={rows} columns={columns} />;
}

function SaveButton(props: { runId: string; result: string; format: 'csv' | 'xlsx'; children: string }): ReactNode {
  const { children, ...wanted } = props;
  const [saving, setSaving] = useState(false);
  async function save(): Promise<void> {
    setSaving(true);
    const saved = await attempt('saveResult', wanted);
    setSaving(false);
    if (saved.ok && saved.value) toast(`Saved as “${saved.value.split(/[\\/]/).at(-1)}”.`);
  }
  return (
    <Button size="1" variant="soft" color="gray" disabled={saving} onClick={save}>
      <Download />
      {children}
    </Button>
  );
}

export function ResultContent({ runId, shown }: { runId: string; shown: ShownResult }): ReactNode {
  const { kind, columns, rows } = shown;
  const [row = {}] = rows;
  if (kind === 'rows') return <RowsTable rows={rows} columns={columns} />;
  if (kind === 'files' || kind === 'pictures') return <FilesView runId={runId} shown={shown} />;
  if (kind !== 'panel') {
    return <TextView text={columns.map((column) => valueText(row, column)).join()} markdown={kind === 'markdown'} />;
  }
  return (
    <DataList.Root size="2" className="result-text" {...SCROLLS}>
      {columns.map((column) => (
        <DataList.Item key={column.name}>
          <DataList.Label>{column.label || nameToWords(column.name)}</DataList.Label>
          <DataList.Value>
            {valueText(row, column) ? <Value row={row} column={column} /> : <span className="quiet">Empty</span>}
          </DataList.Value>
        </DataList.Item>
      ))}
    </DataList.Root>
  );
}

function OneResult({ run, shown }: { run: Run; shown: ShownResult }): ReactNode {
  const { name, kind, rows } = shown;
  return (
    <section className="stack tight" aria-label={`Result: ${name}`}>
      <div className="row">
        <Heading as="h3" size="3" className="grow">
          {name === PAGE_CONTENT_RESULT ? 'Content' : nameToWords(name)}{' '}
          {kind === 'rows' && (
            <Text size="2" weight="regular" color="gray" ml="1">
              {count(rows.length, 'row')}
            </Text>
          )}
        </Heading>
        {(kind === 'rows' || kind === 'panel') && rows.length > 0 && (
          <>
            <SaveButton runId={run.id} result={name} format="xlsx">
              Save as Excel
            </SaveButton>
            <SaveButton runId={run.id} result={name} format="csv">
              Save as CSV
            </SaveButton>
          </>
        )}
      </div>
      {run.partial?.includes(name) && (
        <Note tone="amber">
          The site has more rows than these.{' '}
          {run.resultFacts?.limited.includes(name)
            ? `A test or an AI app can ask for up to ${count(LIMITS.rows, 'row')}.`
            : 'A narrower search would show the rest.'}
        </Note>
      )}
      <ResultContent runId={run.id} shown={shown} />
    </section>
  );
}

/** A run's results as a person reads them. */
export const ResultView = memo(function ResultView({ run }: { run: Run }): ReactNode {
  const results = useMemo(() => shownResults(run), [run]);
  return results.map((shown) => <OneResult key={`${run.id} ${shown.name}`} run={run} shown={shown} />);
});
