/** A client's model explores through MCP. The studio's host is shared, so each test puts the settings back. */
import { expect } from '@playwright/test';
import { FORM, find, serverSite, table } from '../shortcuts/directory';
import { textOf } from '../support/cli';
import { explorerOf } from '../support/explorer';
import { Site } from './site';
import { type Studio, test } from './studio';

const set = (studio: Studio, key: string, value: unknown) => studio.host.call('setSetting', { key, value });
const relayOf = (studio: Studio) => studio.cli.relay({ SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER ?? '' });

test.afterEach(async ({ studio }) => {
  for (const key of ['browserTools', 'allowScripts']) await set(studio, key, false);
  await set(studio, 'allowedSites', '');
});

test('the browser tools and prompts exist only while their settings are on', async ({ studio }) => {
  const client = await relayOf(studio);
  const offered = async () =>
    [...(await client.listTools()).tools, ...(await client.listPrompts()).prompts].map(({ name }) => name);
  const isOffered = async () => {
    const names = await offered();
    return ['click_element', 'generate', 'evaluate_script'].map((name) => names.includes(name));
  };
  const look = (tool: string) => client.call(tool, { intent: 'To look' });
  expect(await isOffered()).toEqual([false, false, false]);
  await expect(look('get_page_snapshot')).rejects.toMatchObject({ code: -32602 });
  await expect(client.getPrompt({ name: 'repair', arguments: { flow: 'x' } })).rejects.toMatchObject({ code: -32602 });

  await set(studio, 'allowScripts', true);
  expect(await isOffered()).toEqual([false, false, false]);
  await set(studio, 'browserTools', true);
  expect(await isOffered()).toEqual([true, true, true]);
  await set(studio, 'allowScripts', false);
  expect(await isOffered()).toEqual([true, true, false]);
  await expect(look('evaluate_script')).rejects.toMatchObject({ code: -32602 });
  expect(textOf(await look('get_page_snapshot'))).toContain('No site is allowed yet');

  const { messages } = await client.getPrompt({ name: 'repair', arguments: { flow: 'find_firms' } });
  expect(messages[0]?.content).toMatchObject({ text: expect.stringContaining('flow: "find_firms"') });
  await expect(client.getPrompt({ name: 'repair' })).rejects.toThrow('needs “flow”');
  await client.close();
});

test('a model saves a draft and repairs it, and only a person’s publishing changes the tool', async ({
  studio,
  site,
}) => {
  serverSite(site, (word) => table(find(word)));
  await set(studio, 'browserTools', true);
  await set(studio, 'allowedSites', site.url);
  const client = await relayOf(studio);
  const act = explorerOf(client);
  await act('start_exploring', { url: site.url, plan: 'Find firms' });
  await act('fill_input', { target: 'Customer field', value: 'acme', submit: true });
  await act('extract_structured_data', { target: 'Acme Tools', name: 'firms' });
  await act('save_flow', { name: 'explored_firms', inputs: [{ value: 'acme', name: 'customer' }] });
  const search = () => client.call('explored_firms', { customer: 'globex' });
  await expect(search()).rejects.toMatchObject({ code: -32602 });
  const { id, flow } = await studio.host.call('findFlow', { name: 'explored_firms' });
  await studio.host.call('saveFlow', { id, flow: { ...flow, timeLimits: { ...flow.timeLimits, stepSeconds: 3 } } });
  await studio.host.call('publishFlow', { id });
  expect((await search()).structuredContent?.firms).toEqual(find('globex'));

  site.on('/', '<a href=/directory>Directory</a>').on('/directory', FORM);
  await act('start_exploring', { repair_flow: 'explored_firms' });
  await act('click_element', { target: 'Directory link' });
  await act('save_flow', { replaces: 0 });
  expect((await search()).isError).toBe(true);
  await studio.host.call('publishFlow', { id });
  expect((await search()).structuredContent?.firms).toEqual(find('globex'));
  await client.close();
});

test('a site that is not listed is not reached, also by a redirect or once it is taken back', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const other = await new Site().start();
  site.on('/', '<a href=/away>Away</a>').on('/away', () => ({ status: 302, headers: { location: other.url } }));
  await set(studio, 'browserTools', true);
  await set(studio, 'allowedSites', site.url);
  const client = await relayOf(studio);
  const isRefused = async (tool: string, args: object) =>
    (await client.call(tool, { intent: 'To go', ...args })).isError;
  try {
    expect(await isRefused('navigate_to_url', { url: other.url })).toBe(true);
    await explorerOf(client)('navigate_to_url', { url: site.url });
    expect(await isRefused('click_element', { target: 'Away link' })).toBe(true);
    expect(other.asked).toEqual([]);

    await set(studio, 'allowedSites', other.url);
    const reply = await client.call('get_page_snapshot', { intent: 'To look' });
    expect(textOf(reply)).toContain('Your earlier browser was closed');
    expect(textOf(reply)).not.toContain('Away');
  } finally {
    await client.close();
    await other.stop();
  }
});
