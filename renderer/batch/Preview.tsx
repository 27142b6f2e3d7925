import { Button, RadioGroup, Spinner, Table, Text } from '@radix-ui/themes';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type BatchChoices, type BatchPreview, type BatchQuestion, isReady } from '../../shared/batch';
import { dateLocale, translate } from '../../shared/language/translate';
import { LIMITS } from '../../shared/limits';
import { DEFAULT_ROW_LIMIT, takesRowLimit } from '../../shared/row-limit';
import type { FlowDetail } from '../../shared/views';
import { ChoiceField, type Options, Rule } from '../parts/Choice';
import { Confirm } from '../parts/Confirm';
import { Note, ProblemNote } from '../parts/Notes';
import { Section } from '../parts/Page';
import { SCROLLS, scrollingTable } from '../parts/scrolling';
import { choose, type Draft, setDraft, startBatch } from './store';

type OnChoice = (change: BatchChoices) => void;

const ROW_LIMITS: Options<string> = [DEFAULT_ROW_LIMIT, 1000, LIMITS.rows].map((most) => [String(most), String(most)]);

function answerText(about: BatchQuestion['about'], words: string): string {
  if (about === 'dates')
    return new Date(words).toLocaleDateString(dateLocale(), { dateStyle: 'long', timeZone: 'UTC' });
  if (about === 'encoding') return words.replace(/(?<=\()[^()]+(?=\)$)/, (name) => translate(name));
  return about === 'sheet' ? words : translate(words);
}

/** It stays in place once answered, so that the answer can be changed. */
function Question({ question, onChoice }: { question: BatchQuestion; onChoice: OnChoice }): ReactNode {
  const { about, answers, answer } = question;
  const text = translate(question.text);
  return (
    <Note tone={answer === undefined ? 'amber' : 'gray'}>
      <Text as="p" weight="medium" mb="2">
        {text}
      </Text>
      <RadioGroup.Root
        className="batch-answers"
        aria-label={text}
        value={answer ?? ''}
        onValueChange={(value) => onChoice({ [about]: value })}
      >
        {answers.map(({ value, words }) => (
          <RadioGroup.Item key={value} value={value}>
            {answerText(about, words)}
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </Note>
  );
}

function Columns({ preview, choices, onChoice }: { preview: BatchPreview; choices: BatchChoices; onChoice: OnChoice }) {
  const { inputs, headings, sample } = preview;
  const options: Options<string> = [
    ['none', 'No column'],
    ...headings.map((words, at) => [String(at), words] as const),
  ];
  const match = (name: string, place: string): void =>
    onChoice({ columns: { ...choices.columns, [name]: place === 'none' ? null : Number(place) } });
  return (
    <Table.Root ref={scrollingTable} variant="surface" size="1" className="batch-table">
      <Table.Header>
        <Table.Row>
          <Table.ColumnHeaderCell width="56px">Line</Table.ColumnHeaderCell>
          {inputs.map(({ name, label, column }) => (
            <Table.ColumnHeaderCell key={name} minWidth="150px">
              <ChoiceField
                label={label}
                options={options}
                value={String(column ?? 'none')}
                onChange={(place) => match(name, place)}
              />
            </Table.ColumnHeaderCell>
          ))}
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {sample.map(({ line, values }) => (
          <Table.Row key={line}>
            <Table.RowHeaderCell className="quiet">{line}</Table.RowHeaderCell>
            {inputs.map(({ name }, at) => (
              <Table.Cell key={name}>{values[at]?.slice(0, 200)}</Table.Cell>
            ))}
          </Table.Row>
        ))}
      </Table.Body>
    </Table.Root>
  );
}

function Faults({ preview: { columnFaults, faults, faultCount, total } }: { preview: BatchPreview }): ReactNode {
  const shown = columnFaults.length > 0 ? columnFaults : faults;
  if (shown.length === 0) return null;
  return (
    <Note tone="red">
      <Text as="p" weight="medium">
        {columnFaults.length > 0 && total > 0
          ? 'Choose the column of each input in the table.'
          : 'Nothing can run yet. Correct these in the file, then drop it here again.'}
      </Text>
      <ul className="batch-faults" {...SCROLLS}>
        {[...new Set(shown)].map((fault) => (
          <li key={fault}>{translate(fault)}</li>
        ))}
        {shown === faults && faultCount > faults.length && (
          <li>{`There are ${faultCount - faults.length} more faults.`}</li>
        )}
      </ul>
    </Note>
  );
}

function leadOf(preview: BatchPreview): string {
  if (!isReady(preview)) return `Rows in the file: ${preview.total}. Nothing has been run.`;
  if (preview.toRun === 0) return 'Every row of this file has been run already.';
  return `Rows in the file: ${preview.total}. Every one passed the check.`;
}

export function Preview({ detail, draft }: { detail: FlowDetail; draft: Draft }): ReactNode {
  const { id, flow, title } = detail;
  const { fileName, preview, problem, choices, isBusy } = draft;
  const [isAsking, setAsking] = useState(false);
  const onChoice: OnChoice = (change) => choose(id, change);
  const start = (): void => void startBatch(id, draft);
  // Once there is an answer, it is only a detail to check.
  const alphabet = preview?.questions.find(({ about, answer }) => about === 'encoding' && answer);
  const toRun = preview?.toRun ?? 0;
  const runWords = toRun === 1 ? 'Run 1 row' : `Run ${toRun} rows`;
  const actions = (
    <>
      {isBusy && <Spinner />}
      <Button variant="soft" color="gray" onClick={() => setDraft(id)}>
        Cancel
      </Button>
      {preview && (
        <Button
          disabled={isBusy || !!problem || !isReady(preview) || toRun === 0}
          onClick={preview.changes ? () => setAsking(true) : start}
        >
          <Play />
          {runWords}
        </Button>
      )}
    </>
  );
  return (
    <Section title={fileName} lead={preview && leadOf(preview)} actions={actions}>
      {problem && <ProblemNote problem={problem} />}
      {preview && (
        <>
          {preview.questions
            .filter((question) => question !== alphabet)
            .map((question) => (
              <Question key={question.about} question={question} onChoice={onChoice} />
            ))}
          <Faults preview={preview} />
          <Columns preview={preview} choices={choices} onChoice={onChoice} />
          {preview.notes.map((note) => (
            <Text as="p" size="2" color="gray" key={note}>
              {translate(note)}
            </Text>
          ))}
          <Rule
            label="The headings are in"
            options={[
              ...preview.top.map(({ line, text }) => [String(line), `Line ${line}: ${text}`] as const),
              ['0', 'No line: the file has none'],
            ]}
            value={String(preview.header)}
            onChange={(line) => onChoice({ header: Number(line) })}
          />
          {alphabet?.answer && (
            <Rule
              label="Its letters are read as"
              options={alphabet.answers.map(({ value, words }) => [value, answerText('encoding', words)] as const)}
              value={alphabet.answer}
              onChange={(encoding) => onChoice({ encoding })}
            />
          )}
          {takesRowLimit(flow) && (
            <Rule
              label="Most rows of a list in each result"
              options={ROW_LIMITS}
              value={String(choices.maxRows ?? DEFAULT_ROW_LIMIT)}
              onChange={(most) => onChoice({ maxRows: Number(most) })}
            />
          )}
        </>
      )}
      <Confirm
        open={isAsking}
        title="Make this change for every row?"
        text={`“${title}” changes something on the site, once for each row. You are not asked again. You can pause at any time.`}
        yes={runWords}
        no="Not now"
        harmless
        onYes={start}
        onClose={() => setAsking(false)}
      />
    </Section>
  );
}
