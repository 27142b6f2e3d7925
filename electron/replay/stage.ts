import type { BrowserContext, Dialog, Download, Page } from 'playwright';
import { isWebAddress, originOf } from '../../shared/address';
import type { Flow } from '../../shared/flow';
import { AppError } from '../../shared/problem';
import type { Box } from '../../shared/target';
import { whileConnected } from '../browser/connected';
import { fenceIn } from '../browser/fence';
import { answerChallenges, type Challenge, type Login } from '../browser/http-auth';
import { maskedPicture, showsSecret, VideoCheck } from '../browser/masking';
import type { PageScripts } from '../browser/scripts';
import { restoreStorage, type Session, within } from '../browser/session';
import { Traffic } from '../browser/traffic';
import type { Redactor } from '../redact';
import { takeReadyTab } from './ready-tab';
import { attachTab, type Tab } from './tab';

const LIVE_PICTURE = { quality: 60, fps: 8, size: { width: 1100, height: 800 } };
const PICTURE_TIMEOUT_MS = 2000;

export type { Tab };

/** A window that a person takes over after the run. It opens the tabs, says which are its own, and keeps its size. */
export interface TabSource {
  openPage(): Promise<Page>;
  owns(page: Page): boolean;
  onPage?: (page: Page) => void;
}

export interface StageOptions {
  source?: TabSource;
  context: BrowserContext;
  flow: Flow;
  session?: Session;
  scripts: PageScripts;
  /** Knows the secrets to keep out of pictures. */
  redactor(): Promise<Redactor>;
  /** Answers the browser's own password prompt, or throws. */
  loginFor?: (challenge: Challenge) => Login;
  onPicture?: (jpeg: Buffer) => void;
  /** Says where the context's tabs may not go, in place of the flow's sites. */
  refusalOf?: (url: string) => AppError | undefined;
}

function offSite(url: string): AppError {
  const { host, origin } = new URL(url);
  return new AppError('off_site', `The page tried to go to ${host}, which was not visited while recording.`, {
    advice: 'A run stays on its flow’s sites. If the task now needs that one, allow it in ShowOnce.',
    site: isWebAddress(origin) ? origin : undefined,
  });
}

/** The tabs of one run. */
export class Stage {
  /** In the order in which they opened. */
  readonly tabs: Promise<Tab>[] = [];
  readonly traffic: Traffic;
  /** Those that no step has taken yet. */
  readonly downloads: Download[] = [];
  /** Something that ends the step in progress: a tab crashed, left the flow's sites, or asked an unforeseen question. */
  fault?: AppError;
  /** Decides the step's alert, confirm and prompt boxes. */
  onDialog: (dialog: Dialog) => Promise<void> = (dialog) => dialog.dismiss();
  /** While set, it gets them in place of any step. */
  takeDialog?: (dialog: Dialog) => void;
  /** Undo what the run has set up in its tabs, for the one that outlives it. */
  readonly cleanups: (() => unknown)[] = [];
  private readonly pages = new Set<Page>();
  private readonly tabIds = new Set<string>();
  private fence?: Promise<() => void>;
  private active?: Tab;
  private isReleased = false;
  private isClosed = false;

  constructor(private readonly options: StageOptions) {
    const { context, source } = options;
    this.traffic = new Traffic(context, (page) => source?.owns(page) ?? true);
    if (source) source.onPage = this.adopt;
    else context.on('page', this.adopt);
  }

  get current(): Tab {
    if (!this.active) throw new Error('The run has no tab yet.');
    return this.active;
  }

  openTab(): Promise<void> {
    return whileConnected(this.options.context.browser(), this.addTab());
  }

  private async addTab(): Promise<void> {
    const { context, flow, source, session, refusalOf } = this.options;
    this.fence ??= fenceIn(context, {
      tabIds: this.tabIds,
      ownsContext: !source || refusalOf !== undefined,
      allows: (url) => (refusalOf ? !refusalOf(url) : flow.sites.includes(originOf(url))),
      onStopped: (url) => {
        this.fault ??= refusalOf?.(url) ?? offSite(url);
      },
    });
    await this.fence;
    const ready = source ? undefined : takeReadyTab(context);
    if (source) await source.openPage();
    else if (ready) this.adopt(ready.page, ready);
    else await restoreStorage(await context.newPage(), session, 'sessionStorage');
    await this.switchTo(this.tabs.length - 1);
  }

