/** Answering the browser's own password prompt (HTTP authentication). */
import type { BrowserContext, CDPSession, Page, Request } from 'playwright';
import { originOf } from '../../shared/address';

export interface Login {
  account: string;
  password: string;
}

export interface Challenge {
  origin: string;
  /** What the site has just turned down. */
  refused?: Login;
  /** It is the tab's own page that asks, not a frame in it. */
  isPage: boolean;
}

/** Without a login, the prompt is cancelled. */
export type Answerer = (challenge: Challenge) => Login | undefined | Promise<Login | undefined>;

interface Given {
  login: Login;
  at: number;
  /** Resolves once the site has answered the request that it was given for. */
  judged: Promise<unknown>;
}

const VERDICT_MS = 30_000;

/**
 * The browser keeps a login and sends it by itself from then on, for as long as its context lives. So a later challenge
 * from the same realm means that the site has refused it, and answering in the same way would be a second try.
 */
const givenTo = new WeakMap<BrowserContext, Map<string, Given>>();

function answerFrom(page: Page, origin: string): Promise<unknown> {
  const options = { timeout: VERDICT_MS };
  const isIt = (request: Request): boolean => request.isNavigationRequest() && originOf(request.url()) === origin;
  return Promise.any([
    page.waitForResponse((response) => isIt(response.request()), options),
    page.waitForEvent('requestfailed', { ...options, predicate: isIt }),
  ]).catch(() => undefined);
}

/**
 * Answers for the tab's pages and frames. Playwright's own way would try a refused password with every request.
 * `guarded` is an origin that is known to ask.
 */
export async function answerChallenges(
  { page, session, mainFrameId }: { page: Page; session: CDPSession; mainFrameId: string },
  answer: Answerer,
  guarded?: string,
): Promise<void> {
  const given = givenTo.get(page.context()) ?? new Map<string, Given>();
  givenTo.set(page.context(), given);
  /** When each request last left, with whatever the browser knew by then. */
  const sentAt = new Map<string, number>();
  let queue: Promise<unknown> = Promise.resolve();

  const loginFor = async (id: string, url: string, realm: string, isPage: boolean): Promise<Login | undefined> => {
    const origin = originOf(url);
    const key = `${origin} ${realm}`;
    const before = given.get(key);
    if (before && (sentAt.get(id) ?? Infinity) < before.at) return before.login;
    given.delete(key);
    const login = await answer({ origin, refused: before?.login, isPage });
    if (!login) return undefined;
    given.set(key, { login, at: performance.now(), judged: answerFrom(page, origin) });
    return login;
  };

  let frames: Promise<unknown> = Promise.resolve();
  session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
    const origin = originOf(request.url);
    const proceed = (): void => {
      sentAt.set(requestId, performance.now());
      session.send('Fetch.continueRequest', { requestId }).catch(() => undefined);
    };
    if (frameId === mainFrameId || origin !== guarded) return proceed();
    // The browser would pass a login on to frames that are under way, so they go singly until one has been let in.
    frames = frames.then(() => {
      const isProven = [...given.keys()].some((key) => key.startsWith(`${origin} `));
      const answered = isProven ? undefined : answerFrom(page, origin);
      proceed();
      return answered;
    });
  });
  const tried = new Set<string>();
  session.on('Fetch.authRequired', ({ requestId, frameId, request, authChallenge: { source, realm } }) => {
    const reply = (response: 'Default' | 'CancelAuth' | 'ProvideCredentials', login?: Login): Promise<unknown> =>
      session.send('Fetch.continueWithAuth', {
        requestId,
        authChallengeResponse: { response, username: login?.account, password: login?.password },
      });
    const decide = async (): Promise<unknown> => {
      const login = await loginFor(requestId, request.url, realm, frameId === mainFrameId).catch(() => undefined);
      sentAt.set(requestId, performance.now());
      tried.add(requestId);
      await reply(login ? 'ProvideCredentials' : 'CancelAuth', login);
      return given.get(`${originOf(request.url)} ${realm}`)?.judged;
    };
    if (source === 'Proxy') reply('Default').catch(() => undefined);
    else if (tried.has(requestId)) decide().catch(() => undefined);
    // Frames that ask together wait for the verdict on the first, or each would try a wrong password.
    else queue = queue.then(decide).catch(() => undefined);
  });
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }], handleAuthRequests: true });
}
