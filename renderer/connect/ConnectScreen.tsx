import { Button, Text, TextField } from '@radix-ui/themes';
import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { translate } from '../../shared/language/translate';
import type { ConnectedClient, Serving } from '../../shared/views';
import { CopyButton } from '../parts/CopyButton';
import { Field } from '../parts/Field';
import { whenText } from '../parts/format';
import { Note, ProblemNote } from '../parts/Notes';
import { Page, Section } from '../parts/Page';
import { useSettings } from '../settings/store';
import { go } from '../shell/navigation';
import { Apps } from './Apps';
import { loadApps, loadConfig, useConnect } from './store';

function Token({ token }: { token: string }): ReactNode {
  const [shown, setShown] = useState(false);
  return (
    <Field
      label="Token"
      hint="The app may call it a bearer token. Treat it like a password: it can run your published flows."
    >
      {(control) => (
        <div className="row">
          <TextField.Root {...control} readOnly className="grow mono" value={shown ? token : '•'.repeat(32)} />
          <Button
            variant="soft"
            color="gray"
            aria-label={shown ? 'Hide the token' : 'Show the token'}
            onClick={() => setShown(!shown)}
          >
            {shown ? <EyeOff /> : <Eye />}
            {shown ? 'Hide' : 'Show'}
          </Button>
          <CopyButton color="gray" text={token} aria-label="Copy the token" />
        </div>
      )}
    </Field>
  );
}

function OtherApps({ serving: { httpUrl, httpProblem, token } }: { serving: Serving }): ReactNode {
  const toSettings = (
    <Button size="1" variant="soft" color="gray" onClick={() => go({ screen: 'settings' })}>
      Open Settings
    </Button>
  );
  return (
    <Section title="By address" lead="For apps on this computer that ask for an MCP server’s HTTP address.">
      {httpProblem && <ProblemNote tone="amber" problem={httpProblem} action={toSettings} />}
      {(httpUrl || token) && (
        <div className="panel padded stack">
          {httpUrl && (
            <Field label="Address">
              {(control) => (
                <div className="row">
                  <TextField.Root {...control} readOnly className="grow mono" value={httpUrl} />
                  <CopyButton color="gray" text={httpUrl} aria-label="Copy the address" />
                </div>
              )}
            </Field>
          )}
          {token && <Token token={token} />}
        </div>
      )}
      {!token && !httpProblem && (
        <Note tone="amber" action={toSettings}>
          The token cannot be shown while ShowOnce’s key is locked.
        </Note>
      )}
    </Section>
  );
}

function Clients({ clients }: { clients: ConnectedClient[] }): ReactNode {
  return (
    <Section title="Using ShowOnce now">
      <ul className="panel rows">
        {clients.length === 0 && (
          <li className="quiet">None yet. An app that you have connected appears here while it is open.</li>
        )}
        {clients.map((client) => (
          <li key={client.id} className="row">
            <span className="dot" data-tone="green" />
            <Text weight="medium" className="grow">
              {client.name} <span className="quiet">{client.version}</span>
            </Text>
            <Text color="gray">
              {client.transport === 'http' ? 'By address' : 'By config'} · {whenText(client.connectedAt)}
            </Text>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ConnectScreen(): ReactNode {
  const { serving, config, apps } = useConnect();
  const paused = useSettings((state) => state.settings.paused);
  useEffect(() => {
    void loadConfig();
    void loadApps();
    // Meanwhile the person may have installed an app, or it may have written its settings afresh.
    addEventListener('focus', loadApps);
    return () => removeEventListener('focus', loadApps);
  }, []);
  return (
    <Page title="Connect" lead="Let an AI app use your published flows. They keep working when this window is closed.">
      {paused && <Note tone="amber">Serving is paused. AI apps can connect, but none of their calls run.</Note>}
      {config?.ok && config.value.warning && <Note tone="amber">{translate(config.value.warning)}</Note>}
      {apps && (apps.ok ? <Apps apps={apps.value} /> : <ProblemNote problem={apps.problem} />)}
      <OtherApps serving={serving} />
      <Clients clients={serving.clients} />
    </Page>
  );
}
