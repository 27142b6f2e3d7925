/** Keeps a model's browser away from ShowOnce's own HTTP server, however its address is written. */
import { lookup } from 'node:dns/promises';
import { BlockList, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Browser } from 'playwright';
import { ownPorts } from '../../mcp/exposure';

function isThisComputer(address: string): boolean {
  const own = new BlockList();
  own.addSubnet('127.0.0.0', 8);
  own.addSubnet('0.0.0.0', 8);
  own.addSubnet('::', 127, 'ipv6');
  for (const each of Object.values(networkInterfaces()).flat())
    if (each) own.addAddress(each.address, each.family === 'IPv6' ? 'ipv6' : 'ipv4');
  return own.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}

/** `URL` has already turned 0x7f.1, 2130706433 and the like into 127.0.0.1. */
export async function isOwnServer(address: string, ports: ReadonlySet<number> = ownPorts): Promise<boolean> {
  const { hostname, port, protocol } = new URL(address);
  if (!ports.has(Number(port || (protocol === 'https:' ? 443 : 80)))) return false;
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  if (/(^|\.)localhost$/.test(host)) return true;
  const found = await lookup(host, { all: true }).catch(() => []);
  return found.some((each) => isThisComputer(each.address));
}

/**
 * Watches the whole browser, so that frames, workers and redirects are seen too. Call what it returns before each
 * action: the server's port can change.
 */
export async function guardOwnServer(
  browser: Browser,
  onPageStopped: (frameId: string) => void,
): Promise<() => Promise<void>> {
  const session = await browser.newBrowserCDPSession();
  session.on('Fetch.requestPaused', async ({ requestId, request, resourceType, frameId }) => {
    const isOwn = await isOwnServer(request.url).catch(() => true);
    if (isOwn && resourceType === 'Document') onPageStopped(frameId);
    const answer = isOwn
      ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
      : session.send('Fetch.continueRequest', { requestId });
    await answer.catch(() => undefined);
  });
  let guarded = '';
  return async () => {
    const ports = [...ownPorts];
    if (ports.length === 0 || String(ports) === guarded) return;
    const patterns = ports.map((port) => ({ urlPattern: port === 80 || port === 443 ? '*' : `*:${port}/*` }));
    await session.send('Fetch.enable', { patterns });
    guarded = String(ports);
  };
}
