import { Badge, Button, DropdownMenu, IconButton, Link, Text } from '@radix-ui/themes';
import { CircleCheck, Cookie, Ellipsis, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { shortAddress } from '../../shared/address';
import type { SignInState, SignInView } from '../../shared/operations/sign-ins';
import { Confirm } from '../parts/Confirm';
import { count, whenText } from '../parts/format';
import { ProblemNote } from '../parts/Notes';
import { recordSignIn } from '../record/store';
import { openFlow } from '../shell/navigation';
import { ByHandDialog } from '../step-in/ByHandDialog';
import { AuthenticatorDialog } from './AuthenticatorDialog';
import { PasswordDialog } from './PasswordDialog';
import { changed, forgetSignIn, idOf, keyOf, nameOf, removeAuthenticator, signInNow, useSignIns } from './store';

const FLOWS_SHOWN = 3;
const STATES: Record<SignInState, string> = {
  ready: 'Ready',
  session_only: 'No password saved',
  no_password: 'Needs the password',
  password_refused: 'Password refused',
  code_refused: 'Codes refused',
  signed_out: 'Could not sign in',
  unreadable: 'Needs renewing',
};

type Opened = 'password' | 'authenticator' | 'forget' | 'remove' | 'by-hand';

function State({ signIn: { state, usedAt } }: { signIn: SignInView }): ReactNode {
  const isFine = state === 'ready' || state === 'session_only';
  return (
    <div className="sign-in-state">
      <Text size="2" weight="medium" className="status" color={state === 'ready' ? 'green' : isFine ? 'gray' : 'amber'}>
        {state === 'ready' ? <CircleCheck /> : isFine ? <Cookie /> : <TriangleAlert />}
        {STATES[state]}
      </Text>
      <Text as="div" size="1" color="gray">
        {usedAt ? `Last used: ${whenText(usedAt)}` : 'Nothing is saved'}
      </Text>
    </div>
  );
}

function Flows({ flows }: Pick<SignInView, 'flows'>): ReactNode {
  const [showsAll, setShowsAll] = useState(flows.length <= FLOWS_SHOWN + 1);
  const link = (words: string, act: () => void): ReactNode => (
    <Link asChild color="indigo">
      <button type="button" onClick={act}>
        {words}
      </button>
    </Link>
  );
  return (
    <Text as="p" size="1" color="gray" className="sign-in-flows">
      {flows.length > 0 ? 'Used by ' : 'No flow uses it'}
      {flows.slice(0, showsAll ? undefined : FLOWS_SHOWN).map(({ id, title }, index) => (
        <Fragment key={id}>
          {index > 0 && ', '}
          {link(title, () => openFlow(id))}
        </Fragment>
      ))}
      {!showsAll && <> and {link(`${flows.length - FLOWS_SHOWN} more`, () => setShowsAll(true))}</>}
    </Text>
  );
}

function forgettingText({ flows, passwords }: SignInView): string {
  const what = passwords.length > 0 ? 'session, password and authenticator' : 'cookies and stored data';
  const effect =
    flows.length > 0 && passwords.length > 0
      ? ` ${count(flows.length, 'flow')} cannot sign in until you give the password again.`
      : '';
  return `ShowOnce deletes its ${what}.${effect} This cannot be undone.`;
}

export function SignInRow({ signIn }: { signIn: SignInView }): ReactNode {
  const { site, account, state, passwords, authenticator } = signIn;
  const [opened, setOpened] = useState<Opened>();
  const trial = useSignIns(({ trials }) => trials[idOf(signIn)]);
  const name = nameOf(signIn);
  const close = (): void => setOpened(undefined);
  const item = (words: string, act: () => unknown, color?: 'red'): ReactNode => (
    <DropdownMenu.Item color={color} onSelect={act}>
      {words}
    </DropdownMenu.Item>
  );
  const hasPassword = passwords.length > 0;
  const hasForm = passwords.includes('form');
  const needsPassword = /^(no_password|password_refused|unreadable)$/.test(state);
  return (
    <li className="stack" aria-label={name}>
      <div className="sign-in-row">
        <div className="grow">
          <Text as="div" size="3" weight="bold" truncate>
            {shortAddress(site)}
          </Text>
          <div className="flow-facts">
            {account && (
              <Text size="2" truncate>
                {account}
              </Text>
            )}
            {authenticator === 'set' && <Badge color="gray">Authenticator</Badge>}
            {authenticator === 'asked' && <Badge color="amber">Asks you for a code</Badge>}
          </div>
          <Flows flows={signIn.flows} />
        </div>
        <State signIn={signIn} />
        <div className="sign-in-action">
          {hasPassword && needsPassword && <Button onClick={() => setOpened('password')}>Give password</Button>}
          {hasPassword && !needsPassword && (
            <Button variant="soft" loading={trial === 'running'} onClick={() => signInNow(signIn)}>
              Sign in now
            </Button>
          )}
        </div>
        <DropdownMenu.Root>
          <DropdownMenu.Trigger>
            <IconButton variant="ghost" color="gray" aria-label={`More for ${name}`}>
              <Ellipsis />
            </IconButton>
          </DropdownMenu.Trigger>
          <DropdownMenu.Content align="end" variant="soft">
            {hasPassword && item('Change the saved password…', () => setOpened('password'))}
            {hasForm &&
              item(`${authenticator === 'set' ? 'Replace the' : 'Set up an'} authenticator…`, () =>
                setOpened('authenticator'),
              )}
            {authenticator === 'set' && item('Remove the authenticator…', () => setOpened('remove'))}
            {hasForm && item('Record the sign-in again', () => recordSignIn(signIn.address, keyOf(signIn)))}
            {item('Sign in with a plain browser…', () => setOpened('by-hand'))}
            {signIn.isStored && <DropdownMenu.Separator />}
            {signIn.isStored && item('Forget…', () => setOpened('forget'), 'red')}
          </DropdownMenu.Content>
        </DropdownMenu.Root>
      </div>
      {state === 'unreadable' && (
        <Text as="p" size="2" color="gray">
          It was encrypted with another key, as on another computer, and cannot be read here.
        </Text>
      )}
      {typeof trial === 'object' && <ProblemNote problem={trial} />}
      {opened === 'password' && <PasswordDialog signIn={signIn} onClose={close} />}
      {opened === 'authenticator' && <AuthenticatorDialog signIn={signIn} onClose={close} />}
      {opened === 'by-hand' && (
        <ByHandDialog
          url={signIn.address}
          site={site}
          account={account}
          onSaved={() => changed(signIn, `Saved the sign-in of ${name}.`)}
          onClose={close}
        />
      )}
      <Confirm
        open={opened === 'forget'}
        title={`Forget ${name}?`}
        text={forgettingText(signIn)}
        yes="Forget"
        no="Keep it"
        onYes={() => forgetSignIn(signIn)}
        onClose={close}
      />
      <Confirm
        open={opened === 'remove'}
        title="Remove the authenticator?"
        text="ShowOnce deletes its key. When the site asks for a code, you will have to give it yourself."
        yes="Remove"
        no="Keep it"
        onYes={() => removeAuthenticator(signIn)}
        onClose={close}
      />
    </li>
  );
}
