/** Each edit is made through the window, and the edited flow is then run. */
import { expect, test } from '@playwright/test';
import { target } from '../../renderer/flow/testing';
import type { Step, StepOf } from '../../shared/steps';
import { readById, useDesk, viewLink } from './editing-desk';

const getDesk = useDesk();

test('steps are moved, switched off, annotated and deleted, and each edit is undone', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, steps } = desk;
  await desk.open();
  const original = await desk.stored();
  await desk.menu(3);
  await desk.shoot('menu');
  await window.getByRole('menuitem', { name: 'Move up' }).click();
  await expect(steps.nth(1)).toContainText('Days');
  await steps
    .nth(1)
    .getByRole('button', { name: 'Move the step' })
    .dragTo(steps.nth(3), { targetPosition: { x: 60, y: 4 } });
  await expect(steps.nth(2)).toContainText('Days');

  await desk.menu(3, 'Switch off');
  await desk.menu(4, 'Write a note');
  await window.getByLabel('Note', { exact: true }).fill('Slow on <b>Mondays</b>');
  await desk.shoot('note');
  await desk.save();
  await expect(steps.nth(3)).toContainText('Slow on <b>Mondays</b>');
  await desk.shoot('off-and-note');
  expect(await desk.result({ customer: 'Globex' })).toMatchObject({ orders: [{ number: '0013' }] });
  expect(desk.searched).toEqual({ customer: 'Globex', days: '' });

  await desk.menu(3, 'Delete');
  await expect(window.getByRole('group', { name: 'Input: Days' })).toBeHidden();
  await window.keyboard.press('ControlOrMeta+z');
  await expect(window.getByText('Undone: Deleted a step')).toBeVisible();
  await desk.press('Redo');
  await expect(steps).toHaveCount(4);
  for (let edits = 5; edits > 0; edits--) await desk.press('Undo');
  await expect.poll(() => desk.stored()).toEqual(original);
  await expect(window.getByRole('button', { name: 'Undo' })).toBeDisabled();

  const title = window.getByLabel('Title');
  await title.click();
  await window.keyboard.press('ControlOrMeta+a');
  await window.keyboard.type('Other');
  await expect(title).toHaveValue('Other');
  await window.keyboard.press('ControlOrMeta+z');
  await expect(title).toHaveValue('Find orders');
});

test('values become inputs and back, and an input is edited in full', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, steps } = desk;
  const tracking = 'a1b2c3d4e5'.repeat(9);
  await desk.open(({ steps: [open, ...rest] }) => ({
    steps: [{ ...(open as StepOf<'open'>), url: `${desk.site.url}/search?branch=North%20East&t=${tracking}` }, ...rest],
  }));
  const sentence = steps.first().locator('.sentence');
  await expect(sentence).toContainText(tracking);
  expect(await sentence.evaluate((box) => box.scrollWidth - box.clientWidth), 'a long address wraps').toBe(0);
  await desk.menu(1, 'Change…');
  await desk.choose('The part “North East”', 'A new input');
  await desk.shoot('address');
  await desk.save();
  await desk.menu(3, 'Change…');
  await desk.choose('What to type', 'Always the same');
  await window.getByLabel('What to type: always').fill('30');
  await desk.shoot('value');
  await desk.save();
  await expect(steps.nth(2)).toContainText('Type “30” into “Days”');
  await desk.result({ customer: 'Acme', branch: 'A&B' });
  expect(desk.site.asked.map(({ fields }) => fields.branch)).toContain('A&B');
  expect(desk.searched?.days).toBe('30');

  await desk.menu(3, 'Change…');
  await desk.choose('What to type', 'A new input');
  await desk.save();
  await window.getByRole('group', { name: 'Input: Branch' }).getByRole('switch').click();
  const days = window.getByRole('group', { name: 'Input: Days' });
  await desk.choose('It takes', 'A number', days);
  await desk.choose('If it is left out', 'Use a default', days);
  await days.getByLabel('Default', { exact: true }).fill('14');
  const customer = window.getByRole('group', { name: 'Input: Customer' });
  await customer.getByLabel('Name').fill('Company Name');
  await customer.getByLabel('What it is for').fill('Who pays');
  await customer.getByRole('checkbox').click();
  await customer.getByLabel('Choices').fill('Acme\nInitech');
  await expect
    .poll(async () => (await desk.stored()).inputs)
    .toMatchObject([
      { name: 'company_name', description: 'Who pays', choices: ['Acme', 'Initech'] },
      { name: 'branch', fixed: 'North East' },
      { name: 'days', type: 'number', default: 14 },
    ]);
  await desk.shoot('inputs', customer);
  await expect(desk.run({ company_name: 'Globex' })).rejects.toThrow('must be one of “Acme”, “Initech”');
  await desk.result({ company_name: 'initech' });
  expect(desk.searched).toEqual({ customer: 'Initech', days: '14' });
});

