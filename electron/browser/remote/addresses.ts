/** The addresses of running browsers. Any part but the host may be a token, so only `placeOf` is ever shown. */
import { AppError } from '../../../shared/problem';

const SCHEME = /^(https?|wss?):\/\//i;
/** Only before another address: a query may hold commas of its own. */
const SEPARATOR = /,(?=[a-z][a-z0-9+.-]*:\/\/|\s|,|$)/i;

export function isAddress(value: string): boolean {
  return SCHEME.test(value);
}

export function notAnAddress(position: number, source = 'SHOWONCE_BROWSER'): AppError {
  return new AppError('usage', `Entry ${position} of ${source} is not an http:// or ws:// address.`, {
    advice: 'Give one browser’s path, or addresses with commas between them, such as ws://a:3000/,ws://b:3000/.',
  });
}

/** Each address once, in the order given. `source` says where the entries come from. */
export function checkAddresses(entries: string[], source?: string): string[] {
  const wrong = entries.findIndex((entry) => !isAddress(entry) || !URL.canParse(entry));
  if (wrong >= 0) throw notAnAddress(wrong + 1, source);
  return [...new Set(entries)];
}

export function entriesIn(list: string): string[] {
  return list.split(SEPARATOR).flatMap((entry) => entry.trim() || []);
}

export function addressesIn(list: string): string[] {
  return checkAddresses(entriesIn(list));
}

/** The host and port. */
export function placeOf(address: string): string {
  return URL.canParse(address) ? new URL(address).host : 'an address that cannot be read';
}
