/** Accounts, the places where sites keep a session, and renewing and forgetting one. */
import { expect } from '@playwright/test';
import { beginApart, FORM, Office, PASSWORD, signIn } from './accounts';
import { redirect } from './site';
import { point, test, type } from './studio';

const SLOW = { tag: '@slow' };

test('two accounts on one site stay apart, and a recording can start from either', SLOW, async ({ studio, site }) => {
  const office = new Office(site);
  const alice = await office.record(studio);
  let page = await beginApart(studio, { url: site.url, account: null });
  await signIn(page, 'bob');
  await point(page.getByText('Desk of bob'));
  const bob = await studio.end();
  page = await beginApart(studio, { url: site.url, account: 'alice' });
  await point(page.getByText('Desk of alice'));
  const again = await studio.end();
  await expect(studio.recorder.call('startRecording', { url: site.url, account: 'eve' })).rejects.toThrow(
    'No sign-in as “eve”',
  );

  const desks = () => Promise.all([alice, bob, again].map((flow) => flow.result()));
  expect(await desks()).toEqual(['Desk of alice', 'Desk of bob', 'Desk of alice']);
  expect(site.posted('/login')).toHaveLength(2);
  office.sessions.clear();
  expect(await desks()).toEqual(['Desk of alice', 'Desk of bob', 'Desk of alice']);
  expect(site.posted('/login')).toHaveLength(4);

  // The site still knows the session, so only a browser that has lost it fails.
  await studio.host.call('forgetSignIn', office.key());
  expect((await alice.run()).problem?.message).toContain('No password is saved');
  expect(await bob.result()).toBe('Desk of bob');
  await studio.host.call('setPassword', { ...office.key(), of: 'form', password: PASSWORD });
  expect(await again.result()).toBe('Desk of alice');
});

test('a sign-in is renewed: now, and by recording a form that has changed', SLOW, async ({ studio, site }) => {
  const office = new Office(site);
  const flow = await office.record(studio);
  await studio.host.call('signInNow', office.key());
  const [first = ''] = office.sessions.keys();
  office.sessions.delete(first);
  expect(await flow.result()).toBe('Desk of alice');
  expect(site.posted('/login')).toHaveLength(2);

  // A page that only says no, with no form on it.
  site.on('/refuse', '<h1>Login failed</h1><a href=/login>Back</a>');
  office.form = FORM.replace('action=/login', 'action=/refuse');
  await expect(studio.host.call('signInNow', office.key())).rejects.toThrow('It says: “Login failed”');
  await expect(studio.host.call('signInNow', office.key())).rejects.toThrow('was not tried again');
  expect(await flow.result()).toBe('Desk of alice');

  office.password = 'changed-elsewhere-1';
  office.form = `<button onclick="box.showModal()">Log in</button><dialog id=box>${FORM.replace('User', 'Login name')}</dialog>`;
  const page = await beginApart(studio, { url: `${site.url}/login`, renews: office.key() });
  await page.getByText('Log in').click();
  await signIn(page, 'alice', office.password);
  await page.getByText('Desk of alice').waitFor();
  expect(await studio.recorder.call('stopRecording', {})).toEqual({ renewed: office.key() });
  office.sessions.clear();
  expect(await flow.result()).toBe('Desk of alice');
});

