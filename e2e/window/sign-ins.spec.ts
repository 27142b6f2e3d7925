import { expect } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import type { Flow } from '../../shared/flow';
import { targetOf } from '../../shared/steps';
import { Authenticator } from '../../shared/totp';
import { test } from '../support/app';

const KEY = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';
const PASSWORD = 'c0rrect horse&battery';

function flowOf(account: string): Flow {
  const flow = orderFlow({ name: `orders_${account}`, title: `Orders of ${account}` });
  const [site = ''] = flow.sites;
  const [target] = flow.steps.flatMap((step) => targetOf(step) ?? []);
  if (!target) throw new Error('The sample flow has no target.');
  const steps: Flow['steps'] = [
    { id: 'in-1', kind: 'open', url: `${site}/login` },
    { id: 'in-2', kind: 'secret', secret: 'password', site, target },
  ];
  return { ...flow, signIn: { account, steps } };
}

test('the Sign-ins screen takes a password and an authenticator, and forgets them', { tag: '@slow' }, async ({
  app,
}) => {
  const window = await app.launch();
  const shoot = (name: string) =>
    window.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  await app.call('setSetting', { key: 'guideDone', value: true });
  await window.getByRole('button', { name: 'Sign-ins' }).click();
  await expect(window.getByText('No sign-ins yet')).toBeVisible();
  const { keyProtection } = await app.call('getSystem');
  await expect(window.getByRole('main')).toContainText(
    keyProtection === 'file' ? 'only a private file' : 'keychain protects the key',
  );
  for (const account of ['alice', 'bob']) await app.addFlow(flowOf(account));
  const rows = window.getByRole('list', { name: 'Sign-ins' }).getByRole('listitem');
  await expect(rows).toHaveText([/alice.*Used by Orders of alice.*Needs the password/, /bob.*Needs the password/]);

  await rows.first().getByRole('button', { name: 'Give password' }).click();
  await window.keyboard.press('Enter');
  await expect(window.getByRole('alert')).toHaveText('The password is empty.');
  await window.getByRole('dialog').getByLabel('Password').fill(PASSWORD);
  await window.keyboard.press('Enter');
  await expect(rows).toHaveText([/Ready.*Last used: Today/, /Needs the password/]);

  const choose = async (action: string): Promise<void> => {
    await window.getByRole('button', { name: 'More for alice' }).click();
    await shoot('menu');
    await window.getByRole('menuitem', { name: action }).click();
  };
  await choose('Set up an authenticator');
  await window.getByLabel('Setup key').fill('123 456');
  await window.getByRole('button', { name: 'Save' }).click();
  await expect(window.getByRole('alert')).toContainText('That is a code');
  await window.getByLabel('Setup key').fill(KEY.toLowerCase().replace(/.{4}/g, '$& '));
  await expect(async () => {
    const shown = await window.getByTestId('present-code').innerText();
    expect(shown.replace(' ', '')).toBe(new Authenticator(KEY).codeAt(Date.now()).code);
  }).toPass();
  await shoot('authenticator');
  await window.getByRole('button', { name: 'Save' }).click();
  await expect(rows.first()).toContainText('Authenticator');
  expect(JSON.stringify(await app.call('listSignIns'))).not.toMatch(new RegExp(`${KEY}|c0rrect`, 'i'));

  await window.getByRole('button', { name: 'Record', exact: true }).click();
  await window.getByLabel('Where does the task start?').fill(flowOf('alice').sites[0] ?? '');
  await window.getByLabel('How should the browser start?').click();
  await expect(window.getByRole('option')).toHaveText(['Signed in as alice', 'Signed out']);
  await shoot('record');
  await window.keyboard.press('Escape');

  await window.getByRole('button', { name: 'Sign-ins' }).click();
  await choose('Forget');
  await window.getByRole('button', { name: 'Forget' }).click();
  await expect(rows.first()).toHaveText(/Needs the password.*Nothing is saved/);
  await expect(rows.first()).not.toContainText('Authenticator');
});
