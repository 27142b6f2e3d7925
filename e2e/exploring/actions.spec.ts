import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { CUSTOMERS, html, search, table } from '../engine/site';
import { test } from './model';

function searchPage({ q, city }: Record<string, string>, button = '<button>Search</button>'): string {
  const rows = search(q).filter((row) => !city || row.city === city);
  return `<title>Customers</title><h1>Customers</h1><form><label>Name <input name=q></label>
    <label>City <select name=city><option value="">Any<option>Leeds<option>York<option>Bath</select></label>${button}</form>
    ${q === undefined ? '' : `<p>Results for ${html(q)}</p>${table(rows)}`}`;
}

test('what a model does replays with other values, and a broken flow is repaired', async ({ model, site }) => {
  site.on('/', ({ fields }) => searchPage(fields));
  const page = await model.do('navigate_to_url', { url: site.url });
  await model.do('fill_input', { target: Number(/\[(\d+)\] textbox "Name"/.exec(page)?.[1]), value: 'Acme' });
  const refused = await model.try('select_option', { target: 'City', value: 'Paris' });
  expect(refused.text).toContain('It offers “Any”, “Leeds”, “York”, “Bath”');
  expect(refused.picture?.subarray(0, 2).toString('hex')).toBe('ffd8');
  expect(await model.do('select_option', { target: 'City dropdown', value: 'Leeds' })).not.toContain('Search');
  await model.do('click_element', { target: 'Search button' });
  await model.do('verify', { kind: 'text', expected: 'Results for Acme' });
  const read = { target: 'table', name: 'customers', columns: ['name', 'code=number'] };
  expect(await model.do('extract_structured_data', read)).toContain('{"name":"Acme Ltd","number":"0012"}');
  const inputs = [
    { value: 'Acme', name: 'company' },
    { value: 'Leeds', name: 'town' },
  ];
  const { saved } = await model.try('save_flow', { name: 'find_customers', inputs });
  const id = saved?.flowId ?? '';
  expect((await model.host.getFlow({ id })).published).toBe(false);
  expect((await model.flow('find_customers')).steps.map(({ kind }) => kind)).toEqual([
    'open',
    'type',
    'choose',
    'click',
    'expect',
    'read',
  ]);
  const [other, found] = [
    { company: 'Globex', town: 'Bath' },
    { customers: [{ name: 'Globex Europe', number: '0451' }] },
  ];
  expect(await model.result('find_customers', other)).toEqual(found);

  const flow = await model.flow('find_customers');
  await model.host.saveFlow({ id, flow: { ...flow, timeLimits: { ...flow.timeLimits, stepSeconds: 2 } } });
  const { version } = await model.host.publishFlow({ id });
  site.on('/', ({ fields }) =>
    searchPage(fields, '<a href="#" onclick="document.forms[0].submit()">Onwards</a> <a href="/">Start over</a>'),
  );
  expect(await model.do('start_exploring', { repair_flow: 'find_customers' })).toContain('It broke at step 4');
  expect(await model.fail('save_flow')).toContain('Nothing has been mended');
  await model.do('click_element', { target: 'Onwards' });
  expect(await model.do('save_flow', { replaces: 0 })).toMatch(/Step 5 may fail next.*“replaces”: 1\./);
  const proposed = await model.do('save_flow');
  expect(proposed).toContain('replace 1 of the old ones');
  expect(proposed).not.toContain('may fail');
  expect(model.core.publishedFlows().find(({ flowId }) => flowId === id)?.version).toBe(version);
  expect(await model.result('find_customers', other)).toEqual(found);
});

