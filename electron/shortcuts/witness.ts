/** Some sites answer a session that has ended with fewer rows and no complaint. A witness shows that it still holds. */
import type { Flow } from '../../shared/flow';
import type { FixedRequest, Witness } from './learned';
import { type Reply, type Send, signedOut } from './sending';

const MOST_TRIED = 4;
const SIGN_OUT = /\b(log|sign)[ _-]?(out|off)\b/i;
const SIGN_IN = /\b(log|sign)[ _-]?(in|on)\b|type=["']?password/i;

const SIGNS: Record<Witness['sign'], (text: string, account: string) => boolean> = {
  status: () => true,
  signOut: (text) => SIGN_OUT.test(text),
  noSignIn: (text) => !SIGN_IN.test(text),
  account: (text, account) => account !== '' && text.toLowerCase().includes(account.toLowerCase()),
};

export function attests(flow: Flow, sign: Witness['sign'], { status, body }: Reply): boolean {
  return status === 200 && SIGNS[sign](body.toString('utf8'), flow.signIn?.account ?? '');
}

async function signOf(
  flow: Flow,
  send: Send,
  request: FixedRequest,
  signs: Witness['sign'][],
): Promise<Witness['sign'] | undefined> {
  const { headers } = request;
  const [own, strangers] = await Promise.all([send(request, headers), signedOut(flow)(request, headers)]);
  if (strangers.status === 0) return undefined;
  return signs.find((sign) => attests(flow, sign, own) && !attests(flow, sign, strangers));
}

/** The shortcut's own answer if that tells, or else a request that both runs made. */
export async function findWitness(
  flow: Flow,
  send: Send,
  own: FixedRequest,
  shared: FixedRequest[],
): Promise<Witness | undefined> {
  // The account is no sign here, since rows can name it.
  const ownSign = await signOf(flow, send, own, ['signOut', 'status', 'noSignIn']);
  if (ownSign) return { sign: ownSign };
  const pages = new Map(shared.filter(({ body }) => body === undefined).map((each) => [each.url, each]));
  for (const request of [...pages.values()].slice(0, MOST_TRIED)) {
    const sign = await signOf(flow, send, request, ['status', 'signOut', 'noSignIn', 'account']);
    if (sign) return { request, sign };
  }
  return undefined;
}
