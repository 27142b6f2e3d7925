/** Signing in is kept apart from the task, and its secrets stay in. */
import { randomUUID } from 'node:crypto';
import { expect, type Page } from '@playwright/test';
import { sentenceText } from '../../shared/sentences';
import { type Asked, type Reply, redirect, type Site, search, table } from './site';
import { point, test, type } from './studio';

const PASSWORD = 'c0rrect horse&battery';
const FORM = `<form method=post action=/login><label>User <input name=user></label><label>Password <input type=password name=password></label>
  <button type=button onclick="form.password.type = 'text'">Show</button><button>Sign in</button></form>`;

class Accounts {
  password = PASSWORD;
  readonly sessions = new Set<string>();

  constructor(site: Site, signedOut: () => Reply | string) {
    site.on('/login', (asked) =>
      asked.method === 'POST' ? this.signIn(asked) : this.knows(asked) ? redirect('/') : FORM,
    );
    site.on('/', (asked) =>
      this.knows(asked)
        ? `<form><label>Customer <input name=q></label></form>${table(search(asked.fields.q))}`
        : signedOut(),
    );
  }

  knows({ headers }: Asked): boolean {
    return [...this.sessions].some((session) => headers.cookie?.includes(session));
  }

  signIn({ fields }: Asked): Reply | string {
    if (fields.user !== 'alice' || fields.password !== this.password)
      return `<p class=error>Wrong password.</p>${FORM}`;
    const session = randomUUID();
    this.sessions.add(session);
    return redirect('/', { 'set-cookie': `session=${session}; HttpOnly` });
  }
}

async function signIn(page: Page, password = PASSWORD): Promise<void> {
  await type(page.getByLabel('User'), 'alice');
  await page.keyboard.press('Tab');
  await page.keyboard.type(`${password}\n`);
}

async function searchAcme(page: Page): Promise<void> {
  await page.getByText('Initech').waitFor();
  await type(page.getByLabel('Customer'), 'acme\n');
  await expect(page.getByText('Initech')).toHaveCount(0);
  await point(page.getByText('York'));
}

const TASK = [
  'Open site',
  'Type [customer] into “Customer”',
  'Press Enter',
  expect.stringMatching(/^Return the table/),
];
const SIGNED_OUT: Record<string, { reply: Reply | string; click?: string }> = {
  'a redirect': { reply: redirect('/login') },
  'a page that does not exist': {
    reply: { status: 404, html: '<a href=/login>Sign in</a> Not found' },
    click: 'Sign in',
  },
  'a form with status 200': { reply: FORM },
  'a dialog over a page with fewer rows': {
    reply: `<button onclick="box.showModal()">Log in</button><form><label>Customer <input name=q></label></form>${table([])}<dialog id=box>${FORM}</dialog>`,
    click: 'Log in',
  },
};

for (const [name, { reply, click }] of Object.entries(SIGNED_OUT)) {
  test(`sign-in is skipped while the session holds, and repeated after ${name}`, { tag: '@slow' }, async ({
    studio,
    site,
  }) => {
    const accounts = new Accounts(site, () => reply);
    const flow = await studio.record(site.url, async (page) => {
      if (click) await page.getByText(click).first().click();
      await signIn(page);
      await searchAcme(page);
    });
    expect(flow.sentences).toEqual(TASK);
    expect(flow.flow.inputs.map((input) => input.name)).toEqual(['customer']);
    const held = await flow.run({ customer: 'globex' });
    expect(new Set(held.steps.filter((step) => step.signIn).map(({ state }) => state))).toEqual(new Set(['skipped']));
    expect(site.posted('/login')).toHaveLength(1);
    accounts.sessions.clear();
    const both = await Promise.all([flow.result({ customer: 'globex' }), flow.result({ customer: 'init' })]);
    expect(both).toEqual([search('globex'), search('init')]);
    expect(site.posted('/login')).toHaveLength(2);
  });
}

test('a flow recorded while signed in can sign in too, and the session outlives a restart', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const accounts = new Accounts(site, () => redirect('/login'));
  await studio.record(site.url, async (page) => {
    await signIn(page);
    await page.getByText('Initech').waitFor();
  });
  const second = await studio.record(site.url, searchAcme);
  expect(second.sentences).toEqual(TASK);
  accounts.sessions.clear();
  expect(await second.result({ customer: 'init' })).toEqual(search('init'));
  await studio.cli.endHost();
  await studio.connect();
  const printed = await studio.cli.output('run', second.flow.name, '--input', 'customer=globex', '--json');
  expect(JSON.parse(printed)).toEqual({ status: 'done', rows: search('globex') });
  expect(site.posted('/login')).toHaveLength(2);
});

