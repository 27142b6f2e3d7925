import { Button, Link, Text, TextField } from '@radix-ui/themes';
import { CircleDot, CornerDownLeft, Globe, KeyRound, MousePointerClick } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { problemText } from '../../shared/problem';
import { recordPractice } from '../guide/store';
import { Field } from '../parts/Field';
import { ProblemNote } from '../parts/Notes';
import { Page } from '../parts/Page';
import { Tips } from '../parts/Tips';
import { loadSystem, useSettings } from '../settings/store';
import { SignInFirst } from '../step-in/SignInFirst';
import { AccountChoice } from './AccountChoice';
import { BrowserOffer } from './BrowserOffer';
import { LiveRecording } from './LiveRecording';
import { SignInRecording } from './SignInRecording';
import { startRecording, useRecord } from './store';

const TIPS = [
  {
    Icon: MousePointerClick,
    title: 'Do the task once',
    text: 'Whatever you type or choose can be different on each run.',
  },
  {
    Icon: KeyRound,
    title: 'Sign in as usual',
    text: 'Passwords stay encrypted on this computer. AI apps never see them.',
  },
  {
    Icon: CornerDownLeft,
    title: 'Point at the answer',
    text: 'Press “Return this”, then click the text or table that you want back.',
  },
];

function AddressForm(): ReactNode {
  const { address, busy, problem } = useRecord();
  const noneFound = useSettings((state) => state.system?.browser === null);
  useEffect(() => void loadSystem(), []);
  const needsBrowser = noneFound || problem?.code === 'no_browser';
  const fault = problem?.code === 'usage' ? problemText(problem) : undefined;
  return (
    <Page title="Record a flow" lead="A browser opens, and ShowOnce notes each thing that you do in it.">
      <form
        className="panel padded stack"
        onSubmit={(event) => {
          event.preventDefault();
          void startRecording(address);
        }}
      >
        <Field label="Where does the task start?" fault={fault} hint="The address of a site, with or without https://">
          {(control) => (
            <div className="row">
              <TextField.Root
                {...control}
                autoFocus
                size="3"
                className="grow"
                placeholder="example.com/orders"
                value={address}
                onChange={(event) => useRecord.setState({ address: event.target.value, problem: undefined })}
              >
                <TextField.Slot>
                  <Globe />
                </TextField.Slot>
              </TextField.Root>
              <Button size="3" type="submit" variant={needsBrowser ? 'soft' : 'solid'} disabled={busy === 'starting'}>
                <CircleDot />
                {busy === 'starting' ? 'Opening the browser…' : 'Start recording'}
              </Button>
            </div>
          )}
        </Field>
        <AccountChoice />
        {problem && !fault && problem.code !== 'no_browser' && <ProblemNote problem={problem} />}
      </form>
      {needsBrowser && <BrowserOffer />}
      {!needsBrowser && <SignInFirst />}
      <Tips as="ul" tips={TIPS} />
      <Text as="p" size="2" color="gray">
        Want to try it out first?{' '}
        <Link asChild color="indigo" underline="always">
          <button type="button" onClick={recordPractice}>
            Record on the practice site
          </button>
        </Link>
      </Text>
    </Page>
  );
}

export function RecordScreen(): ReactNode {
  const view = useRecord((state) => state.view);
  if (view?.renews) return <SignInRecording view={view} signIn={view.renews} />;
  return view ? <LiveRecording view={view} /> : <AddressForm />;
}