test('a snapshot has frames, shadow roots and bare clickables, and tells equal names apart', async ({
  model,
  site,
}) => {
  const rows = CUSTOMERS.slice(0, 3).map(
    ({ name }) => `<tr><td>${name}<td><button onclick="out.textContent='Editing ${name}'">Edit</button>`,
  );
  site.on('/inner', '<label>Note <input></label>').on(
    '/',
    `<table>${rows.join('')}</table><p id=out>Nothing yet</p><div style="cursor:pointer" onclick="">Fancy</div><p hidden>Unseen</p>
    <div style="cursor:pointer"><button>Wrapped</button></div>
    <div role=alert>Wrong <b>code</b></div><a href=/open><span>48</span> Open</a><div id=host></div><script>host.attachShadow({mode:'open'}).innerHTML='<button>Shaded</button>'</script>
    <iframe title=Notes src=/inner></iframe><iframe title=Foreign src="${site.otherUrl}/inner"></iframe>`,
  );
  const page = await model.do('navigate_to_url', { url: site.url });
  for (const line of [
    'button "Edit" (in “Globex”)',
    'clickable "Fancy"',
    'alert = "Wrong code"',
    '"48 Open"',
    'button "Shaded"',
    'frame "Foreign" (not shown',
  ])
    expect(page).toContain(line);
  expect(page.match(/textbox "Note"/g)).toHaveLength(1);
  expect(page.match(/"Wrapped"/g)).toHaveLength(1);
  expect(page).not.toContain('Unseen');
  expect(await model.fail('click_element', { target: 'Edit' })).toMatch(/3 elements match[\s\S]*in “Acme Tools”/);
  expect(await model.do('click_element', { target: 'Edit button in the Globex row' })).toMatch(
    /New or changed:\n\[\d+\] text "Editing Globex"$/,
  );
  await model.do('fill_input', { target: 'Note', value: 'Hello' });
  await model.do('verify', { kind: 'value', target: 'Note', expected: 'Hello' });
  await model.fail('verify', { kind: 'value', target: 'css=#out', expected: 'Nothing yet' });
  await model.do('verify', { kind: 'list', target: '"Acme Tools"' });
  await model.do('verify', { kind: 'element', target: 'Shaded' });
  expect(await model.do('get_page_content', { part: 'whole' })).toContain('Editing Globex');
  expect((await model.try('take_screenshot', { target: 'table' })).picture?.length).toBeGreaterThan(100);
  await model.do('extract_structured_data', { target: '#out', name: 'state', as: 'value' });
  await model.do('save_flow', { name: 'edit_one', inputs: [{ value: 'Globex', name: 'company' }] });
  expect(await model.result('edit_one', { company: 'Acme Tools' })).toEqual({ state: 'Editing Acme Tools' });
  await model.do('navigate_to_url', { url: 'reload' });
  expect(await model.fail('click_element', { target: /\[(\d+)\] clickable/.exec(page)?.[1] })).toContain(
    'is not on the page now',
  );
});

