/** What a person does is recorded, and replays with other values. The site's own record is the judge. */
import { expect } from '@playwright/test';
import { setLeftOut } from '../../renderer/flow/edits/inputs';
import { pressToolbar } from '../window/recording-browser';
import { html, redirect, search, table } from './site';
import { point, test, type } from './studio';

const form = (fields: string): string =>
  `<title>Booking</title><form method=post action=/save>${fields}<button>Save</button></form>`;

test('a form: text, select, checkbox, radio buttons, number and date', async ({ studio, site }) => {
  site.on('/save', () => redirect('/done')).on('/done', '<main><h1>Saved</h1><p>Thank you.</p></main>');
  site.on(
    '/',
    form(`
    <label>Full name * <input name=name></label>
    <label for=size>Size</label><select id=size name=size><option value="">Choose…<option value=s>Small<option value=l>Large</select>
    <label><input type=checkbox name=gift style="display:none"> Gift wrap</label>
    <fieldset><legend>Delivery</legend>
      <label><input type=radio name=way value=post checked> By post</label><label><input type=radio name=way value=van> By van</label>
      <label><input type=radio name=way value=self> Collect</label></fieldset>
    <table><tr><td>Quantity:<td><input type=number name=quantity></table>
    <label>Day <input type=date name=day></label>
    <textarea name=notes placeholder="Notes"></textarea>`),
  );
  const booking = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Full name'), 'Adx');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('a');
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await page.getByText('Gift wrap').click();
    await page.getByLabel('By van').click();
    await type(page.getByRole('spinbutton'), '3');
    await page.keyboard.press('Tab');
    await page.keyboard.type('01022027');
    await type(page.getByPlaceholder('Notes'), 'one\ntwo');
    await page.getByRole('button').click();
    await page.getByText('Thank you').waitFor();
  });
  expect(booking.sentences).toEqual([
    'Open site',
    'Type [full_name] into “Full name”',
    'Choose [size] in “Size”',
    'Set “Gift wrap” to [gift_wrap]',
    'Choose [delivery] in “Delivery”',
    'Type [quantity] into “Quantity”',
    'Type [day] into “Day”',
    'Type [notes] into “Notes”',
    'Click “Save”',
  ]);
  expect(booking.flow.inputs.map(({ type, example, choices }) => [type, example, choices])).toEqual([
    ['text', 'Ada', undefined],
    ['text', 'Large', ['Small', 'Large']],
    ['boolean', true, undefined],
    ['text', 'By van', ['By post', 'By van', 'Collect']],
    ['number', 3, undefined],
    ['date', '2027-01-02', undefined],
    ['text', 'one\ntwo', undefined],
  ]);
  expect(booking.detail.readOnly).toBe(false);
  const name = "\"><b>{{size}} \\ '李'";
  const values = {
    full_name: name,
    size: 'small',
    gift_wrap: false,
    delivery: 'Collect',
    quantity: 12,
    day: '2028-02-29',
    notes: 'a\nb',
  };
  expect(await booking.result(values)).toBe('# Saved\n\nThank you.');
  await booking.result({ ...values, gift_wrap: true, delivery: 'By post' });
  expect(site.posted('/save').slice(1)).toEqual([
    { name, size: 's', way: 'self', quantity: '12', day: '2028-02-29', notes: 'a\r\nb' },
    { name, size: 's', gift: 'on', way: 'post', quantity: '12', day: '2028-02-29', notes: 'a\r\nb' },
  ]);
});

test('a value that a field does not take fails at that field, and nothing is sent', async ({ studio, site }) => {
  site.on('/save', 'Saved').on('/', form('<label>Code <input name=code maxlength=4 pattern="[a-z]+"></label>'));
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Code'), 'abc\n');
    await page.getByText('Saved').waitFor();
  });
  expect((await flow.run({ code: 'abcdef' })).problem?.message).toBe(
    'The field “Code” did not take “abcdef”: it shows “abcd”.',
  );
  expect((await flow.run({ code: 'a\nb' })).problem?.message).toContain('takes one line');
  const refused = await flow.run({ code: '123' });
  expect(refused.status).toBe('failed');
  expect(refused.problem?.message).toMatch(/^The site did not accept it. It says: “Code: .+”/);
  expect(site.posted('/save')).toHaveLength(1);
});

