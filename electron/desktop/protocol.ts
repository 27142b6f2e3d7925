import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { protocol } from 'electron';
import { current } from '../../shared/language/translate';

const SCHEME = 'app';
const HOST = 'showonce';
export const APP_URL = `${SCHEME}://${HOST}/`;

/** Radix adds style elements of its own, hence the inline styles. `data:` carries the live picture of a test. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** Must run before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

function reply(body: Buffer | undefined, type: string | undefined): Response {
  if (!body || !type) return new Response(null, { status: 404 });
  return new Response(new Uint8Array(body), {
    headers: { 'content-type': type, 'content-security-policy': CONTENT_POLICY, 'x-content-type-options': 'nosniff' },
  });
}

/** The window takes its language from here. */
function withLanguage(page: Buffer): Buffer {
  return Buffer.from(page.toString().replace('lang="en"', `lang="${current.language}"`));
}

/** Serves the built window from `folder`, and the library's pictures at `/pictures/<id>`. */
export function serveApp(folder: string, picture: (id: string) => Buffer | undefined): void {
  protocol.handle(SCHEME, async (request) => {
    const { host, pathname } = new URL(request.url);
    if (host !== HOST) return reply(undefined, undefined);
    const pictureId = /^\/pictures\/([^/]+)$/.exec(pathname)?.[1];
    if (pictureId) return reply(picture(pictureId), 'image/jpeg');
    // The URL parser has resolved every `..`, and escapes stay undecoded, so the path cannot leave the folder.
    const file = path.join(folder, pathname === '/' ? 'index.html' : pathname);
    const inside = file.startsWith(folder + path.sep);
    const body = inside ? await readFile(file).catch(() => undefined) : undefined;
    return reply(body && file.endsWith('.html') ? withLanguage(body) : body, CONTENT_TYPES[path.extname(file)]);
  });
}
