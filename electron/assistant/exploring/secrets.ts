/** Secrets that a model types by name, and never sees. */
import { originOf } from '../../../shared/address';
import { AppError } from '../../../shared/problem';
import { AUTHENTICATOR_KEY, HTTP_PASSWORD, ONE_TIME_CODE } from '../../../shared/secret-names';
import type { Attempt } from './attempt';
import type { Aimed } from './sight';

const PLACEHOLDER = /\{\{\s*secret:\s*([\w-]*)\s*\}\}/i;

export function placeholdersOf({ sitting, secretNames }: Attempt): string[] {
  const { keyring } = sitting.setting;
  const names = [
    ...secretNames,
    ...Object.keys(keyring.signIn.secrets.byName),
    ...(keyring.hasAuthenticator ? [ONE_TIME_CODE] : []),
  ];
  return [...new Set(names)]
    .filter((name) => name !== AUTHENTICATOR_KEY && name !== HTTP_PASSWORD)
    .map((name) => `{{secret:${name}}}`);
}

/** Undefined if it is plain text for a plain field. */
export function secretIn(
  attempt: Attempt,
  given: string,
  { takes, origin }: Aimed,
): { name: string; value(): string | undefined } | undefined {
  const { keyring, url } = attempt.sitting.setting;
  const [placeholder, name] = PLACEHOLDER.exec(given) ?? [];
  if (name === undefined) {
    if (takes !== 'secret' || given === '') return undefined;
    keyring.keepSecret(given);
    return { name: 'password', value: () => given };
  }
  const known = placeholdersOf(attempt);
  if (!known.includes(`{{secret:${name}}}`)) {
    throw new AppError('usage', `There is no secret named “${name}”.`, {
      advice:
        known.length > 0
          ? `There are: ${known.join(', ')}.`
          : 'The user has given none. Ask them to sign in to this site in ShowOnce.',
    });
  }
  // In any other field, a page could talk a model into publishing it.
  if (takes !== 'secret' || placeholder !== given.trim())
    throw new AppError(
      'usage',
      'A secret is typed only by itself, and only into a field for passwords, codes or keys.',
    );
  if (attempt.secretNames.includes(name) && origin !== originOf(url))
    throw new AppError('off_site', `That secret is typed only on ${originOf(url)}, where the task started.`);
  return { name, value: () => keyring.secretFor({ secret: name, site: origin }) };
}
