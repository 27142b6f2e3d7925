import { Switch, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { RELATIVE_DATES } from '../../../shared/dates';
import { type Input, valueText } from '../../../shared/inputs';
import { LIMITS } from '../../../shared/limits';
import { nameToWords } from '../../../shared/names';
import { Section } from '../../parts/Page';
import { INPUT_FIELDS, useEditor } from '../editor';
import { offerInput, setInputDescription, setInputName, setInputValue, setLeftOut } from '../edits';
import { Rule, SavedText, SavedValue } from './fields';

function LeftOut({ input, at }: { input: Input; at: number }): ReactNode {
  const editor = useEditor();
  const relative =
    input.type === 'date' && /[a-z]/i.test(valueText(input.default)) ? valueText(input.default) : undefined;
  const dates = input.type === 'date' ? [...new Set([...RELATIVE_DATES, relative ?? 'today'])] : [];
  const rules = [
    ['required', 'Refuse to run'],
    ['skip', 'Skip its step'],
    ['example', `Use “${valueText((relative ? undefined : input.default) ?? input.example).slice(0, 30)}”`],
    ...dates.map((words) => [words, `Use ${words.replace(/^(first|last) /, 'the $1 ')}`]),
  ];
  const rule = relative ?? (input.default !== undefined ? 'example' : input.optional ? 'skip' : 'required');
  return (
    <Rule
      label="If it is left out"
      rules={rules}
      value={rule}
      onChange={(chosen) => editor.change(setLeftOut(at, chosen))}
    />
  );
}

function InputCard({ input, at }: { input: Input; at: number }): ReactNode {
  const editor = useEditor();
  const label = input.label || nameToWords(input.name);
  const fields = `${INPUT_FIELDS}${at}.`;

  async function offer(offered: boolean): Promise<void> {
    if (await editor.change(offerInput(at, offered))) editor.forget(fields);
  }

  return (
    <fieldset className="panel padded stack" aria-label={`Input: ${label}`}>
      <div className="row">
        <Text size="2" weight="bold" className="grow">
          {label}
        </Text>
        <Text as="label" size="2" className="row">
          Can change on each run
          <Switch checked={input.fixed === undefined} onCheckedChange={offer} />
        </Text>
      </div>
      {input.fixed === undefined ? (
        <>
          <div className="pair">
            <SavedText
              kind="name"
              label="Name"
              field={`${fields}name`}
              saved={input.name}
              change={(name) => setInputName(at, name)}
            />
            <SavedValue
              label="Example"
              hint="AI apps see it: use nothing private."
              input={input}
              field={`${fields}example`}
              saved={input.example}
              change={(value) => setInputValue(at, 'example', value)}
            />
          </div>
          <SavedText
            label="What it is for"
            maxLength={LIMITS.descriptionChars}
            field={`${fields}description`}
            saved={input.description}
            change={(text) => setInputDescription(at, text)}
          />
          <LeftOut input={input} at={at} />
        </>
      ) : (
        <SavedValue
          label="Always use"
          hint="Every run uses this value. AI apps cannot change it."
          input={input}
          field={`${fields}fixed`}
          saved={input.fixed}
          change={(value) => setInputValue(at, 'fixed', value)}
        />
      )}
    </fieldset>
  );
}

export function Inputs({ inputs }: { inputs: Input[] }): ReactNode {
  const lead =
    inputs.length > 0
      ? 'What you typed or chose. An AI app fills these in.'
      : 'You typed and chose nothing, so this flow does the same on every run.';
  return (
    <Section title="Inputs" lead={lead}>
      {inputs.map((input, at) => (
        <InputCard key={at} input={input} at={at} />
      ))}
    </Section>
  );
}
