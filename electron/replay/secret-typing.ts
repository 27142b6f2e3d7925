/** Typing a password or a one-time code, and only where it belongs. */
import { originOf } from '../../shared/address';
import { AppError } from '../../shared/problem';
import { ONE_TIME_CODE } from '../../shared/secret-names';
import type { StepOf } from '../../shared/steps';
import { ON_THE_SCREEN } from './keyring';
import { type Located, locate } from './locate';
import { breathe, fill, type StepContext, timeLeft } from './step-context';
import { typeInto } from './typing';

const CODE_POLL_MS = 100;

async function fieldFor(context: StepContext, step: StepOf<'secret'>): Promise<Located> {
  const field = await locate(context, step);
  const origin = originOf((await context.stage.current.world.call(field.frameId, 'origin')) ?? '');
  if (origin === step.site) return field;
  throw new AppError(
    'off_site',
    `The field is on ${origin || 'an unknown site'}, and this secret is typed only on ${step.site}.`,
    { advice: `If the site has moved its sign-in, record the sign-in again ${ON_THE_SCREEN}.` },
  );
}

/** Many forms send a code with its last digit and then empty the field, so it is neither read back nor typed again. */
async function typeCode(context: StepContext, field: Located, code: string): Promise<void> {
  const { page, world } = context.stage.current;
  const isSplit = ((await world.call(field.frameId, 'boxes'))?.values.length ?? 0) >= code.length;
  await world.call(field.frameId, 'maskField');
  await field.locator().focus({ timeout: timeLeft(context) });
  if (field.state.value !== '') await field.locator().selectText({ timeout: timeLeft(context) });
  await context.begin(field.frameId);
  for (const [index, digit] of [...code].entries()) {
    const isLast = index === code.length - 1;
    await page.keyboard.type(digit).catch((error: Error) => {
      // The last one may close its pop-up.
      if (!isLast || !page.isClosed()) throw error;
    });
    if (!isSplit || isLast) continue;
    await world.call(field.frameId, 'activity', 0);
    // Most boxes move on by themselves.
    if ((await world.call(field.frameId, 'boxes'))?.focused === index) await page.keyboard.press('Tab');
  }
}

export async function typeSecret(context: StepContext, step: StepOf<'secret'>): Promise<void> {
  let field = await fieldFor(context, step);
  let text = context.secretFor(step);
  if (text === undefined) context.report('Waiting for the authenticator’s next code');
  while (text === undefined) {
    context.renewDeadline();
    await breathe(context, CODE_POLL_MS);
    field = await fieldFor(context, step);
    text = context.secretFor(step);
  }
  if (step.secret === ONE_TIME_CODE) return typeCode(context, field, text);
  await typeInto(context, field, { text, label: fill(context, step.target.label), append: false, isSecret: true });
}
