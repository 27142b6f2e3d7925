import { createHmac, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { PASSWORD, pageOf, searchOrders, searchProducts, USERNAME } from '../../resources/practice/data';
import { OrderBook } from '../../resources/practice/order-book';

export interface PracticeOptions {
  /** The build's `dist` folder. */
  distDir: string;
  /** 0 takes a free port. */
  port: number;
  /** Signs session cookies. With the same secret, a session outlives a restart. */
  secret: string;
}

export interface PracticeSite {
  url: string;
  username: string;
  password: string;
  port: number;
  close(): Promise<void>;
}

interface Reply {
  status: number;
  headers?: OutgoingHttpHeaders;
  body?: string | Buffer;
}

const COOKIE = 'practice_session';
const COOKIE_RULES = 'Path=/; HttpOnly; SameSite=Lax';
/** Answers are slow on purpose, as on a real site: a flow that does not wait for them reads old rows. */
const DELAY_MS = { least: 250, most: 600 };
const MAX_BODY_BYTES = 16_384;
const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};
const COMMON_HEADERS: OutgoingHttpHeaders = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'content-security-policy': "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'",
};
const Credentials = z.object({ username: z.literal(USERNAME), password: z.literal(PASSWORD) });

/** Serves the practice back office on 127.0.0.1. Rejects with the listen error if the port is taken. */
export async function startPractice(options: PracticeOptions): Promise<PracticeSite> {
  const book = new OrderBook();
  const server = createServer((request, response) => {
    void answer(request, options, book)
      .catch(() => problem(500, 'The practice site could not answer.'))
      .then(({ status, headers, body }) => response.writeHead(status, { ...COMMON_HEADERS, ...headers }).end(body));
  });
  await once(server.listen(options.port, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}/`,
    username: USERNAME,
    password: PASSWORD,
    port,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function answer(request: IncomingMessage, options: PracticeOptions, book: OrderBook): Promise<Reply> {
  const { host, origin } = request.headers;
  const port = request.socket.localPort;
  const isOurHost = host === `127.0.0.1:${port}` || host === `localhost:${port}`;
  if (!isOurHost || (origin !== undefined && origin !== `http://${host}`)) {
    return problem(403, 'The practice site answers only at its own address.');
  }
  const url = new URL(`http://${host}${request.url}`);
  if (!url.pathname.startsWith('/api/')) return page(url.pathname, isSignedIn(request, options.secret), options);
  const reply = await api(request, url, options.secret, book);
  await delay(randomInt(DELAY_MS.least, DELAY_MS.most + 1));
  return reply;
}

async function page(path: string, signedIn: boolean, { distDir }: PracticeOptions): Promise<Reply> {
  if (/^\/assets\/[\w-]+\.\w+$/.test(path)) return file(join(distDir, 'practice', path));
  const landing = signedIn ? '/stock' : '/sign-in';
  const needsSession = path !== '/sign-in';
  if (path === '/' || needsSession !== signedIn) return { status: 302, headers: { location: landing } };
  return file(join(distDir, 'practice', 'index.html'));
}

async function file(path: string): Promise<Reply> {
  const body = await readFile(path).catch(() => undefined);
  if (!body) return problem(404, 'That file is not part of this build of the practice site.');
  return { status: 200, headers: { 'content-type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream' }, body };
}

async function api(request: IncomingMessage, url: URL, secret: string, book: OrderBook): Promise<Reply> {
  const route = `${request.method} ${url.pathname}`;
  const parameter = (name: string): string => url.searchParams.get(name) ?? '';
  if (route === 'POST /api/sign-in') {
    if (!Credentials.safeParse(await readBody(request)).success) return problem(403, 'Wrong username or password.');
    return data({}, { 'set-cookie': `${COOKIE}=${sign(randomBytes(16).toString('hex'), secret)}; ${COOKIE_RULES}` });
  }
  if (route === 'POST /api/sign-out') return data({}, { 'set-cookie': `${COOKIE}=; Max-Age=0; ${COOKIE_RULES}` });
  if (!isSignedIn(request, secret)) return problem(401, 'Sign in first.');
  if (route === 'GET /api/stock') return data(searchProducts(parameter('product')));
  if (route === 'GET /api/orders') {
    const filter = { customer: parameter('customer'), status: parameter('status'), onlyUnpaid: !!parameter('unpaid') };
    return data(pageOf(searchOrders(filter, book.orders), Number(parameter('page'))));
  }
  if (route === 'POST /api/orders') {
    const placed = book.place(await readBody(request));
    return 'order' in placed ? data(placed.order) : problem(422, ...placed.problems);
  }
  if (!route.startsWith('GET /api/orders/')) return problem(404, 'There is nothing at this address.');
  const order = book.orders.find(({ number }) => route === `GET /api/orders/${number}`);
  return order ? data(order) : problem(404, 'There is no order with that number.');
}

/** Undefined for a body that is not JSON, is too long, or does not state its length. */
async function readBody(request: IncomingMessage): Promise<unknown> {
  const length = Number(request.headers['content-length'] ?? Number.POSITIVE_INFINITY);
  return length > MAX_BODY_BYTES ? undefined : json(request).catch(() => undefined);
}

function sign(id: string, secret: string): string {
  return `${id}.${createHmac('sha256', secret).update(id).digest('hex')}`;
}

function isSignedIn(request: IncomingMessage, secret: string): boolean {
  const match = new RegExp(`(?:^|; )${COOKIE}=(([0-9a-f]{32})\\.[0-9a-f]{64})(?:;|$)`).exec(
    request.headers.cookie ?? '',
  );
  const [, value, id] = match ?? [];
  return value !== undefined && id !== undefined && timingSafeEqual(Buffer.from(value), Buffer.from(sign(id, secret)));
}

function data(value: unknown, headers?: OutgoingHttpHeaders): Reply {
  return { status: 200, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(value) };
}

function problem(status: number, ...problems: string[]): Reply {
  return { ...data({ problems }), status };
}
