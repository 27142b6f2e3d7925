/** The edits that open a browser, each made through the window and proved by a run. */
import { expect, test } from '@playwright/test';
import { LONG, useDesk } from './editing-desk';
import { pressToolbar, typeInto } from './recording-browser';

const getDesk = useDesk();

test('a list check and an element check are made by pointing, and each fails a run', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, steps } = desk;
  await desk.open();
  await desk.menu(4, 'Add after this', 'A check');
  await desk.choose('Look for', 'A list with');
  await desk.press('Point at it');
  await desk.pointAt((page) => page.getByRole('cell', { name: '0012' }));
  await expect(window.getByText('Its columns: Number, Customer, Total, Via')).toBeVisible();
  await desk.shoot('check-list-pointed');
  await desk.save();
  await expect(steps.nth(4)).toContainText('Check that the list “found” has rows');
  expect((await desk.run({ customer: 'Hooli', days: 1 })).problem?.message).toMatch(/has rows. It has none/);

  await desk.menu(5, 'Change…');
  await desk.choose('Look for', 'Something that I point at');
  await desk.press('Point at it');
  await desk.pointAt((page) => page.getByRole('heading', { name: 'Found' }));
  await expect(window.getByRole('button', { name: 'Point again' })).toBeVisible();
  await desk.shoot('check-element');
  await desk.save();
  expect((await desk.run({ customer: 'Hooli', days: 1 })).problem?.message).toMatch(/“Found”.*No such customer/);
  expect(await desk.result({ customer: 'Initech', days: 1 })).toMatchObject({ orders: [{ number: '0014' }] });
});

test('more columns are found on the page, and each row is opened as shown on one', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, dialog } = desk;
  await desk.open();
  await window.getByLabel('Name of the column Total').fill('amount');
  await desk.press('Add a column');
  await desk.shoot('look-for-more-menu');
  await window.getByRole('menuitem', { name: 'Look for more on the page' }).click();
  await desk.keep((page) => page.getByRole('cell', { name: '0012' }));
  await expect(window.getByLabel('Name of the column Via')).toHaveValue('via');
  await expect(window.getByRole('combobox', { name: 'If there are more rows' })).toHaveText(/only the rows that show/);

  await window.getByRole('switch', { name: 'Open each row' }).click();
  await desk.shoot('each-row-question');
  await desk.press('Open the browser');
  await expect(dialog).toContainText('No new steps yet', LONG);
  await expect(dialog).toContainText('Click the first row');
  await desk.shoot('each-row-recording');
  const page = await desk.browser.page();
  await page.getByRole('link', { name: 'View' }).click();
  await page.locator('#parcel').waitFor();
  await pressToolbar(page, 'Return this');
  await page.locator('#parcel').click();
  await pressToolbar(page, 'Keep');
  await expect(dialog.getByRole('listitem')).toHaveText([/Click/, /Return/]);
  await desk.shoot('each-row-recorded');
  await desk.save('Stop and add');
  await expect(window.getByRole('switch', { name: 'Open each row' })).toBeChecked();
  await window.getByRole('list', { name: 'Columns from inside each row' }).getByRole('textbox').fill('tracking');
  await desk.shoot('each-row-shown', window.getByRole('region', { name: 'Results' }));

  await desk.test({ Customer: 'all' });
  await expect(window.getByText(/^It worked, in/)).toBeVisible(LONG);
  await desk.shoot('each-row-result');
  await expect(window.getByRole('region', { name: 'Result: orders' }).getByRole('row')).toContainText([
    'Via',
    /0012.*Globex.*P-0012/,
    /0013.*Initech.*P-0013/,
    /0014.*Acme.*P-0014/,
  ]);
  expect(await desk.result({ customer: 'Globex', days: 1 })).toMatchObject({
    orders: [{ amount: '80.00', via: 'Initech', tracking: 'P-0013' }],
  });
});

test('a step is pointed elsewhere, more is recorded in the middle, and a panel becomes a result', {
  tag: '@slow',
}, async () => {
  const desk = getDesk();
  const { window, dialog, steps } = desk;
  desk.site
    .on(
      '/accounts',
      `<title>Accounts</title><form action=/account><label>Customer <input name=customer></label>
      <label>Days <input name=days></label><label>Weeks <input name=weeks></label><label>City <input name=city></label>
      <button>Search</button></form>`,
    )
    .on(
      '/account',
      ({ fields }) => `<title>Account</title><h1>Account</h1><dl><dt>Holder<dd>${fields.customer}
      <dt>Branch<dd>${fields.city}<dt>Period<dd>${fields.weeks} weeks<dt>Balance<dd>$1,200.50</dl>`,
    );
  await desk.open(({ steps }) => ({
    steps: [{ id: 'open', kind: 'open', url: `${desk.site.url}/accounts` }, ...steps.slice(1, 4)],
  }));
  await desk.menu(3, 'Point at another element');
  await desk.pointAt((page) => page.getByLabel('Weeks'));
  await expect(steps.nth(2)).toContainText('into “Weeks”');

  await desk.menu(3, 'Record more after this');
  await expect(dialog).toContainText('No new steps yet', LONG);
  await typeInto(await desk.browser.page(), 'City', 'York');
  await expect(dialog.getByRole('listitem')).toHaveText([/Type city into “City”/]);
  await desk.save('Stop and add');
  await expect(steps).toHaveCount(5);

  await desk.press('Point at a result');
  await desk.keep((page) => page.getByText('Holder'));
  await window.getByLabel('Name of the details').fill('account');
  await desk.shoot('panel', window.getByRole('region', { name: 'Results' }));
  await desk.test({ Customer: 'Globex', Weeks: '3', City: 'Bath' });
  const account = window.getByRole('region', { name: 'Result: account' });
  await expect(account.getByRole('term')).toHaveText(['Holder', 'Branch', 'Period', 'Balance'], LONG);
  await expect(account.getByRole('definition')).toHaveText(['Globex', 'Bath', '3 weeks', '$1,200.50']);
  await desk.shoot('panel-result');
});
