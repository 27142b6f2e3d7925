import { expect } from '@playwright/test';
import { test, type } from './studio';

const form = (fields: string): string =>
  `<title>Office</title><form method=post action=/save>${fields}<p><button>Save</button></form>`;

test('text added at the start or in the middle keeps another customer’s text', async ({ studio, site }) => {
  let [notes, letter] = ['Likes tea.', '<p>Dear customer,</p><p><br></p><p>Regards, <b>Ann</b></p>'];
  site.on('/save', 'Saved').on('/', () =>
    form(`<label>Notes <textarea name=notes>${notes}</textarea></label><input type=hidden name=reply id=reply>
      <div contenteditable aria-label=Reply oninput="reply.value = innerHTML">${letter}</div>`),
  );
  const flow = await studio.record(site.url, async (page) => {
    await page.getByLabel('Notes').click();
    await page.keyboard.press('Control+Home');
    await page.keyboard.type('Called today\n');
    await type(page.getByLabel('Reply').locator('p').nth(1), 'It has shipped');
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  expect(flow.sentences.slice(1, 3)).toEqual([
    'Add [notes] at the start of “Notes”',
    'Add [reply] after “customer,” in “Reply”',
  ]);
  [notes, letter] = ['Owes money.', '<p>Dear <i>new</i> customer,</p><p><br></p><p>Yours, <b>Bo</b></p>'];
  await flow.result({ notes: 'Emailed', reply: 'It is late' });
  expect(site.posted('/save')[1]).toEqual({
    notes: 'Emailed\r\nOwes money.',
    reply: '<p>Dear <i>new</i> customer,</p><p>It is late</p><p>Yours, <b>Bo</b></p>',
  });
  letter = '<p>Something else</p>';
  expect((await flow.run({ notes: 'a', reply: 'b' })).problem?.message).toContain('Could not tell where to add');
  expect(site.posted('/save')).toHaveLength(2);
});

test('a button that serves one field is skipped with it, and a change that was never sent is not unknown', {
  tag: '@slow',
}, async ({ studio, site }) => {
  site
    .on('/save', 'Saved')
    .on('/coupon', 'ok')
    .on(
      '/',
      form(`<p><label>Title <input name=title></label>
    <p><label>Coupon <input id=code></label><button type=button
      onclick="code.value.length > 1 && fetch('/coupon', { method: 'POST', body: 'code=' + code.value }).then(() => said.textContent = 'Taken off')">Apply</button><p id=said>`),
    );
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Title'), 'Lamp');
    await type(page.getByLabel('Coupon'), 'XMAS');
    await page.getByText('Apply').click();
    await page.getByText('Taken off').waitFor();
    await page.getByText('Save').click();
    await page.getByText('Saved').waitFor();
  });
  await flow.edit({ inputs: flow.flow.inputs.map((input) => ({ ...input, optional: true })) });
  await flow.result({ title: 'Desk' });
  await flow.result({});
  expect(site.posted('/save').slice(1)).toEqual([{ title: 'Desk' }, { title: '' }]);
  expect(site.posted('/coupon')).toHaveLength(1);
  await flow.hurry(2);
  const run = await flow.run({ coupon: 'X' });
  expect([run.status, run.problem?.code]).toEqual(['failed', 'no_effect']);
});

test('the two ends of a range are named from and to', async ({ studio, site }) => {
  const days = Array.from({ length: 31 }, (_, day) => `<span>${day + 1}</span>`).join('');
  site.on(
    '/',
    `<label>Period <input id=period readonly onclick="month.hidden = false"></label>
    <div id=month hidden style="position:absolute;background:white"><div><button>Previous</button> <b>March 2027</b> <button>Next</button></div>
      <div style="display:grid;grid-template-columns:repeat(7,32px);cursor:pointer" onclick="period.value += ' ' + event.target.textContent">${days}</div></div>`,
  );
  const { flow } = await studio.record(site.url, async (page) => {
    await page.getByLabel('Period').click();
    for (const day of ['14', '18']) await page.getByText(day, { exact: true }).click();
  });
  expect(flow.inputs.map(({ name, example }) => [name, example])).toEqual([
    ['period_from', '2027-03-14'],
    ['period_to', '2027-03-18'],
  ]);
});
