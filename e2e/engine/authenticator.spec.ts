/** Signing in with codes that ShowOnce makes from an authenticator's key. */
import { expect, type Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { CODE_FORM, Office } from './accounts';
import { test, type } from './studio';

const BOXES = `<p>Enter the code</p><form method=post action=/code
  oninput="event.target.nextElementSibling ? event.target.nextElementSibling.focus() : this.submit()">
  ${'<input name=code maxlength=1 style="width: 30px">'.repeat(6)}</form>`;

function codesSent({ site }: Office): string[] {
  return site.posted('/code').map(({ code = '' }) => code.replaceAll('|', ''));
}

test('split boxes get a code that is not spent, and only when the site asks', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const office = new Office(site);
  office.codeForm = BOXES;
  const flow = await office.record(studio, (page: Page) =>
    type(page.locator('[name=code]').first(), office.totp.generate()),
  );
  expect(flow.sentences).toEqual(['Open site', 'Return the text as “owner”']);
  await studio.host.call('setAuthenticator', { ...office.key(), key: office.totp.toString() });
  for (let round = 0; round < 2; round++) {
    office.sessions.clear();
    expect(await flow.result()).toBe('Desk of alice');
  }
  expect(new Set(codesSent(office)).size).toBe(3);

  office.codeForm = undefined;
  office.sessions.clear();
  expect(await flow.result()).toBe('Desk of alice');
  expect(codesSent(office)).toHaveLength(3);
});

test('a code that the recording never saw is given, from SHOWONCE_SECRET_TOTP too', async ({ studio, site }) => {
  const office = new Office(site);
  const flow = await office.record(studio);
  office.codeForm = CODE_FORM;
  office.sessions.clear();
  const run = (key: string) => studio.cli.run(['run', flow.flow.name], { SHOWONCE_SECRET_TOTP: key });
  expect((await run(office.totp.toString())).stdout).toContain('Desk of alice');
  expect(codesSent(office)).toHaveLength(1);
});

test('a refused code is followed by one other, and then by none', { tag: '@slow' }, async ({ studio, site }) => {
  const office = new Office(site);
  office.codeForm = CODE_FORM;
  const flow = await office.record(studio, async (page) => {
    await type(page.getByLabel('Code'), '000000\n');
    await page.getByText('Wrong code').waitFor();
    await type(page.getByLabel('Code'), office.totp.generate());
    await page.getByRole('button', { name: 'Continue' }).click();
  });
  const state = async () => (await studio.host.call('listSignIns')).find((each) => each.site === site.url);
  const failure = async () => (await flow.run()).problem?.message;
  expect(await state()).toMatchObject({ state: 'ready', authenticator: 'asked' });
  office.sessions.clear();
  expect(await failure()).toContain('asks for a one-time code');
  expect((await state())?.state).toBe('signed_out');

  await studio.host.call('setAuthenticator', { ...office.key(), key: new TOTP({ period: 3 }).toString() });
  expect(await failure()).toBe('The site did not accept the authenticator’s code. It says: “Wrong code.”');
  expect(await failure()).toContain('did not accept the authenticator’s code');
  expect(await failure()).toContain('no more were tried');
  expect(codesSent(office)).toHaveLength(4);
  expect((await state())?.state).toBe('code_refused');

  await studio.host.call('setAuthenticator', { ...office.key(), key: office.totp.toString() });
  expect(await flow.result()).toBe('Desk of alice');
  expect(codesSent(office)).toHaveLength(5);
});
