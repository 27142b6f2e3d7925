import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { ownPorts } from '../../electron/mcp/exposure';
import { redirect, Site } from '../engine/site';
import { test } from './model';

const PASSWORD = 'c0rrect-h0rse-9';

test('pages outside the list are not asked for, and leave no step', async ({ model, site }) => {
  const away = `${site.otherUrl}/away`;
  site.on('/hop', () => redirect(away)).on('/next', '<h1>Next page</h1>');
  site.on(
    '/',
    `<a href="${away}">Plain</a> <a href=/hop>Hop</a> <a href="${away}" target=_blank rel=noopener>Popup</a> <a href=/missing>Missing</a> <a href=/next>Next</a>
    <form method=post action="${away}"><button>Send</button></form>`,
  );
  expect(await model.fail('navigate_to_url', { url: pathToFileURL(__filename).href })).toContain('only http and https');
  expect((await model.try('navigate_to_url', { url: `${site.url}/hop` })).problem).toMatchObject({
    code: 'off_site',
    site: site.otherUrl,
  });
  expect(await model.fail('navigate_to_url', { url: `${site.url}/missing` })).toMatch(
    /signed out\.\n.*404.*\nNo page is open now\.$/,
  );
  await model.do('navigate_to_url', { url: site.url });
  for (const target of ['Plain', 'Hop', 'Popup', 'Send'])
    expect(await model.fail('click_element', { target })).toMatch(/not among the sites.* Only the user can allow it/);
  expect(await model.fail('evaluate_script', { script: '1' })).toContain('not allowed scripts');
  await model.fail('click_element', { target: 'Missing' });
  await model.do('navigate_to_url', { url: 'back' });
  await model.do('click_element', { target: 'Next' });
  expect(await model.fail('save_flow', { name: 'click_element' })).toContain('name of a browser tool');
  await model.do('save_flow', { name: 'go_next' });
  expect(await model.sentences('go_next')).toEqual(['Open site', 'Click “Next”']);
  expect((await model.flow('go_next')).sites).toEqual([site.url]);
  expect(site.asked.map(({ path }) => path)).not.toContain('/away');
});

test('nothing reaches a port on which ShowOnce serves', async ({ model, site }) => {
  const own = await new Site().on('*', 'Own').start();
  const port = Number(new URL(own.url).port);
  ownPorts.add(port);
  site.on('/hop', () => redirect(`${own.otherUrl}/hopped`));
  site.on(
    '/',
    `<img src="http://127.1:${port}/a"><iframe src="${own.url}/b"></iframe><img src=/hop><a href=/hop>Hop</a>`,
  );
  model.open({ mayVisit: () => true, allowScripts: () => true });
  expect(await model.fail('navigate_to_url', { url: `http://2130706433:${port}/` })).toContain('own server');
  await model.do('navigate_to_url', { url: site.url });
  const script = `fetch('${own.otherUrl}/c', { mode: 'no-cors' }).then(() => 'reached', () => 'stopped')`;
  expect(await model.do('evaluate_script', { script })).toBe('"stopped"');
  expect(await model.fail('click_element', { target: 'Hop' })).toContain('own server');
  expect(own.asked).toEqual([]);
  ownPorts.delete(port);
  await own.stop();
});

test('a secret goes by name, only into its field, and its sign-in only where allowed', async ({ model, site }) => {
  let session = 'first-session-token-0123456789';
  const form =
    '<form method=post action=/login><label>User <input name=user></label><label>Password <input type=password name=pw></label><button>Sign in</button></form>';
  site.on('/login', ({ fields }) =>
    fields.pw === PASSWORD ? redirect('/', { 'set-cookie': `sid=${session}; HttpOnly` }) : form,
  );
  site.on('/', ({ headers }) =>
    headers.cookie?.includes(session)
      ? `<h1>Account</h1><p>Yours: ${PASSWORD} ${session}</p><p>Balance: <b id=sum>12 pounds</b></p>`
      : redirect('/login'),
  );
  model.open({ secrets: { password: PASSWORD } });
  await model.do('navigate_to_url', { url: site.url });
  expect(await model.fail('fill_input', { target: 'User', value: '{{secret:password}}' })).toContain(
    'only into a field for passwords',
  );
  await model.do('fill_input', { target: 'User', value: 'ann' });
  expect(await model.do('fill_input', { target: 'Password', value: '{{secret:password}}', submit: true })).toContain(
    'Yours: ••• •••',
  );
  await model.do('get_page_content');
  await model.do('extract_structured_data', { target: '"12 pounds"', name: 'balance', as: 'value' });
  await model.do('save_flow', { name: 'get_balance' });
  expect((await model.flow('get_balance')).signIn?.account).toBe('ann');

  session = 'second-session-token-0123456789';
  model.open();
  expect(await model.do('start_exploring', { url: site.url })).toContain('heading "Account"');
  model.open({ mayUseSignIn: () => false });
  expect(await model.do('start_exploring', { url: site.url })).toContain('textbox "Password"');
  await model.fail('fill_input', { target: 'Password', value: '{{secret:password}}' });
  expect(await model.fail('start_exploring', { from_flow: 'get_balance' })).toContain('not allowed the saved sign-in');
  expect(await model.result('get_balance')).toEqual({ balance: '12 pounds' });
  expect(JSON.stringify([model.heard, await model.flow('get_balance')])).not.toMatch(/h0rse|session-token/);
});

test('a change waits for the person, whether its button says so or not', async ({ model, site }) => {
  site.on('/notes', () => ({ json: { ok: true } })).on('/list', '<h1>All notes</h1>');
  const send = "fetch('/notes', { method: 'POST', body: 'text=' + note.value }).then(() => out.textContent = 'Stored')";
  site.on(
    '/',
    `<label>Note <input id=note></label><button onclick="${send}">Save</button><button onclick="${send}">Whatever</button><p id=out></p><a href=/list>Notes</a>`,
  );
  const asked: string[] = [];
  let answer = false;
  model.open({ confirm: async (sentence) => asked.push(sentence) > 0 && answer });
  await model.do('navigate_to_url', { url: site.url });
  await model.do('fill_input', { target: 'Note', value: 'Milk' });
  for (const target of ['Save', 'Whatever'])
    expect((await model.try('click_element', { target })).problem?.code).toBe('stopped');
  expect(site.posted('/notes')).toEqual([]);
  answer = true;
  expect(await model.do('click_element', { target: 'Whatever' })).toContain('Stored');
  await model.do('click_element', { target: 'Notes' });
  expect(asked).toEqual(['Click “Save”', 'Click “Whatever”', 'Click “Whatever”']);
  await model.do('save_flow', { name: 'add_note' });
  expect((await model.flow('add_note')).steps.map(({ changes }) => changes)).toEqual([
    undefined,
    undefined,
    true,
    undefined,
  ]);

  model.open();
  expect(await model.do('start_exploring', { from_flow: 'add_note' })).toContain('It stopped before step 3');
  expect(site.posted('/notes')).toEqual([{ text: 'Milk' }]);
  model.open({ confirm: async () => true });
  await model.do('start_exploring', { from_flow: 'add_note', inputs: { note: 'Eggs' } });
  await model.do('extract_structured_data', { target: 'All notes heading', name: 'heading' });
  await model.do('save_flow', { name: 'add_and_read' });
  expect(await model.result('add_and_read', { note: 'Tea' })).toEqual({ heading: 'All notes' });
  expect(site.posted('/notes').map(({ text }) => text)).toEqual(['Milk', 'Eggs', 'Tea']);
});