test('masks, fields that hear only keys, editors, and adding to what is there', async ({ studio, site }) => {
  let notes = 'First customer.';
  site.on('/save', 'Saved');
  site.on('/', () =>
    form(`
    <label>Phone <input name=phone></label>
    <label>Echo <input id=echo></label><input type=hidden name=echoed>
    <div contenteditable aria-label=Letter id=letter style="min-height:30px"></div><input type=hidden name=letter>
    <label>Notes <textarea name=notes>${notes}</textarea></label>
    <script>const f = document.forms[0]; let digits = '';
      f.phone.onbeforeinput = (e) => { e.preventDefault(); digits = e.data?.length === 1 ? digits + e.data : ''; f.phone.value = digits.replace(/^(...)/, '($1) '); };
      echo.onkeyup = () => { f.echoed.value = echo.value; };
      f.onsubmit = () => { f.querySelector('[name=letter]').value = document.getElementById('letter').innerText; };</script>`),
  );
  const flow = await studio.record(site.url, async (page) => {
    await type(page.getByLabel('Phone'), '5551234');
    await type(page.getByLabel('Echo'), 'hello');
    await type(page.getByLabel('Letter'), 'Dear all');
    await page.getByLabel('Notes').click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type(' Called.');
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  notes = 'Second customer.';
  await flow.result({ phone: '7779999', echo: 'bye', letter: 'Dear you', notes: 'Wrote.' });
  expect(site.posted('/save')[1]).toEqual({
    phone: '(777) 9999',
    echoed: 'bye',
    letter: 'Dear you',
    notes: 'Second customer. Wrote.',
  });
});

test('a select whose options depend on another takes any option that is there', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  site.on('/save', 'Saved').on('/towns', ({ fields }) => ({
    json: fields.land === 'Peru' ? ['Lima', 'Cusco'] : ['Oslo', 'Bergen'],
    delayMs: 300,
  }));
  site.on(
    '/',
    form(`<label>Land <select name=land><option>-<option>Peru<option>Norway</select></label><label>Town <select name=town></select></label>
    <script>const f = document.forms[0]; f.land.onchange = async () => f.town.replaceChildren(...['-', ...await (await fetch('/towns?land=' + f.land.value)).json()].map((t) => new Option(t)));</script>`),
  );
  const flow = await studio.record(site.url, async (page) => {
    await page.getByLabel('Land').press('ArrowDown');
    await expect(page.getByLabel('Town')).toContainText('Lima');
    await page.getByLabel('Town').press('ArrowDown');
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  await flow.result({ land: 'Norway', town: 'Bergen' });
  expect(site.posted('/save')[1]).toEqual({ land: 'Norway', town: 'Bergen' });
  expect((await flow.run({ land: 'Norway', town: 'Lima' })).problem).toMatchObject({
    message: '“Town” has no option “Lima”.',
    advice: 'It offers “-”, “Oslo”, “Bergen”.',
  });
});

test('scrolling is kept for each container', async ({ studio, site }) => {
  site.on('/save', 'Saved');
  site.on(
    '/',
    form(`<div id=terms style="height:150px;overflow:auto"><div style="height:900px">Terms</div></div><input type=hidden name=read value=no>
    <script>terms.onscroll = () => { if (terms.scrollTop > 700) document.forms[0].read.value = 'yes'; };</script>`) +
      '<div style="height:3000px"></div>',
  );
  const flow = await studio.record(site.url, async (page) => {
    await page.locator('#terms').hover();
    await page.mouse.wheel(0, 750);
    await expect(page.locator('[name=read]')).toHaveValue('yes');
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  expect(flow.sentences).toEqual(['Open site', 'Scroll “terms” to the end', 'Click “Save”']);
  await flow.result();
  expect(site.posted('/save')[1]).toEqual({ read: 'yes' });
});

test('an entry is found in a virtual list that the page itself scrolls, wherever it has moved', async ({
  studio,
  site,
}) => {
  const list = (from: number): string => `<div id=sheet style="height:6000px;position:relative"></div><script>
    (onscroll = () => {
      const first = Math.floor(scrollY / 60);
      sheet.innerHTML = Array.from({ length: 16 }, (_, row) => '<a href="/order?n=' + (${from} + first + row) +
        '" style="position:absolute;top:' + (first + row) * 60 + 'px">Order ' + (${from} + first + row) + '</a>').join('');
    })();</script>`;
  site.on('/', list(160)).on('/order', ({ fields }) => `<p>Number ${fields.n}</p>`);
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Order 165').click();
    await point(page.getByText('Number 165'));
  });
  site.on('/', list(100));
  expect(await flow.result()).toBe('Number 165');
});

test('frames from another site, shadow roots and a strict content policy', { tag: '@slow' }, async ({
  studio,
  site,
}) => {
  const policy = {
    'content-security-policy': "default-src 'none'; frame-src *; script-src 'self'; require-trusted-types-for 'script'",
  };
  site.on('/', () => ({
    html: `<h1>Portal</h1><iframe title=Outer src=/outer width=700 height=500></iframe>`,
    headers: policy,
  }));
  site.on('/outer', `<iframe title=Search src=${site.otherUrl}/inner width=600 height=400></iframe>`);
  site.on('/inner', ({ fields }) => ({
    html: `<div><template shadowrootmode=open><form><label>Customer <input name=q></label><button>Find</button></form></template></div>${table(search(fields.q))}`,
    headers: policy,
  }));
  const flow = await studio.record(site.url, async (page) => {
    const inner = page.frameLocator('iframe').frameLocator('iframe');
    await inner.getByLabel('Customer').hover();
    await type(inner.getByLabel('Customer'), 'acme');
    await inner.getByRole('button').click();
    await expect(inner.getByRole('row')).toHaveCount(3);
    await point(inner.getByText('York'));
  });
  expect(await flow.result({ customer: 'globex' })).toEqual(search('globex'));
});

test('new tabs, the Back button and typed addresses', async ({ studio, site }) => {
  site.on(
    '/',
    '<label>Code <input id=code></label><button onclick="window.open(`/card?code=` + code.value)">Show card</button><a href=/help>Help</a>',
  );
  site.on('/help', '<h1>Help</h1>').on('/card', ({ fields }) => `<dl><dt>Card<dd>No. ${html(fields.code ?? '')}</dl>`);
  site.on('/owner', ({ fields }) => `<p id=owner>Owner of ${html(fields.of ?? '')}</p>`);
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Help').click();
    await page.getByRole('heading').waitFor();
    await page.goBack();
    await type(page.getByLabel('Code'), 'k7');
    const [card] = await Promise.all([page.waitForEvent('popup'), page.getByRole('button').click()]);
    await card.locator('showonce-toolbar').waitFor({ state: 'attached' });
    await point(card.getByText('No. k7'));
    await page.goto(`${site.url}/owner?of=k7`);
    await point(page.getByText('Owner of'));
  });
  expect(flow.sentences).toEqual([
    'Open site',
    'Click “Help”',
    'Go back',
    'Type [code] into “Code”',
    'Click “Show card”',
    'Go to tab 2',
    'Return the text as “card”',
    'Go back to the first tab',
    'Open site/owner?of=[code]',
    'Return the text as “owner”',
  ]);
  expect((await flow.run({ code: 'z9' })).result).toEqual({ card: 'No. z9', owner: 'Owner of z9' });
});

test('a confirm box gets the person’s answer', async ({ studio, site }) => {
  site
    .on('/save', 'Saved')
    .on('/', '<form method=post action=/save onsubmit="return confirm(`Sure?`)"><button>Archive</button></form>');
  const flow = await studio.record(site.url, async (page) => {
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByRole('button').click();
    await page.getByText('Saved').waitFor();
  });
  await flow.result();
  expect(site.posted('/save')).toHaveLength(2);
});

test('the toolbar pauses, undoes, waits and returns, above a modal dialog too', async ({ studio, site }) => {
  site.on(
    '/',
    `<a href=/wrong>Wrong way</a><label>Private <input></label><button onclick="box.showModal()">Report</button>
    <dialog id=box><p id=state>Working</p></dialog>
    <script>box.ontoggle = () => setTimeout(() => box.insertAdjacentHTML('beforeend', '<h2>Ready</h2><p id=total>Total 42</p>'), 300);</script>`,
  );
  site.on('/wrong', 'Wrong page');
  const page = await studio.begin(site.url);
  await page.getByText('Wrong way').click();
  await page.getByText('Wrong page').waitFor();
  await pressToolbar(page, 'Undo');
  await page.getByLabel('Private').waitFor();
  await pressToolbar(page, 'Pause');
  await type(page.getByLabel('Private'), 'not for the flow');
  await pressToolbar(page, 'Resume');
  await page.getByRole('button', { name: 'Report' }).click();
  await page.getByText('Ready').waitFor();
  await pressToolbar(page, 'Wait for this');
  await page.getByText('Ready').click();
  await pressToolbar(page, 'Return this');
  await page.getByText('Total 42').click();
  const flow = await studio.end();
  expect(flow.sentences).toEqual(['Open site', 'Click “Report”', 'Wait for “Ready”', 'Return the text as “total”']);
  expect(JSON.stringify(flow.flow)).not.toContain('not for the flow');
  expect(await flow.result()).toBe('Total 42');
});

test('a page’s own scripts can neither forge steps nor work the toolbar', async ({ studio, site }) => {
  site.on(
    '/',
    '<button id=pay>Pay</button><input id=to><input type=checkbox id=box><select id=kind><option>A<option>B</select><p id=real>Real</p><div style="height:3000px"></div>',
  );
  const flow = await studio.record(site.url, async (page) => {
    const reach = await page.evaluate(`{
      pay.click(); box.click(); to.focus(); document.execCommand('insertText', false, 'forged'); scrollTo(0, 10);
      kind.value = 'B'; kind.dispatchEvent(new Event('input', { bubbles: true }));
      const bar = document.querySelector('showonce-toolbar');
      for (let clientX = 300; clientX < 900; clientX += 20) for (const type of ['pointerdown', 'pointerup', 'click'])
        bar.dispatchEvent(new PointerEvent(type, { bubbles: true, altKey: true, clientX, clientY: innerHeight - 55 }));
      to.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
      [bar.shadowRoot, Object.getOwnPropertyNames(window).filter((name) => /showonce/i.test(name))];
    }`);
    expect(reach).toEqual([null, []]);
    await point(page.getByText('Real'));
  });
  expect(flow.sentences).toEqual(['Open site', 'Return the text as “real”']);
});

test('what cannot be recorded is said at once', async ({ studio, site }) => {
  site.on('/', '<span id=sealed><template shadowrootmode=closed><input></template></span>');
  const page = await studio.begin(site.url);
  await type(page.locator('#sealed'), 'hidden words');
  await expect
    .poll(async () => (await studio.host.call('getRecording', undefined))?.notices)
    .toEqual(['That field is sealed off by the site, so typing in it cannot be recorded.']);
  expect((await studio.end()).sentences).toEqual(['Open site']);
});

test('a cookie notice that does not come back is skipped', async ({ studio, site }) => {
  const notice = `<div style="position:fixed;top:0;background:white">We use cookies. <button onclick="document.cookie='ok=1';this.parentNode.remove()">Accept</button></div>`;
  site.on('/', ({ headers }) => `${headers.cookie ? '' : notice}<p id=rate style="margin-top:99px">1.25</p>`);
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Accept').click();
    await point(page.getByText('1.25'));
  });
  expect((await flow.run()).steps.map(({ state }) => state)).toEqual(['done', 'skipped', 'done']);
});

