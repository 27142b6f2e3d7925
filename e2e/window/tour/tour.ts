/** Walks through the window, finds the dialogs that each view offers, and has every view inspected. */
import { expect, type Locator, type Page, test } from '@playwright/test';
import type { Desk } from '../editing-desk';

/** Gives what is wrong with the view that the window shows. */
export type Inspector = (desk: Desk) => Promise<string[]>;

export class Tour {
  /** What is wrong, and the first view in which it was seen. */
  readonly findings: Record<string, string> = {};
  private readonly seen = new Set<string>();

  constructor(
    readonly desk: Desk,
    private readonly inspect: Inspector,
  ) {}

  get window(): Page {
    return this.desk.window;
  }

  /** The first element with this role whose name is the translation of `english`. Each hole in it is any text. */
  find(role: Parameters<Page['getByRole']>[0], english: string, within: Page | Locator = this.window): Locator {
    const pieces = this.desk.words(english).split(/\{[^}]*\}/);
    const name = new RegExp(`^${pieces.map((piece) => piece.replace(/[.?()]/g, '\\$&')).join('.*')}$`);
    return within.getByRole(role, { name }).first();
  }

  press(english: string, within?: Locator): Promise<void> {
    return this.find('button', english, within).click();
  }

  goTo(screen: string): Promise<void> {
    return this.press(screen, this.window.getByRole('navigation'));
  }

  tab(name: string): Promise<void> {
    return this.window.getByRole('tab', { name: this.desk.words(name) }).click();
  }

  /** Waits for a text, for as long as a browser may need. */
  sees(english: string): Promise<void> {
    const text = this.window.getByText(this.desk.words(english)).filter({ visible: true });
    return text.first().waitFor({ timeout: 40_000 });
  }

  /** The system's file dialogs answer with `file`, or are cancelled. */
  async choose(file?: string): Promise<void> {
    await this.desk.app.electron.evaluate(({ dialog }, file) => {
      const answer = async () => {
        process.env.DIALOGS_SHOWN = `${process.env.DIALOGS_SHOWN ?? ''}.`;
        return { canceled: !file, filePath: file ?? '', filePaths: file ? [file] : [] };
      };
      Object.assign(dialog, { showOpenDialog: answer, showSaveDialog: answer });
    }, file);
  }

  async look(view: string): Promise<void> {
    this.seen.add(view);
    await this.window.mouse.move(0, 0);
    await this.window.locator('details').evaluateAll((all) => {
      for (const details of all) details.setAttribute('open', '');
    });
    for (const finding of await this.inspect(this.desk)) this.findings[finding] ??= view;
    if (process.env.SCREENSHOTS) await this.shoot(`${test.info().title.replace(/.*: /, '')}-${this.seen.size + 10}`);
  }

  /** The whole of a long screen. */
  private async shoot(name: string): Promise<void> {
    const { window } = this;
    const { width, height, hidden } = await window.evaluate(() => ({
      width: innerWidth,
      height: innerHeight,
      hidden: Math.max(
        ...[...document.querySelectorAll('main, main > *')].map((box) => box.scrollHeight - box.clientHeight),
      ),
    }));
    const grows = hidden > 0 && (await window.locator('[role$=dialog], [role=menu], [role=listbox]').count()) === 0;
    if (grows) await window.setViewportSize({ width, height: height + hidden });
    await this.desk.shoot(name.replace(/\W+/g, '-'));
    if (grows) await window.setViewportSize({ width, height });
  }

  /** Looks at the dialog that `open` brings up, unless that is one of the system's, and closes it. */
  async dialog(view: string, open: () => Promise<void>): Promise<void> {
    const dialog = this.window.getByRole('dialog').or(this.window.getByRole('alertdialog'));
    const systemDialogs = (): Promise<unknown> => this.desk.app.electron.evaluate(() => process.env.DIALOGS_SHOWN);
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
  async menu(view: string, button: Locator, { submenu = '', except = '' } = {}): Promise<void> {
    const items = this.window.getByRole('menu').last().getByRole('menuitem');
    const open = async (): Promise<void> => {
      await button.click();
      if (submenu) await items.filter({ hasText: this.desk.words(submenu) }).press('Enter');
      await expect(this.window.getByRole('menu')).toHaveCount(submenu ? 2 : 1);
    };
    await open();
    await this.look(view);
    const names = (await items.allInnerTexts()).filter(
      (name) => name.endsWith('…') && name !== this.desk.words(except),
    );
    await this.window.keyboard.press('Escape');
    await expect(this.window.getByRole('menu')).toHaveCount(0);
    await expect(button).toBeFocused();
    for (const name of names)
      await this.dialog(`${view}: ${name}`, () => open().then(() => items.filter({ hasText: name }).press('Enter')));
  }
}