test('widgets, dialogs, files and tabs become steps that replay', async ({ model, site }) => {
  const folder = mkdtempSync(join(tmpdir(), 'showonce-uploads-'));
  for (const name of ['a.txt', 'b.txt']) writeFileSync(join(folder, name), name);
  await model.host.setSetting({ key: 'uploadFolders', value: folder });
  site
    .on('/done', ({ fields }) => `<h1>Summary</h1><p id=all>${html(fields.said ?? '')}</p>`)
    .on(
      '/',
      `<script>const said = {}</script>
    <span id=l>Size</span><div role=combobox aria-labelledby=l tabindex=0 id=box style="border:1px solid;width:200px" onclick="list.hidden=!list.hidden">Choose</div>
    <div id=list role=listbox hidden style="position:absolute;background:#fff;width:200px" onclick="said.size=box.textContent=event.target.textContent;this.hidden=true">
      <div role=option>Small</div><div role=option>Large</div></div>
    <p><label>Day <input type=date oninput="said.day=this.value"></label> <label>Paper <input type=file onchange="said.file=this.files[0].name"></label>
    <p><button onclick="said.name=prompt('Your name?')">Introduce</button>
    <div onmouseenter="menu.hidden=false" style="width:200px">More<div id=menu hidden style="position:absolute"><button onclick="said.menu='gift';menu.hidden=true">Gift</button></div></div>
    <p draggable=true style="margin-top:40px;width:99px">Parcel</p><p ondragover="event.preventDefault()" ondrop="said.drop='van';this.append(' loaded')">Van</p>
    <button onclick="setTimeout(() => late.textContent='Report ready', 1500)">Build</button><p id=late></p>
    <button onclick="window.open('/done?said='+Object.values(said).join(' '))">Summary</button>`,
    );
  await model.do('navigate_to_url', { url: site.url });
  expect(await model.fail('select_option', { target: 'Size', value: 'Huge' })).toContain('“Small”, “Large”');
  await model.do('select_option', { target: 'Size', value: 'Large' });
  await model.do('fill_input', { target: 'Day', value: '2027-03-04' });
  expect(await model.fail('upload_file', { target: 'Paper', path: __filename })).toContain('may upload from');
  await model.do('upload_file', { target: 'Paper', path: join(folder, 'a.txt') });
  expect(await model.do('click_element', { target: 'Introduce' })).toContain('A prompt box is open: "Your name?"');
  expect(await model.fail('get_page_snapshot')).toContain('handle_dialog');
  await model.do('handle_dialog', { accept: true, value: 'Ann' });
  const steps = [
    { action: 'hover', target: 'More' },
    { action: 'click_element', target: 'Gift' },
    { action: 'drag', target: 'Parcel', to: 'Van' },
    { action: 'click_element', target: 'Build' },
    { action: 'wait_for', text: 'Report ready' },
    { action: 'click_element', target: 'Summary' },
    { action: 'extract_structured_data', target: '#all', name: 'summary' },
  ];
  expect(await model.do('perform_flow', { steps })).toContain('"Large 2027-03-04 a.txt Ann gift van"');
  const inputs = Object.entries({ size: 'Large', day: '2027-03-04', paper: 'a.txt', who: 'Ann' }).map(
    ([name, value]) => ({ name, value }),
  );
  await model.do('save_flow', { name: 'send_parcel', inputs });
  expect(await model.result('send_parcel', { size: 'Small', day: '2027-05-06', paper: 'b.txt', who: 'Bo' })).toEqual({
    summary: 'Small 2027-05-06 b.txt Bo gift van',
  });
  rmSync(folder, { recursive: true });
});

test('a field is named by its column, its long text can be read, and text with line ends becomes an input', async ({
  model,
  site,
}) => {
  const long = `${'word '.repeat(100)}end`;
  site.on(
    '/',
    ({
      fields,
    }) => `<form><table><tr><th>Note<th>Owner<tr><td><textarea name=a>${long}</textarea><td><input name=b></table>
      <button>Show</button></form><p id=out>${html(JSON.stringify(fields.a ?? ''))}</p>`,
  );
  const page = await model.do('navigate_to_url', { url: site.url });
  expect(page).toContain('textbox "Owner"');
  expect(page).not.toContain(long);
  expect(await model.do('get_page_snapshot', { target: 'Note field' })).toContain(long);
  expect(await model.fail('fill_input', { target: 'the filter box under Owner', value: 'x' })).toMatch(
    /one of these[^\n]*\n\[\d+\] textbox "Owner"/,
  );
  const value = 'One\nTwo\n';
  await model.do('fill_input', { target: 'Note', value });
  await model.do('click_element', { target: 'Show' });
  await model.do('extract_structured_data', { target: '#out', name: 'sent' });
  await model.do('save_flow', { name: 'show_note', inputs: [{ value, name: 'text' }] });
  expect(await model.result('show_note', { text: 'Three\nFour' })).toEqual({ sent: '"Three\\r\\nFour"' });
});

test('a model tries its draft and saves over it, until it is published', async ({ model, site }) => {
  site.on('/', ({ fields }) => searchPage(fields));
  const draft = async (target: string): Promise<void> => {
    await model.do('start_exploring', { url: site.url });
    await model.do('fill_input', { target: 'Name', value: 'Acme', submit: true });
    await model.do('extract_structured_data', { target, name: 'found' });
  };
  await draft('Customers heading');
  const first = (await model.try('save_flow', { name: 'tried' })).saved;
  const trial = await model.do('start_exploring', { from_flow: 'tried', inputs: { name: 'Initech' } });
  expect(trial).toContain('{"found":"Customers"}');
  await draft('table');
  expect((await model.try('save_flow', { name: 'tried' })).saved).toMatchObject({ flowId: first?.flowId, version: 2 });
  await model.host.publishFlow({ id: first?.flowId ?? '' });
  expect(await model.fail('save_flow', { name: 'tried' })).toContain('already belongs');
});

