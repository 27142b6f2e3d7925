import type { IncomingHttpHeaders } from 'node:http';
import { sameText } from '../host/process/channel';

export interface Refusal {
  status: number;
  message: string;
}

/** Any port passes, so that a tunnel or a proxy on this computer works. A rebound name never does. */
const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/** Why a request may not reach the server, if it may not. */
export function refusalOf({ host, origin, authorization }: IncomingHttpHeaders, token: string): Refusal | undefined {
  const target = LOOPBACK.exec(host ?? '');
  if (!target) return { status: 403, message: 'The Host header must name 127.0.0.1 or localhost.' };
  if (origin !== undefined) {
    const source = origin.startsWith('http://') ? LOOPBACK.exec(origin.slice('http://'.length)) : null;
    if (!source || source[1] !== target[1]) {
      return {
        status: 403,
        message: 'ShowOnce takes no requests from web pages: the Origin header names another site.',
      };
    }
  }
  const given = /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1];
  if (given !== undefined && sameText(given, token)) return undefined;
  const fault = given === undefined ? 'The request has no bearer token.' : 'The bearer token is wrong.';
  return { status: 401, message: `${fault} ShowOnce shows the token on its Connect screen.` };
}
