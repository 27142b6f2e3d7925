import type { ReactElement } from 'react';
import { useSubmit } from '../api';
import { PASSWORD, USERNAME } from '../data';
import { TextField } from '../parts/Field';
import { Page } from '../parts/Page';
import { Problems } from '../parts/Problems';
import { navigate } from '../router';

export function SignIn(): ReactElement {
  const { submit, sending, problems } = useSubmit('/sign-in', () => navigate('/stock'));
  return (
    <div className="sign-in">
      <span className="brand">Practice back office</span>
      <Page title="Welcome" lead="This site runs on your own computer." loading={sending}>
        <form
          className="card stack"
          onSubmit={(event) => {
            event.preventDefault();
            void submit(Object.fromEntries(new FormData(event.currentTarget)));
          }}
        >
          <Problems problems={problems} />
          <TextField label="Username" name="username" autoComplete="username" autoCapitalize="none" />
          <TextField label="Password" name="password" type="password" autoComplete="current-password" />
          <button type="submit" className="primary" disabled={sending}>
            Sign in
          </button>
        </form>
        <p className="hint">
          Use <code>{USERNAME}</code> and <code>{PASSWORD}</code>
        </p>
      </Page>
    </div>
  );
}
