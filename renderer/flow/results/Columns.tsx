import { Button, DropdownMenu, IconButton, Text, Tooltip } from '@radix-ui/themes';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import type { StepOf } from '../../../shared/steps';
import { type Reorder, useReorder } from '../../parts/reorder';
import { resultFields, useEditor } from '../editor';
import {
  addColumn,
  changeColumn,
  type KeyedColumn,
  moveColumn,
  ownColumns,
  rowColumns,
  spareColumns,
} from '../edits/results';
import { SavedText } from '../review/fields';
import { pointElsewhere } from '../steps/browser-edits';
import { TypeChoice } from './TypeChoice';

export interface ReadProps {
  flow: Flow;
  step: StepOf<'read'>;
  /** What the last run gave for a column that kept no sample. */
  sampleOf(column?: string): string | undefined;
}

function ColumnLine(props: ReadProps & { column: KeyedColumn; reorder?: Reorder; isLast?: boolean }): ReactNode {
  const { flow, step, column, reorder, isLast, sampleOf } = props;
  const editor = useEditor();
  const { key, name, type } = column;
  const field = resultFields(step.id) + key;
  const label = column.label || name;
  const sample = column.sample ?? (type ? undefined : sampleOf(name));

  async function drop(): Promise<void> {
    if (await editor.change(changeColumn(step.id, key, undefined))) editor.forget(field);
  }

  return (
    <li className="column-line" {...reorder?.row(key)}>
      <span>{reorder?.grip(key, `Move the column ${label}`)}</span>
      <div title={sample}>
        <Text as="p" size="2" truncate>
          {label}
        </Text>
        <Text as="p" size="1" color="gray" truncate>
          {sample}
        </Text>
      </div>
      <SavedText
        hideLabel
        kind="name"
        label={`Name of the column ${label}`}
        field={field}
        saved={name}
        change={(typed) => changeColumn(step.id, key, { name: typed })}
      />
      <TypeChoice
        hideLabel
        label={`Type of the column ${label}`}
        sample={sample}
        type={type}
        language={flow.browser.locale}
        onChange={(chosen) => editor.change(changeColumn(step.id, key, { type: chosen }))}
      />
      <Tooltip content="Leave this column out">
        <IconButton
          variant="ghost"
          color="gray"
          aria-label={`Leave out the column ${label}`}
          disabled={isLast}
          onClick={drop}
        >
          <X />
        </IconButton>
      </Tooltip>
    </li>
  );
}

function AddColumn({ flow, step }: ReadProps): ReactNode {
  const editor = useEditor();
  const spare = spareColumns(step);
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>
        <Button size="1" variant="soft" color="gray" className="start">
          <Plus />
          Add a column
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content variant="soft" className="choices">
        {spare.map(({ key, label, name, sample }) => (
          <DropdownMenu.Item key={key} onSelect={() => editor.change(addColumn(step.id, key))}>
            <span className="clip">
              {label || name} {sample && <span className="quiet">· {sample}</span>}
            </span>
          </DropdownMenu.Item>
        ))}
        {spare.length > 0 && <DropdownMenu.Separator />}
        <DropdownMenu.Item onSelect={() => pointElsewhere(editor, flow, step)}>
          Look for more on the page
        </DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

export function Columns(props: ReadProps): ReactNode {
  const { step } = props;
  const editor = useEditor();
  const [own, further] = [ownColumns(step), rowColumns(step)];
  const reorder = useReorder(
    own.map(({ key }) => key),
    (key, move) => editor.change(moveColumn(step.id, key, move)),
  );
  return (
    <div className="stack tight">
      <Text size="1" color="gray" className="column-line" aria-hidden>
        <span />
        <span>On the page</span>
        <span>Name for AI apps</span>
        <span>Type</span>
      </Text>
      <ul aria-label="Columns">
        {own.map((column) => (
          <ColumnLine key={column.key} {...props} column={column} reorder={reorder} isLast={own.length === 1} />
        ))}
      </ul>
      {further.length > 0 && (
        <>
          <Text size="1" color="gray" className="column-group">
            From inside each row
          </Text>
          <ul aria-label="Columns from inside each row">
            {further.map((column) => (
              <ColumnLine key={column.key} {...props} column={column} />
            ))}
          </ul>
        </>
      )}
      <AddColumn {...props} />
    </div>
  );
}