test('a sign-in in a pop-up, also when the provider asks nothing', SLOW, async ({ studio, site }) => {
  let [ticket, provider] = ['ticket-1', 'known-1'];
  site.on('/', ({ headers }) =>
    headers.cookie?.includes(ticket)
      ? '<p id=plan>Premium</p>'
      : `<button onclick="open('${site.otherUrl}/login', 'in', 'width=500,height=500')">Sign in with Acme</button>
        <script>onmessage = ({ data }) => fetch('/redeem', { method: 'POST', body: 'ticket=' + data }).then(() => location.reload())</script>`,
  );
  site.on('/redeem', ({ fields }) => ({ json: {}, delayMs: 150, headers: { 'set-cookie': `app=${fields.ticket}` } }));
  site.on('/login', ({ method, headers }) => {
    if (method === 'POST') return redirect('/login', { 'set-cookie': `provider=${provider}` });
    return headers.cookie?.includes(provider) ? `<script>opener.postMessage('${ticket}', '*'); close()</script>` : FORM;
  });
  const flow = await studio.record(site.url, async (page) => {
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByRole('button', { name: 'Acme' }).click()]);
    await signIn(popup).catch((error: Error) => expect(error.message).toContain('closed'));
    await point(page.getByText('Premium'));
  });
  expect(flow.sentences).toEqual(['Open site', 'Return the text as “plan”']);
  await flow.hurry(5);
  ticket = 'ticket-2';
  expect(await flow.result()).toBe('Premium');
  expect(site.posted('/login')).toHaveLength(1);
  [ticket, provider] = ['ticket-3', 'known-2'];
  expect(await flow.result()).toBe('Premium');
  expect(site.posted('/login')).toHaveLength(2);
});

test(
  'a session in a cookie, both storages and IndexedDB is refreshed, and outlives a restart',
  SLOW,
  async ({ studio, site }) => {
    // The site wants its token back from all four places, and gives a new one at each visit.
    let token = 0;
    const STORE = `const store = new Promise((done) => {
      const opening = indexedDB.open('auth');
      opening.onupgradeneeded = () => opening.result.createObjectStore('tokens');
      opening.onsuccess = () => done(() => opening.result.transaction('tokens', 'readwrite').objectStore('tokens'));
    });
    const ask = (request) => new Promise((done) => { request.transaction.oncomplete = () => done(request.result); });
    const keep = async (token) => {
      document.cookie = 'token=' + token;
      localStorage.token = sessionStorage.token = token;
      await ask((await store)().put(token, 'token'));
    };`;
    site.on('/login', ({ method }) =>
      method === 'POST' ? `<script type=module>${STORE} await keep('t${++token}'); location = '/';</script>` : FORM,
    );
    site.on('/check', ({ fields }) => ({ json: fields.held === Array(4).fill(`t${token}`).join() && `t${++token}` }));
    site.on(
      '/',
      `<p id=plan></p><script type=module>${STORE}
      const held = [/token=(\\w+)/.exec(document.cookie)?.[1], localStorage.token, sessionStorage.token, await ask((await store)().get('token'))];
      const next = await (await fetch('/check?held=' + held)).json();
      if (next) { await keep(next); plan.textContent = 'Premium'; } else location = '/login';</script>`,
    );
    const flow = await studio.record(`${site.url}/login`, async (page) => {
      await signIn(page);
      await point(page.getByText('Premium'));
    });
    await flow.hurry(5);
    expect([await flow.result(), await flow.result()]).toEqual(['Premium', 'Premium']);
    await studio.cli.endHost();
    await studio.connect();
    expect(await studio.cli.output('run', flow.flow.name)).toContain('Premium');
    expect(site.posted('/login')).toHaveLength(1);
  },
);

test(
  'a password that the site drops without a word is not sent twice, and a lost button refuses none',
  SLOW,
  async ({ studio, site }) => {
    const office = new Office(site);
    const flow = await studio.record(site.url, async (page) => {
      await type(page.getByLabel('User'), 'alice');
      await type(page.getByLabel('Password'), PASSWORD);
      await page.getByRole('button', { name: 'Sign in' }).click();
      await point(page.locator('#owner'));
    });
    await flow.hurry(2);
    office.sessions.clear();
    office.form = `${FORM.replace(/<button.*button>/, '')}<script>setInterval(() => fetch('/poll'), 300)</script>`;
    expect((await flow.run()).problem?.message).not.toContain('did not accept');

    site.on('/quiet', '<h1>Thank you for your visit</h1>');
    office.form = FORM.replace('action=/login', 'action=/quiet');
    expect((await flow.run()).problem?.message).toBe('The site did not accept the saved sign-in.');
    expect((await flow.run()).problem?.message).toContain('was not tried again');
    expect(site.posted('/quiet')).toHaveLength(1);
  },
);
