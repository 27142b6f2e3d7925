import { Checkbox, Switch, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { RELATIVE_DATES } from '../../../shared/dates';
import { hasRelativeDefault, INPUT_TYPE_WORDS, type Input, valueText } from '../../../shared/inputs';
import { translate } from '../../../shared/language/translate';
import { LIMITS } from '../../../shared/limits';
import { nameToWords } from '../../../shared/names';
import { ChoiceField, type Options } from '../../parts/Choice';
import { Section } from '../../parts/Page';
import { toast } from '../../shell/toasts';
import { INPUT_FIELDS, useEditor } from '../editor';
import { retypeInput } from '../edits/input-types';
import {
  limitToChoices,
  offerInput,
  setChoices,
  setInputDescription,
  setInputName,
  setInputValue,
  setLeftOut,
} from '../edits/inputs';
import { formerInput } from '../trail';
import { SavedText, SavedValue } from './fields';

interface InputProps {
  input: Input;
  at: number;
}

const TYPE_OPTIONS = Object.entries(INPUT_TYPE_WORDS).map(
  ([type, words]) => [type as Input['type'], nameToWords(translate(words))] as const,
);

const fieldsOf = (at: number): string => `${INPUT_FIELDS}${at}.`;

function InputType({ input, at }: InputProps): ReactNode {
  const editor = useEditor();

  async function retype(type: Input['type']): Promise<void> {
    let lost: string[] = [];
    const isStored = await editor.change((flow) => {
      const retyped = retypeInput(flow, flow.inputs[at]?.name ?? '', type);
      lost = retyped.lost;
      return retyped.flow;
    });
    if (!isStored) return;
    editor.forget(fieldsOf(at));
    if (lost.length > 0) toast(lost.join(' '), { isProblem: true });
  }

  return <ChoiceField label="It takes" options={TYPE_OPTIONS} value={input.type} onChange={retype} />;
}

function LeftOut({ input, at }: InputProps): ReactNode {
  const editor = useEditor();
  const field = `${fieldsOf(at)}default`;
  const relative = hasRelativeDefault(input) ? valueText(input.default) : undefined;
  const dates = input.type === 'date' ? [...new Set([...RELATIVE_DATES, relative ?? 'today'])] : [];
  const options: Options<string> = [
    ['required', 'Refuse to run'],
    ['skip', 'Skip its step'],
    ['value', 'Use a default'],
    ...dates.map((words) => [words, `Use ${words.replace(/^(first|last) /, 'the $1 ')}`] as const),
  ];

  async function choose(rule: string): Promise<void> {
    if (await editor.change(setLeftOut(at, rule))) editor.forget(field);
  }

  return (
    <div className="pair">
      <ChoiceField
        label="If it is left out"
        options={options}
        value={relative ?? (input.default !== undefined ? 'value' : input.optional ? 'skip' : 'required')}
        onChange={choose}
      />
      {input.default !== undefined && !relative && (
        <SavedValue
          label="Default"
          input={input}
          field={field}
          saved={input.default}
          change={(value) => setInputValue(at, 'default', value)}
        />
      )}
    </div>
  );
}

function Choices({ input: { name, type, choices }, at }: InputProps): ReactNode {
  const editor = useEditor();
  const field = `${fieldsOf(at)}choices`;
  if (type !== 'text' && type !== 'list') return null;

  async function limit(limited: boolean): Promise<void> {
    const former = formerInput(editor.store.getState().trail, (old) => old.name === name && old.choices !== undefined);
    if (await editor.change(limitToChoices(at, limited, former?.choices))) editor.forget(field);
  }

  return (
    <>
      <Text as="label" size="2" className="tick">
        <Checkbox checked={choices !== undefined} onCheckedChange={(checked) => limit(checked === true)} />
        Allow only certain values
      </Text>
      {choices && (
        <SavedText
          hideLabel
          kind="paragraph"
          label="Choices"
          hint="One on each line, written as on the site."
          field={field}
          saved={choices.filter(Boolean).join('\n')}
          change={(lines) => setChoices(at, lines)}
        />
      )}
    </>
  );
}

function InputCard({ input, at }: InputProps): ReactNode {
  const editor = useEditor();
  const label = input.label || nameToWords(input.name);
  const fields = fieldsOf(at);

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
            <InputType input={input} at={at} />
          </div>
          <SavedText
            label="What it is for"
            maxLength={LIMITS.descriptionChars}
            field={`${fields}description`}
            saved={input.description}
            change={(text) => setInputDescription(at, text)}
          />
          <SavedValue
            label="Example"
            hint="AI apps see it: use nothing private."
            input={input}
            field={`${fields}example`}
            saved={input.example}
            change={(value) => setInputValue(at, 'example', value)}
          />
          <LeftOut input={input} at={at} />
          <Choices input={input} at={at} />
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
      : 'None, so every run is the same. To make one, choose “Change…” in a step’s menu.';
  return (
    <Section title="Inputs" lead={lead}>
      {inputs.map((input, at) => (
        <InputCard key={at} input={input} at={at} />
      ))}
    </Section>
  );
}
