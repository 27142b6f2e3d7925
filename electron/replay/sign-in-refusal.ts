/** Telling whether the site has turned down a password or a code. */
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import { ONE_TIME_CODE } from '../../shared/secret-names';
import type { StepOf } from '../../shared/steps';
import { within } from '../browser/session';
import type { Exchange } from '../browser/traffic';
import { ON_THE_SCREEN } from './keyring';
import type { SignInParts } from './sign-in-parts';
import { complaintsOf, isAt, isShowing, QUESTION_MS } from './signed-out';
import type { RunContext } from './step-context';

/** A secret that has been typed, with the moment after which it can have been sent. */
export interface Typed {
  step: StepOf<'secret'>;
  at: number;
}

export function sentSince({ stage }: RunContext, at: number): Exchange[] {
  return stage.traffic.exchanges.filter(({ startedAt, kind }) => startedAt > at && kind !== 'asset');
}

/** A page of account settings has password fields too, but several, and none for the account's name. */
export async function isAtForm(context: RunContext, { form, password }: SignInParts): Promise<boolean> {
  const { world, page } = context.stage.current;
  const asksAccount = await isShowing(
    context,
    form.find(({ kind }) => kind === 'type'),
  );
  if (!(await isShowing(context, password))) return asksAccount && isAt(form[0], page.url());
  const signs = await within(QUESTION_MS, world.call(world.mainFrameId, 'signInSigns'));
  return asksAccount || (signs?.passwordFields ?? 0) <= 1;
}

/** What the site says, perhaps nothing, if it has refused the secret. */
export async function refusalOf(context: RunContext, parts: SignInParts, last: Typed): Promise<string[] | undefined> {
  const { current, traffic } = context.stage;
  const sent = sentSince(context, last.at);
  const statuses = sent.filter(({ method }) => method !== 'GET').map(({ status = 0 }) => status);
  const wasSent = sent.length > 0 || traffic.socketMessages.some(({ at, sent }) => sent && at > last.at);
  if (!wasSent || (statuses.at(-1) ?? 0) >= 500) return undefined;
  const said = await within(QUESTION_MS, current.world.call(current.world.mainFrameId, 'saidRefusal'));
  const isAskedAgain = last.step.secret === ONE_TIME_CODE && (await isShowing(context, last.step));
  // Some sites answer 401 to a right password, to say that they want a code.
  const isDenied = statuses[0] === 401 && !(await isShowing(context, parts.code));
  if (said === undefined && !isAskedAgain && !isDenied && !(await isAtForm(context, parts))) return undefined;
  const complaints = await complaintsOf(context);
  return complaints.length > 0 || said === undefined ? complaints : [said];
}

export function refusalError(of: 'password' | 'code', said: string[]): AppError {
  const says = said.length > 0 ? ` It says: ${quoteList(said, 3, 200)}` : '';
  return of === 'code'
    ? new AppError('sign_in', `The site did not accept the authenticator’s code.${says}`, {
        advice: `Check this computer’s clock, and the authenticator ${ON_THE_SCREEN}. After two refusals in a row, ShowOnce sends no more codes.`,
      })
    : new AppError('sign_in', `The site did not accept the saved sign-in.${says}`, {
        advice: `Save the present password ${ON_THE_SCREEN}. Until then ShowOnce does not retry this one, which could lock the account.`,
      });
}
