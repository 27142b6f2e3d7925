/** What a request is for, and what it holds. Recording and replay both ask. */
import type { Exchange } from './traffic';

const TELEMETRY =
  /\b(collect|track(ing)?|analytics|telemetry|beacon|metrics?|rum|logs?|ping|heartbeat|envelope|matomo|piwik|stats)\b(\.php)?\/?$/i;

export function isTelemetry({ url }: Exchange): boolean {
  return TELEMETRY.test(new URL(url).pathname);
}

export function decoded(text: string): string {
  const bytes = (run: string): string => Buffer.from(run.replace(/%/g, ''), 'hex').toString();
  return text
    .replace(/\+/g, ' ')
    .replace(/(%[0-9a-f]{2})+/gi, bytes)
    .toLowerCase();
}

export function carries({ url, body }: Exchange, value: string): boolean {
  const wanted = value.trim().toLowerCase();
  const { pathname, search } = new URL(url);
  return (
    wanted !== '' &&
    [decoded(pathname + search), decoded(body), body.toLowerCase()].some((text) => text.includes(wanted))
  );
}
