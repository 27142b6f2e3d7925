/** A search page whose answer a library, or plain markup, draws. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Site } from '../engine/site';
import { BUNDLES } from './bundle';
import type { Customer } from './pages/kit';

export function searchPage(body: string): string {
  return `<html lang=en><meta charset=utf-8><title>Back office</title>
    <style>body { font: 15px sans-serif; margin: 16px } #app { width: 960px } form { margin-bottom: 12px }</style>
    <main><h1>Customers</h1><form><label>Customer <input name=q></label> <button>Search</button></form>${body}</main>`;
}

/** `page` is `library/widget`: a file in pages/, and the widget that it draws. */
export function serveLibrary(site: Site, page: string, rowsFor: (word: string) => Customer[]): void {
  const [library, widget] = page.split('/');
  let body = `<div id=app data-widget=${widget}></div>`;
  for (const [ending, type, tag] of [
    ['css', 'text/css', `<link rel=stylesheet href=/${library}.css>`],
    ['js', 'text/javascript', `<script src=/${library}.js></script>`],
  ]) {
    const file = join(BUNDLES, `${library}.${ending}`);
    if (!existsSync(file)) continue;
    body += tag;
    site.on(`/${library}.${ending}`, (_asked, response) => {
      response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(readFileSync(file));
      return undefined;
    });
  }
  site
    .on('/', ({ fields }) => searchPage(fields.q === undefined ? '' : body))
    .on('/rows', ({ fields }) => ({ json: rowsFor(fields.q ?? '') }));
}
