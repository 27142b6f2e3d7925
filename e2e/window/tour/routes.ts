/** Routes that between them show every screen, tab and dialog of the window. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { calls, ScriptedModel } from '../../../electron/assistant/model/testing';
import { change, click, navigate } from '../../../electron/formats/chrome-recorder/testing';
import { target } from '../../../renderer/flow/testing';
import type { Flow } from '../../../shared/flow';
import { reportFlow, WIDGET } from '../../engine/hurdles';
import { on } from '../describing-desk';
import { type Desk, LONG } from '../editing-desk';
import { type Inspector, Tour } from './tour';

const changing = ({ steps }: Flow): Partial<Flow> => ({
  steps: steps.map((step) => (step.id === 'search' ? { ...step, changes: true } : step)),
});

async function screens(tour: Tour): Promise<void> {
  const { app } = tour.desk;
  mkdirSync(join(app.userFolder, '.cursor'));
  writeFileSync(join(app.userFolder, '.cursor', 'mcp.json'), '{"mcpServers": {"showonce": {}}}');
  writeFileSync(join(app.userFolder, '.claude.json'), '{');
  const { words } = tour.desk;
  for (const button of await tour.window.getByRole('navigation').getByRole('button').all()) {
    const name = await button.innerText();
    await button.click();
    if (name === words('Connect')) await tour.press('Copy config for {0}');
    if (name === words('Help')) await expect(tour.find('listitem', 'Browser')).toBeVisible(LONG);
    await tour.screen(name);
  }
  await tour.goTo('Settings');
  await tour.dialog('Scripts', async () => {
    await tour.find('switch', 'Let AI apps use a browser').click();
    await tour.find('switch', 'Let them run scripts in pages').click();
  });
  await tour.press('Open the guide');
  await tour.sees('Start the guide');
  await tour.look('Welcome');
  await tour.press('Start the guide');
  await tour.sees('Stop and review');
  await tour.look('Recording, with the guide');
  await tour.dialog('Discard', () => tour.press('Discard'));
  await app.call('stopRecording', { discard: true });
}

async function editing(tour: Tour): Promise<void> {
  const { desk, window } = tour;
  await desk.open();
  await tour.screen('Review');
  const more = tour.find('button', 'More for the step: {0}', desk.steps.nth(1));
  await tour.menu('Step', more);
  await tour.menu('Add', more, { submenu: 'Add after this' });
  await window.getByRole('combobox').first().click();
  await tour.look('A list of choices');
  await window.keyboard.press('Escape');
  await tour.dialog('Publish', () => tour.find('switch', 'Publish').click());
  await desk.app.call('publishFlow', { id: desk.flowId });
  await desk.menu(3, 'Switch off');
  await tour.sees('Publish changes');
  await tour.look('Review after an edit');
  await tour.dialog('Publish changes', () => tour.press('Publish changes'));
  await tour.tab('Versions');
  await tour.sees('Restore…');
  await tour.screen('Versions');
  await tour.tab('Review');
  await desk.menu(2, 'Record more after this');
  await tour.sees('No new steps yet');
  await tour.look('Recording more');
  await desk.app.call('stopRecording', { discard: true });
}

async function runs(tour: Tour): Promise<void> {
  const { desk, window } = tour;
  await desk.open();
  await tour.tab('Test');
  await tour.screen('Test');
  await desk.test({ Days: 'soon' });
  await tour.look('Test with a wrong value');
  await desk.test({ Days: '3' });
  await tour.sees('Save as CSV');
  await tour.screen('Test with a result');
  await desk.test({ Customer: 'Broken' });
  await expect(window.getByRole('alert')).toContainText('500', LONG);
  await tour.screen('Test that failed');
  await tour.tab('History');
  await tour.find('list', 'Runs').getByRole('button').first().click();
  await tour.screen('A flow’s history');
  await tour.goTo('History');
  await tour.screen('History with runs');

  await desk.open(changing);
  await desk.test({});
  await expect(tour.find('button', 'Stop here')).toBeEnabled(LONG);
  await tour.look('Approval');
  await tour.press('Stop here');

  desk.site.on('/', `<h1>Just a moment</h1>${WIDGET}`);
  const timeLimits = { stepSeconds: 3, runSeconds: 60 };
  await desk.app.call('startRun', {
    flowId: await desk.app.addFlow(reportFlow(desk.site, { timeLimits })),
    inputs: {},
  });
  await tour.sees('Use a plain browser');
  await tour.look('Stepping in');
  await tour.press('Not now');
}

async function health(tour: Tour): Promise<void> {
  const { desk } = tour;
  const form = (button: string): string =>
    `<title>Orders</title><form action=/search><label>Customer <input name=customer></label> <label>Days <input name=days></label>${button}</form>`;
  desk.site.on('/start', form('<p><button type=reset>Clear</button> <button>Fetch</button>'));
  await desk.open(({ steps }) => ({
    timeLimits: { stepSeconds: 4, runSeconds: 60 },
    steps: [{ id: 'open', kind: 'open', url: `${desk.site.url}/start` }, ...steps.slice(1)],
  }));
  await desk.app.call('publishFlow', { id: desk.flowId });
  await tour.tab('History');
  await tour.press('Check now');
  await tour.sees('This tool is broken.');
  await tour.look('A broken tool');
  await tour.goTo('Library');
  await tour.look('Library with a broken tool');
  await tour.menu('Flow', tour.find('button', 'More for {0}'), { except: 'Run for every row…' });

  desk.site.on('/desk', form('<button>Search</button>').replace('name=customer', 'id=customer name=customer'));
  await desk.app.call('startRecording', { url: `${desk.site.url}/desk`, name: 'desk_orders' });
  const page = await desk.browser.page();
  await page.getByLabel('Customer').click();
  await page.keyboard.type('Acme');
  await page.getByRole('button').click();
  await page.getByRole('table').waitFor();
  await desk.app.call('stopRecording', {});
  desk.site.on('/desk', form('<button>Search</button>').replace('Customer <input', 'Customer name <input id=customer'));
  await desk.test({ Customer: 'Globex' });
  await tour.sees('As found');
  await tour.look('A healed step');
}

async function batches(tour: Tour): Promise<void> {
  const { desk, window } = tour;
  await desk.open();
  await tour.tab('Spreadsheet');
  await tour.look('Spreadsheet');
  const pick = (text: string): Promise<void> =>
    window
      .locator('input[type=file]')
      .setInputFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
  await pick(`Customer,Days\n${'Acme,soon\n'.repeat(30)}`);
  await tour.sees('Nothing can run yet. Correct these in the file, then drop it here again.');
  await tour.look('Spreadsheet with faults');
  await tour.press('Cancel');
  await pick('Customer;Days;Via\nAcme;1,200;Globex');
  await expect(window.getByRole('radio').first()).toBeVisible();
  await tour.look('Spreadsheet with a question');
  await tour.press('Cancel');
  await pick('Customer,Days\nAcme,1\nBroken,2');
  await expect(tour.find('button', 'Run {0} rows')).toBeEnabled();
  await tour.look('Spreadsheet preview');
  await tour.press('Run {0} rows');
  await tour.sees('Try failed rows again');
  await tour.look('Batch');
  await tour.menu('Save results', tour.find('button', 'Save results'));
  await tour.dialog('Delete the batch', () => tour.press('Delete this batch'));

  await tour.tab('Schedule');
  await tour.look('Schedule');
  await tour.press('Add a schedule');
  await desk.choose(desk.words('How often'), desk.words('On chosen days'));
  await desk.dialog.getByLabel(desk.words('Folder for the results')).fill(desk.cli.folder);
  await tour.look('Add a schedule');
  await desk.save();
  await tour.press('Run now');
  await expect(window.getByRole('main').getByText(/^find_orders_.*xlsx$/)).toBeVisible(LONG);
  await tour.screen('Schedule with one');
}

async function files(tour: Tour): Promise<void> {
  const { desk } = tour;
  const site = desk.site.url;
  const password = target('input', 'textbox', 'Password');
  await desk.open((flow) => ({
    steps: [...(changing(flow).steps ?? []), { id: 'day', kind: 'date', value: '2030-01-02' }],
    signIn: {
      account: 'alice',
      steps: [
        { id: 'in-1', kind: 'open', url: `${site}/login` },
        { id: 'in-2', kind: 'secret', secret: 'password', site, target: password },
      ],
    },
  }));
  await tour.look('Review with a sign-in');
  await tour.goTo('Sign-ins');
  await tour.screen('Sign-ins with one');
  await tour.menu('Sign-in', tour.find('button', 'More for {0}'));

  const file = join(desk.cli.folder, 'recording.json');
  const script = { type: 'waitForExpression', expression: 'true' };
  const steps = [navigate(site), change('Customer', 'Acme'), script, click('Save')];
  writeFileSync(file, JSON.stringify({ title: 'Save orders', steps }));
  await tour.choose(file);
  await tour.goTo('Library');
  await tour.press('Import');
  await expect(desk.dialog).toBeVisible();
  await tour.look('Import');
  await tour.press('Import', desk.dialog);
  await tour.sees('About this tool');
  await tour.look('An imported flow');

  await tour.goTo('Library');
  await tour.find('button', 'More for {0}', tour.window.getByRole('listitem', { name: 'Find orders' })).click();
  await tour.find('menuitem', 'Export…').click();
  await desk.dialog.getByRole('radio').nth(1).click();
  await tour.sees('The test fails there until a developer writes this step.');
  await tour.look('Export a test');
  await desk.dialog.getByRole('radio').nth(2).click();
  await tour.look('Export a server');
  await tour.choose(desk.cli.folder);
  await tour.press('Choose a folder…');
  await tour.sees('The folder is ready.');
  await tour.look('An exported server');
}

async function describing(tour: Tour): Promise<void> {
  const { desk, window } = tour;
  const model = await new ScriptedModel().start();
  try {
    const settings = { modelAddress: model.url, modelName: 'scripted', useModel: true };
    for (const [key, value] of Object.entries(settings)) await desk.app.call('setSetting', { key, value });
    await tour.goTo('Settings');
    model.script.push(calls('click_element', { target: 2 }));
    await tour.press('Test the model');
    await tour.sees('It works. The model answered with an action.');
    await tour.look('Settings with a model');
    await tour.goTo('Describe a task');
    await window.getByLabel(desk.words('What should be done?')).fill('Find orders');
    await window.getByLabel(desk.words('Where does the task start?')).fill(`${desk.site.url}/search`);
    await tour.look('Describe a task');
    model.script.push(
      on('textbox "Customer"', 'fill_input', { intent: 'Customer', value: 'Acme' }),
      calls('click_element', { target: 999 }),
      on('button "Search"', 'click_element', { intent: 'Search' }),
      calls('navigate_to_url', { url: desk.site.otherUrl }),
    );
    await tour.press('Start the task');
    await tour.sees('The browser is about to open another site.');
    await tour.look('A task with a question');
    await tour.press('Do not allow');
    await tour.sees('Let the model go on');
    await tour.look('A halted task');
    model.script.push(
      calls('extract_structured_data', { target: 'css=tbody td:first-child', name: 'orders' }),
      calls('save_flow', {
        name: 'find_orders',
        title: 'Find orders',
        description: 'Lists the orders of one customer.',
      }),
    );
    await tour.press('Let the model go on');
    await tour.sees('Keep and review');
    await tour.look('A finished task');
    await tour.dialog('Discard the task', () => tour.press('Discard'));
  } finally {
    await model.stop();
  }
}

/** Declares a test for each route, which passes if `inspect` finds nothing in any view. */
export function testEveryView(claim: string, newDesk: () => Desk, inspect: Inspector): void {
  for (const [name, route] of Object.entries({ screens, editing, runs, health, batches, files, describing })) {
    test(`${claim}: ${name}`, { tag: '@slow' }, async () => {
      test.slow();
      const tour = new Tour(newDesk(), inspect);
      await tour.desk.start();
      try {
        await tour.choose();
        await route(tour);
      } finally {
        expect.soft(tour.findings).toEqual({});
        await tour.desk.stop();
      }
    });
  }
}
