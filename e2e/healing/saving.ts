/** Saves real pages once, as they are drawn, with their styles and without their scripts. */
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { startPractice } from '../../electron/host/practice';
import { startDokuWiki } from '../apps/servers/dokuwiki';
import { startGitea } from '../apps/servers/gitea';
import { startVerdaccio } from '../apps/servers/verdaccio';
import { CUSTOMERS, Site } from '../engine/site';
import { serveLibrary } from '../shapes/serve';
import { bundlePages } from '../support/bundles';
import { serve } from '../widgets/serve';
import type { Situation } from '../widgets/situation';

const CACHE = join(tmpdir(), `showonce-saved-pages-${userInfo().username}`);

export interface SavedPage {
  name: string;
  css: string;
  html: string;
}

type Save = (name: string, url?: string) => Promise<void>;

function snapshot(): Omit<SavedPage, 'name'> {
  const rulesOf = (sheet: CSSStyleSheet): string =>
    [...sheet.cssRules]
      .map((rule) => (rule instanceof CSSImportRule && rule.styleSheet ? rulesOf(rule.styleSheet) : rule.cssText))
      .join('\n');
  const css = [...document.styleSheets, ...document.adoptedStyleSheets]
    .filter(({ media }) => media.length === 0 || matchMedia(media.mediaText).matches)
    .map(rulesOf)
    .join('\n');
  for (const image of document.images) Object.assign(image, { width: image.width, height: image.height });
  const copy = document.documentElement.cloneNode(true) as Element;
  for (const element of copy.querySelectorAll('script, style, link, meta, noscript, iframe')) element.remove();
  for (const image of copy.querySelectorAll('img'))
    image.src = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>';
  return { css: css.replace(/url\((?!"data:)[^)]*\)/g, 'none'), html: `<!doctype html>${copy.outerHTML}` };
}

async function signIn(page: Page, name: string, password: string): Promise<void> {
  await page.getByRole('textbox', { name: /^Username/ }).fill(name);
  await page.locator('input[type=password]').fill(password);
  await page.keyboard.press('Enter');
  await page.locator('input[type=password]').waitFor({ state: 'hidden' });
}

const SITES: Record<string, (page: Page, save: Save) => Promise<void>> = {
  async gitea(page, save) {
    const { url, account, stop } = await startGitea();
    await save('sign-in', `${url}/user/login`);
    await signIn(page, account.name, account.password);
    const own = ['', '/issues', '/issues/3', '/issues/new', '/labels', '/settings', '/settings/collaboration'];
    const others = ['/milestones/new', '/branches', '/activity', '/releases/new'];
    for (const path of [...own, ...others]) await save(`repository${path}`, `${url}/harbour/repairs${path}`);
    for (const path of [
      'user/settings',
      'user/settings/account',
      'user/settings/applications',
      'repo/create',
      'org/create',
      'explore/users',
      'org/harbour/teams',
      '-/admin/users',
      '-/admin/users/2/edit',
      '-/admin/repos',
      '-/admin/config',
    ])
      await save(path.replace('-/', ''), `${url}/${path}`);
    await stop();
  },

  async dokuwiki(page, save) {
    const { url, account, stop } = await startDokuWiki();
    await save('sign-in', `${url}/doku.php?do=login`);
    await signIn(page, account.name, account.password);
    const queries = {
      start: 'id=start',
      rates: 'id=rates',
      customer: 'id=customers:brandt',
      search: 'do=search&q=trawler',
      edit: 'id=rates&do=edit',
      profile: 'do=profile',
      admin: 'do=admin',
      users: 'do=admin&page=usermanager',
      access: 'do=admin&page=acl',
      media: 'do=media',
    };
    for (const [name, query] of Object.entries(queries)) await save(name, `${url}/doku.php?${query}`);
    await stop();
  },

  async verdaccio(page, save) {
    const { url, stop } = await startVerdaccio();
    await page.goto(url);
    await page.getByText('Part 201 of').waitFor();
    await save('packages');
    await page.goto(`${url}/-/web/detail/anchor-core-extras`);
    await page.getByText('Ask at desk').waitFor();
    await save('package');
    for (const name of ['Dependencies', 'Versions']) {
      await page.getByRole('tab', { name }).click();
      await save(name.toLowerCase());
    }
    await stop();
  },

  async practice(page, save) {
    const site = await startPractice({ port: 0, secret: 'benchmark', distDir: join(__dirname, '../../dist') });
    await save('sign-in', site.url);
    await signIn(page, site.username, site.password);
    await save('new-order', `${site.url}new-order`);
    for (const name of ['stock', 'orders']) {
      await page.goto(site.url + name);
      await page.locator('form button').first().click();
      await save(name);
    }
    await page.locator('a[href^="/orders/"]').first().click();
    await save('order');
    await site.close();
  },

  async libraries(_page, save) {
    for (const suite of ['shapes', 'widgets']) await bundlePages(join(__dirname, '..', suite));
    const site = await new Site().start();
    const rows = CUSTOMERS.map((row, index) => ({ ...row, status: index % 2 ? 'Active' : 'Closed' }));
    const lists = 'mui/plain mui/cards mui/list antd/plain antd/list antd/details datatables/plain gridjs/plain';
    for (const name of `${lists} element-plus/plain tabulator/plain`.split(' ')) {
      serveLibrary(site, name, () => rows);
      await save(name, `${site.url}/?q=`);
    }
    for (const name of 'mui/select mui/toggles antd/search vuetify/multi naive-ui/select quill'.split(' '))
      await save(`form/${name}`, serve(site, { page: name } as Situation, name));
    await site.stop();
  },
};

/** The pages of every site, from the temporary folder if they are there. */
export async function savedPages(browser: Browser): Promise<SavedPage[]> {
  mkdirSync(CACHE, { recursive: true });
  const all: SavedPage[] = [];
  for (const [site, visit] of Object.entries(SITES)) {
    const file = join(CACHE, `${site}.json`);
    if (!existsSync(file)) {
      const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
      const pages: SavedPage[] = [];
      let [open, lastAt] = [0, 0];
      const count = (step: number) => (): void => {
        [open, lastAt] = [Math.max(0, open + step), Date.now()];
      };
      page.on('request', count(1)).on('requestfinished', count(-1)).on('requestfailed', count(-1));
      await visit(page, async (name, url) => {
        if (url) await page.goto(url);
        // Gitea keeps one request open for its notifications.
        for (lastAt = Date.now(); Date.now() - lastAt < (open > 0 ? 900 : 250); ) await page.waitForTimeout(50);
        open = 0;
        pages.push({ name: `${site}/${name}`, ...(await page.evaluate(snapshot)) });
      });
      await page.close();
      writeFileSync(`${file}.partial`, JSON.stringify(pages));
      renameSync(`${file}.partial`, file);
    }
    all.push(...(JSON.parse(readFileSync(file, 'utf8')) as SavedPage[]));
  }
  return all;
}
