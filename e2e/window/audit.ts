/** Runs axe on whatever the window shows, in light and dark, and finds the dialogs that it offers. */
import { expect, type Locator, type Page } from '@playwright/test';
import axe from 'axe-core';
import type { App } from '../support/app';

export class Audit {
  /** What is wrong, and the views in which it was seen. */
  findings: Record<string, string[]> = {};
  readonly seen = new Set<string>();

  constructor(
    private readonly app: App,
    private readonly window: Page,
  ) {}

  /** The system's file dialogs answer with `file`, or are cancelled. */
  async choose(file?: string): Promise<void> {
    await this.app.electron.evaluate(({ dialog }, file) => {
      const answer = async () => {
        process.env.DIALOGS_SHOWN = `${process.env.DIALOGS_SHOWN ?? ''}.`;
        return { canceled: !file, filePath: file ?? '', filePaths: file ? [file] : [] };
      };
      Object.assign(dialog, { showOpenDialog: answer, showSaveDialog: answer });
    }, file);
  }

  async look(view: string): Promise<void> {
    const { window } = this;
    if (this.seen.size === 0) await window.evaluate(axe.source);
    this.seen.add(view);
    await window.mouse.move(0, 0);
    await window.locator('details').evaluateAll((all) => {
      for (const details of all) details.setAttribute('open', '');
    });
    // The theme is the second's first, which halves the switching.
    for (const [index, theme] of (this.seen.size % 2
      ? (['light', 'dark'] as const)
      : (['dark', 'light'] as const)
    ).entries()) {
      await this.app.call('setSetting', { key: 'theme', value: theme });
      await expect(window.locator(`[data-is-root-theme="true"].${theme}`)).toBeAttached();
      const violations = await window.evaluate(async (coloursOnly) => {
        for (const animation of document.getAnimations())
          if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
        const options = {
          resultTypes: ['violations' as const],
          ...(coloursOnly && { runOnly: ['cat.color'], rules: { 'color-contrast-enhanced': { enabled: false } } }),
        };
        return (await (globalThis as unknown as { axe: typeof axe }).axe.run(document, options)).violations;
      }, index > 0);
      for (const { id, nodes } of violations) {
        for (const { impact, html, any } of nodes) {
          if (impact !== 'serious' && impact !== 'critical') continue;
          const finding = `${id}: ${html.slice(0, 200)} ${id === 'color-contrast' ? any[0]?.message : ''}`;
          this.findings[finding] = [...(this.findings[finding] ?? []), `${view} (${theme})`];
        }
      }
      if (process.env.SCREENSHOTS)
        await window.screenshot({ path: `${process.env.SCREENSHOTS}/${view.replace(/\W+/g, '-')}${theme}.png` });
    }
  }

  /** Looks at the dialog that `open` brings up, unless that is one of the system's, and closes it. */
  async dialog(view: string, open: () => Promise<void>): Promise<void> {
    const dialog = this.window.getByRole('dialog').or(this.window.getByRole('alertdialog'));
    const systemDialogs = (): Promise<unknown> => this.app.electron.evaluate(() => process.env.DIALOGS_SHOWN);
    const before = await systemDialogs();
    await open();
    const hasOpened = async (): Promise<boolean> => (await dialog.isVisible()) || (await systemDialogs()) !== before;
    await expect.poll(hasOpened, { message: `${view} opens a dialog` }).toBe(true);
    if (!(await dialog.isVisible())) return;
    await this.look(view);
    await this.window.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
  }

  /** The view, and the dialog of each button in it whose words end with "…". */
  async screen(view: string): Promise<void> {
    await this.look(view);
    const buttons = this.window.getByRole('main').getByRole('button', { disabled: false }).filter({ hasText: /…$/ });
    for (const name of new Set(await buttons.allInnerTexts()))
      if (!this.seen.has(name)) await this.dialog(name, () => buttons.filter({ hasText: name }).first().click());
  }

  /** The menu, and the dialog of each item whose words end with "…". */
  async menu(view: string, button: Locator, { submenu = '', except = /^$/ } = {}): Promise<void> {
    const items = this.window.getByRole('menu').last().getByRole('menuitem');
    const open = async (): Promise<void> => {
      await button.click();
      if (submenu) await items.filter({ hasText: submenu }).press('Enter');
      await expect(this.window.getByRole('menu')).toHaveCount(submenu ? 2 : 1);
    };
    await open();
    await this.look(view);
    const names = (await items.allInnerTexts()).filter((name) => name.endsWith('…') && !except.test(name));
    await this.window.keyboard.press('Escape');
    await expect(this.window.getByRole('menu')).toHaveCount(0);
    await expect(button).toBeFocused();
    for (const name of names)
      await this.dialog(`${view}: ${name}`, () => open().then(() => items.filter({ hasText: name }).press('Enter')));
  }
}
