import './importing.css';
import { Checkbox, Text } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { translate, translateStep } from '../../shared/language/translate';
import type { Problem } from '../../shared/problem';
import { call } from '../host';
import { FormDialog } from '../parts/FormDialog';
import { Details, Note, ProblemNote } from '../parts/Notes';
import { openFlow } from '../shell/navigation';
import { toast } from '../shell/toasts';
import { type Offer, useImports } from './store';

function Facts({ heading, items }: { heading: string; items: string[] }): ReactNode {
  return (
    <section aria-label={heading} className="import-facts">
      <Text as="p" size="2" weight="medium">
        {heading}
      </Text>
      <ul>
        {[...new Set(items)].map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </section>
  );
}

function Tick(props: { checked: boolean; onChange(checked: boolean): void; children: ReactNode }): ReactNode {
  return (
    <Text as="label" size="2" className="import-tick">
      <Checkbox checked={props.checked} onCheckedChange={(checked) => props.onChange(checked === true)} />
      <span>{props.children}</span>
    </Text>
  );
}

function Preview({ offer: { name, base64, preview, close } }: { offer: Offer }): ReactNode {
  const { title, source, sites, steps, changes, isClaimDoubtful, inputs, notes, omitted } = preview;
  const [onlyReads, setOnlyReads] = useState(false);
  const [secrets, setSecrets] = useState<string[]>([]);
  const [problem, setProblem] = useState<Problem>();
  const [isSaving, setSaving] = useState(false);
  const typed = inputs.filter(({ mayBeSecret }) => mayBeSecret);

  async function save(): Promise<void> {
    if (isSaving) return;
    setSaving(true);
    const readOnly = changes.length > 0 ? onlyReads : undefined;
    const fresh = await call('previewImport', { base64 });
    const result = fresh.ok
      ? await call('importFlow', { base64, name: fresh.value.freeName, readOnly, secrets })
      : fresh;
    setSaving(false);
    if (!result.ok) return setProblem(result.problem);
    close();
    openFlow(result.value.id);
    toast(`Imported “${title}”. It is not published yet.`);
  }

  const lead =
    source === 'flow'
      ? `From the flow file “${name}”. Nothing runs until you test or publish it.`
      : `From the Chrome recording “${name}”. Nothing runs until you test or publish it.`;
  return (
    <FormDialog title={`Import “${title}”?`} lead={lead} saveLabel="Import" onSave={save} onClose={close}>
      <Facts heading="Sites that it visits" items={sites} />
      {changes.length === 0 ? (
        <Note tone="green">None of its steps looks as if it changes something.</Note>
      ) : (
        <Note tone="amber">
          <Facts heading="Steps that may change something" items={changes.map(translateStep)} />
          {isClaimDoubtful && (
            <p className="import-claim">The file says that it only reads. ShowOnce cannot confirm that.</p>
          )}
          <Tick checked={onlyReads} onChange={setOnlyReads}>
            I know that they change nothing. Never ask for approval.
          </Tick>
        </Note>
      )}
      {notes.length > 0 && <Facts heading="Good to know" items={notes.map(translate)} />}
      {omitted.length > 0 && <Facts heading="Not imported" items={omitted.map(translate)} />}
      {typed.length > 0 && (
        <fieldset className="import-facts">
          <Text asChild size="2" weight="medium">
            <legend>These values become inputs. Tick any that must stay secret.</legend>
          </Text>
          {typed.map(({ name: input, label, example }) => (
            <Tick
              key={input}
              checked={secrets.includes(input)}
              onChange={(on) => setSecrets(on ? [...secrets, input] : secrets.filter((other) => other !== input))}
            >
              {label}: <Text color="gray">{secrets.includes(input) ? '••••••' : example}</Text>
            </Tick>
          ))}
        </fieldset>
      )}
      <Details label="All steps">
        <ol className="import-steps">
          {[...steps.entries()].map(([number, sentence]) => (
            <li key={number}>{translateStep(sentence)}</li>
          ))}
        </ol>
      </Details>
      {problem && <ProblemNote problem={problem} />}
    </FormDialog>
  );
}

export function ImportDialog(): ReactNode {
  const offer = useImports(({ offers }) => offers[0]);
  return offer && <Preview key={offer.base64} offer={offer} />;
}
