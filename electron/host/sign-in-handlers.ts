import type { Handlers } from '../../shared/contract';
import { DEFAULT_TIME_LIMITS, FLOW_FORMAT, FLOW_FORMAT_VERSION, type Flow } from '../../shared/flow';
import type { SignInKey, signInOperations } from '../../shared/operations/sign-ins';
import { AppError } from '../../shared/problem';
import { HTTP_PASSWORD, PASSWORD } from '../../shared/secret-names';
import type { Step } from '../../shared/steps';
import { literal } from '../../shared/template';
import { Authenticator } from '../../shared/totp';
import type { ContextPool } from '../browser/pool';
import type { Library } from '../library/library';
import { signInSite } from '../library/sign-ins';
import type { Runner } from '../replay/runner';
import { listSignIns, type UsedSignIn, usedSignIn } from './sign-in-list';
import type { Caller } from './types';

const PASSWORD_CHARS = 1000;
const SIGN_IN_SECONDS = 180;

export interface SignInParts {
  library: Library;
  runner: Runner;
  pool: ContextPool;
}

/** A flow whose task is next to nothing, so that running it without a session only signs in. */
function flowFor({ signIn, flows, steps, sites, prompt, address }: UsedSignIn): Flow {
  const model = flows[0]?.flow;
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const own = sites.find((site) => signInSite(site) === signIn.site) ?? signIn.site;
  const task: Step =
    steps.length > 0 ? { id: 'stay', kind: 'scroll', x: 0, y: 0 } : { id: 'open', kind: 'open', url: literal(address) };
  return {
    format: FLOW_FORMAT,
    formatVersion: FLOW_FORMAT_VERSION,
    name: 'sign_in',
    title: 'Sign in',
    description: '',
    sites: [...new Set([own, ...sites])],
    inputs: [],
    signIn: steps.length > 0 ? { account: signIn.account, steps } : undefined,
    httpAuth: prompt,
    steps: [task],
    browser: model?.browser ?? { width: 1280, height: 800, locale, timeZone, visible: false },
    timeLimits: { ...(model?.timeLimits ?? DEFAULT_TIME_LIMITS), runSeconds: SIGN_IN_SECONDS },
  };
}

export function signInHandlers(
  { library, runner, pool }: SignInParts,
  caller: Caller,
): Handlers<typeof signInOperations> {
  const { signIns } = library;
  const find = ({ site, account }: SignInKey): UsedSignIn => {
    const used = usedSignIn(library, { site, account });
    if (used.flows.length > 0 || signIns.keys().some((key) => key.site === site && key.account === account))
      return used;
    throw new AppError('not_found', 'That sign-in is not saved, and no flow uses it.');
  };
  const unrecorded = (): AppError =>
    new AppError('usage', 'ShowOnce has not seen how to sign in to this site.', {
      advice: 'Sign in while you record a flow there.',
    });

  return {
    listSignIns: () => listSignIns(library),

    setPassword({ of, password, ...key }) {
      const { form, prompt } = find(key);
      const place = of === 'form' ? form && { site: form } : prompt;
      if (!place) throw unrecorded();
      if (password === '') throw new AppError('usage', 'The password is empty.');
      if (password.length > PASSWORD_CHARS || /[\r\n]/.test(password))
        throw new AppError('usage', `A password is one line of at most ${PASSWORD_CHARS} characters.`);
      const name = of === 'form' ? PASSWORD : HTTP_PASSWORD;
      signIns.saveRecorded(key, { secrets: { [name]: { ...place, value: password } } });
    },

    setAuthenticator({ key, ...signIn }) {
      find(signIn);
      signIns.setAuthenticator(signIn, key === undefined ? undefined : new Authenticator(key).link);
    },

    async signInNow(key) {
      const used = find(key);
      if (!used.form && !used.prompt) throw unrecorded();
      const flow = flowFor(used);
      const { problem } = await runner.run({
        flow,
        values: {},
        rowLimit: 1,
        caller,
        signal: new AbortController().signal,
        upTo: flow.steps[0]?.id,
        isAfresh: true,
        onStep: () => undefined,
        onWrite: () => undefined,
      });
      if (problem) throw AppError.from({ ...problem, stepId: undefined });
      signIns.markChecked(key);
    },

    async forgetSignIn(key) {
      find(key);
      signIns.forget(key);
      await pool.forget(JSON.stringify({ site: key.site, account: key.account }));
    },
  };
}
