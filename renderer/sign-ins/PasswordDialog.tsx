import { TextField } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import type { SignInView } from '../../shared/operations/sign-ins';
import { call } from '../host';
import { ChoiceField } from '../parts/Choice';
import { Field } from '../parts/Field';
import { FormDialog } from '../parts/FormDialog';
import { changed, keyOf, nameOf } from './store';

const KINDS = [
  ['form', 'The one for the site’s sign-in form'],
  ['prompt', 'The one that the browser asks for first'],
] as const;

export function PasswordDialog({ signIn, onClose }: { signIn: SignInView; onClose(): void }): ReactNode {
  const [of, setOf] = useState(signIn.passwords[0] ?? 'form');
  const [password, setPassword] = useState('');
  const [fault, setFault] = useState<string>();

  async function save(): Promise<void> {
    const result = await call('setPassword', { ...keyOf(signIn), of, password });
    if (!result.ok) return setFault(result.problem.message);
    onClose();
    await changed(signIn, 'Saved the password. “Sign in now” tries it.');
  }

  return (
    <FormDialog
      title={`Password for ${nameOf(signIn)}`}
      lead="Type the one that the site takes now. This changes only what ShowOnce has saved."
      onSave={save}
      onClose={onClose}
    >
      {signIn.passwords.length > 1 && (
        <ChoiceField label="Which one?" options={KINDS} value={of} onChange={(kind: typeof of) => setOf(kind)} />
      )}
      <Field label="Password" fault={fault}>
        {(control) => (
          <TextField.Root
            {...control}
            type="password"
            autoComplete="off"
            value={password}
            onChange={(event) => setPassword(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}