test('added text keeps its separator, and the answer to a question becomes an input', { tag: '@slow' }, async () => {
  const desk = getDesk();
  const { window, steps } = desk;
  desk.site.on('/save', 'Saved').on(
    '/letter',
    `<form action=/save onsubmit="return !!(reason.value = prompt('Reason:'))">
      <label>Letter <textarea name=letter>Dear Sam, Yours</textarea></label><input type=hidden name=reason><button>Save</button></form>`,
  );
  const spot = { after: 'Dear Sam, ', before: 'Yours' };
  const dialogs = [{ type: 'prompt', message: 'Reason:', accept: true, text: 'Late' }];
  await desk.open(() => ({
    inputs: [],
    steps: [
      { id: 'open', kind: 'open', url: `${desk.site.url}/letter` },
      {
        id: 'add',
        kind: 'type',
        target: target('textarea', 'textbox', 'Letter'),
        value: 'Hello. ',
        append: true,
        spot,
      },
      { id: 'save', kind: 'click', target: target('button', 'button', 'Save'), effects: { page: 'load', dialogs } },
    ],
  }));
  await desk.shoot('no-inputs');
  await desk.menu(2, 'Change…');
  await desk.choose('What to add', 'A new input');
  await desk.shoot('addition');
  await desk.save();
  await desk.menu(3, 'Change…');
  await desk.choose('What to answer', 'A new input');
  await desk.shoot('answer');
  await desk.save();
  await desk.menu(3, 'Mark as changing something');
  await expect(window.getByRole('radio', { name: /makes changes/ })).toBeChecked();
  await expect(steps).toContainText(['Open', 'Add letter after “Dear Sam,”', 'and answer reason to “Reason:”']);
  await desk.result({ letter: 'Sorry.', reason: 'Lost' });
  expect(desk.site.asked.findLast(({ path }) => path === '/save')?.fields).toEqual({
    letter: 'Dear Sam, Sorry. Yours',
    reason: 'Lost',
  });
});

test('a stop, a wait, a check and an “only if” are added, and the steps are repeated for a list', {
  tag: '@slow',
}, async () => {
  const desk = getDesk();
  const { window, steps, dialog } = desk;
  await desk.open();
  await desk.menu(4, 'Add after this', 'A stop');
  await desk.press('Save');
  await expect(dialog.getByRole('alert')).toHaveText('Type the text to look for.');
  await window.getByLabel('Text to look for').fill('No such customer');
  await window.getByLabel('Message for the AI app').fill('We have never heard of ');
  await dialog.getByRole('button', { name: 'Put in a value' }).last().click();
  await window.getByRole('menuitem', { name: 'The input “customer”' }).click();
  await desk.shoot('stop');
  await desk.save();

  await desk.menu(5, 'Add after this', 'A wait');
  await window.getByLabel('Text to look for').fill('Loading');
  await desk.choose('Wait until', 'It goes');
  await desk.shoot('wait');
  await desk.save();
  await desk.menu(6, 'Add after this', 'A check');
  await desk.choose('Look for', 'A list with');
  await desk.shoot('check-list');
  await desk.press('Use the list “orders”');
  await desk.save();
  await desk.menu(3, 'Only if');
  await desk.shoot('only-if');
  await desk.choose('Look for', 'Some text');
  await window.getByLabel('Text to look for').fill('Found');
  await desk.save();
  await desk.menu(2, 'Repeat for each');
  await desk.shoot('repeat');
  await desk.save();
  await expect(steps).toContainText([
    'Open',
    'For each item of customer',
    'Only if the text “Found” is there',
    'Click',
    'If the text “No such customer” is there, stop and say “We have never heard of customer”',
    'Wait until the text “Loading” is gone',
    'Check that the list “Orders” has rows',
    'Return',
  ]);
  await desk.shoot('conditions', steps.nth(4));

  desk.site.asked.length = 0;
  expect(await desk.result({ customer: ['Initech', 'Acme'], days: 3 })).toMatchObject({
    orders: [{ number: '0014' }, { number: '0012' }],
  });
  expect(desk.site.asked.flatMap(({ fields }) => fields.days ?? [])).toEqual(['', '3']);
  expect((await desk.run({ customer: ['Hooli'], days: 3 })).problem?.message).toContain('We have never heard of Hooli');
});

