import { Switch, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { Input } from '../../../shared/inputs';
import { LIMITS } from '../../../shared/limits';
import { nameToWords } from '../../../shared/names';
import { Section } from '../../parts/Page';
import { INPUT_FIELDS, useEditor } from '../editor';
import { offerInput, setInputDescription, setInputName, setInputValue } from '../edits';
import { SavedText, SavedValue } from './fields';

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
