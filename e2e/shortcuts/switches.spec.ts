/** When a shortcut must not be used, however honest the site is. */
import { expect } from '@playwright/test';
import { point, test, type } from '../engine/studio';
import { Caller, FIRST_WORDS, usedShortcut } from './caller';
import { find, serverSite, table } from './directory';

test('the flow’s switch and the setting each turn it off, and on again', async ({ studio, site }) => {
  serverSite(site, (word) => table(find(word)));
  const caller = await Caller.record(studio, site);
  const { id } = caller.recorded.detail;
  await caller.switchOn();

  expect(await studio.host.call('setShortcut', { id, on: false })).toMatchObject({ state: 'off', offBy: 'flow' });
  expect(usedShortcut(await caller.ask('globex'))).toBe(false);
  await studio.host.call('setShortcut', { id, on: true });
  await caller.switchOn();

  await studio.cli.output('config', 'set', 'shortcuts', 'false');
  try {
    expect(await studio.host.call('getShortcut', { id })).toMatchObject({ state: 'off', offBy: 'setting' });
    expect(usedShortcut(await caller.ask('globex'))).toBe(false);
  } finally {
    await studio.host.call('setSetting', { key: 'shortcuts', value: true });
  }
  await caller.switchOn();
});

test('an edit does not inherit the shortcut of the version before', async ({ studio, site }) => {
  const inLeeds = (word: string) => find(word).filter(({ city }) => city === 'Leeds');
  serverSite(site, (word, { fields }) => table(fields.leeds ? inLeeds(word) : find(word)));
  site.on(
    '/leeds',
    '<form action=/search><input type=hidden name=leeds value=1><label>Customer <input name=q></label></form>',
  );
  const caller = await Caller.record(studio, site);
  await caller.switchOn();
  const { steps } = caller.recorded.flow;
  await caller.recorded.edit({
    steps: steps.map((step) => (step.kind === 'open' ? { ...step, url: `${site.url}/leeds` } : step)),
  });
  caller.truth = inLeeds;
  await caller.ask('globex', 'initech');
});

for (const method of ['post', 'get']) {
  test(`a flow that saves by ${method} never has one, and saves once for each call`, async ({ studio, site }) => {
    const saved: string[] = [];
    site.on(
      '/',
      `<form method=${method} action=/add><label>Customer <input name=q></label><button>Save</button></form>`,
    );
    site.on('/add', ({ fields: { q = '' } }) => {
      saved.push(q);
      return `<p role=status>Saved.</p>${table(find(q))}`;
    });
    const { recorded } = await Caller.record(studio, site, async (page) => {
      await type(page.getByLabel('Customer'), 'acme');
      await page.getByRole('button', { name: 'Save' }).click();
      await point(page.getByText('Acme Tools'));
    });
    const flowId = recorded.detail.id;
    for (const customer of FIRST_WORDS) {
      const { id } = await studio.host.call('startRun', { flowId, inputs: { customer }, approved: true });
      const run = await studio.host.call('waitForRun', { id });
      expect([run.status, usedShortcut(run)]).toEqual(['done', false]);
    }
    expect(saved).toEqual(['acme', ...FIRST_WORDS]);
    if (method === 'post') expect((await studio.host.call('getShortcut', { id: flowId })).state).toBe('none');
  });
}
