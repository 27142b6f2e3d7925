import type { IncomingHttpHeaders } from 'node:http';
import { sameText } from '../host/process/channel';
import { type Exposure, isOwnName } from './exposure';

export interface Refusal {
  /** 403 for where the request comes from, and 401 if only its token is wanting. */
  status: 401 | 403;
  message: string;
}

/** Any port passes, so that a tunnel or a proxy on this computer works. A rebound name never does. */
const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const HOST = /^(\[[0-9a-f:.]+\]|[\w.-]+)(?::\d{1,5})?$/i;

function isSameOrigin(origin: string, host: string): boolean {
  const target = LOOPBACK.exec(host);
  if (!target) return ['http', 'https'].some((scheme) => origin.toLowerCase() === `${scheme}://${host.toLowerCase()}`);
  const source = origin.startsWith('http://') ? LOOPBACK.exec(origin.slice('http://'.length)) : null;
  return source !== null && source[1] === target[1];
}

/** Why a request may not reach the server, if it may not. */
export function refusalOf(
  { host = '', origin, authorization }: IncomingHttpHeaders,
  token: string,
  exposure: Exposure = {},
): Refusal | undefined {
  const name = HOST.exec(host)?.[1];
  if (!name || !(LOOPBACK.test(host) || isOwnName(name, exposure))) {
    return {
      status: 403,
      message: 'The Host header must name 127.0.0.1, localhost, or a name given to “showonce serve --allow-host”.',
    };
  }
  if (origin !== undefined && !isSameOrigin(origin, host))
    return { status: 403, message: 'ShowOnce takes no requests from web pages: the Origin header names another site.' };
  const given = /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1];
  if (given !== undefined && sameText(given, token)) return undefined;
  const fault = given === undefined ? 'The request has no bearer token.' : 'The bearer token is wrong.';
  const where = LOOPBACK.test(host)
    ? 'ShowOnce shows the token on its Connect screen.'
    : 'Ask whoever runs this server for the token.';
  return { status: 401, message: `${fault} ${where}` };
}