test('a check of a value is made by pointing at it', { tag: '@slow' }, async () => {
  const desk = getDesk();
  await desk.open();
  await desk.menu(4, 'Add after this', 'A check');
  await desk.choose('Look for', 'A value in');
  await desk.press('Point at it');
  await expect(desk.window.getByRole('dialog', { name: /^Point at/ })).toContainText('In the browser, click', {
    timeout: 30_000,
  });
  const page = await desk.browser.page();
  await page.locator('#days').hover();
  // The browser closes before the press is acknowledged.
  await page.mouse.down().catch(() => undefined);
  await expect(desk.window.getByLabel('Its value: always')).toHaveValue('7');
  await desk.shoot('check-value');
  await desk.save();
  await desk.result({ customer: 'Globex', days: 7 });
  expect((await desk.run({ customer: 'Globex', days: 8 })).problem?.message).toContain('It holds “8”');
});

test('columns are renamed, typed, dropped, added and moved, and a value that was read is used later', {
  tag: '@slow',
}, async () => {
  const desk = getDesk();
  const { window } = desk;
  await desk.open(({ steps }) => {
    const read = steps[4] as StepOf<'read'>;
    const column = (label: string, sample: string) => ({ name: label.toLowerCase(), label, source: label, sample });
    const columns = [column('Number', '0012'), column('Customer', 'Acme'), column('Total', '1,200.50')];
    const again = [steps[1], steps[3]].map((step) => ({ ...step, id: `${step?.id}2` }) as Step);
    const reading = { as: 'table' as const, columns, spare: [column('Via', 'Globex')], otherLists: [] };
    return { steps: [...steps.slice(0, 4), readById('owner'), ...again, { ...read, reading }] };
  });
  await desk.menu(6, 'Change…');
  await desk.choose('What to type', 'The result “owner”');
  await desk.save();
  await window.getByLabel('Name of the value').fill('partner');
  await window.getByLabel('Name of the table').fill('found');
  await window.getByLabel('Name of the column Total').fill('amount');
  await desk.choose('Type of the column Total', /^Number/);
  await desk.press('Leave out the column Customer');
  await desk.press('Add a column');
  await desk.shoot('add-column');
  await window.getByRole('menuitem', { name: 'Via' }).click();
  await window.getByRole('button', { name: 'Move the column Via' }).press('ArrowUp');
  await desk.choose('If there are more rows', 'whatever way');
  await expect
    .poll(async () => (await desk.stored()).steps[7])
    .toMatchObject({
      more: { by: 'auto' },
      reading: { columns: [{ name: 'number' }, { name: 'via' }, { name: 'amount' }] },
    });
  await desk.shoot('results', window.getByRole('region', { name: 'Results' }));
  expect(await desk.result({ customer: 'Initech', days: 1 })).toEqual({
    partner: 'Acme',
    found: [{ number: '0012', via: 'Globex', amount: 1200.5 }],
  });
});

