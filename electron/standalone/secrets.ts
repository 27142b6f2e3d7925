/** Which variables give an exported tool its secrets. */
import { allSteps, type Flow } from '../../shared/flow';
import { AUTHENTICATOR_KEY, HTTP_PASSWORD, ONE_TIME_CODE } from '../../shared/secret-names';
import { signInKeyOf } from '../replay/sign-in-key';

export const variableOf = (secret: string): string => `SHOWONCE_SECRET_${secret.toUpperCase()}`;

export function secretNamesOf(flow: Flow): string[] {
  const typed = allSteps(flow).flatMap((step) => (step.kind === 'secret' && !step.off ? step.secret : []));
  const names = typed.map((name) => (name === ONE_TIME_CODE ? AUTHENTICATOR_KEY : name));
  return [...new Set([...names, ...(flow.httpAuth ? [HTTP_PASSWORD] : [])])];
}

/** Where tools sign in to different sites or accounts, one variable for all would send a password to the wrong site. */
function sharesSignIn(all: Flow[]): boolean {
  const signingIn = all.filter((flow) => secretNamesOf(flow).length > 0);
  return new Set(signingIn.map((flow) => JSON.stringify(signInKeyOf(flow)))).size <= 1;
}

/** What stands between `SHOWONCE_SECRET_` and a secret's name, for this tool. */
export function prefixOf(flow: Flow, all: Flow[]): string {
  return sharesSignIn(all) ? '' : `${flow.name}__`;
}

export function variablesOf(flow: Flow, all: Flow[]): string[] {
  return secretNamesOf(flow).map((name) => variableOf(prefixOf(flow, all) + name));
}

/** `given` has all of the server's secrets, by lower-case name. A tool's own variable always wins. */
export function secretsFor(flow: Flow, all: Flow[], given: Record<string, string>): Record<string, string> {
  const names = secretNamesOf(flow);
  // A site that trusted the browser when it was recorded may ask for a code now.
  const wanted = names.length > 0 ? [...names, AUTHENTICATOR_KEY, ONE_TIME_CODE] : [];
  const known = new Map(Object.entries(given));
  return Object.fromEntries(
    wanted.flatMap((name) => {
      const value = known.get(`${flow.name}__${name}`) ?? known.get(prefixOf(flow, all) + name);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}
