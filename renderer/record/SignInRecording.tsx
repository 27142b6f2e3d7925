import { Button } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import type { RecordingView } from '../../shared/operations/recording';
import type { SignInKey } from '../../shared/operations/sign-ins';
import { Note } from '../parts/Notes';
import { Page } from '../parts/Page';
import { nameOf } from '../sign-ins/store';
import { stopRecording, useRecord } from './store';

/** A recording from which only the way to sign in is kept. */
export function SignInRecording({ view, signIn }: { view: RecordingView; signIn: SignInKey }): ReactNode {
  const stopping = useRecord((state) => state.busy === 'stopping');
  const actions = (
    <>
      <Button size="3" variant="soft" color="gray" onClick={() => stopRecording(true)}>
        Cancel
      </Button>
      <Button size="3" loading={stopping} onClick={() => stopRecording(false)}>
        I am signed in
      </Button>
    </>
  );
  return (
    <Page title="Recording the sign-in" lead={nameOf(signIn)} actions={actions}>
      <Note tone="gray">
        {view.signInSteps.length > 0
          ? 'ShowOnce has seen the password. Once the site has let you in, press “I am signed in”.'
          : 'Sign in as usual in the browser. Every flow of this account will then sign in the same way.'}
      </Note>
    </Page>
  );
}
