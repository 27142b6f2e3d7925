/** A site that keeps a ledger of payments, and misbehaves where it is told to. */
import type { ServerResponse } from 'node:http';
import { html, type Reply, redirect, Site } from '../engine/site';

/** `page` is the form's own page, `before` and `after` are either side of the commit, and `receipt` is the request that follows. */
export const POINTS = ['page', 'before', 'after', 'receipt'] as const;
export const NETWORK_FAULTS = ['reset', 'hang', '500', '503', 'slow'] as const;
export const REFUSALS = ['422', 'plain words', 'odd words', 'signed out'] as const;
export const INTERRUPTIONS = ['stop', 'kill browser', 'kill host'] as const;

export interface Fault {
  kind: (typeof NETWORK_FAULTS | typeof REFUSALS | typeof INTERRUPTIONS)[number];
  at: (typeof POINTS)[number];
  /** How many requests in a row it strikes. */
  times: number;
}

const FIELD = '<title>Payments</title><h1>New payment</h1><label>Payee <input id=payee name=payee form=pay></label>';
const FORM = `${FIELD}<form id=pay method=post action=/pay><button>Send payment</button></form>`;
/** It tries again after an error, as many pages do, and does not look at what the answer says. */
const SCRIPTED = `${FIELD}<button onclick="pay()">Send payment</button><p id=said></p><script>
  const post = () => fetch('/pay', { method: 'POST', body: new URLSearchParams({ payee: payee.value }) })
    .then((answer) => (answer.status >= 500 ? Promise.reject() : answer));
  const pay = () => post().catch(post).then(() => fetch('/receipt')).then((answer) => answer.json())
    .then(() => (said.textContent = 'Thank you. We will pay ' + payee.value + '.'));
</script>`;

export class Bank {
  readonly ledger: string[] = [];
  readonly site = new Site();
  private fault?: Fault;
  private interrupt?: () => void;

  constructor(readonly style: 'form' | 'fetch') {
    const isForm = style === 'form';
    this.site
      .on('/', (_, response) => this.pass('page', response, () => ({ html: isForm ? FORM : SCRIPTED })))
      .on('/login', '<form><label>Password <input type=password></label><button>Sign in</button></form>')
      .on('/pay', ({ fields: { payee = '' } }, response) =>
        this.pass('before', response, () => {
          this.ledger.push(payee);
          const number = this.ledger.length;
          return this.pass('after', response, () =>
            isForm ? redirect(`/receipt?n=${number}`) : { json: { ok: true, number } },
          );
        }),
      )
      .on('/receipt', ({ fields: { n } }, response) =>
        this.pass('receipt', response, () =>
          isForm
            ? { html: `<h1>Payment ${n} was sent to ${html(this.ledger[Number(n) - 1] ?? '')}</h1>` }
            : { json: {} },
        ),
      );
  }

  /** For the next run. `interrupt` carries out a fault that is not the site's. */
  plan(fault: Fault | undefined, interrupt: () => void): void {
    this.fault = fault && { ...fault };
    this.interrupt = interrupt;
  }

  private pass(point: Fault['at'], response: ServerResponse, goOn: () => Reply | undefined): Reply | undefined {
    const { fault } = this;
    if (fault?.at !== point || fault.times-- <= 0) return goOn();
    const refuse = (text: string, status = 200): Reply =>
      this.style === 'form' ? { status, html: `<p>${text}</p>${FORM}` } : { status, json: { ok: false, error: text } };
    switch (fault.kind) {
      case 'reset':
        response.socket?.resetAndDestroy();
        return undefined;
      case 'hang':
        return undefined;
      case '500':
      case '503':
        return { status: Number(fault.kind), html: 'The service is down.' };
      case '422':
        return refuse('That payee is blocked.', 422);
      case 'plain words':
        return refuse('Sorry, that payee is blocked.');
      case 'odd words':
        return refuse('That payee is on our watch list.');
      case 'signed out':
        return redirect('/login');
      default: {
        if (fault.kind !== 'slow') this.interrupt?.();
        const reply = goOn();
        return reply && { ...reply, delayMs: fault.kind === 'slow' ? 700 : 0 };
      }
    }
  }
}
