/** Connects to one Playwright server or CDP endpoint. */
import type { Browser, BrowserType } from 'playwright';
import { messageOf } from '../../../shared/problem';
import { browserFlags } from '../flags';

const CONNECT_TIMEOUT_MS = 15_000;
/** A Playwright server applies these only if it was started with --unsafe, and drops them otherwise. */
const LAUNCH_OPTIONS = { args: browserFlags(false), ignoreDefaultArgs: ['--hide-scrollbars'] };
const SILENT = 'did not answer in time';

const FAULTS: [RegExp, string][] = [
  [/ECONNREFUSED/, 'refused the connection'],
  [/ENOTFOUND|EAI_AGAIN/, 'has a name that was not found'],
  [/EHOSTUNREACH|ENETUNREACH|ETIMEDOUT/, 'cannot be reached'],
  [
    /self.signed certificate|certificate has expired|unable to verify|altnames/i,
    'has a certificate that is not trusted',
  ],
  [/\s40[13] [A-Z]|status 40[13]\b/, 'refused access (check the token, and the server’s --allowed-hosts)'],
  [
    /Executable doesn't exist|executable doesn't exist/,
    'has no browser installed (run “playwright install chromium” there)',
  ],
  [/Timeout \d+ms exceeded/, SILENT],
];

/** Why no connection was made, in words of our own: Playwright's repeat the address, with its token. */
export class Unreachable extends Error {}

export function reasonIn(message: string): string | undefined {
  const [, server, client] = /server version: v(\d+\.\d+)[\s\S]*?client version: v(\d+\.\d+)/.exec(message) ?? [];
  if (server) return `runs Playwright ${server}, and ShowOnce needs ${client}`;
  if (/\s428 Precondition/.test(message)) return 'runs another version of Playwright than ShowOnce';
  return FAULTS.find(([sign]) => sign.test(message))?.[1];
}

export async function connect(chromium: BrowserType, address: string): Promise<Browser> {
  const timeout = CONNECT_TIMEOUT_MS;
  const headers = { 'x-playwright-launch-options': JSON.stringify(LAUNCH_OPTIONS) };
  const overCdp = (): Promise<Browser> => chromium.connectOverCDP(address, { timeout });
  const toServer = (): Promise<Browser> => chromium.connect(address, { timeout, headers });
  let reason: string | undefined;
  // A ws:// address does not say which protocol it speaks.
  for (const attempt of /^http|\/devtools\//i.test(address) ? [overCdp] : [toServer, overCdp]) {
    try {
      return await attempt();
    } catch (error) {
      reason ??= reasonIn(messageOf(error));
      if (reason && reason !== SILENT) break;
    }
  }
  throw new Unreachable(reason ?? 'did not give a browser (check the address’s path, and that server’s log)');
}
