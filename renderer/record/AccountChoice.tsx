import { type ReactNode, useEffect } from 'react';
import { ChoiceField } from '../parts/Choice';
import { followSignIns, useSignIns } from '../sign-ins/store';
import { accountsAt, useRecord } from './store';

export function accountWords(name: string | null): string {
  return name === null ? 'Signed out' : name ? `Signed in as ${name}` : 'With the cookies of earlier visits';
}

/** Shown once the address is that of a site with a saved sign-in. */
export function AccountChoice(): ReactNode {
  const { address, account } = useRecord();
  const signIns = useSignIns((state) => state.signIns);
  useEffect(followSignIns, []);
  const accounts = [...accountsAt(address, signIns), null];
  if (accounts.length === 1) return null;
  return (
    <ChoiceField
      label="How should the browser start?"
      hint="Start signed out to use another account."
      options={accounts.map((name, index) => [String(index), accountWords(name)] as const)}
      value={String(Math.max(0, account === undefined ? 0 : accounts.indexOf(account)))}
      onChange={(index) => useRecord.setState({ account: accounts[Number(index)] })}
    />
  );
}
