/** Choosing from a custom dropdown or an autocomplete, by the option's text. */
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import type { StepOf } from '../../shared/steps';
import { placeholder } from '../../shared/template';
import { clickOnce, openWidget, plain, wantedOptions } from './choosing';
import { type Located, locate } from './locate';
import type { Tab } from './stage';
import { fill, type StepContext, timeLeft } from './step-context';
import { insertAsKey } from './typing';

/** Entries that only repeat what was typed, or say that nothing matches. */
const NOT_AN_OPTION = /^(create|add|new|use|search for)\b|^no \w+|not found|^loading|^searching/i;

/** An exact match wins. Otherwise the value must stand, as whole words, in exactly one option. */
export function matchOptions(texts: string[], wanted: string, exactOnly: boolean): string[] {
  const words = (text: string): string => ` ${plain(text).replace(/[^\p{L}\p{N}]+/gu, ' ')} `.replace(/ +/g, ' ');
  const tests = [
    (text: string) => text === wanted,
    (text: string) => plain(text) === plain(wanted),
    (text: string) =>
      !exactOnly && words(wanted).trim() !== '' && !NOT_AN_OPTION.test(text) && words(text).includes(words(wanted)),
  ];
  return tests.map((test) => texts.filter(test)).find((matches) => matches.length > 0) ?? [];
}

class Dropdown {
  private readonly seen = new Set<string>();

  constructor(
    private readonly context: StepContext,
    private readonly step: StepOf<'pick'>,
    private readonly opener: Located,
  ) {}

  private get world(): Tab['world'] {
    return this.context.stage.current.world;
  }

  async options(): Promise<{ text: string; lead?: string; chosen: boolean; disabled: boolean }[]> {
    const options = (await this.world.call(this.opener.frameId, 'listOptions', this.step.option)) ?? [];
    for (const { text, disabled } of options) if (!disabled && !NOT_AN_OPTION.test(text)) this.seen.add(text);
    return options;
  }

  /** Types into the dropdown's search field. False if it has none. */
  private async search(text: string): Promise<boolean> {
    const { context, step } = this;
    if (!(await this.world.call(this.opener.frameId, 'selectFocusedText'))) {
      if (!step.search) return false;
      await (await locate(context, step.search)).locator().selectText({ timeout: timeLeft(context) });
    }
    await context.prepare(this.opener.frameId);
    await insertAsKey(context, text, () => context.stage.current.page.keyboard.insertText(text));
    return true;
  }

  /** Looks at what shows, then once more when the page has surely answered, then down the rest of a virtual list. */
  private async look(wanted: string, exactOnly: boolean): Promise<string[]> {
    const { context, step } = this;
    const matching = async (exact: boolean): Promise<string[]> =>
      matchOptions(
        (await this.options()).filter(({ disabled }) => !disabled).map(({ text }) => text),
        wanted,
        exact,
      );
    let matches = await matching(true);
    if (matches.length === 0) await context.answer(step.search?.effects ?? {}, true);
    matches = await matching(true);
    for (
      let toTop = true;
      matches.length === 0 && (await this.world.call(this.opener.frameId, 'scrollOptions', step.option, toTop));
      toTop = false
    ) {
      await context.answer({}, false);
      matches = await matching(true);
      if (performance.now() > context.deadline) break;
    }
    if (matches.length > 0) return matches;
    const byLead = (await this.options()).filter(
      ({ lead, disabled }) => !disabled && lead && plain(lead) === plain(wanted),
    );
    if (byLead.length > 0) return byLead.map(({ text }) => text);
    return exactOnly ? [] : matching(false);
  }

  async find(wanted: string): Promise<string> {
    const { search, target } = this.step;
    let matches = search ? [] : await this.look(wanted, false);
    // A site may search by less than the option shows: "Paris" for "Paris, France".
    const tries = new Set([wanted, wanted.split(/[\s,(]/)[0] ?? '', wanted.slice(0, Math.max(2, search?.length ?? 3))]);
    for (const text of tries) {
      if (matches.length > 0 || !text || !(await this.search(text))) break;
      await this.context.answer(search?.effects ?? {}, false);
      matches = await this.look(wanted, text !== wanted);
    }
    const label = fill(this.context, target.label);
    if (matches.length > 1) {
      throw new AppError(
        'target_ambiguous',
        `More than one option of “${label}” matches ${quoteList([wanted])}: ${quoteList(matches)}. ShowOnce does not guess.`,
        { advice: 'Give an option’s whole text.' },
      );
    }
    if (matches[0]) return matches[0];
    const advice =
      this.seen.size > 0 ? `It offers ${quoteList([...this.seen], 50)}.` : 'It offers nothing for that text.';
    throw new AppError('value_refused', `“${label}” has no option ${quoteList([wanted])}.`, { advice });
  }
}

/** The step before worked the same dropdown, and may have left it open. */
function followsPickIn({ flow: { steps } }: StepContext, step: StepOf<'pick'>): boolean {
  const before = steps[steps.findIndex(({ id }) => id === step.id) - 1];
  return before?.kind === 'pick' && JSON.stringify(before.target) === JSON.stringify(step.target);
}

export async function pick(context: StepContext, step: StepOf<'pick'>): Promise<void> {
  const opener = await locate(context, step);
  const dropdown = new Dropdown(context, step, opener);
  const isSeveral = context.flow.inputs.some(({ name, type }) => type === 'list' && step.value === placeholder(name));
  for (const [index, wanted] of wantedOptions(context, step.value).entries()) {
    if (index > 0) await context.answer({}, true);
    const mayBeOpen = index > 0 || followsPickIn(context, step);
    if (!mayBeOpen || (await dropdown.options()).length === 0) await openWidget(context, opener);
    const text = await dropdown.find(wanted);
    const isChosen = async (): Promise<boolean | undefined> =>
      (await dropdown.options()).find((option) => option.text === text)?.chosen;
    const wasChosen = await isChosen();
    // In a list that holds several, a click goes either way.
    if (step.remove ? !wasChosen : isSeveral && wasChosen) continue;
    const option = opener.within({ choice: { kind: step.option, text } });
    await clickOnce(context, opener.frameId, option);
    if (step.remove || !wasChosen || context.changes) continue;
    // Nothing said that this list holds several, until the click took the option out.
    await context.answer({}, false);
    if ((await isChosen()) === false) await clickOnce(context, opener.frameId, option);
  }
}
