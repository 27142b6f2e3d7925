/** Who can reach the HTTP server. The `showonce` command loads this too, to refuse before it starts anything. */
import { isIP, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';

const LEAST_TOKEN_CHARS = 16;
const NAME = /^[a-z0-9_]([a-z0-9_.-]{0,251}[a-z0-9_])?$/i;

/** The ports on which this process serves MCP now. A model's browser is kept away from them. */
export const ownPorts = new Set<number>();

export interface Exposure {
  /** The address to listen on. The default is 127.0.0.1. */
  host?: string;
  /** Further names by which clients call this server. */
  allowedHosts?: string[];
}

const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, '$1').toLowerCase();

export function listenAddress({ host = 'localhost' }: Exposure): string {
  return unbracketed(host) === 'localhost' ? '127.0.0.1' : unbracketed(host);
}

/** As an address or a Host header writes it. */
export function inUrl(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}

export function isBeyondLoopback(exposure: Exposure): boolean {
  const address = listenAddress(exposure);
  return address !== '::1' && !(isIP(address) === 4 && address.startsWith('127.'));
}

/** Whether a Host header's name, without its port, is this server's. Only a name can be rebound, so any IP address passes. */
export function isOwnName(name: string, exposure: Exposure): boolean {
  const given = unbracketed(name);
  if (given === listenAddress(exposure) || exposure.allowedHosts?.some((host) => unbracketed(host) === given))
    return true;
  return isBeyondLoopback(exposure) && (isIP(given) !== 0 || given === hostname().toLowerCase());
}

function requireHost(flag: string, host: string): void {
  if (isIP(unbracketed(host)) || NAME.test(host)) return;
  throw new AppError('usage', `${flag} takes an IP address or a name, with no port, not ${quoteList([host])}.`);
}

/** `token` is SHOWONCE_TOKEN. The generated one will not do: opening a server to others takes two deliberate acts. */
export function checkExposure(exposure: Exposure, token: string | undefined): void {
  const { host, allowedHosts = [] } = exposure;
  if (host !== undefined) requireHost('--host', host);
  for (const name of allowedHosts) requireHost('--allow-host', name);
  const flag = isBeyondLoopback(exposure) ? `--host ${host}` : allowedHosts.length > 0 && '--allow-host';
  if (!flag) return;
  const refusal = (fault: string): AppError =>
    new AppError('usage', `${flag} lets other computers call ShowOnce, and SHOWONCE_TOKEN ${fault}.`, {
      advice: `Set it to a random token of ${LEAST_TOKEN_CHARS} characters or more, such as the output of “openssl rand -hex 32”.`,
    });
  if (!token) throw refusal('is not set');
  if (token.length < LEAST_TOKEN_CHARS) throw refusal('is too short');
  if (!/^[!-~]+$/.test(token)) throw refusal('has a space or a character outside ASCII');
}
