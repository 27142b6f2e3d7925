/** Whose turn it is to use a browser. */

export interface QueueLimits {
  atOnce: number;
  perSite: number;
}

export interface Ticket {
  /** Sites keep filters and drafts per session, so the runs of one sign-in go one at a time. */
  signIn: string;
  site: string;
  caller: string;
  /** It may go beside other runs of its sign-in that say the same. */
  mayShare?: boolean;
  /** It gave up a turn only in order to be alone, and goes before the others. */
  isReturning?: boolean;
  /** Told its place while it waits, where 1 is next, and then nothing when that ends. A short wait is not reported. */
  onPosition?(position: number | undefined): void;
}

export interface Turn {
  readonly signIn: string;
  /** The lowest number that no other run of its sign-in had when it began. */
  readonly seat: number;
  readonly ended: Promise<void>;
  /** Keeps other runs of its sign-in out from now on. False if one is under way. */
  goAlone(): boolean;
  /** Whether a run is waiting that could start if this turn ended. */
  isInTheWay(): boolean;
  end(): void;
}

interface Waiter {
  ticket: Ticket;
  position?: number;
  start(turn: Turn): void;
}

/** One caller's runs on one sign-in, in the order in which they came. */
interface Line {
  waiters: Waiter[];
  running: number;
}

const POSITIONS_EVERY_MS = 300;

const lineKey = ({ caller, signIn }: Ticket): string => JSON.stringify([caller, signIn]);

/** Callers are served in rounds, a run each, so that one with many calls does not hold up one with few. */
export class RunQueue {
  /** The line that has gone longest without a turn comes first. */
  private readonly lines = new Map<string, Line>();
  private readonly held = new Map<Turn, Ticket>();
  private positionTimer?: NodeJS.Timeout;

  constructor(private readonly limits: () => QueueLimits) {}

  get turns(): Turn[] {
    return [...this.held.keys()];
  }

  takeTurn(ticket: Ticket, signal: AbortSignal): Promise<Turn> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const key = lineKey(ticket);
      const line = this.lines.get(key) ?? { waiters: [], running: 0 };
      const stepOut = (): void => {
        signal.removeEventListener('abort', leave);
        line.waiters.splice(line.waiters.indexOf(waiter), 1);
        if (waiter.position) ticket.onPosition?.(undefined);
      };
      const leave = (): void => {
        stepOut();
        if (line.running + line.waiters.length === 0) this.lines.delete(key);
        reject(signal.reason);
        this.advance();
      };
      const waiter: Waiter = {
        ticket,
        start(turn) {
          stepOut();
          resolve(turn);
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      line.waiters.push(waiter);
      this.lines.set(key, line);
      this.advance();
    });
  }

  /** Starts what may start. Call it when the limits have risen. */
  advance(): void {
    const limits = this.limits();
    for (let next = this.next(limits); next; next = this.next(limits)) next.start(this.begin(next.ticket));
    if (this.positionTimer || ![...this.lines.values()].some(({ waiters }) => waiters.length > 0)) return;
    this.positionTimer = setTimeout(() => this.reportPositions(), POSITIONS_EVERY_MS).unref();
  }

  private inOrder(): Waiter[] {
    return [...this.lines.values()]
      .flatMap(({ waiters, running }) =>
        waiters.map((waiter, index) => ({ waiter, round: waiter.ticket.isReturning ? -1 : running + index })),
      )
      .sort((a, b) => a.round - b.round)
      .map(({ waiter }) => waiter);
  }

  private next({ atOnce, perSite }: QueueLimits): Waiter | undefined {
    if (this.held.size >= atOnce) return undefined;
    const running = [...this.held.values()];
    // Otherwise runs that share could follow each other for ever, past one that must be alone.
    const reserved = new Set<string>();
    return this.inOrder().find(({ ticket }) => {
      const isFree =
        !reserved.has(ticket.signIn) &&
        running.filter(({ site }) => site === ticket.site).length < perSite &&
        running.every(({ signIn, mayShare }) => signIn !== ticket.signIn || (mayShare && ticket.mayShare));
      reserved.add(ticket.signIn);
      return isFree;
    });
  }

  private begin(ticket: Ticket): Turn {
    const { signIn } = ticket;
    const fellows = (): Turn[] => this.turns.filter((each) => each.signIn === signIn);
    const taken = fellows().map(({ seat }) => seat);
    let seat = 0;
    while (taken.includes(seat)) seat++;
    let onEnd = (): void => undefined;
    const turn: Turn = {
      signIn,
      seat,
      ended: new Promise((resolve) => {
        onEnd = resolve;
      }),
      goAlone: () => {
        if (fellows().some((each) => each !== turn)) return false;
        if (this.held.has(turn)) this.held.set(turn, { ...ticket, mayShare: false });
        return true;
      },
      isInTheWay: () => this.isInTheWay(ticket),
      end: () => {
        if (!this.held.delete(turn)) return;
        this.sendToBack(ticket, -1);
        onEnd();
        this.advance();
      },
    };
    this.held.set(turn, ticket);
    this.sendToBack(ticket, 1);
    return turn;
  }

  private sendToBack(ticket: Ticket, started: 1 | -1): void {
    const key = lineKey(ticket);
    const line = this.lines.get(key);
    if (!line) return;
    line.running += started;
    this.lines.delete(key);
    if (line.running + line.waiters.length > 0) this.lines.set(key, line);
  }

  private isInTheWay({ signIn, site }: Ticket): boolean {
    const isFull = this.held.size >= this.limits().atOnce;
    const busy = new Set(this.turns.map((turn) => turn.signIn));
    return this.inOrder().some(
      ({ ticket }) =>
        ticket.signIn === signIn || ((ticket.mayShare || !busy.has(ticket.signIn)) && (isFull || ticket.site === site)),
    );
  }

  /** Runs on other sites are ahead of one only while the overall limit is reached. */
  private reportPositions(): void {
    this.positionTimer = undefined;
    const isFull = this.held.size >= this.limits().atOnce;
    const counts = new Map<string, number>();
    for (const waiter of this.inOrder()) {
      const group = isFull ? '' : waiter.ticket.site;
      const position = (counts.get(group) ?? 0) + 1;
      counts.set(group, position);
      if (position === waiter.position) continue;
      waiter.position = position;
      waiter.ticket.onPosition?.(position);
    }
  }
}
