/** Sites that ask for a password in the browser's own prompt. */
import { expect } from '@playwright/test';
import { PASSWORD } from './accounts';
import type { Asked, Site } from './site';
import { point, test, type } from './studio';

function loginOf({ headers }: Asked): string {
  return Buffer.from(headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString();
}

class Gate {
  password = PASSWORD;

  constructor(private readonly site: Site) {
    site.on('/favicon.ico', '');
    site.on('*', (asked) => {
      const isIn = loginOf(asked) === `alice:${this.password}` && !asked.headers.host?.includes('localhost');
      if (!isIn) return { status: 401, headers: { 'www-authenticate': 'Basic realm="Stock"' }, html: 'No entry' };
      if (asked.path === '/count') return { json: 12 };
      return `<p id=stock></p><script>fetch(location.origin + '/count').then((reply) => reply.text())
        .then((count) => { stock.textContent = 'Stock ' + count; })</script>${this.frame}`;
    });
  }

  frame = '';

  /** How often a password has been sent since the site's log was emptied. */
  tries(password: string): number {
    return this.site.asked.filter((asked) => loginOf(asked) === `alice:${password}`).length;
  }
}

test('a password in the address stays out of the flow, goes only to its origin, and is refused once', async ({
  studio,
  site,
}) => {
  const gate = new Gate(site);
  const address = site.url.replace('//', `//alice:${encodeURIComponent(PASSWORD)}@`);
  const flow = await studio.record(address, (page) => point(page.getByText('Stock 12')));
  expect(flow.flow.httpAuth).toEqual({ site: site.url, account: 'alice' });
  expect(JSON.stringify(flow.flow)).not.toContain('c0rrect');

  gate.frame = `<iframe src="${site.otherUrl}/frame"></iframe>`;
  expect(await flow.result()).toBe('Stock 12');
  const elsewhere = site.asked.filter(({ path }) => path === '/frame');
  expect(elsewhere.map(loginOf)).toEqual(['']);

  // The kept browser sends the old password by itself, which is its one try.
  gate.password = 'changed-elsewhere-1';
  site.asked.length = 0;
  expect((await flow.run()).problem?.message).toContain('did not accept the saved name and password');
  expect((await flow.run()).problem?.message).toContain('was not tried again');
  expect(gate.tries(PASSWORD)).toBe(1);

  const key = { site: site.url, account: 'alice' };
  await studio.host.call('setPassword', { ...key, of: 'prompt', password: 'a slip of the hand' });
  await expect(studio.host.call('signInNow', key)).rejects.toThrow('did not accept');
  expect(gate.tries('a slip of the hand')).toBe(1);
  await studio.host.call('setPassword', { ...key, of: 'prompt', password: gate.password });
  expect(await flow.result()).toBe('Stock 12');
});

test('the person is asked for the name and the password while recording', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const gate = new Gate(site);
  const answer = async (password: string, shown: string): Promise<void> => {
    const asking = async () => {
      for (const page of studio.browser
        .pages()
        .filter((each) => each !== tab)
        .reverse())
        if (
          await page
            .getByText(shown)
            .isVisible()
            .catch(() => false)
        )
          return page;
      return undefined;
    };
    await expect.poll(async () => (await asking()) !== undefined).toBe(true);
    const prompt = (await asking()) ?? tab;
    await prompt.screenshot({ path: test.info().outputPath('prompt.png') });
    await prompt.getByLabel('Name').fill('alice');
    await type(prompt.getByLabel('Password'), password);
    await Promise.all([prompt.waitForEvent('close'), prompt.keyboard.press('Enter').catch(() => undefined)]);
  };
  const tab = await studio.begin(site.url);
  await answer('a slip of the hand', 'asks for a name and a password');
  await answer(PASSWORD, 'did not accept');
  await point(tab.getByText('Stock 12'));
  const flow = await studio.end();
  expect(flow.sentences).toEqual(['Open site', 'Return the text as “stock”']);
  expect(gate.tries('a slip of the hand')).toBe(1);
  expect(await flow.result()).toBe('Stock 12');

  const second = await studio.record(`${site.url}/other`, (page) => point(page.getByText('Stock 12')));
  expect(await second.result()).toBe('Stock 12');
});

test('frames that ask together share one try, and the address bar keeps no password', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const gate = new Gate(site);
  site.on('/lobby', '<h1>Lobby</h1>');
  const flow = await studio.record(`${site.url}/lobby`, async (page) => {
    await page.goto(site.url.replace('//', `//alice:${encodeURIComponent(PASSWORD)}@`));
    await point(page.getByText('Stock 12'));
  });
  expect(flow.flow.httpAuth?.account).toBe('alice');
  expect(JSON.stringify(flow.flow)).not.toMatch(/c0rrect|•••/);
  expect(await flow.result()).toBe('Stock 12');

  site.on('/lobby', '<iframe src=/a></iframe><iframe src=/b></iframe><iframe src=/c></iframe>');
  const key = { site: site.url, account: 'alice' };
  await studio.host.call('setPassword', { ...key, of: 'prompt', password: 'a slip of the hand' });
  expect((await flow.run()).problem?.message).toContain('did not accept');
  expect(gate.tries('a slip of the hand')).toBe(1);
  await studio.host.call('setPassword', { ...key, of: 'prompt', password: PASSWORD });
  expect(await flow.result()).toBe('Stock 12');
});
