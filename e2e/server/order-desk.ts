/** A form that places orders, a flow for it, and clients that can ask their user. */
import { tmpdir } from 'node:os';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema, type ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { searchFlow } from '../../electron/mcp/testing';
import { orderFlow, target } from '../../renderer/flow/testing';
import type { Flow } from '../../shared/flow';
import { html, Site } from '../engine/site';
import { test as base, type Cli, McpClient, TOKEN } from '../support/cli';

/** The ways in which the form saves a draft that no recording showed. */
const AUTOSAVES = {
  none: '',
  debounced:
    'let t; oninput = () => { clearTimeout(t); t = setTimeout(() => fetch("/draft", { method: "POST" }), 200); }',
  closing: 'onpagehide = () => navigator.sendBeacon("/draft")',
};

export class OrderDesk {
  readonly site = new Site();
  price = '$10';
  autosave: keyof typeof AUTOSAVES = 'none';
  /** While set, an order gets its answer only through `release`. */
  isHolding = false;
  /** While set, the form's page is not found. */
  isGone = false;
  release = (): void => {};

  async start(): Promise<void> {
    await this.site.start();
    this.site
      .on('/form', () => {
        if (this.isGone) return { status: 404, html: 'Not found' };
        return `<title>Orders</title><main style="font:20px sans-serif;padding:30px"><h1>New order</h1>
          <form method=post action=/orders><p><label>Customer <input name=customer></label>
          <p><output aria-label=Price>${this.price}</output><p><button>Place order</button></form></main>
          <script>${AUTOSAVES[this.autosave]}</script>`;
      })
      .on('/draft', () => ({ json: {} }))
      .on('/stock', '<main>In stock</main>')
      .on('/orders', ({ fields }, response) => {
        const page = `<main><p>Order ${this.orders.length} for ${html(fields.customer ?? '')}</p></main>`;
        if (!this.isHolding) return page;
        this.release = () => response.setHeader('content-type', 'text/html').end(page);
        return undefined;
      });
  }

  get orders(): (string | undefined)[] {
    return this.site.posted('/orders').map(({ customer }) => customer);
  }

  get formsOpened(): number {
    return this.site.asked.filter(({ path }) => path === '/form').length;
  }

  flow(changes: Partial<Flow> = {}): Flow {
    const { url } = this.site;
    const { inputs, ...rest } = orderFlow({ name: 'place_order', title: 'Place order' }, url);
    return {
      ...rest,
      inputs: inputs.slice(0, 1),
      steps: [
        { id: 'open', kind: 'open', url: `${url}/form` },
        {
          id: 'price',
          kind: 'read',
          name: 'price',
          target: target('output', 'status', 'Price'),
          reading: { as: 'text' },
        },
        { id: 'customer', kind: 'type', target: target('input', 'textbox', 'Customer'), value: '{{customer}}' },
        {
          id: 'send',
          kind: 'click',
          target: target('button', 'button', 'Place order'),
          changes: true,
          effects: { page: 'load' },
        },
      ],
      ...changes,
    };
  }

  /** It only reads, on the same site. */
  stockFlow(): Flow {
    return searchFlow('stock', `${this.site.url}/stock`);
  }
}

export class AskingClient extends McpClient {
  readonly questions: string[] = [];
  answer: () => ElicitResult | Promise<ElicitResult> = () => ({ action: 'accept' });

  constructor() {
    super();
    this.registerCapabilities({ elicitation: {} });
    this.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      this.questions.push(params.message);
      return this.answer();
    });
  }

  /** Over HTTP if `url` is given, and otherwise through the relay. */
  async join(cli: Cli, url?: string): Promise<this> {
    const requestInit = { headers: { Authorization: `Bearer ${TOKEN}` } };
    await this.connect(
      url
        ? new StreamableHTTPClientTransport(new URL(url), { requestInit })
        : new StdioClientTransport({ ...cli.stdioEntry(), cwd: tmpdir() }),
    );
    return this;
  }
}

export const test = base.extend<{ desk: OrderDesk; asking: AskingClient }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  desk: async ({}, use) => {
    const desk = new OrderDesk();
    await desk.start();
    await use(desk);
    await desk.site.stop();
  },
  asking: async ({ cli: _closedLater }, use) => {
    const client = new AskingClient();
    await use(client);
    await client.close();
  },
});
