import { KeyRound } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Note, ProblemNote } from '../parts/Notes';
import { EmptyState, Page, Section } from '../parts/Page';
import { loadSystem, useSettings } from '../settings/store';
import { SignInRow } from './SignInRow';
import { followSignIns, idOf, useSignIns } from './store';
import './sign-ins.css';

function KeyNote(): ReactNode {
  const protection = useSettings((state) => state.system?.keyProtection);
  if (protection === 'keychain')
    return <Note tone="green">Sign-ins are encrypted, and this computer’s keychain protects the key.</Note>;
  return (
    protection === 'file' && (
      <Note tone="amber">
        Sign-ins are encrypted, but no keychain protects the key, because none was available. The key is only a private
        file in ShowOnce’s data folder. Any program that runs as you, or a copy of that folder, can unlock them.
      </Note>
    )
  );
}

export function SignInsScreen(): ReactNode {
  const { signIns, problem } = useSignIns();
  useEffect(followSignIns, []);
  useEffect(() => void loadSystem(), []);
  const { accounts, others } = Object.groupBy(signIns ?? [], ({ account, passwords }) =>
    account || passwords.length > 0 ? 'accounts' : 'others',
  );
  const list = (label: string, some: typeof signIns): ReactNode =>
    some && (
      <ul className="panel rows" aria-label={label}>
        {some.map((signIn) => (
          <SignInRow key={idOf(signIn)} signIn={signIn} />
        ))}
      </ul>
    );
  return (
    <Page title="Sign-ins" lead="The accounts that your flows use. AI apps never see their passwords.">
      <div className="stack">
        {problem ? <ProblemNote problem={problem} /> : <KeyNote />}
        {list('Sign-ins', accounts)}
      </div>
      {signIns?.length === 0 && (
        <EmptyState
          icon={<KeyRound />}
          title="No sign-ins yet"
          text="Sign in as usual while you record a flow. ShowOnce then keeps you signed in to that site."
        />
      )}
      {others && (
        <Section title="Other sites" lead="ShowOnce keeps their cookies, and has no password for them.">
          {list('Other sites', others)}
        </Section>
      )}
    </Page>
  );
}
