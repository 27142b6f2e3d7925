/** One app and one shop for a whole file of edits. Each test opens a flow of its own. */
import { expect, type Locator, type Page, test } from '@playwright/test';
import { orderFlow, target } from '../../renderer/flow/testing';
import type { Flow } from '../../shared/flow';
import type { Run } from '../../shared/run';
import type { Step } from '../../shared/steps';
import type { Target } from '../../shared/target';
import { html, Site } from '../engine/site';
import { App } from '../support/app';
import { Cli } from '../support/cli';
import { pressToolbar, RecordingBrowser } from './recording-browser';

/** For what needs a browser to start first. */
export const LONG = { timeout: 40_000 };

const ORDERS = [
  { number: '0012', customer: 'Acme', total: '1,200.50', via: 'Globex', owner: 'Globex' },
  { number: '0013', customer: 'Globex', total: '80.00', via: 'Initech', owner: 'Initech' },
  { number: '0014', customer: 'Initech', total: '5.25', via: 'Acme', owner: 'Acme' },
];

function searchPage({ customer, days = '' }: Record<string, string>): string {
  const found = ORDERS.filter((order) => customer === 'all' || order.customer === customer);
  const rows = found.map(
    (order) =>
      `<tr><td>${order.number}<td>${order.customer}<td>${order.total}<td>${order.via}<td><a href="/order?number=${order.number}">View</a>`,
  );
  const table = `<table aria-label=Orders><thead><tr><th>Number<th>Customer<th>Total<th>Via<th></thead><tbody>${rows.join('')}</table>`;
  const summary = `<p>Last <span id=days>${html(days)}</span> days</p><p>Looked after by <span id=owner>${found[0]?.owner}</span></p>`;
  return `<title>Orders</title><form action=/search><label>Customer <input name=customer></label>
    <label>Days <input name=days></label><button>Search</button></form>
    ${customer === undefined ? '' : found.length > 0 ? `<h2>Found</h2>${summary}${table}` : '<p>No such customer</p>'}`;
}

export function readById(id: string): Step {
  const { fingerprint } = target('span', '', id);
  const found: Target = {
    label: id,
    locators: [{ by: 'attribute', attribute: 'id', value: id }],
    fingerprint: { ...fingerprint, name: undefined, attributes: { id } },
  };
  return { id: `read_${id}`, kind: 'read', name: id, target: found, reading: { as: 'text' } };
}

/** “View” in the first row. */
export function viewLink(more: Partial<Target> = {}): Step {
  const link = target('a', 'link', 'View');
  const fingerprint = { ...link.fingerprint, row: ['0012', 'Acme'], column: '', shape: 'table>tbody>tr>td[4]>a' };
  const found = { ...link, fingerprint, entry: { nameIsData: false }, ...more };
  return { id: 'view', kind: 'click', target: found, effects: { page: 'load' } };
}

export class Desk {
  readonly cli = new Cli();
  readonly app = new App(this.cli);
  readonly site = new Site();
  readonly browser = new RecordingBrowser(this.cli.folder);
  window!: Page;
  flowId = '';

  /** `words` gives what the window calls a thing, in the language that `env` chooses. */
  constructor(
    readonly words = (english: string): string => english,
    private readonly env: Record<string, string> = {},
  ) {}

  async start(): Promise<void> {
    await this.site.start();
    this.site.on('/search', ({ fields }) =>
      fields.customer === 'Broken' ? { status: 500, html: 'Server error' } : searchPage(fields),
    );
    this.site.on(
      '/order',
      ({ fields }) => `<title>Order</title><p>Parcel <span id=parcel>P-${html(fields.number ?? '')}</span></p>`,
    );
    this.window = await this.app.launch({ env: { ...this.env, SHOWONCE_BROWSER: this.browser.launcher } });
    this.window.setDefaultTimeout(15_000);
    await this.app.call('setSetting', { key: 'guideDone', value: true });
  }

  async stop(): Promise<void> {
    await this.app.quit();
    await this.cli.dispose();
    await this.site.stop();
    expect(this.app.errors).toEqual([]);
  }

