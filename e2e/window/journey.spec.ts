import { tmpdir } from 'node:os';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, type Page } from '@playwright/test';
import { PASSWORD, searchProducts, USERNAME } from '../../resources/practice/data';
import { type App, test } from '../support/app';
import { McpClient, textOf } from '../support/cli';
import { pressToolbar, RecordingBrowser, typeInto } from './recording-browser';

const TOOL = 'find_stock';

async function expectStock(client: McpClient, product: string): Promise<void> {
  const rows = searchProducts(product).map(({ sku, name, warehouse, inStock, price }) => ({
    sku,
    product: name,
    warehouse,
    in_stock: inStock,
    price: price / 100,
    price_currency: '$',
  }));
  expect(rows.length).toBeGreaterThan(1);
  const reply = await client.call(TOOL, { product });
  expect(reply.structuredContent, textOf(reply)).toMatchObject({ status: 'done', products: rows });
}

async function copy(app: App, window: Page, button: string, expected: RegExp): Promise<string> {
  await window.getByRole('button', { name: button }).click();
  await expect.poll(() => app.clipboard()).toMatch(expected);
  return app.clipboard();
}

async function copyHttpAccess(app: App, window: Page): Promise<[url: string, token: string]> {
  await window.getByRole('navigation').getByRole('button', { name: 'Connect' }).click();
  return [
    await copy(app, window, 'Copy the address', /^http:/),
    await copy(app, window, 'Copy the token', /^[\w-]{20,}$/),
  ];
}

test('a newcomer records, reviews, tests, publishes and connects a tool', async ({ app, cli }) => {
  const browser = new RecordingBrowser(cli.folder);
  let window = await app.launch({ env: { SHOWONCE_BROWSER: browser.launcher } });
  const guide = window.getByRole('complementary', { name: 'Guide' });
  const stdio = new McpClient('Journey client');

  await test.step('record, as the guide says', async () => {
    await window.getByRole('button', { name: 'Start the guide' }).click();
    await expect(guide).toContainText(`sign in as ${USERNAME} with the password ${PASSWORD}`, { timeout: 30_000 });
    const site = await browser.page();
    await typeInto(site, 'Username', USERNAME);
    await typeInto(site, 'Password', PASSWORD);
    await site.getByRole('button', { name: 'Sign in' }).click();

    await expect(guide).toContainText('type chair into “Product”');
    await typeInto(site, 'Product', 'chair');
    await site.getByRole('button', { name: 'Search' }).click();
    await expect(site.getByRole('row')).toHaveCount(searchProducts('chair').length + 1);

    await expect(guide).toContainText('Press “Return this”');
    await pressToolbar(site, 'Return this');
    await expect(guide).toContainText('click the table');
    await site.getByRole('cell', { name: 'Folding chair' }).click();
    await expect(guide).toContainText('Press “Keep”');
    await pressToolbar(site, 'Keep');

    await expect(guide).toContainText('Press “Stop”');
    await expect(window.getByText('Type product into “Product”')).toBeVisible();
    await expect(window.getByRole('cell', { name: 'Mesh office chair' })).toBeVisible();
    await expect(window.getByRole('list', { name: 'Sign-in steps' })).toContainText('Type the saved password');
    await pressToolbar(site, 'Stop');
  });

  await test.step('review', async () => {
    await expect(window.getByLabel('Example')).toHaveValue('chair');
    await expect(window.getByRole('group', { name: /^Input:/ })).toHaveCount(1);
    await expect(window.getByRole('radio', { name: /only looks/ })).toBeChecked();
    await expect(window.locator('body')).not.toContainText(PASSWORD);
    await expect(window.getByAltText('Picture of this step').first()).not.toHaveJSProperty('naturalWidth', 0);
    await window.getByLabel('Tool name').fill(TOOL);
    await window.getByLabel('Name of the table').fill('products');
    await guide.getByRole('button', { name: 'Go to Test' }).click();
  });

  await test.step('test', async () => {
    await expect(guide).toContainText('type lamp');
    await window.getByLabel('Product', { exact: true }).fill('lamp');
    await window.getByRole('button', { name: 'Run test' }).click();
    await expect(window.getByText(/^It worked/)).toBeVisible({ timeout: 45_000 });
    const names = window.getByRole('region', { name: 'Result: products' }).locator('td:nth-child(2)');
    await expect(names).toHaveText(searchProducts('lamp').map(({ name }) => name));
  });

  await test.step('publish, copy the config and call through it', async () => {
    await window.getByRole('switch', { name: 'Publish' }).click();
    await window.getByRole('dialog').getByRole('button', { name: 'Publish', exact: true }).click();
    await guide.getByRole('button', { name: 'Go to Connect' }).click();
    const config = await copy(app, window, 'Copy config for Claude Desktop', /mcpServers/);
    const { mcpServers } = JSON.parse(config) as { mcpServers: { showonce: StdioServerParameters } };
    await stdio.connect(new StdioClientTransport({ ...mcpServers.showonce, cwd: tmpdir() }));
    await expectStock(stdio, 'desk');

    await expect(window.getByRole('region', { name: 'Using ShowOnce now' })).toContainText('Journey client');
    await window.getByRole('button', { name: 'Check', exact: true }).click();
    await expect(window.getByRole('status').filter({ hasText: 'It works' })).toContainText(TOOL);
    await guide.getByRole('button', { name: 'Finish the guide' }).click();
    await expect(guide).toBeHidden();
  });

  await test.step('call over HTTP with the window closed', async () => {
    const access = await copyHttpAccess(app, window);
    await app.closeWindow();
    await expectStock(await cli.http(...access), 'shelf');
    await expectStock(stdio, 'rug');
    expect(await app.windowCount()).toBe(0);
  });

  await test.step('call after a restart, and unpublish', async () => {
    await app.quit();
    window = await app.launch();
    const http = await cli.http(...(await copyHttpAccess(app, window)));
    await expectStock(http, 'cabinet');
    await expectStock(stdio, 'stool');

    await window.getByRole('button', { name: 'History' }).click();
    const runs = window.getByRole('list', { name: 'Runs' }).getByRole('button');
    await expect(runs).toContainText(['stool', 'cabinet', 'rug', 'shelf', 'desk', 'lamp']);
    await expect(runs.first()).toContainText(/Journey client\s*Done/);

    await window.getByRole('button', { name: 'Library' }).click();
    await window.getByRole('switch', { name: /^Publish/ }).click();
    await expect.poll(() => stdio.toolNames()).not.toContain(TOOL);
    expect(await http.toolNames()).not.toContain(TOOL);
    await expect(stdio.call(TOOL, { product: 'desk' })).rejects.toThrow(TOOL);
  });
  await stdio.close();
});
