/** Puts a situation's page on the site, inside a frame that posts the page's state on Save. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Site } from '../engine/site';
import { BUNDLES } from './bundle';
import { COUNTRIES } from './pages/kit';
import type { Situation } from './situation';

export const STRESS = process.env.SHOWONCE_TEST_STRESS === '1';
const LONGEST_DELAY_MS = 400;

/** `put` keeps a value for Save. `did` also says so on the page, as an app confirms an action. */
const frame = (body: string): string => `<html lang=en><meta charset=utf-8><title>Back office</title>
  <style>body { font: 15px sans-serif; margin: 24px } #top { display: flex; gap: 24px; align-items: center; height: 70px }
    #top h1 { width: 700px } #app { width: 520px }</style>
  <header id=top><h1>Back office</h1><button id=save>Save</button><span id=saved role=status></span></header>
  <script>const pageState = {};
    function put(name, value) { pageState[name] = Array.isArray(value) ? value.join('|') : String(value ?? ''); }
    function did(action) { put('did', action); document.getElementById('note').textContent = 'Done: ' + action; }
    document.getElementById('save').onclick = async () => {
      await fetch('/save', { method: 'POST', body: new URLSearchParams(pageState) });
      document.getElementById('saved').textContent = 'Saved';
    };</script>${body}<p id=note></p>`;

/** The same seed gives the same delays, in milliseconds. */
function delays(seed: string): () => number {
  let state = [...seed].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 7);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return STRESS ? Math.round((state / 2 ** 32) * LONGEST_DELAY_MS) : 0;
  };
}

/** Gives the address at which the person starts. */
export function serve(site: Site, { page, html, routes = {} }: Situation, seed: string): string {
  const delay = delays(seed);
  const [library, widget] = page?.split('/') ?? [];
  let body = `<main id=app>${html ?? ''}</main>`;
  for (const [ending, type, tag] of [
    ['css', 'text/css', `<link rel=stylesheet href=/${library}.css>`],
    ['js', 'text/javascript', `<script src=/${library}.js></script>`],
  ]) {
    const file = join(BUNDLES, `${library}.${ending}`);
    if (!library || !existsSync(file)) continue;
    body += tag;
    site.on(`/${library}.${ending}`, (_asked, response) => {
      const headers = { 'content-type': `${type}; charset=utf-8` };
      setTimeout(() => response.writeHead(200, headers).end(readFileSync(file)), delay());
      return undefined;
    });
  }
  site.on('/', () => ({ html: frame(body), delayMs: delay() }));
  site.on('/save', () => ({ json: {}, delayMs: delay() }));
  site.on('/countries', ({ fields: { q = '' } }) => ({
    json: COUNTRIES.filter((name) => name.toLowerCase().includes(q.toLowerCase())),
    delayMs: 150 + delay(),
  }));
  for (const [path, answer] of Object.entries(routes)) {
    site.on(path, ({ fields }, response) => {
      const { body: content, headers = { 'content-type': 'text/html; charset=utf-8' } } = answer(fields);
      setTimeout(() => response.writeHead(200, headers).end(content), delay());
      return undefined;
    });
  }
  return widget ? `${site.url}/?widget=${widget}` : site.url;
}
