/** Telling a recording's secrets, and the steps that sign in, from its task. */
import { SIGN_IN_WORDS } from '../../../shared/words';
import { intentOf } from '../../changes/labels';
import { isClick, isEnter } from './changes';
import { secretKindOf } from './elements';
import type { Gesture } from './gestures';

export type SecretKinds = Map<Gesture, NonNullable<ReturnType<typeof secretKindOf>>>;

const OTHER_FORM = /\b(create|register|sign ?up|save|update|change|reset|delete|new|confirm|repeat)\b|注册/i;
const SIGN_IN_PATH = /\/[^/]*(log-?[io]n|sign[-_]?in|auth|sso|session)[^/]*(\/.*)?$/i;
const ONE_VISIT = /^(state|nonce|code|token|ticket|session_?(id|state)|jsessionid|sid)$/i;

const isChange = ({ type }: Gesture): boolean => type === 'change';
const signsIn = (gesture: Gesture | undefined): boolean =>
  gesture !== undefined &&
  isClick(gesture) &&
  [gesture.element.label, gesture.element.words].some(
    (text) => SIGN_IN_WORDS.test(text) || /\b(log ?in|sign ?in)\b/i.test(text),
  );

/** `named`: the places in the file of fields that the person says are secret. */
export function secretsIn(gestures: Gesture[], named: readonly number[]): SecretKinds {
  const kinds: SecretKinds = new Map();
  let address = '';
  let fields: Gesture[] = [];
  for (const gesture of gestures) {
    const kind = isChange(gesture) ? secretKindOf(gesture.element) : undefined;
    if (isChange(gesture)) fields.push(gesture);
    if (gesture.value && (kind || named.includes(gesture.number)))
      kinds.set(gesture, kind ?? (fields.length === 2 ? 'password' : 'other'));
    // Of a sign-in form's two fields, the second is the password, whatever it is called.
    const isSent = signsIn(gesture) || ((isEnter(gesture) || gesture.leadsTo) && SIGN_IN_PATH.test(address));
    const [, second] = fields;
    if (isSent && second?.value && fields.length === 2 && !fields.some((field) => kinds.has(field)))
      kinds.set(second, 'password');
    const url = gesture.leadsTo?.url ?? gesture.url;
    if (url) address = new URL(url).pathname;
    if (isSent || url) fields = [];
  }
  const passwords = [...kinds].flatMap(([{ value }, kind]) => (kind === 'password' ? [value] : []));
  const first = gestures.findIndex((gesture) => kinds.has(gesture));
  for (const gesture of gestures.slice(first + 1))
    if (isChange(gesture) && passwords.includes(gesture.value) && !kinds.has(gesture)) kinds.set(gesture, 'password');
  return kinds;
}

/** The place of the step that sends what was typed at `from`. */
function sentAt(gestures: Gesture[], from: number, kinds: SecretKinds): number {
  // People go back to mend the account's name, or choose a company, before they press the button.
  const button = gestures.slice(from, from + 8).find((each) => each.leadsTo || isEnter(each) || signsIn(each));
  if (button && signsIn(button)) return gestures.indexOf(button);
  const isOther = (gesture: Gesture, at: number): boolean =>
    at > from && (gesture.type === 'navigate' || (isChange(gesture) && kinds.get(gesture) !== 'code'));
  const end = gestures.findIndex(isOther);
  const ahead = gestures.slice(from, end < 0 ? undefined : end).slice(0, 6);
  const sure = ahead.findIndex(
    (each) =>
      each.leadsTo ||
      isEnter(each) ||
      signsIn(each) ||
      (isClick(each) && intentOf('click', each.element.label) === 'sends'),
  );
  const at = sure < 0 ? ahead.findIndex(isClick) : sure;
  return at < 0 ? -1 : from + at;
}

/** Where the task begins once the browser is signed in. */
function landing(signIn: Gesture[]): string {
  const url = new URL(signIn.at(-1)?.leadsTo?.url ?? signIn[0]?.url ?? '');
  if (SIGN_IN_PATH.test(url.pathname)) return url.origin + url.pathname.replace(SIGN_IN_PATH, '/');
  if (SIGN_IN_PATH.test(url.hash)) url.hash = '';
  return [...url.searchParams.keys()].some((key) => ONE_VISIT.test(key)) ? url.origin + url.pathname : url.href;
}

/** A sign-in is split off only from the start of a recording. Later, its steps stay in the task. */
export function splitSignIn(
  gestures: Gesture[],
  kinds: SecretKinds,
): { task: Gesture[]; signIn?: Gesture[]; account: string } {
  const whole = { task: gestures, account: '' };
  const at = gestures.findIndex((gesture) => kinds.get(gesture) === 'password');
  const [opening, password] = [gestures[0], gestures[at]];
  let end = password ? sentAt(gestures, at, kinds) : -1;
  const sender = gestures[end];
  const fields = gestures.slice(0, end + 1).filter((gesture) => isChange(gesture) && !kinds.has(gesture));
  const count = new Set(fields.map(({ element }) => element.words)).size;
  if (!opening || !password || !sender || count > (signsIn(sender) ? 3 : 2)) return whole;
  if ([password, sender].some(({ element }) => OTHER_FORM.test(element.label))) return whole;
  if (!signsIn(sender) && /writes|destroys/.test(intentOf('click', sender.element.label) ?? '')) return whole;
  const code = gestures.findIndex((gesture, index) => index > end && index <= end + 3 && kinds.get(gesture) === 'code');
  if (code > 0) end = Math.max(code, sentAt(gestures, code, kinds));
  const [signIn, task] = [gestures.slice(0, end + 1), gestures.slice(end + 1)];
  const url = landing(signIn);
  const start = { ...opening, number: 0, url, leadsTo: { url, title: signIn.at(-1)?.leadsTo?.title } };
  const account =
    fields.findLast(({ element }) => /user|mail|account|login|name/i.test(element.words)) ?? fields.at(-1);
  return {
    signIn,
    task: task[0]?.type === 'navigate' ? task : [start, ...task],
    account: account?.value?.slice(0, 500) ?? '',
  };
}
