/** Picking a day in a calendar. */
import { formatDate } from '../../shared/dates';
import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import { clickOnce, openWidget } from './choosing';
import { frameOf, inFrame, locate, withValues } from './locate';
import { breathe, fill, type StepContext, timeLeft } from './step-context';
import { typeInto } from './typing';

/** A date further away than this is typed, where the field allows it. */
const MONTHS_TO_TURN = 18;
/** How long a calendar is given to open, or to show another month. */
const TURN_MS = 3000;

export async function pickDate(context: StepContext, step: StepOf<'date'>): Promise<void> {
  const { world, page } = context.stage.current;
  const date = fill(context, step.value);
  const label = step.target ? `“${fill(context, step.target.label)}”` : 'the page';
  const refusal = (why: string): AppError =>
    new AppError('value_refused', `The calendar of ${label} ${why}.`, { advice: 'Check the date.' });
  const opener = step.target && (await locate(context, { target: step.target }));
  const calendar = step.calendar && withValues(context, step.calendar);
  const within = opener?.within ?? inFrame(page, step.calendar?.frames);
  if (opener) await openWidget(context, opener);
  let before: number | undefined;
  for (let giveUpAt = performance.now() + TURN_MS; ; ) {
    const frameId = opener?.frameId ?? (step.calendar ? await frameOf(context, step.calendar) : world.mainFrameId);
    const shown = frameId ? await world.call(frameId, 'calendarFor', date, calendar) : undefined;
    if (shown?.day === 'disabled') throw refusal(`does not offer ${date}`);
    if (frameId && shown?.day === 'offered') return clickOnce(context, frameId, within({ day: date, calendar }));
    if (performance.now() > Math.min(giveUpAt, context.deadline))
      throw refusal(shown ? `does not turn to ${date}` : 'did not open');
    if (!shown || shown.monthsAway === 0 || shown.monthsAway === before) {
      await breathe(context);
      continue;
    }
    if (Math.abs(shown.monthsAway) > MONTHS_TO_TURN && step.format && step.target && opener?.state.editable) {
      await typeInto(context, await locate(context, { target: step.target }), {
        text: formatDate(date, step.format),
        label,
        append: false,
        isSecret: false,
      });
      // Leaving the field is what makes most calendars take its text.
      return page.keyboard.press('Tab');
    }
    // Each month that brings the date nearer is an answer of the page, and a date may be years away.
    if (before !== undefined && Math.abs(shown.monthsAway) < Math.abs(before)) context.renewDeadline();
    before = shown.monthsAway;
    await within({ turn: before > 0 ? 'next' : 'previous', calendar })
      .click({ timeout: Math.min(TURN_MS, timeLeft(context)) })
      .catch(() => Promise.reject(refusal(`does not turn to ${date}`)));
    giveUpAt = performance.now() + TURN_MS;
  }
}