test('replay uses the recorded size, language and time zone', async ({ studio, site }) => {
  site.on(
    '/',
    '<p id=facts></p><script>facts.textContent = [innerWidth, innerHeight, navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone].join(" ")</script>',
  );
  let seen = '';
  const flow = await studio.record(site.url, async (page) => {
    seen = await page.locator('#facts').innerText();
    await point(page.locator('#facts'));
  });
  expect(await flow.result()).toBe(seen.replace('@posix', ''));
  await flow.edit({ browser: { width: 777, height: 555, locale: 'de-CH', timeZone: 'Asia/Tokyo', visible: false } });
  expect(await flow.result()).toBe('777 555 de-CH Asia/Tokyo');
});

test('a flow can run visibly where a site refuses headless browsers', async ({ studio, site }) => {
  site.on('/', '<p>Welcome</p>');
  const flow = await studio.record(site.url, (page) => point(page.getByText('Welcome')));
  site.on('/', ({ headers }) =>
    headers['user-agent']?.includes('Headless') ? { status: 403, html: 'No robots' } : '<p>Welcome</p>',
  );
  expect((await flow.run()).problem?.advice).toContain('visible');
  await flow.edit({ browser: { ...flow.flow.browser, visible: true } });
  expect(await flow.result()).toBe('Welcome');
});

