import { Button, Text, TextField } from '@radix-ui/themes';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { problemText, type Result } from '../../shared/problem';
import { call } from '../host';
import { SettingRow, SwitchRow } from '../parts/Field';
import { Details, Note, ProblemNote } from '../parts/Notes';
import { Fact } from '../settings/Fact';
import { changeSetting, useSettings } from '../settings/store';
import { TypedSetting } from '../settings/TypedSetting';

/** Choosing one only fills in the address. */
const LOCAL_SERVERS = [
  ['Ollama', 'http://localhost:11434/v1'],
  ['LM Studio', 'http://localhost:1234/v1'],
  ['llama.cpp', 'http://localhost:8080/v1'],
  ['vLLM', 'http://localhost:8000/v1'],
] as const;

function KeySetting({ address }: { address: string }): ReactNode {
  const [isSaved, setSaved] = useState(false);
  const [typed, setTyped] = useState('');
  const [fault, setFault] = useState<string>();

  async function save(key: string): Promise<void> {
    const result = await call('setModelKey', { key });
    setFault(result.ok ? undefined : problemText(result.problem));
    if (!result.ok) return;
    setSaved(key !== '');
    setTyped('');
  }
  const saveTyped = (): unknown => typed.trim() && save(typed);
  const onAddress = useEffectEvent(async (): Promise<void> => {
    // A key that was given before any address has waited for one.
    if (fault) await saveTyped();
    const has = await call('hasModelKey');
    setSaved(has.ok && has.value);
  });
  useEffect(() => (address ? void onAddress() : setSaved(false)), [address]);
  const hint = isSaved
    ? 'Saved, encrypted. It is sent only to this address.'
    : 'From your provider. A server on this computer usually needs none.';
  return (
    <SettingRow label="Key" hint={hint} fault={fault}>
      {(control) => (
        <>
          {isSaved && (
            <Button variant="soft" color="gray" onClick={() => save('')}>
              Remove the key
            </Button>
          )}
          <TextField.Root
            {...control}
            className="long"
            type="password"
            placeholder={isSaved ? '••••••••' : undefined}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onBlur={saveTyped}
            onKeyDown={(event) => event.key === 'Enter' && saveTyped()}
          />
        </>
      )}
    </SettingRow>
  );
}

function ModelTest(): ReactNode {
  const { modelAddress, modelName, modelSees } = useSettings((state) => state.settings);
  const [isBusy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<{
    of: string;
    result: Result<{ callsFunctions: boolean }>;
    names: string[];
  }>();

  async function test(): Promise<void> {
    setBusy(true);
    const result = await call('testModel');
    const listed = result.ok || result.problem.code === 'timeout' ? undefined : await call('listModels');
    const { modelAddress, modelName, modelSees } = useSettings.getState().settings;
    const names = listed?.ok && !listed.value.includes(modelName) ? listed.value : [];
    // With no name yet, a server that cannot be reached is the news.
    const shown = !modelName && listed && !listed.ok ? listed : result;
    setOutcome({ of: [modelAddress, modelName, modelSees].join(), result: shown, names });
    setBusy(false);
  }
  const { result, names = [] } =
    (!isBusy && outcome?.of === [modelAddress, modelName, modelSees].join() && outcome) || {};
  return (
    <div className="stack">
      <div className="row">
        <Text size="2" color="gray" className="grow">
          A test asks the model for one step on a made-up page.
        </Text>
        <Button variant="soft" loading={isBusy} onClick={test}>
          Test the model
        </Button>
      </div>
      {result?.ok && (
        <Note tone="green">
          {result.value.callsFunctions
            ? 'It works. The model answered with an action.'
            : 'It works. The model answers in plain text, which is less reliable than calling tools.'}
        </Note>
      )}
      {result && !result.ok && (modelName || names.length === 0) && <ProblemNote problem={result.problem} />}
      {names.length > 0 && (
        <div className="row model-choices">
          <Text size="2">Choose one of this server’s models:</Text>
          {names.map((name) => (
            <Button key={name} size="1" variant="soft" onClick={() => changeSetting('modelName', name)}>
              {name}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

export function ModelSettings(): ReactNode {
  const { useModel, modelAddress, modelSees } = useSettings((state) => state.settings);
  return (
    <>
      <div className="panel rows">
        <SwitchRow
          label="Use a model to make and repair flows"
          hint="Your task and the text of the pages that it visits are sent to the model. Finished flows run without it."
          checked={useModel}
          onChange={(checked) => changeSetting('useModel', checked)}
        />
        {useModel && (
          <>
            <Fact label="On this computer" text="Fills in the usual address.">
              {LOCAL_SERVERS.map(([name, address]) => (
                <Button
                  key={name}
                  variant={address === modelAddress ? 'solid' : 'soft'}
                  color={address === modelAddress ? undefined : 'gray'}
                  aria-pressed={address === modelAddress}
                  onClick={() => changeSetting('modelAddress', address)}
                >
                  {name}
                </Button>
              ))}
            </Fact>
            <TypedSetting
              name="modelAddress"
              label="Model’s address"
              hint="Of any OpenAI-compatible service. It usually ends in /v1."
              isLong
            />
            <KeySetting address={modelAddress} />
            <TypedSetting
              name="modelName"
              label="Model’s name"
              hint="Leave it empty and press “Test the model” to see the choices."
              isLong
            />
            <ModelTest />
          </>
        )}
      </div>
      {useModel && (
        <Details label="Limits and pictures">
          <div className="panel rows">
            <TypedSetting name="modelSteps" label="Most steps" hint="Then it stops, until you let it go on." />
            <TypedSetting name="modelSeconds" label="Seconds to wait for a reply" hint="A slow computer needs more." />
            <SwitchRow
              label="Send pictures of the page"
              hint="For models that see. Each step then costs more. Passwords are masked."
              checked={modelSees}
              onChange={(checked) => changeSetting('modelSees', checked)}
            />
          </div>
        </Details>
      )}
    </>
  );
}
