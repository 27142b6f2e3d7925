import { expect } from '@playwright/test';
import { explorerOf } from '../support/explorer';
import { rowTexts, signInIfAsked, test } from './fixtures';

test('a client explores Gitea with a saved sign-in, saves a flow, and repairs it', async ({ studio, gitea }) => {
  const { host } = studio;
  await studio.record(`${gitea.url}/user/login`, (page) => signInIfAsked(page, gitea));
  for (const [key, value] of Object.entries({ browserTools: true, allowedSites: gitea.url, signInSites: gitea.url }))
    await host.call('setSetting', { key, value });
  const client = await studio.cli.relay({ SHOWONCE_BROWSER: process.env.SHOWONCE_TEST_BROWSER ?? '' });
  const act = explorerOf(client);
  const open = (await gitea.issues()).filter(({ state }) => state === 'open').map(({ title }) => title);
  const numberOf = (snapshot: string, text: string) =>
    snapshot.split('\n').flatMap((line) => (line.includes(text) && /\[(\d+)\]/.exec(line)?.[1]) || [])[0];

  await act('start_exploring', { url: gitea.issuesUrl, plan: 'Search the open issues' });
  const field = numberOf(await act('get_page_snapshot'), 'searchbox');
  await act('fill_input', { target: field, value: 'Rudder', submit: true });
  const first = open.find((title) => title.includes('Rudder')) ?? '';
  await act('extract_structured_data', { target: numberOf(await act('get_page_snapshot'), first), name: 'issues' });
  await act('save_flow', { name: 'explored_issues', inputs: [{ value: 'Rudder', name: 'word' }] });
  const { id, flow, published } = await host.call('findFlow', { name: 'explored_issues' });
  expect(published).toBe(false);
  const search = (word: string) => client.call('explored_issues', { word });
  const expectFound = async (word: string) =>
    expect(rowTexts((await search(word)).structuredContent?.issues)).toEqual(
      open.filter((title) => title.includes(word)).map((title) => expect.stringContaining(title)),
    );
  await host.call('publishFlow', { id });
  await expectFound('Radar');

  // As if the site had moved its search: the flow now begins on the repository's activity page, which lacks the field.
  const [opening, ...rest] = flow.steps;
  const steps = [{ ...opening, url: gitea.issuesUrl.replace(/issues$/, 'activity') }, ...rest];
  await host.call('saveFlow', { id, flow: { ...flow, steps, timeLimits: { ...flow.timeLimits, stepSeconds: 4 } } });
  await host.call('publishFlow', { id });
  await act('start_exploring', { repair_flow: 'explored_issues' });
  await act('click_element', { target: numberOf(await act('get_page_snapshot'), 'link "Issues" = ') });
  await act('save_flow', { replaces: 0 });
  expect((await search('Curlew')).isError).toBe(true);
  await host.call('publishFlow', { id });
  await expectFound('Curlew');
  await client.close();
});