test('habits do not become steps that fail: idle clicks, double clicks, scrolling while a page loads', async ({
  studio,
  site,
}) => {
  let news = 'Monday news';
  site.on('/send', () => ({ json: {}, delayMs: 700 })).on('/done', '<p id=state>Sent</p>');
  site.on(
    '/',
    () =>
      `<p>${news}</p><button onclick="this.busy ||= fetch('/send', { method: 'POST' }).then(() => location = '/done')">Send</button><div style="height:3000px"></div>`,
  );
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText(news).click();
    await page.getByRole('button').dblclick();
    await page.mouse.wheel(0, 200);
    await point(page.getByText('Sent'));
  });
  expect(flow.sentences).toContain('Click “Send”');
  news = 'Tuesday news';
  expect(await flow.result()).toBe('Sent');
  expect(site.posted('/send')).toHaveLength(2);
});

test('an optional input that is left out skips its step, and a date can default to a relative one', async ({
  studio,
  site,
}) => {
  site
    .on('/save', 'Saved')
    .on(
      '/',
      form(
        '<label>Note <input name=note value=none></label><label>From <input name=from placeholder=dd.mm.yyyy></label>',
      ),
    );
  const flow = await studio.record(site.url, async (page) => {
    await page.getByLabel('Note').selectText();
    await page.keyboard.type('urgent');
    await type(page.getByLabel('From'), '01.02.2027\n');
    await page.getByText('Saved').waitFor();
  });
  await flow.edit(setLeftOut(1, 'first day of this year')(setLeftOut(0, 'skip')(flow.flow)));
  await flow.result();
  expect(site.posted('/save')[1]).toEqual({ note: 'none', from: expect.stringMatching(/^01\.01\.20\d\d$/) });
});

