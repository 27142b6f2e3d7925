import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { orders, searchProducts } from '../../resources/practice/data';
import { type PracticeSite, startPractice } from './practice';

const distDir = mkdtempSync(join(tmpdir(), 'showonce-practice-'));
let site: PracticeSite;
let cookie: string;

function request(path: string, body?: unknown, at: PracticeSite = site): Promise<Response> {
  const post = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
  return fetch(new URL(path, at.url), { ...post, headers: { cookie: cookie ?? '' }, redirect: 'manual' });
}

beforeAll(async () => {
  mkdirSync(join(distDir, 'practice'));
  writeFileSync(join(distDir, 'practice', 'index.html'), '<title>Practice</title>');
  site = await startPractice({ distDir, port: 0, secret: 'one' });
  const response = await request('/api/sign-in', { username: site.username, password: site.password });
  const header = response.headers.get('set-cookie') ?? '';
  expect(header).toContain('HttpOnly');
  cookie = header.slice(0, header.indexOf(';'));
});

afterAll(async () => {
  await site.close();
  rmSync(distDir, { recursive: true });
});

test('the front page leads to the sign-in page or to the stock', async () => {
  expect((await fetch(site.url)).url).toBe(`${site.url}sign-in`);
  expect((await request('/')).headers.get('location')).toBe('/stock');
});

test('data needs a session, and a wrong password gives none', async () => {
  expect((await fetch(`${site.url}api/stock`)).status).toBe(401);
  const refused = await request('/api/sign-in', { username: site.username, password: 'wrong' });
  expect(refused.headers.has('set-cookie')).toBe(false);
  expect(await refused.json()).toEqual({ problems: ['Wrong username or password.'] });
});

test.each([
  ['one', 200],
  ['two', 401],
])('a server with the secret “%s” answers the session with %i', async (secret, status) => {
  const other = await startPractice({ distDir, port: 0, secret });
  const response = await request('/api/stock', undefined, other).finally(() => other.close());
  expect(response.status).toBe(status);
});

test('another host name or origin is refused', async () => {
  const status = await new Promise((resolve) => {
    get(site.url, { headers: { host: 'example.test' } }, (response) => resolve(response.resume().statusCode));
  });
  expect(status).toBe(403);
  expect((await fetch(site.url, { headers: { origin: 'http://example.test' } })).status).toBe(403);
});

test('a port in use is reported', async () => {
  await expect(startPractice({ distDir, port: site.port, secret: 'one' })).rejects.toMatchObject({
    code: 'EADDRINUSE',
  });
});

test('each product family has its own rows', () => {
  const families = ['chair', 'desk', 'lamp', 'shelf'].map(searchProducts);
  expect(families.map((family) => family.length)).toEqual([4, 3, 4, 3]);
  expect(new Set(families.flat()).size).toBe(14);
});

test('orders come ten to a page, and a page past the end gives the last', async () => {
  const answer = await (await request('/api/orders?page=99')).json();
  expect(answer).toEqual({ orders: orders.slice(50), page: 6, pages: 6, total: 60 });
});

test('an order is checked, numbered and kept', async () => {
  expect(await (await request('/api/orders', { quantity: '0' })).json()).toEqual({
    problems: ['Enter a customer.', 'Choose a product.', 'Enter a quantity from 1 to 999.', 'Enter a delivery date.'],
  });
  const form = { customer: 'Acme Ltd', product: 'CH-103', quantity: '2', deliveryDate: '2027-01-15' };
  expect(await (await request('/api/orders', form)).json()).toMatchObject({ number: 'SO-1061' });
  expect(await (await request('/api/orders/SO-1061')).json()).toMatchObject({ product: 'Folding chair', total: 4800 });
});
