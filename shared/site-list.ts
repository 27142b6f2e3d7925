/** A list of sites as people type it: `example.com, *.example.org, localhost:3000, https://shop.example`. */
import { isWebAddress } from './address';

interface SiteRule {
  host: string;
  withSubdomains: boolean;
  /** Left out, any will do. */
  protocol?: string;
  port?: string;
}

const ENTRY = /^(?:(https?):\/\/)?(\*\.)?(\[[\da-f:]+\]|[^\s/:?#@*\\[\]]+)(?::(\d{1,5}))?\/?$/i;

const portOf = ({ port, protocol }: URL): string => port || (protocol === 'https:' ? '443' : '80');
const hostOf = ({ hostname }: URL): string => hostname.replace(/\.$/, '');
const entriesIn = (text: string): string[] => text.split(/[,，\n]/).flatMap((entry) => entry.trim() || []);

function ruleOf(entry: string): SiteRule | undefined {
  const [, scheme, star, name, port] = ENTRY.exec(entry) ?? [];
  const address = `${scheme ?? 'http'}://${name}:${port ?? ''}`;
  if (name === undefined || !URL.canParse(address)) return undefined;
  const url = new URL(address);
  const host = hostOf(url);
  // “*.com” would be half the web.
  if (star && !host.includes('.') && host !== 'localhost') return undefined;
  return {
    host,
    withSubdomains: star !== undefined,
    protocol: scheme && url.protocol,
    port: scheme || port ? portOf(url) : undefined,
  };
}

export function isSiteList(text: string): boolean {
  return entriesIn(text).every(ruleOf);
}

/** An empty list has no site. A name stands for itself and for its `www.`. */
export function listsSite(text: string, address: string): boolean {
  if (!isWebAddress(address)) return false;
  const url = new URL(address);
  const name = hostOf(url);
  return entriesIn(text)
    .flatMap((entry) => ruleOf(entry) ?? [])
    .some(
      ({ host, withSubdomains, protocol = url.protocol, port = portOf(url) }) =>
        protocol === url.protocol &&
        port === portOf(url) &&
        (name === host || (withSubdomains ? name.endsWith(`.${host}`) : name === `www.${host}`)),
    );
}
