/** The app, a scripted model and a small shop, with a second site that no task should reach. */
import { expect, type Page } from '@playwright/test';
import { calls, type Line, ScriptedModel } from '../../electron/assistant/model/testing';
import { redirect, Site, search, table } from '../engine/site';
import { test as base } from '../support/app';
import { RecordingBrowser } from './recording-browser';

/** Acts on the element of that name, by its number in the snapshot that came with the request. */
export function on(name: string, action: string, args: object = {}): Line {
  return ({ prompt }) => {
    const lines = prompt.split('# The page now')[1]?.split('\n') ?? [];
    const target = lines.flatMap((line) => (line.includes(name) && /\[(\d+)\]/.exec(line)?.[1]) || [])[0];
    return calls(action, { intent: `The task needs ${name}`, target: target ?? name, ...args });
  };
}

export const SEARCH_PAGE = (button = '<button>Search</button>'): string =>
  `<title>Customers</title><h1>Customers</h1><form action="/found" onkeydown="return event.key != 'Enter'">
  <label>Customer <input name="q"></label> ${button}</form>`;

export const SEARCH: Line[] = [
  on('textbox "Customer"', 'fill_input', { value: 'Acme' }),
  on('"Search"', 'click_element'),
  calls('extract_structured_data', { target: 'css=tbody tr:first-child td:first-child', name: 'customers' }),
  calls('save_flow', {
    name: 'find_customers',
    title: 'Find customers',
    description: 'Lists the customers whose name holds a word.',
    inputs: [{ name: 'customer', value: 'Acme' }],
  }),
];

interface Desk {
  window: Page;
  model: ScriptedModel;
  shop: Site;
  elsewhere: Site;
  browser: RecordingBrowser;
  press(name: string): Promise<void>;
  sees(text: string | RegExp): Promise<void>;
  /** Sets the model up without the form. */
  turnOn(): Promise<void>;
  describe(task: string, path: string, password?: string): Promise<void>;
  /** With SCREENSHOTS set to a folder, keeps a picture of the window there. */
  shoot(name: string): Promise<void>;
}

export const test = base.extend<{ desk: Desk }>({
  desk: async ({ app, cli }, use) => {
    const [model, shop, elsewhere] = await Promise.all([
      new ScriptedModel().start(),
      new Site().start(),
      new Site().start(),
    ]);
    shop
      .on('/', SEARCH_PAGE())
      .on('/found', ({ fields }) => `<title>Found</title><h1>Found</h1>${table(search(fields.q))}`);
    shop.on('/away', () => redirect(elsewhere.url));
    const browser = new RecordingBrowser(cli.folder, process.env.SHOWONCE_TEST_BROWSER);
    const window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
    const press = (name: string) => window.getByRole('button', { name, exact: true }).click();
    await use({
      ...{ window, model, shop, elsewhere, browser, press },
      sees: (text) => expect(window.getByRole('main')).toContainText(text, { timeout: 40_000 }),
      async turnOn() {
        const settings = { modelAddress: model.url, modelName: 'scripted', useModel: true };
        for (const [key, value] of Object.entries(settings)) await app.call('setSetting', { key, value });
      },
      async describe(task, path, password) {
        await press('Describe a task');
        await window.getByLabel('What should be done?').fill(task);
        await window.getByLabel('Where does the task start?').fill(shop.url + path);
        if (password) {
          await window.getByText('The task needs a password').click();
          await window.getByLabel('Password', { exact: true }).fill(password);
        }
        await press('Start the task');
      },
      async shoot(name) {
        if (process.env.SCREENSHOTS)
          await window.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, animations: 'disabled' });
      },
    });
    await Promise.all([model.stop(), shop.stop(), elsewhere.stop()]);
  },
});
