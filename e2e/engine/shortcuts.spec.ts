/** One site in brief. `npm run test:shortcuts` has the rest. */
import { expect } from '@playwright/test';
import { Caller, usedShortcut } from '../shortcuts/caller';
import { allFirms, find, serverSite, table } from '../shortcuts/directory';
import { test } from './studio';

test.use({ shortcuts: true });

test('a search earns a shortcut, which reads afresh and gives way to the steps for a hidden row', async ({
  studio,
  site,
}) => {
  const firms = allFirms();
  const isShown = ({ name }: { name: string }): boolean => name !== 'Soylent Chat';
  serverSite(
    site,
    (word) =>
      `<style>.closed { display: none }</style>${table(find(word, firms), (firm) => (isShown(firm) ? '' : 'class=closed'))}`,
  );
  const caller = await Caller.record(studio, site);
  caller.truth = (word) => find(word, firms).filter(isShown);
  await caller.switchOn();

  firms.splice(2, 1, { name: 'Globex Africa', city: 'Derby', code: 'K102' });
  site.asked.length = 0;
  expect(usedShortcut(await caller.ask('globex'))).toBe(true);
  expect(site.asked.map(({ path }) => path)).toEqual(['/search']);
  expect(usedShortcut(await caller.ask('soylent'))).toBe(false);
});
