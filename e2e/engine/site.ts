/** A site that a test writes inline, and that remembers what it was sent. */
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Asked {
  method: string;
  path: string;
  /** The query and the form's fields together. */
  fields: Record<string, string>;
  headers: IncomingMessage['headers'];
  body: string;
}

export interface Reply {
  html?: string;
  json?: unknown;
  status?: number;
  headers?: Record<string, string>;
  /** The site's own slowness. */
  delayMs?: number;
}

type Handler = string | ((asked: Asked, response: ServerResponse) => string | Reply | undefined);

export const CUSTOMERS = [
  { name: 'Acme Ltd', city: 'Leeds', code: '0012' },
  { name: 'Acme Tools', city: 'York', code: '0013' },
  { name: 'Globex', city: 'Leeds', code: '0450' },
  { name: 'Globex Europe', city: 'Bath', code: '0451' },
  { name: 'Initech', city: 'Derby', code: '0999' },
  { name: 'O\'Brien & "Sons" {{x}}', city: 'Cork', code: '1000' },
];

export function search(word = '') {
  return CUSTOMERS.filter(({ name }) => name.toLowerCase().includes(word.toLowerCase()));
}

export function html(value: string): string {
  return value.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function table(rows: typeof CUSTOMERS): string {
  const body = rows.map(({ name, city, code }) => `<tr><td>${html(name)}<td>${city}<td>${code}`).join('');
  return `<table><thead><tr><th>Name<th>City<th>Code</thead><tbody>${body}</tbody></table>`;
}

export function redirect(location: string, headers: Record<string, string> = {}): Reply {
  return { status: 303, headers: { location, ...headers } };
}

export class Site {
  readonly asked: Asked[] = [];
  url = '';
  private readonly handlers = new Map<string, Handler>();
  private readonly server = createServer((request, response) => void this.answer(request, response));

  async start(): Promise<this> {
    await new Promise<void>((done) => this.server.listen(0, '127.0.0.1', done));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  /** The same server under another name, which browsers take for another site. */
  get otherUrl(): string {
    return this.url.replace('127.0.0.1', 'localhost');
  }

  /** `*` takes every other path. A handler that returns nothing answers by itself, or never. */
  on(path: string, handler: Handler): this {
    this.handlers.set(path, handler);
    return this;
  }

  /** The fields of each POST to that path. */
  posted(path: string): Record<string, string>[] {
    return this.asked.filter((asked) => asked.method === 'POST' && asked.path === path).map(({ fields }) => fields);
  }

  async stop(): Promise<void> {
    this.server.closeAllConnections();
    await new Promise((done) => this.server.close(done));
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname: path, searchParams } = new URL(request.url ?? '', this.url);
    const fields: Record<string, string> = {};
    const body = await text(request).catch(() => '');
    for (const [name, value] of [...searchParams, ...new URLSearchParams(body)]) {
      fields[name] = name in fields ? `${fields[name]}|${value}` : value;
    }
    const asked = { method: request.method ?? '', path, fields, headers: request.headers, body };
    this.asked.push(asked);
    const handler = this.handlers.get(path) ?? this.handlers.get('*') ?? (() => ({ status: 404, html: 'Not found' }));
    const given = typeof handler === 'string' ? handler : handler(asked, response);
    if (given === undefined) return;
    const reply = typeof given === 'string' ? { html: given } : given;
    await sleep(reply.delayMs ?? 0);
    const type = reply.json === undefined ? 'text/html; charset=utf-8' : 'application/json';
    response.writeHead(reply.status ?? 200, { 'content-type': type, 'cache-control': 'no-store', ...reply.headers });
    response.end(reply.json === undefined ? `<!doctype html>${reply.html ?? ''}` : JSON.stringify(reply.json));
  }
}