test('a mistyped password is not replayed, and a refused one is not tried twice', async ({ studio, site }) => {
  const accounts = new Accounts(site, () => redirect('/login'));
  const flow = await studio.record(site.url, async (page) => {
    await signIn(page, 'a slip of the hand');
    await page.getByText('Wrong password').waitFor();
    await signIn(page);
    await searchAcme(page);
  });
  expect(flow.flow.signIn?.steps.slice(1).map((step) => sentenceText(step))).toEqual([
    'Type “alice” into “User”',
    'Type the saved password into “Password”',
    'Press Enter',
  ]);
  accounts.sessions.clear();
  accounts.password = 'changed-elsewhere-1';
  expect((await flow.run({ customer: 'a' })).problem?.message).toBe(
    'The site did not accept the saved sign-in. It says: “Wrong password.”',
  );
  expect((await flow.run({ customer: 'a' })).problem?.message).toContain('was not tried again');
  expect(site.posted('/login')).toHaveLength(3);
  const given = await studio.cli.run(['run', flow.flow.name, '--input', 'customer=init'], {
    SHOWONCE_SECRET_PASSWORD: accounts.password,
  });
  expect(given.stdout).toContain('Initech');
});

test('a sign-in over two pages, with its token in session storage', async ({ studio, site }) => {
  let token = 'first-token';
  site.on(
    '/login',
    '<form action=/password><label>Email <input type=email name=user></label><button>Next</button></form>',
  );
  site.on(
    '/password',
    '<form method=post action=/in><label>Password <input type=password name=password></label><button>Continue</button></form>',
  );
  site.on('/in', () => `<script>sessionStorage.token = '${token}'; location = '/';</script>`);
  site.on(
    '/',
    () => `<script>if (sessionStorage.token !== '${token}') location = '/login';</script><p id=balance>Balance 12</p>`,
  );
  const flow = await studio.record(`${site.url}/login`, async (page) => {
    await type(page.getByLabel('Email'), 'alice@example.com\n');
    await type(page.getByLabel('Password'), PASSWORD);
    await page.getByRole('button').click();
    await point(page.getByText('Balance'));
  });
  expect(flow.sentences).toEqual(['Open site', 'Return the text as “balance”']);
  expect(await flow.result()).toBe('Balance 12');
  expect(site.posted('/in')).toHaveLength(1);
  token = 'second-token';
  expect(await flow.result()).toBe('Balance 12');
  expect(site.posted('/in')).toHaveLength(2);
});

test('a sign-in that is given up does not replace the one that works', async ({ studio, site }) => {
  const accounts = new Accounts(site, () => redirect('/login'));
  const flow = await studio.record(site.url, async (page) => {
    await signIn(page);
    await searchAcme(page);
  });
  accounts.sessions.clear();
  await studio.record(site.url, async (page) => {
    await signIn(page, 'a slip of the hand');
    await page.getByText('Wrong password').waitFor();
  });
  expect(await flow.result({ customer: 'init' })).toEqual(search('init'));
});

test('an address that redirects to the real site keeps the task and its filter apart from signing in', async ({
  studio,
  site,
}) => {
  const accounts = new Accounts(site, () => redirect('/login'));
  site.on('/start', () => redirect(`${site.url}/login`));
  site.on('/login', (asked) => {
    if (asked.method !== 'POST') return FORM;
    const reply = accounts.signIn(asked) as Reply;
    return { ...reply, headers: { ...reply.headers, location: '/home?state=closed' } };
  });
  site.on('/home', (asked) =>
    accounts.knows(asked) ? `<a href="/report?of=${asked.fields.state}">Report</a>` : redirect('/login'),
  );
  site.on('/report', ({ fields }) => `<p id=report>All ${fields.of}</p>`);
  const flow = await studio.record(`${site.otherUrl}/start`, async (page) => {
    await signIn(page);
    await page.getByText('Report').click();
    await point(page.getByText('All closed'));
  });
  expect(flow.sentences).toEqual(['Open site/home?state=closed', 'Click “Report”', 'Return the text as “report”']);
  accounts.sessions.clear();
  expect(await flow.result()).toBe('All closed');
});

test('a provider’s sign-in, with its question, is all kept apart', async ({ studio, site }) => {
  let session = 'first';
  site.on('/', ({ headers }) =>
    headers.cookie?.includes(session)
      ? '<p id=plan>Premium</p>'
      : redirect(`${site.otherUrl}/login?state=${randomUUID()}`),
  );
  site.on('/login', ({ method }) =>
    method === 'POST' ? `<p>Stay signed in?</p><a href="${site.url}/back">Yes</a>` : FORM,
  );
  site.on('/back', () => redirect('/', { 'set-cookie': `session=${session}` }));
  const flow = await studio.record(site.url, async (page) => {
    await signIn(page);
    await page.getByText('Yes').click();
    await point(page.getByText('Premium'));
  });
  expect(flow.sentences).toEqual(['Open site', 'Return the text as “plan”']);
  session = 'second';
  expect(await flow.result()).toBe('Premium');
});
