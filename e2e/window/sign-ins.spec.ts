import { expect } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import type { Flow } from '../../shared/flow';
import { targetOf } from '../../shared/steps';
import { Authenticator } from '../../shared/totp';
import { FORM, Office, PASSWORD, signIn } from '../engine/accounts';
import { Site } from '../engine/site';
import { point } from '../engine/studio';
import { test } from '../support/app';
import { RecordingBrowser } from './recording-browser';

const KEY = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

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

test('a sign-in is tried from the screen, and recorded again when its form has changed', { tag: '@slow' }, async ({
  app,
  cli,
}) => {
  const site = await new Site().start();
  const office = new Office(site);
  const browser = new RecordingBrowser(cli.folder);
  const window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
  await app.call('setSetting', { key: 'guideDone', value: true });
  await app.call('startRecording', { url: site.url });
  const page = await browser.page();
  await signIn(page);
  await point(page.locator('#owner'));
  await app.call('stopRecording', {});

  office.password = 'changed-elsewhere-1';
  await window.getByRole('button', { name: 'Sign-ins' }).click();
  const row = window.getByRole('list', { name: 'Sign-ins' }).getByRole('listitem');
  await row.getByRole('button', { name: 'Sign in now' }).click();
  await expect(row.getByRole('alert')).toContainText('It says: “Wrong password.”');
  await expect(row).toContainText('Password refused');
  await window.screenshot({ path: test.info().outputPath('refused.png') });

  office.form = FORM.replace('User', 'Login name');
  await row.getByRole('button', { name: 'More for' }).click();
  await window.getByRole('menuitem', { name: 'Record the sign-in again' }).click();
  await expect(window.getByRole('heading', { name: 'Recording the sign-in' })).toBeVisible();
  await expect(async () => void (await browser.page())).toPass();
  const again = await browser.page();
  await signIn(again, 'alice', office.password);
  await again.getByText('Desk of alice').waitFor();
  await window.screenshot({ path: test.info().outputPath('renewing.png') });
  await window.getByRole('button', { name: 'I am signed in' }).click();
  await expect(row).toContainText('Ready');
  await row.getByRole('button', { name: 'Sign in now' }).click();
  await expect(window.getByText('Signed in as alice')).toBeVisible();
  expect(await app.call('listFlows')).toHaveLength(1);
  await site.stop();
});