test('a menu without roles and a list that takes several are chosen from', async ({ model, site }) => {
  const entries = ['Euro', 'Yen'].map(
    (name) => `<div style="cursor:pointer" onclick="money.value='${name}';menu.hidden=true">${name}</div>`,
  );
  site.on('/sent', '<h1>Sent</h1>').on(
    '/',
    `<form method=post action=/sent onsubmit="all.value=[...tags.selectedOptions].map((each) => each.text)">
    <div style="cursor:pointer" onclick="menu.hidden=!menu.hidden">Currency</div><div id=menu hidden>${entries.join('')}</div>
    <label>Tags <select multiple id=tags><option>food<option>train<option>hotel</select></label>
    <label>Size <select><option>S<option>M</select></label>
    <input type=hidden name=money id=money><input type=hidden name=all id=all><button>Send</button></form>`,
  );
  await model.do('navigate_to_url', { url: site.url });
  expect(await model.fail('select_option', { target: 'Currency', value: 'Peso' })).toContain('offers “Euro”, “Yen”');
  await model.do('select_option', { target: 'Currency', value: 'Euro' });
  expect(await model.fail('select_option', { target: 'Size', value: 'S', also: ['M'] })).toContain('only one');
  await model.do('select_option', { target: 'Tags', value: 'food', also: ['train'] });
  await model.do('click_element', { target: 'Send' });
  const inputs = [
    { value: 'Euro', name: 'currency' },
    { value: 'food, train', name: 'tags' },
  ];
  await model.do('save_flow', { name: 'send_claim', inputs });
  await model.result('send_claim', { currency: 'Yen', tags: ['train', 'hotel'] });
  expect(site.posted('/sent')).toEqual([
    { money: 'Euro', all: 'food,train' },
    { money: 'Yen', all: 'train,hotel' },
  ]);
});

test('of two lists, the one that is named is returned, and a script may be a function', async ({ model, site }) => {
  const list = (...rows: string[]): string =>
    `<ul>${rows.map((row) => `<li style="display:flex"><a href="/${row}">${row}</a><div>a year ago</div></li>`).join('')}</ul>`;
  site.on('/', `<title>Parts</title><div><h6>Tags</h6>${list('latest')}<h6>History</h6>${list('3.1', '3.0')}</div>`);
  model.open({ allowScripts: () => true });
  await model.do('navigate_to_url', { url: site.url });
  expect(await model.do('extract_structured_data', { target: 'css=ul:last-child' })).toMatch(
    /2 rows.*\n.*"3\.1".*\n.*"3\.0"/,
  );
  for (const script of ['document.title', '() => document.title', 'await 0; return document.title'])
    expect(await model.do('evaluate_script', { script })).toBe('"Parts"');
});

test('typing into a field whose handler is a property leaves the tab alive', async ({ model, site }) => {
  site.on('/', '<iframe title=Claim src=/form></iframe>').on(
    '/form',
    `<form><p id=host></p><input type=hidden id=copy><label>Amount <input type=number></label></form><script>
      host.attachShadow({ mode: 'open' }).innerHTML = '<label>Purpose <input></label>';
      host.shadowRoot.querySelector('input').oninput = (event) => { copy.value = event.target.value; };
    </script>`,
  );
  await model.do('navigate_to_url', { url: site.url });
  await model.do('fill_input', { target: 'Purpose', value: 'Trip' });
  await model.do('fill_input', { target: 'Amount', value: '50' });
  await model.do('save_flow', { name: 'fill_claim' });
  for (const amount of [1, 2, 3]) await model.result('fill_claim', { purpose: 'Lunch', amount });
});
