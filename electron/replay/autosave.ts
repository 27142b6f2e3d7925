/** Keeps a filled form from saving itself before the person has agreed. A recording can miss that, or credit it to a later step. */
import type { BrowserContext, Route } from 'playwright';
import type { Flow } from '../../shared/flow';
import { type Values, valueText } from '../../shared/inputs';
import { mayChange } from '../../shared/lead-in';
import { fillsField } from '../../shared/sending';
import type { ExpectedRequest, Step } from '../../shared/steps';
import { carries, isTelemetry } from '../browser/exchanges';
import { within } from '../browser/session';
import { type Exchange, isSameSite, matchesRequest } from '../browser/traffic';
import { onlyReads } from '../changes/requests';
import type { Stage } from './stage';

const SILENCE_MS = 1000;
const UPKEEP_PATHS =
  /\/(token|refresh|csrf|ping|heartbeat|keep-?alive|(cookie-?|log-?|save-?)?consent|cookie|dismiss)[^/]*\/?$/i;

/** It errs towards yes, which costs only a second start. `step` is the one in progress. */
export function maySave(request: Exchange, flow: Flow, step: Step, values: Values): boolean {
  if (onlyReads(request)) return false;
  const isAmong = (requests: ExpectedRequest[] = []): boolean => requests.some((each) => matchesRequest(each, request));
  const makers = flow.steps.filter(({ effects }) => isAmong(effects?.requests));
  if (makers.includes(step) && !mayChange(flow, step)) return false;
  if (makers.length > 0) return makers.some((each) => mayChange(flow, each));
  if (!isSameSite(request.url, flow.sites) || isTelemetry(request)) return false;
  const isUpkeep =
    UPKEEP_PATHS.test(new URL(request.url).pathname) || flow.steps.some(({ effects }) => isAmong(effects?.background));
  return (
    !isUpkeep ||
    Object.values(values)
      .flat()
      .some((value) => carries(request, valueText(value)))
  );
}

export class AutosaveGuard {
  /** The page may now be out of step with its site, so the run must not go on in it. */
  hasBlocked = false;
  private watched?: { step: Step; values: Values; filledAt: number };

  constructor(
    private readonly browser: BrowserContext,
    private readonly flow: Flow,
    private readonly stage: Stage,
  ) {}

  get isWatching(): boolean {
    return this.watched !== undefined;
  }

  /** Watching begins with the first field, since it turns the browser's cache off. */
  async before(step: Step, values: Values): Promise<void> {
    const earlier = this.watched;
    const filledAt = fillsField(step) || step.kind === 'drag' ? performance.now() : earlier?.filledAt;
    if (filledAt === undefined) return;
    this.watched = { step, values, filledAt };
    if (!earlier) await this.browser.route('**/*', this.judge);
  }

  async stop(): Promise<void> {
    if (!this.watched) return;
    this.watched = undefined;
    await this.browser.unroute('**/*', this.judge).catch(() => undefined);
  }

  /** A page may save as it closes, by a request that outlives it, so its scripts are stopped first. */
  async close(): Promise<void> {
    const silencing = (this.watched ? this.stage.tabs : []).map(async (tab) =>
      (await tab).world.session.send('Emulation.setScriptExecutionDisabled', { value: true }),
    );
    await within(SILENCE_MS, Promise.allSettled(silencing));
    await this.stage.close().finally(() => this.stop());
  }

  private readonly judge = async (route: Route): Promise<void> => {
    const { watched, flow, stage } = this;
    const request = route.request();
    const [method, url, body] = [request.method(), request.url(), request.postData() ?? ''];
    const isBlocked =
      watched !== undefined &&
      !request.isNavigationRequest() &&
      // A page that has loaded since holds nothing that was typed.
      stage.current.loadedAt < watched.filledAt &&
      maySave({ method, url, body, kind: 'data', startedAt: 0 }, flow, watched.step, watched.values);
    this.hasBlocked ||= isBlocked;
    await (isBlocked ? route.abort('blockedbyclient') : route.fallback()).catch(() => undefined);
  };
}