test('a dropdown without roles is one step, and Undo takes out one step at a time', async ({ studio, site }) => {
  site.on('/save', 'Saved');
  site.on(
    '/',
    form(`<p>Size</p><div id=box style="border:1px solid;width:200px;cursor:pointer">Choose…</div><input type=hidden name=size>
    <div id=list hidden style="position:absolute;width:200px;background:white"><div>Small</div><div>Large</div></div><p style="margin-top:99px"><label>Note <input></label></p>
    <script>box.onclick = () => { list.hidden = false; };
      list.onclick = ({ target }) => { document.forms[0].size.value = box.textContent = target.textContent; list.hidden = true; };</script>`),
  );
  const flow = await studio.record(site.url, async (page) => {
    await page.getByText('Choose…').click();
    await page.getByText('Small').click();
    await type(page.getByLabel('Note'), 'a slip');
    await pressToolbar(page, 'Undo');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Saved').waitFor();
  });
  expect(flow.sentences).toEqual(['Open site', 'Choose [size] in “Size”', 'Click “Save”']);
  expect(flow.flow.inputs[0]?.choices).toEqual(['Small', 'Large']);
  await flow.result({ size: 'Large' });
  expect(site.posted('/save')[1]).toEqual({ size: 'Large' });
});

test('Pause works while the first page is still loading', async ({ studio, site }) => {
  site.on('/', () => ({ html: 'Slow', delayMs: 1000 }));
  const beginning = studio.begin(site.url);
  await expect.poll(() => site.asked.length).toBeGreaterThan(0);
  await studio.host.call('setRecordingMode', { mode: 'paused' });
  await beginning;
  expect((await studio.host.call('getRecording', undefined))?.mode).toBe('paused');
  await studio.end();
});
