/** Asking the person before a change: by a control's words beforehand, and by holding a request that nothing foretold. */
import type { Route } from 'playwright';
import { AppError } from '../../../shared/problem';
import { carries, isTelemetry } from '../../browser/exchanges';
import type { Exchange } from '../../browser/traffic';
import type { Intent } from '../../changes/labels';
import { isWrite } from '../../changes/requests';
import type { Sitting } from './sitting';

export interface Deed {
  /** For the person. */
  sentence: string;
  intent?: Intent;
  /** It is known beforehand that it may change something. */
  isForeseen?: boolean;
  /** It is part of a step that the person has allowed. */
  isAllowed?: boolean;
  /** What it types. A page may save that a while later. */
  value?: string;
}

export function declined(): AppError {
  return new AppError('stopped', 'The person did not allow that step.', { advice: 'Do not try it another way.' });
}

export class Consent {
  private step?: Deed & { since: number; isAllowed: boolean; isOver: boolean };
  private readonly held: Route[] = [];
  private isWatching = false;

  constructor(private readonly sitting: Sitting) {}

  /** The last step was put to the person, who agreed. */
  get isGiven(): boolean {
    return this.step?.isAllowed ?? false;
  }

  /** Call before a step acts. */
  async before(deed: Deed, signal: AbortSignal): Promise<void> {
    const { confirm } = this.sitting.setting.options;
    if (!confirm) return;
    await this.release(signal);
    if (!this.isWatching) await this.sitting.recording.window.context.route('**/*', this.judge);
    this.isWatching = true;
    const asks = deed.isForeseen || deed.intent === 'writes' || deed.intent === 'destroys';
    if (asks && !deed.isAllowed && !(await this.ask(deed.sentence, signal))) throw declined();
    this.step = { ...deed, since: performance.now(), isAllowed: asks || deed.isAllowed === true, isOver: false };
  }

  /** Asks about the requests that are held, and sends or drops them. True if any were sent. */
  async release(signal: AbortSignal): Promise<boolean> {
    const { step } = this;
    if (!step || this.held.length === 0) return false;
    try {
      step.isAllowed = await this.ask(step.sentence, signal);
    } finally {
      await Promise.allSettled(
        this.held.splice(0).map((route) => (step.isAllowed ? route.fallback() : route.abort('aborted'))),
      );
    }
    if (!step.isAllowed) throw declined();
    return true;
  }

  after(): void {
    if (this.step) this.step.isOver = true;
  }

  private async ask(sentence: string, signal: AbortSignal): Promise<boolean> {
    const redact = await this.sitting.redactor();
    const isAllowed = await this.sitting.setting.options.confirm?.(redact(sentence), signal);
    signal.throwIfAborted();
    return isAllowed === true;
  }

  private readonly judge = async (route: Route): Promise<void> => {
    const { step, sitting } = this;
    const request = route.request();
    const isPage = request.isNavigationRequest();
    const [method, url, body] = [request.method(), request.url(), request.postData() ?? ''];
    const sent: Exchange = { method, url, body, kind: isPage ? 'page' : 'data', startedAt: 0 };
    const isSteps =
      step !== undefined &&
      !step.isAllowed &&
      !sitting.isWithPerson &&
      // What a new page sends as it loads is not the step's doing.
      sitting.stage.current.loadedAt < step.since &&
      (!step.isOver || carries(sent, step.value ?? ''));
    const mayWrite = method !== 'GET' || /^(fetch|xhr)$/.test(request.resourceType());
    if (isSteps && mayWrite && !isTelemetry(sent) && isWrite(sent, step.intent, [new URL(sitting.tab.url).origin])) {
      this.held.push(route);
      if (!step.isOver) sitting.pause();
    } else await route.fallback().catch(() => undefined);
  };
}
