/** select_option: native dropdowns, custom ones, and menus that only look like one. */
import { quoteList } from '../../../shared/inputs';
import { AppError } from '../../../shared/problem';
import { literal, placeholder } from '../../../shared/template';
import { intentOf } from '../../changes/labels';
import type { Item } from '../../page/snapshot/items';
import { matchOptions } from '../../replay/picking';
import type { ActionInput } from './actions';
import type { Attempt } from './attempt';
import { labelOf, sentenceOf, usable } from './doing';
import type { Aimed } from './sight';

const CLOSE_IT = 'Some sites take the choice only once it closes. Click its own button for that, or a text outside it.';

async function isOpen({ sitting }: Attempt, { frameId, id }: Aimed): Promise<boolean> {
  return !sitting.dialog && (await sitting.world.call(frameId, 'openOptionKind', id, '')) !== undefined;
}

/** Entries that are no options to the recorder are clicked, as a person would. */
async function clickEntry(
  { sitting, sight }: Attempt,
  aimed: Aimed,
  entries: Item[],
  value: string,
  signal: AbortSignal,
): Promise<void> {
  const names = entries.map(({ name }) => name);
  const [name, ...others] = matchOptions(names, value, false);
  const entry = others.length === 0 && entries.find((each) => each.name === name);
  if (!entry)
    throw new AppError(
      'value_refused',
      `“${labelOf(aimed)}” has ${name ? 'more than one' : 'no'} option ${quoteList([value])}.`,
      { advice: `It offers ${quoteList(names, 50)}.` },
    );
  await sitting.perform({ kind: 'click', target: (await sight.aim(String(entry.id), 'point')).target }, signal);
  sitting.notes.push('It is a menu, so the option becomes an input only if you name it in save_flow’s inputs.');
}

/** Opens it, since its options' kind shows only then. If that leads nowhere, it is closed again for the next try. */
async function pickFrom(attempt: Attempt, aimed: Aimed, value: string, signal: AbortSignal): Promise<void> {
  const { sitting, sight } = attempt;
  const { target, frameId, id } = aimed;
  const known = new Set((await sight.view()).items.map((item) => item.id));
  const appeared = async (): Promise<Item[]> =>
    (await sight.view()).items.filter((item) => !known.has(item.id) && item.nature !== 'part');
  const wasOpen = await isOpen(attempt, aimed);
  if (!wasOpen) await sitting.perform({ kind: 'click', target }, signal);
  if (sitting.dialog) return;
  const option = await sitting.world.call(frameId, 'openOptionKind', id, value);
  const entries = option || aimed.takes === 'text' ? [] : await appeared();
  const isMenu = entries.length > 0 && entries.every(({ nature }) => nature !== 'field');
  try {
    if (isMenu) return await clickEntry(attempt, aimed, entries, value, signal);
    const body = { kind: 'pick', target, value: literal(value), option: option ?? { role: 'option' } } as const;
    await sitting.perform(body, signal, { isOpen: true });
  } catch (error) {
    const stillShows = async (): Promise<boolean> =>
      isMenu ? (await appeared()).some((item) => item.id === entries[0]?.id) : isOpen(attempt, aimed);
    for (const closing of [
      { kind: 'press', key: 'Escape' },
      { kind: 'click', target },
    ] as const)
      if (!wasOpen && !sitting.dialog && (await stillShows()))
        await sitting.perform(closing, signal, { seconds: 2 }).catch(() => undefined);
    throw error;
  }
}

async function choose(attempt: Attempt, aimed: Aimed, options: string[], signal: AbortSignal): Promise<void> {
  const { sitting, entries } = attempt;
  const before = entries.length;
  const values = { options: options.length > 1 ? options : (options[0] ?? '') };
  await sitting.perform({ kind: 'choose', target: aimed.target, value: placeholder('options') }, signal, { values });
  if (sitting.dialog) return;
  await sitting.recording.catchUp(sitting.tab);
  if (entries.length === before) await sitting.world.call(aimed.frameId, 'chooseAgain', aimed.id);
}

export async function select(
  attempt: Attempt,
  { target, value, also = [] }: ActionInput<'select_option'>,
  signal: AbortSignal,
): Promise<string> {
  const { sitting } = attempt;
  const aimed = await usable(attempt, target, 'choose');
  const { leftOpen } = attempt;
  attempt.leftOpen = undefined;
  // The click on this one would only close that one, and a failed action leaves no step that does.
  if (leftOpen && leftOpen.id !== aimed.id && (await isOpen(attempt, leftOpen)))
    throw new AppError('usage', `The list of “${labelOf(leftOpen)}” is still open.`, { advice: CLOSE_IT });
  const options = [value, ...also];
  if (also.length > 0 && aimed.takesOne) throw new AppError('usage', `“${labelOf(aimed)}” takes only one option.`);
  const sentence = sentenceOf({ kind: 'choose', target: aimed.target, value: literal(options.join(', ')) });
  const isNative = aimed.takes === 'option';
  const intent = intentOf(isNative ? 'choose' : 'click', labelOf(aimed));
  await attempt.step({ sentence, intent, value }, signal, async () => {
    if (isNative) return choose(attempt, aimed, options, signal);
    for (const option of options) if (!sitting.dialog) await pickFrom(attempt, aimed, option, signal);
  });
  if (!isNative && (await isOpen(attempt, aimed))) {
    attempt.leftOpen = aimed;
    sitting.notes.push(`Its list is still open. ${CLOSE_IT}`);
  }
  return sentence;
}
