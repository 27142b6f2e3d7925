/** Telling the steps that sign in from the task. */
import { isWebAddress, originOf } from '../../shared/address';
import { SIGN_IN_WORDS, SIGN_OUT_WORDS } from '../../shared/words';
import { signInSite } from '../library/sign-ins';
import { isClickOrKey, labelOf, pageStepId, subjectOf } from './journal';
import type { Observed } from './observe';

const OTHER_FORM_WORDS = /create|register|sign ?up|add |save|update|change|reset|delete|注册/i;
const CODE_CHOICE = /authenticat|\bcode\b|verif|another way|text message|\bsms\b|remember|trust|ask again/i;
/** Parameters that are good for one visit. */
const ONE_VISIT =
  /[?&#;](state|nonce|code|token|ticket|SAMLRequest|session_code|execution|jsessionid|login_challenge|flow)=[^&#]{12}/i;

export interface Split {
  task: Observed[];
  signIn?: { account: string; items: Observed[] };
}

function typedField({ entry: { deed } }: Observed): Extract<Observed['entry']['deed'], { kind: 'type' }> | undefined {
  return deed.kind === 'type' ? deed : undefined;
}

const isPassword = (item: Observed): boolean => typedField(item)?.field.secret === 'password';
const isCode = (item: Observed): boolean => typedField(item)?.field.secret === 'code';
const holdsValue = ({ entry }: Observed): boolean =>
  /^(type|choose|check|pick|date|upload|read|wait)$/.test(entry.deed.kind);
const offersSignIn = ({ entry }: Observed): boolean =>
  entry.deed.kind === 'click' && SIGN_IN_WORDS.test(labelOf(entry));

function submits({ entry: { deed }, effects, exchanges }: Observed): boolean {
  if (deed.kind === 'press') return deed.key === 'Enter';
  return (
    deed.kind === 'click' &&
    (effects.page !== undefined ||
      exchanges.length > 0 ||
      effects.socket === true ||
      SIGN_IN_WORDS.test(deed.subject.target.label))
  );
}

/** The first item of the form, or of the page before it that asked for the account. */
function findStart(items: Observed[], password: number): number {
  const url = items[password]?.entry.url;
  const isOfForm = (item: Observed | undefined): boolean => {
    const deed = item?.entry.deed;
    if (!item || !deed || item.entry.url !== url || submits(item)) return false;
    return deed.kind === 'type'
      ? deed.field.besidePassword
      : deed.kind === 'press' || deed.kind === 'scroll' || subjectOf(item.entry)?.nature === 'field';
  };
  let start = password;
  while (isOfForm(items[start - 1])) start--;
  if (items.slice(start, password).some(typedField)) return start;
  const [asked, sent] = [items[start - 2], items[start - 1]];
  const account = asked && typedField(asked);
  const isAccount =
    account &&
    (/username|email/.test(account.field.autocomplete + account.field.type) ||
      /user|e-?mail|account|login|phone|用户|账号|邮箱/i.test(account.subject.target.label));
  return isAccount && sent && isClickOrKey(sent.entry.deed) ? start - 2 : start;
}

/** Where the code is typed: at once, or after choosing how to get it or to be remembered. -1 if none is. */
function codeAhead(rest: Observed[]): number {
  const index = rest
    .slice(0, 3)
    .findIndex(({ entry }) => !(/^(click|check|choose)$/.test(entry.deed.kind) && CODE_CHOICE.test(labelOf(entry))));
  return rest[index] && isCode(rest[index]) ? index : -1;
}

function sentItself(fromCode: Observed[]): boolean {
  const typed = fromCode.findIndex((item) => !isCode(item));
  const last = fromCode[typed - 1];
  if (!last || last.effects.page || last.exchanges.some(({ method }) => method !== 'GET')) return true;
  return !fromCode.slice(typed, typed + 3).some((item) => submits(item) && item.entry.url === last.entry.url);
}

/** A row of digits straight after the password is a code, whatever the page calls it. */
function withBareCode(items: Observed[], password: number): Observed[] {
  const sent = items.findIndex((item, index) => index > password && submits(item));
  const next = sent < 0 ? undefined : items[sent + 1];
  const deed = next && typedField(next);
  if (!next || deed?.field.type !== 'boxes' || !/^\d{6,8}$/.test(deed.value)) return items;
  const field = { ...deed.field, secret: 'code' as const };
  return items.with(sent + 1, { ...next, entry: { ...next.entry, deed: { ...deed, field } } });
}

/** The index after the last item, and the attempts that failed. */
function findEnd(
  items: Observed[],
  password: number,
  site: string,
  currentUrl: string,
): { end: number; failed: Observed[] } {
  const failed: Observed[] = [];
  let end = password;
  let hasCode = false;
  for (;;) {
    while (
      end < items.length &&
      !submits(items[end] as Observed) &&
      (end === password || /^(type|choose|check|click|press|scroll)$/.test(items[end]?.entry.deed.kind ?? ''))
    )
      end++;
    const submit = items[end];
    if (!submit || !submits(submit)) return { end, failed };
    end++;
    const rest = items.slice(end);
    const retry = rest.slice(0, rest.findIndex(submits) + 1 || undefined);
    const isRetry =
      retry.some(typedField) &&
      retry.every((item) => typedField(item)?.field.besidePassword ?? !holdsValue(item)) &&
      !retry.some((item) => typedField(item)?.field.secret === 'new-password');
    if (isRetry) failed.push(submit);
    else {
      const code = codeAhead(rest);
      if (code < 0) break;
      if (hasCode && code === 0) failed.push(submit);
      hasCode = true;
      end += code;
      if (sentItself(rest.slice(code))) {
        while (items[end] && isCode(items[end] as Observed)) end++;
        break;
      }
    }
  }
  // Questions such as "Stay signed in?" on a provider's site, after which the browser leaves it.
  const provider = originOf(items[password]?.entry.url ?? '');
  const leavesAt = [...items.map(({ entry }) => entry.url), currentUrl].findIndex(
    (url, index) => index >= end && originOf(url) !== provider,
  );
  const questions = items.slice(end, Math.max(end, leavesAt));
  const isProvider =
    signInSite(provider) !== signInSite(site) &&
    questions.length <= 2 &&
    questions.every(({ entry }) => entry.deed.kind === 'click');
  return { end: isProvider ? end + questions.length : end, failed };
}

/** Whether a sign-in page can be gone to directly. A provider's needs the site to send the browser there. */
function canBeOpened(url: string, site: string): boolean {
  const host = (address: string): string => new URL(signInSite(originOf(address))).host;
  return isWebAddress(url) && host(url) === host(site) && !ONE_VISIT.test(url);
}

function opening(id: string, url: string, model: Observed): Observed {
  const { background, lagMs, busy } = model.effects;
  const entry = { ...model.entry, id, url, deed: { kind: 'open' as const, url }, frames: undefined };
  return { entry, effects: { background, lagMs, busy }, exchanges: [], expected: [], reacted: true };
}

/** A later try at a field takes the place of the first. */
function lastTries(items: Observed[]): Observed[] {
  const sameField = (a: Observed, b: Observed): boolean =>
    !!typedField(a) && !!typedField(b) && labelOf(a.entry) === labelOf(b.entry);
  return items.flatMap((item, index) => {
    if (items.slice(0, index).some((other) => sameField(other, item))) return [];
    const tries = items.filter((other) => sameField(other, item));
    const last = tries.at(-1);
    const deed = last && typedField(last);
    if (!last || !deed) return [item];
    const value = tries.reduce((text, each) => (typedField(each)?.append ? text : '') + typedField(each)?.value, '');
    return [{ ...last, entry: { ...last.entry, deed: { ...deed, value, append: false } } }];
  });
}

/** `currentUrl` is where the browser is now: the task's first page, if nothing has been done on it yet. */
export function splitSignIn(observed: Observed[], site: string, currentUrl: string): Split {
  const password = observed.findIndex(isPassword);
  const first = observed[0];
  if (password < 0 || !first) return { task: observed };
  const items = withBareCode(observed, password);
  let start = findStart(items, password);
  const { end, failed } = findEnd(items, password, site, currentUrl);
  const form = items.slice(start, end);
  const accounts = lastTries(form)
    .flatMap((item) => typedField(item) ?? [])
    .filter(({ field }) => !field.secret);
  const submit = form.findLast(submits);
  const isMidTask = items.slice(0, start).some(holdsValue);
  const isOtherForm =
    accounts.length > 2 ||
    form.some((item) => typedField(item)?.field.secret === 'new-password') ||
    (submit?.entry.deed.kind === 'click' && OTHER_FORM_WORDS.test(labelOf(submit.entry)) && !offersSignIn(submit)) ||
    (isMidTask && accounts.length === 0);
  if (isOtherForm) return { task: observed };

  // Back to a page that can be opened afresh: before the click that opened the dialog, or that led to the provider.
  for (let before = items[start - 1]; before?.entry.deed.kind === 'click'; before = items[start - 1]) {
    const { url, tab } = (items[start] as Observed).entry;
    const cannotBeOpened = !canBeOpened(url, site) || tab !== before.entry.tab;
    const isOnThisPage = before.entry.url === url && !before.effects.page && (!isMidTask || offersSignIn(before));
    if (SIGN_OUT_WORDS.test(labelOf(before.entry)) || !(cannotBeOpened || isOnThisPage)) break;
    start--;
  }
  const opener = items[start] as Observed;
  const before = items[start - 1] ?? first;
  const wasRedirected = before.entry.deed.kind === 'open' && !canBeOpened(opener.entry.url, site);
  const url = wasRedirected && before.entry.deed.kind === 'open' ? before.entry.deed.url : opener.entry.url;
  const entrance = opening(`${opener.entry.id}-in`, url, { ...before, entry: opener.entry });
  const signIn = {
    account: accounts[0]?.value.slice(0, 500) ?? '',
    items: [entrance, ...lastTries(items.slice(start, end).filter((item) => !failed.includes(item)))],
  };

  const after = items.slice(end);
  const earlier = isMidTask
    ? items.slice(0, start).filter((item, index) => index < start - 1 || !offersSignIn(item))
    : [];
  const continuesByItself =
    after[0]?.entry.deed.kind === 'open' ||
    (isMidTask && (earlier.length === start || before.entry.url === after[0]?.entry.url));
  if (continuesByItself) return { signIn, task: [...earlier, ...after] };
  const landed = after[0]?.entry.url ?? currentUrl;
  const last = submit ?? opener;
  const landing = opening(
    pageStepId((after[0] ?? first).entry),
    ONE_VISIT.test(landed) ? landed.replace(/[?#;].*/, '') : landed,
    last,
  );
  landing.entry = { ...landing.entry, tab: after[0]?.entry.tab ?? first.entry.tab, page: after[0]?.entry.page };
  return { signIn, task: [...earlier, landing, ...after] };
}
