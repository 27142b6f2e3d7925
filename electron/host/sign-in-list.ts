/** What the Sign-ins screen shows. */
import type { Flow } from '../../shared/flow';
import type { SignInKey, SignInState, SignInView } from '../../shared/operations/sign-ins';
import { HTTP_PASSWORD, PASSWORD } from '../../shared/secret-names';
import { fillTemplate } from '../../shared/template';
import type { FlowDetail } from '../../shared/views';
import type { Library } from '../library/library';
import { isKeyRefused, type SignIn, signInKeyOf } from '../library/sign-ins';
import { partsOf } from '../replay/sign-in-parts';

/** A sign-in with the flows that use it, and what it or they know of how to sign in. */
export interface UsedSignIn {
  signIn: SignIn;
  flows: FlowDetail[];
  steps: Flow['steps'];
  sites: string[];
  /** The origins that ask for its passwords. */
  form?: string;
  prompt?: { site: string; account: string };
  address: string;
}

const idOf = ({ site, account }: SignInKey): string => JSON.stringify([site, account]);

function flowsBySignIn({ flows }: Library): Map<string, FlowDetail[]> {
  return Map.groupBy(
    flows.list().map(({ id }) => flows.get(id)),
    ({ flow }) => idOf(signInKeyOf(flow)),
  );
}

export function usedSignIn(
  library: Library,
  key: SignInKey,
  flows = flowsBySignIn(library).get(idOf(key)) ?? [],
): UsedSignIn {
  const signIn = library.signIns.get(key);
  const model = flows.find(({ flow }) => flow.signIn)?.flow;
  const steps = signIn.procedure?.steps ?? model?.signIn?.steps ?? [];
  const stored = signIn.secrets.byName[HTTP_PASSWORD];
  const prompt = stored
    ? { site: stored.site, account: stored.account ?? '' }
    : flows.find(({ flow }) => flow.httpAuth)?.flow.httpAuth;
  const first = steps[0] ?? flows[0]?.flow.steps[0];
  const isPlain = first?.kind === 'open' && !first.url.includes('{{');
  return {
    signIn,
    flows,
    steps,
    sites: [...new Set([...(signIn.procedure?.sites ?? []), ...flows.flatMap(({ flow }) => flow.sites), key.site])],
    form: partsOf(steps).password?.site,
    prompt,
    address: isPlain ? fillTemplate(first.url, () => '') : (flows[0]?.site ?? key.site),
  };
}

function stateOf({ runs }: Library, { signIn, flows, form, prompt }: UsedSignIn): SignInState {
  const { secrets } = signIn;
  const passwords = [form && PASSWORD, prompt && HTTP_PASSWORD].flatMap((name) => (name ? [secrets.byName[name]] : []));
  if (signIn.isUnreadable) return 'unreadable';
  if (passwords.includes(undefined)) return 'no_password';
  if (passwords.some((password) => password && secrets.refused.includes(password.value))) return 'password_refused';
  if (secrets.totp && isKeyRefused(secrets, secrets.totp)) return 'code_refused';
  const [last] = flows.flatMap(({ lastRun }) => lastRun ?? []).sort((a, b) => b.startedAt - a.startedAt);
  const hasFailed = last?.status === 'failed' && last.startedAt > signIn.savedAt;
  if (hasFailed && runs.get(last.id).problem?.code === 'sign_in') return 'signed_out';
  return passwords.length > 0 ? 'ready' : 'session_only';
}

export function listSignIns(library: Library): SignInView[] {
  const flows = flowsBySignIn(library);
  const stored = new Set(library.signIns.keys().map(idOf));
  const views = [...new Set([...stored, ...flows.keys()])].flatMap((id): SignInView[] => {
    const [site = '', account = ''] = JSON.parse(id) as string[];
    const used = usedSignIn(library, { site, account }, flows.get(id) ?? []);
    const { session, secrets, savedAt, isUnreadable } = used.signIn;
    const held = [session?.cookies, ...Object.values(session?.sessionStorage ?? {}), Object.keys(secrets.byName)];
    const holdsSomething =
      held.some((items) => items?.length) ||
      session?.origins.some((origin) => origin.localStorage.length > 0 || 'indexedDB' in origin);
    if (!used.form && !used.prompt && !holdsSomething && !isUnreadable) return [];
    const usedAt = Math.max(savedAt, ...used.flows.map(({ lastRun }) => lastRun?.startedAt ?? 0));
    return [
      {
        site,
        account,
        state: stateOf(library, used),
        flows: used.flows.map(({ id, title }) => ({ id, title })),
        usedAt: stored.has(id) && usedAt > 0 ? usedAt : undefined,
        address: used.address,
        passwords: [...(used.form ? (['form'] as const) : []), ...(used.prompt ? (['prompt'] as const) : [])],
        authenticator: secrets.totp ? 'set' : partsOf(used.steps).code ? 'asked' : 'none',
        isStored: stored.has(id),
      },
    ];
  });
  const name = ({ site }: SignInKey): string => new URL(site).host;
  return views.sort(
    (a, b) =>
      Number(a.state === 'session_only') - Number(b.state === 'session_only') ||
      name(a).localeCompare(name(b)) ||
      a.account.localeCompare(b.account),
  );
}