  /** Its steps are: open, type the customer, type the days, click Search, read the table. */
  async open(change: (flow: Flow) => Partial<Flow> = () => ({})): Promise<void> {
    if (this.flowId) await this.app.call('deleteFlow', { id: this.flowId });
    const flow = orderFlow({ timeLimits: { stepSeconds: 10, runSeconds: 60 } }, this.site.url);
    flow.steps = flow.steps.map((step) => (step.id === 'search' ? { ...step, effects: { page: 'load' } } : step));
    this.flowId = await this.app.addFlow({ ...flow, ...change(flow) });
    await this.press('Library');
    await this.window.getByRole('button', { name: flow.title, exact: true }).click();
  }

  get steps(): Locator {
    return this.window.getByRole('region', { name: this.words('Steps') }).getByRole('listitem');
  }

  get runSteps(): Locator {
    return this.window.getByRole('list', { name: 'Steps of this run' }).getByRole('listitem');
  }

  get dialog(): Locator {
    return this.window.getByRole('dialog');
  }

  async stored(): Promise<Flow> {
    return (await this.app.call('getFlow', { id: this.flowId })).flow;
  }

  /** `path` leads through the step's menu. */
  async menu(number: number, ...path: string[]): Promise<void> {
    await this.steps
      .nth(number - 1)
      .getByRole('button', { name: this.words('More for the step: {0}').replace(/\{.*/, '').trim() })
      .click();
    for (const name of path) await this.window.getByRole('menuitem', { name: this.words(name) }).press('Enter');
  }

  async choose(label: string, option: string | RegExp, within: Page | Locator = this.window): Promise<void> {
    await within.getByRole('combobox', { name: label, exact: true }).click();
    await this.window.getByRole('option', { name: option }).click();
    await expect(this.window.getByRole('listbox')).toBeHidden();
  }

  async press(name: string): Promise<void> {
    await this.window.getByRole('button', { name: this.words(name), exact: true }).click();
  }

  async save(button = 'Save'): Promise<void> {
    await this.press(button);
    await expect(this.dialog).toBeHidden();
  }

  /** Once the app asks for it, clicks in the browser that it opened. */
  async pointAt(find: (page: Page) => Locator): Promise<Page> {
    await expect(this.window.getByRole('status').filter({ hasText: 'In the browser, click' })).toBeVisible(LONG);
    await this.shoot('pointing');
    const page = await this.browser.page();
    await find(page).hover();
    // The browser may close before the press is acknowledged.
    await page.mouse
      .down()
      .then(() => page.mouse.up())
      .catch(() => undefined);
    return page;
  }

  /** Points at a result, and accepts its preview. */
  async keep(find: (page: Page) => Locator): Promise<void> {
    await pressToolbar(await this.pointAt(find), 'Keep');
    await expect(this.dialog).toBeHidden();
  }

  /** Starts a test on the Test tab. The values are by label. */
  async test(values: Record<string, string>): Promise<void> {
    await this.window.getByRole('tab', { name: this.words('Test') }).click();
    const form = this.window.getByRole('form', { name: this.words('Test values') });
    for (const [label, value] of Object.entries(values)) await form.getByLabel(label, { exact: true }).fill(value);
    await this.press('Run test');
  }

  async run(inputs: Record<string, unknown>): Promise<Run> {
    const { id } = await this.app.call('startRun', { flowId: this.flowId, inputs, approved: true });
    return this.app.call('waitForRun', { id });
  }

  async result(inputs: Record<string, unknown>): Promise<Run['result']> {
    const { problem, result } = await this.run(inputs);
    expect(problem).toBeUndefined();
    return result;
  }

  /** The fields of the last search that reached the shop. */
  get searched(): Record<string, string> | undefined {
    return this.site.asked.findLast(({ path }) => path === '/search')?.fields;
  }

  /** With SCREENSHOTS set to a folder, keeps a picture of the window there. */
  async shoot(name: string, of?: Locator): Promise<void> {
    if (!process.env.SCREENSHOTS) return;
    await of?.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await this.window.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, animations: 'disabled' });
  }
}

export function useDesk(): () => Desk {
  let desk: Desk;
  test.beforeAll(async () => {
    desk = new Desk();
    await desk.start();
  });
  test.afterAll(() => desk.stop());
  return () => desk;
}
