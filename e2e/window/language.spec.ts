import { expect, type Page } from '@playwright/test';
import { orderFlow } from '../../renderer/flow/testing';
import { PASSWORD, USERNAME } from '../../resources/practice/data';
import { Site } from '../engine/site';
import { test } from '../support/app';
import { findInOverlay, pressToolbar, RecordingBrowser, typeInto } from './recording-browser';

const CHINESE = { LANGUAGE: '', LC_ALL: 'zh_CN.UTF-8' };

async function shoot(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, animations: 'disabled' });
}

test('a run that failed in English is told in Chinese, and the user’s own texts are not', async ({ app, cli }) => {
  const site = new Site();
  await site.start();
  site.on('/search', () => ({ status: 404, html: 'Gone' }));
  const window = await app.launch();
  await app.call('setSetting', { key: 'guideDone', value: true });
  const flowId = await app.addFlow(orderFlow({ title: 'Settings' }, site.url));
  const { id } = await app.call('startRun', { flowId, inputs: { customer: 'Delete', days: 7 } });
  await app.call('waitForRun', { id });

  await window.getByRole('navigation').getByRole('button', { name: 'Settings' }).click();
  await window.getByRole('radio', { name: '简体中文' }).click();
  await expect(window.getByRole('heading', { name: '设置', exact: true })).toBeVisible();
  await expect(window.locator('html')).toHaveAttribute('lang', 'zh-CN');
  const menus = await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items.map(({ label }) => label));
  expect(menus).toContain('文件(&F)');

  await window.getByRole('button', { name: '历史记录' }).click();
  await window
    .getByRole('main')
    .getByRole('button', { name: /Settings.*Delete/ })
    .click();
  await expect(window.getByRole('alert')).toContainText('表示该页面不存在（错误 404）。');
  await expect(window.getByRole('list', { name: '这次运行的步骤' })).toContainText('在“Customer”中输入“Delete”');
  await shoot(window, 'failed');

  const args = ['run', 'find_orders', '--input', 'customer=Acme', '--input', 'days=7'];
  expect((await cli.run(args, CHINESE)).stderr).toMatch(/第 1 步（打开 .*）失败。.*该页面不存在/);
  expect((await cli.run(['list', '--json'], CHINESE)).stdout).not.toMatch(/\p{sc=Han}/u);
  expect((await cli.run(['--help'], CHINESE)).stdout).toContain('列出流程');
  await site.stop();
});

test('a newcomer on a Chinese system records, tests and publishes', { tag: '@slow' }, async ({ app, cli }) => {
  const browser = new RecordingBrowser(cli.folder);
  await app.start({ env: { ...CHINESE, SHOWONCE_BROWSER: browser.launcher } });
  const window = await app.electron.firstWindow();
  const guide = window.getByRole('complementary', { name: '引导' });
  const press = (name: string) => window.getByRole('button', { name, exact: true }).first().click();
  await expect(window.getByText('只需示范一次。')).toBeVisible();
  await shoot(window, 'welcome');
  await press('开始引导');
  await expect(guide).toContainText(`用账号 ${USERNAME}`, { timeout: 30_000 });
  const site = await browser.page();
  await typeInto(site, 'Username', USERNAME);
  await typeInto(site, 'Password', PASSWORD);
  await site.getByRole('button', { name: 'Sign in' }).click();
  await typeInto(site, 'Product', 'chair');
  await site.getByRole('button', { name: 'Search' }).click();
  await findInOverlay(site, 'StaticText', '已录制：点击“Search”');
  await shoot(site, 'toolbar');
  await pressToolbar(site, '返回此项');
  await expect(guide).toContainText('现在点击');
  await site.getByRole('cell', { name: 'Folding chair' }).click();
  await findInOverlay(site, 'radio', /^表格（\d+ 行）$/);
  await shoot(site, 'preview');
  await pressToolbar(site, '保留');
  await expect(guide).toContainText('任务到此完成');
  await shoot(window, 'recording');
  await pressToolbar(site, '停止');

  await expect(window.getByLabel('示例')).toHaveValue('chair');
  await window.setViewportSize({ width: 1100, height: 2100 });
  await shoot(window, 'review');
  await window.setViewportSize({ width: 1100, height: 900 });
  await press('前往“测试”');
  await press('运行测试');
  await expect(window.getByText(/^运行成功/)).toBeVisible({ timeout: 45_000 });
  await shoot(window, 'test');
  await window.getByRole('switch', { name: '发布' }).click();
  await expect(window.getByRole('dialog')).toContainText('发布此工具？');
  await shoot(window, 'publish');
  await window.getByRole('dialog').getByRole('button', { name: '发布', exact: true }).click();
  for (const name of ['流程库', '登录信息', '连接', '设置']) {
    await window.getByRole('navigation').getByRole('button', { name, exact: true }).click();
    await expect(window.getByRole('heading', { name, exact: true })).toBeVisible();
    if (name === '设置') await window.setViewportSize({ width: 1100, height: 2400 });
    await shoot(window, name);
  }
});
