import type { Row } from '../../../shared/run';
import { navigationFault } from '../../browser/site-errors';
import type { Stage, Tab } from '../stage';
import { breathe, type StepContext, throwIfBroken, timeLeft } from '../step-context';
import type { Fields } from './fields';
import { Gesture } from './gestures';

export async function switchToTab(stage: Stage, tab: Tab): Promise<void> {
  const tabs = await Promise.all(stage.tabs.map((each) => each.catch(() => undefined)));
  if (stage.current !== tab) await stage.switchTo(tabs.indexOf(tab));
}

/** Steps name tabs by number, so those that rows were opened in leave no trace. */
export async function closeTabsFrom(stage: Stage, count: number, home: Tab): Promise<void> {
  await switchToTab(stage, home);
  await Promise.allSettled(stage.tabs.splice(count).map(async (tab) => (await tab).page.close()));
}

/** A tab for the rows' links, so that the list stays as it is. */
export class LinkTab {
  private tab?: Tab;

  constructor(
    private readonly context: StepContext,
    private readonly fields: Fields,
    private readonly lagMs = 0,
  ) {}

  async read(url: string): Promise<Row | undefined> {
    const { context } = this;
    const { stage } = context;
    const home = stage.current;
    if (!this.tab || this.tab.page.isClosed()) this.tab = await this.open();
    await switchToTab(stage, this.tab);
    const { page } = this.tab;
    // An address that differs only after its # would leave the row before on the page.
    if (page.url().split('#')[0] === url.split('#')[0]) await page.goto('about:blank');
    const gesture = await Gesture.begin(context);
    await page
      .goto(url, { waitUntil: 'commit', timeout: timeLeft(context), referer: home.page.url() })
      .catch((error) => {
        throwIfBroken(context);
        const fault = gesture.isNotFound ? undefined : navigationFault(url, error);
        if (fault) throw fault;
      });
    if (!gesture.isNotFound) await gesture.answer({ lagMs: this.lagMs, status: 404 });
    const row = await this.fields.read(gesture, true);
    await switchToTab(stage, home);
    return row;
  }

  /** A tab that the page opens starts with the page's session storage, where some sites keep their sign-in. */
  private async open(): Promise<Tab> {
    const { context } = this;
    const { stage } = context;
    const { world } = stage.current;
    const count = stage.tabs.length;
    context.renewDeadline();
    if (await world.call(world.mainFrameId, 'openBlankTab'))
      while (stage.tabs.length === count && performance.now() < context.deadline) await breathe(context);
    if (stage.tabs.length === count) await stage.openTab();
    return stage.tabs[count] as Promise<Tab>;
  }
}