test('“Which one?” keeps the column that must hold the value, and one opened row becomes each row', {
  tag: '@slow',
}, async () => {
  const desk = getDesk();
  const { window } = desk;
  const holds = { text: '{{customer}}', in: 'row' as const, parts: ['Customer'], recorded: 'Acme' };
  await desk.open(({ steps }) => ({
    steps: [
      ...steps.map((step): Step => {
        if (step.kind !== 'type') return step;
        return { ...step, value: step.id === 'customer' ? 'all' : '{{days}} {{customer}}' };
      }),
      viewLink({ holds }),
      readById('parcel'),
    ],
  }));
  await desk.choose('Which one?', 'The first one');
  await expect(desk.steps.nth(5)).toContainText('in the first entry');
  await desk.choose('Which one?', 'The one containing “Customer”');
  await expect(desk.steps.nth(5)).toContainText('in the entry with customer');
  await desk.shoot('which-one', desk.steps.nth(5));
  // Globex stands in another row too, under “Via”.
  expect(await desk.result({ customer: 'Globex', days: 1 })).toMatchObject({ parcel: 'P-0013' });

  await window.getByRole('switch', { name: 'Open each row' }).click();
  await expect(desk.steps).toHaveCount(5);
  await window.getByLabel('Name of the column Parcel').fill('tracking');
  await expect
    .poll(async () => (await desk.stored()).steps[4])
    .toMatchObject({ each: { fields: [{ name: 'tracking' }] } });
  await desk.shoot('each-row', window.getByRole('region', { name: 'Results' }));
  expect(await desk.result({ customer: 'Globex', days: 1 })).toMatchObject({
    orders: [{ tracking: 'P-0012' }, { tracking: 'P-0013' }, { tracking: 'P-0014' }],
  });
  await window.getByRole('switch', { name: 'Open each row' }).click();
  await expect(desk.steps).toHaveCount(7);
});

test('a tool is shown and warned of before it is published, and any version is restored', {
  tag: '@slow',
}, async () => {
  const desk = getDesk();
  const { window, dialog } = desk;
  await desk.open(() => ({ description: 'Does stuff.' }));
  const client = await desk.cli.relay();
  const served = async (): Promise<string[]> => {
    const tool = (await client.listTools()).tools.find(({ name }) => name === 'find_orders');
    return Object.keys(tool?.inputSchema.properties ?? {});
  };
  await window.getByRole('switch', { name: 'Publish' }).click();
  await expect(dialog.getByRole('status')).toContainText(['never been tested', 'The description is vague']);
  await expect(dialog.getByRole('region', { name: 'It takes' })).toContainText(
    'Who orderedText · required · for example “Acme”',
  );
  await desk.shoot('publish-first');
  await desk.save('Describe it');
  expect(await served()).toEqual([]);
  await desk.result({ customer: 'Acme', days: 1 });
  await window.getByLabel('Description').fill('Lists the orders of one customer.');
  await window.getByRole('switch', { name: 'Publish' }).click();
  await desk.shoot('publish-clean', dialog);
  await desk.save('Publish');
  await expect.poll(served).toEqual(['customer', 'days']);
  const published = await desk.stored();

  await window.getByRole('group', { name: 'Input: Customer' }).getByLabel('Name').fill('company');
  await desk.press('Leave out the column Total');
  await desk.menu(3, 'Delete');
  await window.getByRole('tab', { name: 'Versions' }).click();
  await expect(window.getByRole('region', { name: 'Since you published' }).getByRole('listitem')).toContainText([
    'Renamed an input',
    'Deleted a step',
    'Left the column “total” out',
    'Removed the input “days”',
  ]);
  await desk.shoot('versions');
  await desk.press('Publish changes');
  await expect(dialog.getByRole('status')).toContainText([
    /“customer” is gone.*must now give “company”.*“total”/,
    'changed since it last worked',
  ]);
  await desk.shoot('publish-breaking');
  expect(await served()).toEqual(['customer', 'days']);
  await desk.save('Publish anyway');
  await expect.poll(served).toEqual(['company']);

  await window.getByRole('listitem', { name: 'Version 2' }).getByRole('button', { name: 'Restore' }).click();
  await desk.shoot('restore', dialog);
  await desk.save('Restore');
  expect(await desk.stored()).toEqual(published);
  expect(await served()).toEqual(['company']);
  await desk.press('Go back to the published version…');
  await desk.save('Restore');
  await expect(window.getByRole('button', { name: 'Publish changes' })).toBeHidden();
});
