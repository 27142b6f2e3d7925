import { IconButton, Text, Tooltip } from '@radix-ui/themes';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import type { Column } from '../../../shared/reading';
import type { StepOf } from '../../../shared/steps';
import { Note } from '../../parts/Notes';
import { Section } from '../../parts/Page';
import { toast } from '../../shell/toasts';
import { useEditor } from '../editor';
import { changeColumns, setResultName } from '../edits';
import { SavedText } from './fields';

/** What a column reads, which stays the same when it is renamed. Two headings may be alike, so repeats are counted. */
function columnKeys(columns: Column[]): string[] {
  const sources = columns.map(({ source, attribute }) => JSON.stringify([source, attribute]));
  return sources.map((source, at) => `${source}${sources.slice(0, at).filter((other) => other === source).length}.`);
}

function Columns({ stepId, columns }: { stepId: string; columns: Column[] }): ReactNode {
  const editor = useEditor();
  const keys = columnKeys(columns);

  return columns.map((column, at) => {
    const key = keys[at] ?? '';
    const field = `result.${stepId}.${key}`;
    const label = column.label || `Column ${at + 1}`;
    const rename = (name: string) =>
      changeColumns(stepId, (all) => {
        const place = columnKeys(all).indexOf(key);
        return all.map((old, index) => (index === place ? { ...old, name } : old));
      });

    async function drop(): Promise<void> {
      let dropped: Column[] = [];
      const without = changeColumns(stepId, (all) => {
        const place = columnKeys(all).indexOf(key);
        dropped = all.filter((_, index) => index === place);
        return all.filter((_, index) => index !== place);
      });
      if (!(await editor.change(without))) return;
      editor.forget(field);
      const undo = (): unknown => editor.change(changeColumns(stepId, (all) => all.toSpliced(at, 0, ...dropped)));
      toast(`Left out the column “${label}”.`, { undo });
    }

    return (
      <div key={key} className="column-line">
        <Text size="2" truncate title={column.sample}>
          {label} {column.sample && <span className="quiet">· {column.sample}</span>}
        </Text>
        <SavedText
          hideLabel
          kind="name"
          label={`Name of the column ${label}`}
          field={field}
          saved={column.name}
          change={rename}
        />
        <Tooltip content="Leave this column out">
          <IconButton
            variant="ghost"
            color="gray"
            aria-label={`Leave out the column ${label}`}
            disabled={columns.length === 1}
            onClick={drop}
          >
            <X />
          </IconButton>
        </Tooltip>
      </div>
    );
  });
}

function ResultCard({ step: { id, name, reading } }: { step: StepOf<'read'> }): ReactNode {
  return (
    <fieldset className="panel padded stack" aria-label={`Result: ${name}`}>
      <SavedText
        kind="name"
        label={`Name of the ${reading.as}`}
        field={`result.${id}.name`}
        saved={name}
        change={(typed) => setResultName(id, typed)}
      />
      {'columns' in reading && (
        <div className="stack tight">
          <Text size="1" color="gray" className="column-line" aria-hidden>
            <span>Column on the page</span>
            <span>Name for AI apps</span>
          </Text>
          <Columns stepId={id} columns={reading.columns} />
        </div>
      )}
    </fieldset>
  );
}

export function Results({ flow }: { flow: Flow }): ReactNode {
  const reads = flow.steps.filter((step) => step.kind === 'read');
  const downloads = flow.steps.some((step) => step.download);
  return (
    <Section title="Results" lead="What the AI app gets back.">
      {downloads && (
        <Note tone="gray">
          The downloaded file is saved on this computer. The AI app gets its name, its place and, for a small text file,
          its text.
        </Note>
      )}
      {reads.length === 0 && !downloads && (
        <Note tone="gray">
          No result was picked, so this flow returns the main content of its last page. To get one table or text, press
          “Return this” while you record.
        </Note>
      )}
      {reads.map((step) => (
        <ResultCard key={step.id} step={step} />
      ))}
    </Section>
  );
}
