import { Button, Text } from '@radix-ui/themes';
import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { resultNameOf } from '../../../shared/flow';
import { listed } from '../../../shared/language/translate';
import { givesRows, type Reading } from '../../../shared/reading';
import type { Run } from '../../../shared/run';
import { readsValue } from '../../../shared/step-order';
import { namesUsed, type Step } from '../../../shared/steps';
import type { FlowDetail } from '../../../shared/views';
import { call } from '../../host';
import { Note } from '../../parts/Notes';
import { Section } from '../../parts/Page';
import { resultFields, useEditor } from '../editor';
import { setResultName, setValueType } from '../edits/results';
import { SavedText } from '../review/fields';
import { pointAtResult } from '../steps/browser-edits';
import { Columns, type ReadProps } from './Columns';
import { RowOptions } from './RowOptions';
import { TypeChoice } from './TypeChoice';

const NOUNS: Record<Reading['as'], string> = {
  text: 'value',
  markdown: 'text',
  picture: 'picture',
  panel: 'details',
  table: 'table',
  list: 'list',
};

function useLastResult({ lastRun }: FlowDetail): Run['result'] {
  const [result, setResult] = useState<Run['result']>();
  const id = lastRun?.status === 'done' ? lastRun.id : undefined;
  useEffect(() => {
    if (id) void call('getRun', { id }).then((run) => run.ok && setResult(run.value.result));
  }, [id]);
  return result;
}

function sampleIn(value: NonNullable<Run['result']>[string] | undefined, column = ''): string | undefined {
  const cells = [value].flat().map((each) => (typeof each === 'object' ? each[column] : each));
  return cells.find((cell): cell is string => typeof cell === 'string' && cell !== '');
}

function ResultName({ step, noun }: { step: Step; noun: string }): ReactNode {
  return (
    <SavedText
      kind="name"
      label={`Name of the ${noun}`}
      field={`${resultFields(step.id)}name`}
      saved={resultNameOf(step) ?? ''}
      change={(typed) => setResultName(step.id, typed)}
    />
  );
}

function ReadFields(props: ReadProps): ReactNode {
  const { flow, step, sampleOf } = props;
  const { id, name, reading } = step;
  const editor = useEditor();
  const users = flow.steps.flatMap((each, at) => (namesUsed(each).includes(name) ? `step ${at + 1}` : []));
  return (
    <>
      <div className={reading.as === 'text' ? 'pair' : undefined}>
        <ResultName step={step} noun={NOUNS[reading.as]} />
        {reading.as === 'text' && (
          <TypeChoice
            label="Type"
            hint={!reading.type && !sampleOf() && 'A test may find more types.'}
            sample={reading.type ? undefined : sampleOf()}
            type={reading.type}
            language={flow.browser.locale}
            onChange={(type) => editor.change(setValueType(id, type))}
          />
        )}
      </div>
      {readsValue(step) && step !== flow.steps.at(-1) && (
        <Text as="p" size="1" color="gray">
          {users.length > 0
            ? `Used in ${listed(users)}.`
            : 'A later step can use this value: choose “Change…” in that step’s menu.'}
        </Text>
      )}
      {'columns' in reading && <Columns {...props} />}
      {givesRows(reading) && <RowOptions {...props} />}
    </>
  );
}

export function Results({ detail }: { detail: FlowDetail }): ReactNode {
  const { flow } = detail;
  const editor = useEditor();
  const lastResult = useLastResult(detail);
  const steps = flow.steps.filter((step) => !step.off && resultNameOf(step));
  const add = (
    <Button size="1" variant="soft" color="gray" onClick={() => pointAtResult(editor, flow.steps.at(-1)?.id ?? '')}>
      <Plus />
      Point at a result
    </Button>
  );
  return (
    <Section title="Results" lead="What the AI app gets back." actions={add}>
      {steps.length === 0 && (
        <Note tone="gray">No result was picked, so this flow returns the main content of its last page.</Note>
      )}
      {steps.map((step) => (
        <fieldset key={step.id} className="panel padded stack" aria-label={`Result: ${resultNameOf(step)}`}>
          {step.kind === 'read' && !step.download ? (
            <ReadFields flow={flow} step={step} sampleOf={(column) => sampleIn(lastResult?.[step.name], column)} />
          ) : (
            <>
              <ResultName step={step} noun="file" />
              <Text as="p" size="1" color="gray">
                It is saved on this computer. The AI app gets its name, its place and, for a small text file, its text.
              </Text>
            </>
          )}
        </fieldset>
      ))}
    </Section>
  );
}
