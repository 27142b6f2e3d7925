/** Following the changes that a run sends: which requests carry them, and that none goes out twice. */
import type { Page } from 'playwright';
import { isReadOnly } from '../../shared/flow';
import { AppError, toProblem } from '../../shared/problem';
import { type Step, targetOf } from '../../shared/steps';
import { type Exchange, matchesRequest } from '../browser/traffic';
import { type Intent, intentOf } from '../changes/labels';
import { carriersOf, isPlainWrite, isWrite, upToPage } from '../changes/requests';
import type { RunContext } from './step-context';
import { type Outgoing, Wiretap } from './wiretap';

interface Turn {
  step: Step;
  changes: boolean;
  since: number;
}

function intentFor(step: Step): Intent | undefined {
  return intentOf(step.kind, targetOf(step)?.label ?? '');
}

/** It never reached the site, or the site would not act on it. */
export function wasTurnedAway({ status = 0, failure = '' }: Exchange): boolean {
  return (status >= 400 && status < 500) || /CONNECTION_REFUSED|BLOCKED_BY_CLIENT/.test(failure);
}

export function hasFailed({ status = 0, failure = '' }: Exchange): boolean {
  return status >= 500 || (status === 0 && failure !== '' && !/ABORTED|BLOCKED/.test(failure));
}

export class WriteWatch {
  private readonly turns: Turn[] = [];
  private readonly tapped = new WeakSet<Page>();
  private readonly wiretap = new Wiretap((request) => this.admit(request));

  constructor(private readonly context: RunContext) {}

  /** Call before each step. A flow that only reads is not slowed down. */
  async ready(): Promise<void> {
    const { flow, stage } = this.context;
    const { page } = stage.current;
    if (isReadOnly(flow) || this.tapped.has(page) || page.isClosed()) return;
    this.tapped.add(page);
    stage.traffic.keepsReplies = true;
    try {
      stage.cleanups.push(await this.wiretap.attach(page));
    } catch (error) {
      if (!page.isClosed()) throw error;
    }
  }

  /** Call as a step's first action begins. */
  begin(step: Step, changes: boolean): void {
    this.wiretap.keepsReplies = changes;
    this.turns.push({ step, changes, since: performance.now() });
  }

  /** Replaces the earlier listener. If it fails, so does the step. */
  onSend(listener: () => void): void {
    const { stage } = this.context;
    stage.traffic.onSend = () => {
      try {
        listener();
      } catch (error) {
        stage.fault ??= AppError.from(toProblem(error));
      }
    };
  }

  /** The requests that carried a step's change, with their replies. */
  carriers(step: Step, since: number, until = Infinity): Exchange[] {
    const { flow } = this.context;
    const background = flow.steps.flatMap(({ effects }) => effects?.background ?? []);
    const isPoll = (exchange: Exchange): boolean =>
      background.some((each) => matchesRequest(each, exchange)) &&
      !step.effects?.requests?.some((each) => matchesRequest(each, exchange));
    const sent = this.sent(since, until).filter((exchange) => !isPoll(exchange));
    return carriersOf(sent, intentFor(step), flow.sites).map((exchange) => ({
      ...exchange,
      reply: exchange.reply ?? this.wiretap.replyTo(exchange),
    }));
  }

  /**
   * What went out in steps that are not marked as changing something, and looks like a change all the same.
   * `isSure`: it says so itself, and the recording did not see it there.
   */
  unmarked(from = 0): { exchange: Exchange; isSure: boolean }[] {
    const { flow } = this.context;
    return this.turns.flatMap(({ step, changes, since }, index) => {
      // Signing in is not the task, and can be done again.
      if (since < from || changes || !flow.steps.includes(step)) return [];
      const all = this.sent(since, this.turns[index + 1]?.since).filter(
        (exchange) => (exchange.kind !== 'asset' || exchange.method !== 'GET') && !wasTurnedAway(exchange),
      );
      const caused = upToPage(all);
      const { requests = [], background = [], page } = step.effects ?? {};
      return all.flatMap((exchange) => {
        const isPlain = isPlainWrite(exchange, flow.sites) && !(step.kind === 'open' && exchange.kind === 'page');
        const isLikely =
          step.kind !== 'open' && caused.includes(exchange) && isWrite(exchange, intentFor(step), flow.sites);
        const wasRecorded =
          exchange.kind === 'page'
            ? page === 'load'
            : [...requests, ...background].some((each) => matchesRequest(each, exchange));
        const isSure = isPlain && isLikely && !wasRecorded && flow.readOnly !== true;
        return isPlain || isLikely ? { exchange, isSure } : [];
      });
    });
  }

  private sent(since: number, until = Infinity): Exchange[] {
    return this.context.stage.traffic.exchanges.filter(({ startedAt }) => startedAt >= since && startedAt < until);
  }

  /** Turns away a change that a reload, Back or the page's own retry would send again. */
  private admit({ method, url, body, revisit }: Outgoing): boolean {
    const changing = this.turns.filter(({ changes }) => changes);
    // Back never sends a form again, but takes its answer from the cache.
    const isRevisit = revisit === 'reload' || (revisit === 'history' && method === 'GET');
    const isRepeat = (isRevisit ? changing : changing.slice(-1)).some((turn) =>
      this.carriers(turn.step, turn.since, this.turns[this.turns.indexOf(turn) + 1]?.since).some(
        (earlier) =>
          earlier.method === method &&
          earlier.url === url &&
          (isRevisit
            ? earlier.kind === 'page' && earlier.status !== undefined && earlier.location === undefined
            : hasFailed(earlier) && (body === undefined || body.startsWith(earlier.body) || body.startsWith('--'))),
      ),
    );
    if (!isRepeat) return true;
    if (isRevisit) {
      this.context.stage.fault ??= new AppError(
        'no_effect',
        'Loading that page again would have sent the change a second time, so ShowOnce did not.',
      );
    }
    return false;
  }
}
