import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright';
import { AppError } from '../../../shared/problem';
import { within } from '../session';
import { addressesIn, placeOf } from './addresses';
import { Unreachable } from './connect';
import { Endpoint, type EndpointState } from './endpoint';

/** How long to wait for browsers that are likely to be down. */
const LOOK_TIMEOUT_MS = 4000;

function noneAnswers(faults: Pick<EndpointState, 'place' | 'reason'>[]): AppError {
  const advice = 'Start that browser, or correct SHOWONCE_BROWSER or --browser.';
  const [only] = faults;
  const told = faults.map(({ place, reason = 'closed the connection' }) => `${place} ${reason}`).join('; ');
  if (only && faults.length === 1) return new AppError('browser', `No browser answers: ${told}.`, { advice });
  return new AppError('browser', `None of the ${faults.length} browsers answers: ${told}.`, {
    advice: advice.replace('that browser', 'one of them'),
  });
}

/** Resolves once one of them is up, or none is connecting any more. */
async function oneIsUp(endpoints: Endpoint[]): Promise<void> {
  for (;;) {
    const attempts = endpoints.flatMap(({ attempt }) => attempt?.ended ?? []);
    if (attempts.length === 0 || endpoints.some(({ isUp }) => isUp)) return;
    await Promise.race(attempts);
  }
}

function byLoad(a: Endpoint, b: Endpoint): number {
  return Number(a.isLate) - Number(b.isLate) || a.load - b.load || a.usedAt - b.usedAt;
}

/** Spreads contexts over running browsers. Each `list` is a value of SHOWONCE_BROWSER. */
export class RemoteBrowsers extends EventEmitter<{ news: [sentence: string] }> {
  private readonly known = new Map<string, Endpoint>();

  constructor(
    private readonly connect: (address: string) => Promise<Browser>,
    private readonly log: Logger,
  ) {
    super();
  }

  /** Starts to connect, ahead of the first run. A list that is wrong is left for that run to report. */
  wake(list: string): void {
    this.look(list).catch(() => undefined);
  }

  /** On the browser that has the fewest. */
  async newContext(list: string, options: BrowserContextOptions): Promise<BrowserContext> {
    const endpoints = this.endpointsIn(list);
    const tried = new Set<Endpoint>();
    for (;;) {
      const left = endpoints.filter((endpoint) => !tried.has(endpoint));
      // With nothing else to use, a browser that was down a moment ago is worth a try.
      const hasOne = left.some(({ isUp }) => isUp);
      for (const endpoint of left) if (!endpoint.isResting || !hasOne) endpoint.connect();
      const ready = Promise.all([oneIsUp(left), ...left.map(({ attempt }) => attempt?.overdue)]);
      await (left.every(({ hasFailed }) => hasFailed) ? within(LOOK_TIMEOUT_MS, ready) : ready);
      const [best] = left.filter(({ isUp }) => isUp).sort(byLoad);
      if (!best) throw noneAnswers(endpoints.map((endpoint) => endpoint.describe()));
      const context = await best.newContext(options);
      if (context) return context;
      tried.add(best);
    }
  }

  /** A connection of the caller's own, to the first in the list that answers. */
  async open(list: string): Promise<Browser> {
    const isDown = (address: string): number => Number(this.known.get(address)?.hasFailed ?? false);
    const faults = [];
    for (const address of addressesIn(list).sort((a, b) => isDown(a) - isDown(b))) {
      try {
        return await this.connect(address);
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        faults.push({ place: placeOf(address), reason: error.message });
      }
    }
    throw noneAnswers(faults);
  }

  /** How each stands, after a try at those that are due. */
  async look(list: string): Promise<EndpointState[]> {
    const endpoints = this.endpointsIn(list);
    for (const endpoint of endpoints) if (!endpoint.isResting) endpoint.connect();
    await within(LOOK_TIMEOUT_MS, oneIsUp(endpoints));
    return endpoints.map((endpoint) => endpoint.describe());
  }

  /** How many are connected. */
  get up(): number {
    return [...this.known.values()].filter(({ isUp }) => isUp).length;
  }

  /** Closes the connections, and with them their contexts. */
  async release(): Promise<void> {
    await Promise.all([...this.known.values()].map((endpoint) => endpoint.release()));
  }

  private endpointsIn(list: string): Endpoint[] {
    return addressesIn(list).map((address) => {
      const report = (level: 'info' | 'warn', news: string): void => {
        const browser = placeOf(address);
        const sentence = `The browser at ${browser} ${news}.`;
        this.log[level]({ browser }, sentence);
        this.emit('news', sentence);
      };
      const endpoint = this.known.get(address) ?? new Endpoint(address, this.connect, report);
      this.known.set(address, endpoint);
      return endpoint;
    });
  }
}
