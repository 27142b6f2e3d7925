import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { searchFlow } from '../../electron/mcp/testing';
import { target } from '../../renderer/flow/testing';
import type { Step } from '../../shared/steps';
import { Site } from '../engine/site';
import { test } from './fixtures';

test('under serve, a tool that reads is checked, and the check gives way to a caller', async ({ cli, site }) => {
  await cli.serve();
  await cli.ask(async (host) => {
    const base64 = (flow: object): string => Buffer.from(JSON.stringify(flow)).toString('base64');
    const writing = await host.call('importFlow', { base64: base64(site.orderFlow()) });
    const { id } = await host.call('importFlow', { base64: base64(site.flow('held')) });
    for (const flow of [writing.id, id]) await host.call('publishFlow', { id: flow });
    await expect(host.call('checkNow', { id: writing.id })).rejects.toThrow('never checked');
    await host.call('setSetting', { key: 'healthChecks', value: '1s' });
    await expect.poll(() => site.asked.length).toBe(1);

    const call = await host.call('startRun', { flowId: id, inputs: { query: 'mine' } });
    await expect.poll(() => [site.asked[1], site.held.size]).toEqual(['mine', 1]);
    site.release();
    expect((await host.call('waitForRun', { id: call.id })).status).toBe('done');

    const summary = async () => (await host.call('listFlows', undefined)).find((flow) => flow.id === id);
    await expect
      .poll(
        () => {
          site.release();
          return site.asked.length;
        },
        { intervals: [50] },
      )
      .toBeGreaterThan(4);
    await host.call('setSetting', { key: 'paused', value: true });
    // However many checks there were, the history holds the last, and only in the flow's own list.
    await expect
      .poll(async () => (await host.call('listRuns', { flowId: id, limit: 9 })).map(({ caller }) => caller.kind))
      .toEqual(['check', 'cli']);
    expect(await host.call('listRuns', { limit: 9 })).toMatchObject([{ id: call.id }]);
    expect(await summary()).toMatchObject({ health: { passed: true }, lastRun: { id: call.id } });
    expect(await host.call('listRuns', { flowId: writing.id, limit: 9 })).toEqual([]);
  });
});

test('“showonce check” tells an outage from a break, and keeps only its last download', { tag: '@slow' }, async ({
  cli,
}) => {
  const shop = await new Site().start();
  shop.on('/search', '<a href=/export.csv>Export</a>').on('/export.csv', () => ({
    html: 'code',
    headers: { 'content-disposition': 'attachment; filename=export.csv' },
  }));
  const flow = searchFlow('search', `${shop.url}/search`);
  const save: Step = { id: 'save', kind: 'click', target: target('a', 'link', 'Export'), download: 'file' };
  await cli.serve();
  await cli.publish({ ...flow, steps: [...flow.steps, save] });
  for (let times = 0; times < 2; times++)
    expect(await cli.run(['check', 'search'])).toMatchObject({ code: 0, stderr: expect.stringContaining('works') });
  expect(readdirSync(join(cli.home, 'downloads'))).toHaveLength(1);

  shop.on('/search', () => ({ status: 500 }));
  expect(await cli.run(['check', 'search'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The site was unreachable/),
  });
  shop.on('/search', () => ({ status: 403 }));
  expect((await cli.run(['check', 'search'])).stderr).toMatch(/^Broken: needs you to sign in/);
  await cli.output('check', 'search', '--schedule', 'off');
  expect(JSON.parse(await cli.output('list', '--json'))).toMatchObject([{ checks: 'opted-out' }]);
  await shop.stop();
});
