import { LIMITS } from './limits';
import { AppError } from './problem';
import { fillTemplate, parseTemplate } from './template';

const LOCAL_HOST = /^(localhost|.*\.localhost|\d+\.\d+\.\d+\.\d+|\[.*\]|[^.]+)$/;

export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address) && URL.canParse(address);
}

export function originOf(address: string): string {
  return URL.canParse(address) ? new URL(address).origin : '';
}

/** Takes `name:password@` out of an address that starts with http:// or https://. */
export function splitLogin(typed: string): { address: string; login?: { account: string; password: string } } {
  const [, scheme, account = '', password = '', rest] =
    /^\s*(https?:\/\/)([^/?#\\:]*)(?::([^/?#\\]*))?@(.*)$/is.exec(typed) ?? [];
  if (scheme === undefined) return { address: typed };
  const decoded = (text: string): string =>
    text.replace(/(%[0-9a-f]{2})+/gi, (run) =>
      new TextDecoder('utf-8', { ignoreBOM: true }).decode(
        Uint8Array.from(run.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)),
      ),
    );
  const login = password ? { account: decoded(account), password: decoded(password) } : undefined;
  return { address: scheme + rest, login };
}

/** Reads an address as people type it. Without a scheme, local names get http and all others https. */
export function parseAddress(typed: string): string {
  const text = typed.trim();
  const advice = 'Type one such as example.com or https://example.com/orders.';
  if (!text) throw new AppError('usage', 'The address is empty.', { advice });
  if (text.length > LIMITS.addressChars) {
    throw new AppError('usage', `The address is longer than ${LIMITS.addressChars} characters.`);
  }
  const scheme = /^([a-z][a-z0-9+.-]*):(?!\d+(?:[/?#]|$))/i.exec(text)?.[1];
  if (scheme && !/^https?$/i.test(scheme)) {
    throw new AppError('usage', `ShowOnce opens only http and https addresses, not “${scheme}:”.`, { advice });
  }
  const full = scheme ? text : `https://${text}`;
  if (!URL.canParse(full) || (!scheme && /^[/\\.]|^[^/?#]*\s/.test(text))) {
    throw new AppError('usage', `“${text.replace(/\/\/.*@/s, '//').slice(0, 100)}” is not a web address.`, { advice });
  }
  const url = new URL(full);
  if (url.username || url.password) {
    throw new AppError('usage', 'The address holds a user name or password, which a flow must not keep.', {
      advice: 'Leave out the part before the @.',
    });
  }
  return !scheme && LOCAL_HOST.test(url.hostname) && !/^[^/]*:443\b/.test(text)
    ? new URL(`http://${text}`).href
    : url.href;
}

/** Browsers drop tabs and line breaks anywhere in an address, and blanks at its end. */
function asBrowsersRead(address: string): string {
  return address.replace(/[\t\n\r]/g, '').replace(/[\0- ]+$/, '');
}

/** Whether the template is an http(s) address whose site no input can change. */
export function isAddressTemplate(template: string): boolean {
  const [first, ...rest] = parseTemplate(template);
  if (!first || !('text' in first) || !isWebAddress(first.text)) return false;
  const { username, password } = new URL(first.text);
  const endsSite = /^https?:\/\/[^/?#\\]+[/?#]/i.test(asBrowsersRead(first.text));
  return !username && !password && (rest.length === 0 || endsSite);
}

/** The segments of the path, and those of the path that a single-page app keeps after the #. */
function pathsOf(address: string): string[][] {
  const [main = '', ...fragment] = asBrowsersRead(address).split('#');
  return [main, fragment.join('#')].map((part) => part.replace(/\?.*/s, '').split(/[/\\]/));
}

/** Some servers decode a path before they resolve it, and some cut a segment at its semicolon. */
function climbs(segment: string): boolean {
  return segment.split(/%2f|%5c/i).some((piece) => /^(\.|%2e){1,2}(;|%3b|$)/i.test(piece));
}

/** Fills an address. Each value stays inside its own path segment or parameter. */
export function fillAddress(template: string, textOf: (input: string) => string): string {
  const refusal = (message: string): AppError =>
    new AppError('value_refused', message, { advice: 'Check the values.' });
  if (!isAddressTemplate(template)) throw refusal('A value cannot choose the site of an address.');
  const address = fillTemplate(template, (name) => encodeURIComponent(textOf(name).toWellFormed()));
  // No encoded value holds a brace, so the segments that differ are those with a value in them.
  const shapes = pathsOf(fillTemplate(template, () => '{}'));
  for (const [part, segments] of pathsOf(address).entries()) {
    for (const [at, segment] of segments.entries()) {
      if (segment === shapes[part]?.[at]) continue;
      if (climbs(segment))
        throw refusal('A value with a part made only of dots, such as “..”, cannot go into the path of an address.');
      if (segment === '' && at < segments.length - 1)
        throw refusal('An empty value cannot go into the middle of the path of an address.');
    }
  }
  return address;
}

/** An address without its scheme, as shown to people. */
export function shortAddress(address: string): string {
  return address.replace(/^https?:\/\/(www\.)?/i, '').replace(/\/$/, '');
}
