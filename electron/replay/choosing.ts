import type { Locator } from 'playwright';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import { soleInput } from '../../shared/template';
import type { ElementState } from '../page/protocol';
import { type Located, locate } from './locate';
import { breathe, fill, type StepContext, timeLeft } from './step-context';
import { SwitchedOff } from './step-errors';

/** How long a list that lacks the option is given to load it. */
const OPTIONS_MS = 2000;

export function plain(text: string): string {
  return text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();
}

/** An exact match wins. Otherwise case and spacing are ignored, and then all but an option's first part. */
function indexOfOption(options: ElementState['options'], wanted: string, label: string): number | AppError {
  const open = options.flatMap((option, index) => (option.disabled ? [] : [{ ...option, index }]));
  const exact = open.filter(({ text }) => text === wanted);
  const alike = open.filter(({ text }) => plain(text) === plain(wanted));
  const byLead = open.filter(({ lead }) => lead && plain(lead) === plain(wanted));
  const [match, ...others] = [exact, alike].find((found) => found.length > 0) ?? byLead;
  if (match && others.length === 0) return match.index;
  if (match)
    return new AppError(
      'target_ambiguous',
      `“${label}” has more than one option ${quoteList([wanted])}. ShowOnce does not guess.`,
    );
  const there = quoteList(open.map(({ text }) => text).filter(Boolean), 50);
  return new AppError('value_refused', `“${label}” has no option ${quoteList([wanted])}.`, {
    advice: there ? `It offers ${there}.` : 'It is empty.',
  });
}

/** A Chrome Recorder file holds an option's value and not its text. Any other value is taken as a text first. */
function indexByValue(
  { flow }: StepContext,
  step: StepOf<'choose'>,
  options: ElementState['options'],
  wanted: string,
): number | undefined {
  if (!step.effects?.unseen) return undefined;
  const isRecorded = wanted === (flow.inputs.find(({ name }) => name === soleInput(step.value))?.example ?? wanted);
  if (!isRecorded && options.some(({ text }) => plain(text) === plain(wanted))) return undefined;
  const index = options.findIndex(({ value, disabled }) => value === wanted && !disabled);
  return index < 0 ? undefined : index;
}

/**
 * Waits until a click is sure to land, so that it is neither tried again nor marked as begun in vain. Playwright's trial
 * click would do, but a page that listens on its window hears that one too.
 */
async function aim(context: StepContext, locator: Locator, options: Parameters<Locator['click']>[0]): Promise<void> {
  while (!(await locator.isEnabled({ timeout: timeLeft(context) }))) {
    if (performance.now() > context.deadline) throw new SwitchedOff();
    await breathe(context);
  }
  await locator.hover({ position: options?.position, timeout: timeLeft(context) });
}

export async function clickOnce(
  context: StepContext,
  frameId: string,
  locator: Locator,
  options: Parameters<Locator['click']>[0] = {},
): Promise<void> {
  if (context.changes) await aim(context, locator, options);
  await context.begin(frameId);
  await locator.click({ ...options, timeout: timeLeft(context) });
}

/** Clicks what opens a dropdown or a calendar. That only leads up to the step's own action. */
export async function openWidget(context: StepContext, opener: Located): Promise<void> {
  await context.prepare(opener.frameId);
  await opener.locator({ clickable: true }).click({ timeout: timeLeft(context) });
  await context.answer({}, false);
}

export function wantedOptions(context: StepContext, template: string): string[] {
  const given = context.values[soleInput(template) ?? ''];
  return Array.isArray(given) ? given : [fill(context, template)];
}

/** Leaves exactly the wanted boxes or buttons of a group on. */
async function setEach(context: StepContext, step: StepOf<'choose'>, { state }: Located, on: number[]): Promise<void> {
  let hasClicked = false;
  for (const [index, { text, disabled }] of state.options.entries()) {
    if (hasClicked) await context.answer({}, context.changes);
    const group = await locate(context, step);
    hasClicked =
      !disabled && group.state.options.find((option) => option.text === text)?.selected !== on.includes(index);
    if (hasClicked) await clickOnce(context, group.frameId, group.locator({ option: text, clickable: true }));
  }
  if (hasClicked) await context.answer({}, context.changes);
  const now = await context.stage.current.world.call((await locate(context, step)).frameId, 'inspectAgain');
  const wanted = state.options.filter((_, index) => on.includes(index)).map(({ text }) => text);
  const wrong = now?.options.find(({ text, selected, disabled }) => !disabled && selected !== wanted.includes(text));
  if (wrong)
    throw new AppError('no_effect', `“${wrong.text}” did not stay ${wrong.selected ? 'unticked' : 'ticked'}.`, {
      advice: 'The site may not allow that with these values.',
    });
}

export async function choose(context: StepContext, step: StepOf<'choose'>): Promise<void> {
  const wanted = wantedOptions(context, step.value);
  const label = fill(context, step.target.label);
  const giveUpAt = Math.min(context.deadline, performance.now() + OPTIONS_MS);
  for (;;) {
    const located = await locate(context, step);
    const { options, tag } = located.state;
    const found = wanted.map(
      (text) => indexByValue(context, step, options, text) ?? indexOfOption(options, text, label),
    );
    const fault = found.find((index) => index instanceof AppError);
    if (fault && performance.now() > giveUpAt) throw fault;
    if (fault) {
      await breathe(context, 50);
      continue;
    }
    const indexes = found.filter((index) => typeof index === 'number');
    if (options.every((option, index) => option.selected === indexes.includes(index))) return;
    if (tag !== 'select' && Array.isArray(context.values[soleInput(step.value) ?? '']))
      return setEach(context, step, located, indexes);
    if (tag !== 'select' && options[indexes[0] ?? -1]?.selected) return;
    if (tag !== 'select')
      return clickOnce(
        context,
        located.frameId,
        located.locator({ option: options[indexes[0] ?? -1]?.text, clickable: true }),
      );
    await context.begin(located.frameId);
    await located.locator().selectOption(
      indexes.map((index) => ({ index })),
      { timeout: timeLeft(context) },
    );
    return;
  }
}

export async function check(context: StepContext, step: StepOf<'check'>): Promise<void> {
  const wanted = fill(context, step.value) === 'true';
  const located = await locate(context, step);
  if (located.state.checked === wanted) return;
  await clickOnce(context, located.frameId, located.locator({ clickable: true }));
  const { world } = context.stage.current;
  const giveUpAt = Math.min(context.deadline, performance.now() + (context.changes ? Infinity : OPTIONS_MS));
  while ((await world.call(located.frameId, 'inspectAgain'))?.checked === !wanted) {
    if (performance.now() > giveUpAt) {
      throw new AppError(
        'no_effect',
        `“${fill(context, step.target.label)}” did not stay ${wanted ? 'ticked' : 'unticked'}.`,
        {
          advice: 'The site may not allow that with these values.',
        },
      );
    }
    await breathe(context);
  }
}
