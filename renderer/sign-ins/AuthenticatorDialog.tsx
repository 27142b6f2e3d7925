import { Text, TextField } from '@radix-ui/themes';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { SignInView } from '../../shared/operations/sign-ins';
import { messageOf } from '../../shared/problem';
import { Authenticator } from '../../shared/totp';
import { call } from '../host';
import { Field } from '../parts/Field';
import { FormDialog } from '../parts/FormDialog';
import { count } from '../parts/format';
import { changed, keyOf, nameOf } from './store';

const TICK_MS = 250;

/** Made from the key that was just pasted. A saved key never comes back to the window. */
function PresentCode({ authenticator }: { authenticator: Authenticator }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const { code, msLeft } = authenticator.codeAt(now);
  const half = Math.ceil(code.length / 2);
  return (
    <div className="panel padded row">
      <Text size="7" weight="bold" className="present-code" data-testid="present-code">
        {code.slice(0, half)} {code.slice(half)}
      </Text>
      <Text size="2" color="gray" className="grow">
        Your authenticator app should show this code. It changes in {count(Math.ceil(msLeft / 1000), 'second')}.
      </Text>
    </div>
  );
}

function read(key: string): Authenticator | string {
  try {
    return new Authenticator(key);
  } catch (error) {
    return messageOf(error);
  }
}

export function AuthenticatorDialog({ signIn, onClose }: { signIn: SignInView; onClose(): void }): ReactNode {
  const [key, setKey] = useState('');
  const [fault, setFault] = useState<string>();
  const authenticator = useMemo(() => read(key), [key]);

  async function save(): Promise<void> {
    const result = await call('setAuthenticator', { ...keyOf(signIn), key });
    if (!result.ok) return setFault(result.problem.message);
    onClose();
    await changed(signIn, 'Saved the authenticator. ShowOnce now makes the codes.');
  }

  return (
    <FormDialog
      title={`Authenticator for ${nameOf(signIn)}`}
      lead="With the key, ShowOnce makes the same codes as your authenticator app, and signs in without you. The password and the key are then both on this computer."
      onSave={save}
      onClose={onClose}
    >
      <Field
        label="Setup key"
        fault={fault}
        hint="The site shows it when you set up an authenticator app, often behind “Can’t scan the code?”. A link that starts with otpauth:// works too."
      >
        {(control) => (
          <TextField.Root
            {...control}
            type="password"
            autoComplete="off"
            placeholder="Paste it here"
            value={key}
            onChange={(event) => {
              setKey(event.target.value);
              setFault(undefined);
            }}
          />
        )}
      </Field>
      {typeof authenticator !== 'string' && <PresentCode authenticator={authenticator} />}
    </FormDialog>
  );
}
