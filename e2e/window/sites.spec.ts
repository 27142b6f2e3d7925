import { expect, test } from '@playwright/test';
import { redirect } from '../engine/site';
import { LONG, useDesk } from './editing-desk';

const getDesk = useDesk();

test('one click allows the site that a run was stopped at, and Review lists it', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, site } = desk;
  site.on('/moved', () => redirect(`${site.otherUrl}/here`));
  site.on(
    '/here',
    `<h1>Opening hours</h1><div role=dialog style="position:fixed;bottom:0">We use cookies on this website.
      <button>Accept all</button><button onclick="parentNode.remove()">Reject all</button></div>`,
  );
  await desk.open(() => ({ inputs: [], steps: [{ id: 'open', kind: 'open', url: `${site.url}/moved` }] }));
  await desk.app.call('publishFlow', { id: desk.flowId });
  await desk.test({});
  const allow = window.getByRole('button', { name: `Allow ${site.otherUrl} and publish` });
  await expect(allow).toBeVisible(LONG);
  await desk.shoot('site-stopped');
  await allow.click();
  await expect(window.getByText('You can run it again.')).toBeVisible();
  expect(await desk.app.call('getFlow', { id: desk.flowId })).toMatchObject({
    flow: { sites: [site.url, site.otherUrl] },
    hasUnpublishedChanges: false,
  });
  await desk.press('Run test');
  await expect(window.getByText(/^It worked, in/)).toBeVisible(LONG);
  await desk.shoot('site-allowed');

  await window.getByRole('tab', { name: 'Review' }).click();
  const sites = window.getByRole('list', { name: 'Sites it may visit' }).getByRole('listitem');
  await window.getByLabel('Another site').fill('my bank');
  await desk.press('Allow');
  await expect(window.getByRole('alert')).toContainText('not a web address');
  await window.getByLabel('Another site').fill('files.example/reports');
  await desk.press('Allow');
  await expect(sites).toHaveText([/Needed by its steps/, /localhost/, /^files\.exampleRemove/]);
  await sites.last().scrollIntoViewIfNeeded();
  await desk.shoot('sites');
  await desk.press(`Remove ${site.otherUrl}`);
  await expect.poll(async () => (await desk.stored()).sites).toEqual([site.url, 'https://files.example']);
});
