import { Link, Text } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { parseAddress } from '../../shared/address';
import { toProblem } from '../../shared/problem';
import { accountsAt, startRecording, useRecord } from '../record/store';
import { loadSignIns, useSignIns } from '../sign-ins/store';
import { ByHandDialog } from './ByHandDialog';

async function record({ url, account }: { url: string; account: string }): Promise<void> {
  await loadSignIns();
  useRecord.setState({ account });
  await startRecording(url);
}

/** Offers to sign in with a plain browser, and then starts the recording. */
export function SignInFirst(): ReactNode {
  const [place, setPlace] = useState<{ url: string; account: string }>();
  const offer = (): void => {
    try {
      const { address, account: chosen } = useRecord.getState();
      const accounts = accountsAt(address, useSignIns.getState().signIns);
      const account = chosen === null ? '' : (accounts.find((each) => each === chosen) ?? accounts[0] ?? '');
      setPlace({ url: parseAddress(address), account });
    } catch (error) {
      useRecord.setState({ problem: toProblem(error) });
    }
  };
  return (
    <>
      <Text as="p" size="2" color="gray">
        Does the site refuse to let you sign in while recording?{' '}
        <Link asChild color="indigo" underline="always">
          <button type="button" onClick={offer}>
            Sign in with a plain browser first
          </button>
        </Link>
      </Text>
      {place && <ByHandDialog {...place} onSaved={() => record(place)} onClose={() => setPlace(undefined)} />}
    </>
  );
}
