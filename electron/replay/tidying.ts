/** After a run: saves the sign-in's session, and leaves its context as the next run must find it. */
import type { BrowserContext } from 'playwright';
import { originOf } from '../../shared/address';
import type { Flow } from '../../shared/flow';
import { type Values, valueText } from '../../shared/inputs';
import { cookieKey, withoutLeftovers } from '../browser/leftovers';
import type { PageScripts } from '../browser/scripts';
import { readOpenSession, readWholeSession, type Session, storageStateOf, within } from '../browser/session';
import type { Gate } from './gate';
import type { Keyring } from './keyring';
import { blank, isWornOut, keepReady, openReadyTab } from './ready-tab';
import type { Stage } from './stage';

const RESET_MS = 5000;

export interface Ended {
  stage: Stage;
  context: BrowserContext;
  keyring: Keyring;
  flow: Flow;
  values: Values;
  gate?: Gate;
  /** Its pages may not answer. */
  isStopped: boolean;
  /** It ended well and unwatched, so its tab can serve another. */
  isPlain: boolean;
  /** A blank window would stay on the screen. */
  isVisible: boolean;
}

function hasDatabase(session: Session | undefined): boolean {
  return JSON.stringify(session?.origins ?? []).includes('"indexedDB":[{');
}

async function putCookiesBack(context: BrowserContext, now: Session, kept: Session): Promise<void> {
  const wanted = new Map(kept.cookies.map((cookie) => [cookieKey(cookie), cookie]));
  for (const cookie of now.cookies) {
    const saved = wanted.get(cookieKey(cookie));
    if (!saved) await context.clearCookies({ name: cookie.name, domain: cookie.domain, path: cookie.path });
    else if (saved !== cookie) await context.addCookies([saved]);
  }
}

export async function tidy(ended: Ended, save: (session: Session) => void, scripts: PageScripts): Promise<void> {
  const { stage, context, keyring, flow, gate, isStopped } = ended;
  const { signIn, hasGivenPassword } = keyring;
  const typed = Object.values(ended.values).flat().map(valueText);
  const sift = (now: Session): Session => withoutLeftovers(signIn.session, now, typed, hasGivenPassword);
  let kept: Session | undefined;
  let isReady = false;
  try {
    const tabs = await stage.readyTabs();
    const visited = flow.sites.filter((site) => tabs.some(({ origins }) => origins.has(site)));
    const [tab] = tabs;
    const origin = originOf(tab?.page.url() ?? '');
    const isInOnePlace = stage.tabs.length === 1 && visited.length === 1 && visited[0] === origin;
    // Reading everything opens a tab for each origin that none shows.
    const needsAll =
      hasGivenPassword || hasDatabase(signIn.session) || visited.length > 1 || (isStopped && visited.length > 0);
    const read = needsAll ? readWholeSession : readOpenSession;
    const now = await read(context, isStopped ? [] : stage.openPages, flow.sites, signIn.session);
    if (!now) return;
    kept = sift(now);
    save(kept);
    // A page that is kept from saving must not be left by a way that lets its scripts run.
    const isBlank =
      tab && isInOnePlace && !isStopped && !gate?.isGuarding && (await blank(tab, origin, kept, hasDatabase(kept)));
    if (isBlank) await putCookiesBack(context, now, kept);
    if (isBlank && ended.isPlain && !ended.isVisible && !isWornOut(tab)) {
      stage.spare(tab);
      keepReady(tab);
      isReady = true;
    }
    if (isBlank || visited.length === 0) return;
    await (gate ?? stage).close();
    await within(RESET_MS, context.setStorageState(storageStateOf(kept) ?? kept));
  } finally {
    await (gate ?? stage).close();
    if (kept && !isReady && !ended.isVisible) await within(RESET_MS, openReadyTab(context, kept, scripts));
  }
}
