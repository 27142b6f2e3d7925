import { expect } from '@playwright/test';
import { Office } from './accounts';
import { test } from './studio';

test('of runs that go side by side, one signs in again for all', { tag: '@slow' }, async ({ studio, site }) => {
  const office = new Office(site);
  const flow = await office.record(studio);
  await flow.edit({ sideBySide: true });
  const desks = () => Promise.all(Array.from({ length: 6 }, () => flow.result()));
  const expected = Array(6).fill('Desk of alice');
  expect(await desks()).toEqual(expected);
  expect(site.posted('/login')).toHaveLength(1);
  office.sessions.clear();
  expect(await desks()).toEqual(expected);
  expect(site.posted('/login')).toHaveLength(2);

  // Every seat has the new session now.
  site.asked.length = 0;
  expect(await desks()).toEqual(expected);
  expect(site.asked.filter(({ path }) => path === '/login')).toEqual([]);
});
