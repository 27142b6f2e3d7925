import { toProblem } from '../../shared/problem';
import { type BrowserChoice, type Browsers, isRunningBrowser } from './launch';
import type { EndpointState } from './remote/endpoint';
import { within } from './session';

/** The least time between two starts that only test a browser, and the longest wait for one. */
const TRIAL_MS = 10_000;

export type BrowserState = Omit<EndpointState, 'contexts'> & { contexts?: number };

/** Finds out whether a run could have a browser now. */
export class Readiness {
  private trial?: { at: number; ended: Promise<unknown> };

  constructor(private readonly browsers: Browsers) {}

  async of(choice: BrowserChoice): Promise<BrowserState[]> {
    const place = 'this computer';
    try {
      if (isRunningBrowser(choice)) return await this.browsers.remote.look(choice.browser);
      const starts = await this.starts(choice);
      return [starts ? { place, state: 'up' } : { place, state: 'down', reason: 'The browser does not start.' }];
    } catch (error) {
      return [{ place, state: 'down', reason: toProblem(error).message }];
    }
  }

  /** Connects to the running browsers among the choice, and tells whenever one comes or goes. */
  follow(choice: BrowserChoice, tell: (sentence: string) => void): void {
    this.browsers.remote.on('news', tell);
    if (isRunningBrowser(choice)) this.browsers.remote.wake(choice.browser);
  }

  /** Being installed is not enough: it may lack a library, or the use of its sandbox. */
  private async starts(choice: BrowserChoice): Promise<boolean> {
    const { browsers } = this;
    const { path } = browsers.program(choice, false);
    if (browsers.started.get(path)) return true;
    if (!this.trial || performance.now() - this.trial.at > TRIAL_MS) {
      const ended = browsers.open(choice, false).then((browser) => browser.close());
      this.trial = { at: performance.now(), ended: ended.catch(() => undefined) };
    }
    await within(TRIAL_MS, this.trial.ended);
    return browsers.started.get(path) ?? false;
  }
}
