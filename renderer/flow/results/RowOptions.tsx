/** Reading a list beyond what its page shows. */
import { type ReactNode, useState } from 'react';
import { foldEach } from '../../../shared/each-row';
import { DEFAULT_ROW_LIMIT } from '../../../shared/row-limit';
import type { MoreRows } from '../../../shared/rows';
import { ChoiceField } from '../../parts/Choice';
import { Confirm } from '../../parts/Confirm';
import { SwitchRow } from '../../parts/Field';
import { useEditor } from '../editor';
import { openEachRow, setMoreRows } from '../edits/results';
import { recordMore } from '../steps/browser-edits';
import type { ReadProps } from './Columns';

const WAYS: Record<MoreRows['by'], string> = {
  auto: 'Get them in whatever way the page offers',
  next: 'Follow “Next”',
  numbers: 'Go through the numbered pages',
  button: 'Click “Load more”',
  scroll: 'Scroll down until no more come',
  virtual: 'Scroll through the whole list',
  never: 'Read only the rows that show',
};

const ERRAND = {
  title: 'Show it on one row',
  text: 'Click the first row, press “Return this” on each value that you want from it, go back to the list, and stop.',
};

export function RowOptions({ flow, step }: ReadProps): ReactNode {
  const editor = useEditor();
  const [isAsking, setAsking] = useState(false);
  const by = step.more?.by ?? 'never';
  const [recorded] = useState(by);
  const canFold = foldEach(flow.steps, step.id) !== undefined;

  function openEach(on: boolean): void {
    if (on && !canFold) setAsking(true);
    else void editor.change(openEachRow(step.id, on));
  }

  async function show(): Promise<void> {
    if (await recordMore(editor, step.id, ERRAND)) await editor.change(openEachRow(step.id, true));
  }

  return (
    <>
      <ChoiceField
        label="If there are more rows"
        hint={by !== 'never' && `Up to ${DEFAULT_ROW_LIMIT} rows, unless the AI app asks for more.`}
        options={[...new Set([recorded, by, 'auto', 'never'] as const)].map((way) => [way, WAYS[way]])}
        value={by}
        onChange={(chosen) => editor.change(setMoreRows(step.id, chosen))}
      />
      <SwitchRow
        label="Open each row"
        hint={
          canFold
            ? 'You opened one row and returned values from it. Do that for every row.'
            : 'Adds what is inside each row as more columns.'
        }
        checked={step.each !== undefined}
        onChange={openEach}
      />
      <Confirm
        harmless
        open={isAsking}
        title={ERRAND.title}
        text={`A browser opens at this list. ${ERRAND.text}`}
        yes="Open the browser"
        no="Cancel"
        onYes={show}
        onClose={() => setAsking(false)}
      />
    </>
  );
}