  async switchTo(index: number): Promise<void> {
    const before = this.active;
    this.active = await this.tabs[index];
    const { onPicture, redactor } = this.options;
    if (before) await this.current.page.bringToFront();
    if (!onPicture || before === this.active) return;
    await before?.page.screencast.stop().catch(() => undefined);
    const { page, world } = this.current;
    const check = new VideoCheck(async () => showsSecret(world, await redactor()));
    await page.screencast.start({
      ...LIVE_PICTURE,
      onFrame: ({ data }) => void check.isClean().then((isClean) => isClean && !this.isClosed && onPicture(data)),
    });
  }

  /** A JPEG of the tab, or of a part of what it shows, with secrets masked. Undefined if none could be taken. */
  async picture(clip?: Box): Promise<Buffer | undefined> {
    if (!this.active?.page.url().startsWith('http')) return undefined;
    const { page, world } = this.active;
    const shoot = (): Promise<Buffer> =>
      page.screenshot({ type: 'jpeg', quality: 70, caret: 'initial', clip, timeout: PICTURE_TIMEOUT_MS });
    return within(
      PICTURE_TIMEOUT_MS,
      this.redactor().then((redact) => maskedPicture(world, redact, shoot)),
    );
  }

  redactor(): Promise<Redactor> {
    return this.options.redactor();
  }

  get openPages(): Page[] {
    return [...this.pages].filter((page) => !page.isClosed());
  }

  /** Those that could be prepared. */
  async readyTabs(): Promise<Tab[]> {
    return (await Promise.all(this.tabs.map((tab) => within(PICTURE_TIMEOUT_MS, tab)))).flatMap((tab) => tab ?? []);
  }

  /** The tab is not closed with the others. */
  spare({ page }: Tab): void {
    this.pages.delete(page);
  }

  /** Leaves the tabs open, free to go to any site, and with their questions for a person to answer. */
  async release(): Promise<void> {
    if (this.options.source) this.options.source.onPage = undefined;
    this.isReleased = true;
    this.traffic.stop();
    await this.takeFenceDown();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.options.context.off('page', this.adopt);
    this.traffic.stop();
    for (const download of this.downloads) download.cancel().catch(() => undefined);
    await Promise.all(this.openPages.map((page) => within(PICTURE_TIMEOUT_MS, page.close())));
    await within(PICTURE_TIMEOUT_MS, Promise.allSettled(this.cleanups.splice(0).map((undo) => undo())));
    await this.takeFenceDown();
  }

  private async takeFenceDown(): Promise<void> {
    await within(
      PICTURE_TIMEOUT_MS,
      Promise.resolve(this.fence).then((takeDown) => takeDown?.()),
    );
  }

  private readonly adopt = (page: Page, known?: Tab): void => {
    this.pages.add(page);
    const onDialog = (dialog: Dialog): void => {
      if (this.isReleased) return;
      if (dialog.type() === 'beforeunload') dialog.accept().catch(() => undefined);
      else if (this.takeDialog) this.takeDialog(dialog);
      else this.onDialog(dialog).catch(() => undefined);
    };
    const onDownload = (download: Download): unknown => this.downloads.push(download);
    const onCrash = (): void => {
      this.fault ??= new AppError('browser', 'The browser tab crashed.', { advice: 'Try again.' });
    };
    page.on('dialog', onDialog).on('download', onDownload).on('crash', onCrash);
    this.cleanups.push(this.traffic.watchSockets(page), () =>
      page.off('dialog', onDialog).off('download', onDownload).off('crash', onCrash),
    );
    const tab = this.prepare(page, known).then(async (ready) => {
      if (this.options.loginFor) await answerChallenges(ready.world, this.answer, this.options.flow.httpAuth?.site);
      return ready;
    });
    // A pop-up can close before it is ready.
    tab.catch(() => undefined);
    this.tabs.push(tab);
  };

  private readonly answer = (challenge: Challenge): Login | undefined => {
    try {
      return this.options.loginFor?.(challenge);
    } catch (error) {
      // A page can do without another site's frame.
      const matters = challenge.isPage || challenge.origin === this.options.flow.httpAuth?.site;
      if (matters && error instanceof AppError) this.fault ??= error;
      return undefined;
    }
  };

  private async prepare(page: Page, known?: Tab): Promise<Tab> {
    const { scripts, flow, source } = this.options;
    const tab = known ?? (await attachTab(page, scripts));
    this.tabIds.add(tab.world.mainFrameId);
    tab.onLoad = () => this.traffic.documentReplaced(page);
    const { width, height } = flow.browser;
    const size = page.viewportSize();
    if (!source && (size?.width !== width || size.height !== height)) await page.setViewportSize({ width, height });
    return tab;
  }
}
