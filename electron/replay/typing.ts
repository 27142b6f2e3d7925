import { offsetIn, type Spot } from '../../shared/additions';
import { quoteList } from '../../shared/inputs';
import { AppError } from '../../shared/problem';
import type { Located } from './locate';
import { focus, keepFocus } from './overlays/focus';
import { type StepContext, timeLeft } from './step-context';

/** Input types that take their value whole, from a picker or a slider. */
const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
/** Longer texts are not worth a second try key by key. */
const KEY_BY_KEY_CHARS = 500;

export interface Typing {
  text: string;
  label: string;
  append: boolean;
  spot?: Spot;
  isSecret: boolean;
}

function refusalOf(label: string, why: string): AppError {
  return new AppError('value_refused', `The field “${label}” ${why}.`, {
    advice: 'Give a value that the field takes.',
  });
}

/** Fields may reformat what they are given: 5551234 as 555-1234, abc as ABC, 12.5 as 12.50. */
export function isSameValue(shown: string, typed: string): boolean {
  const number = (text: string): number =>
    /^[^\d-]{0,3}-?\d[\d,]*(\.\d*)?\D{0,4}$/.test(text) ? Number(text.replace(/[^\d.-]/g, '')) : Number.NaN;
  if (/^-\d+$|^-?\d+\.\d+$/.test(typed) || (/^-?\d+$/.test(typed) && /^\D*[\d,]+\.\d{1,2}\D*$/.test(shown))) {
    return shown === typed || number(shown) === Number(typed) || Number(shown.replace(',', '.')) === Number(typed);
  }
  const letters = (text: string): string =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s().,/_:+$€£%-]/g, '');
  // A telephone mask may put a country code in front.
  return (
    letters(shown) === letters(typed) ||
    (/^\+\d/.test(shown) && letters(typed).length >= 7 && letters(shown).endsWith(letters(typed)))
  );
}

/** Puts a whole text in between the down and up of one key, for pages that listen only to keys. */
export async function insertAsKey(context: StepContext, text: string, insert: () => Promise<void>): Promise<void> {
  const { session } = context.stage.current.world;
  const last = /[a-z0-9]$/i.exec(text)?.[0];
  const key = { key: last ?? 'Unidentified', windowsVirtualKeyCode: last ? last.toUpperCase().charCodeAt(0) : 229 };
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key });
  await insert();
  await session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key });
}

function offsetFor(held: string, { spot, label }: Typing): number {
  const offset = offsetIn(held, spot);
  if (offset !== undefined) return offset;
  const pieces = typeof spot === 'object' ? [spot.after.trim(), spot.before.trim()] : [];
  throw new AppError(
    'value_refused',
    `Could not tell where to add the text in “${label}”. It goes next to one of ${quoteList(pieces)}, and the field has neither exactly once.`,
    {
      advice:
        'Record the task again, and add the text at the start, at the end, or beside words that are always there.',
    },
  );
}

async function typeAtOnce(
  context: StepContext,
  field: Located,
  { text, append }: Typing,
  offset: number,
): Promise<void> {
  const { page, world } = context.stage.current;
  const timeout = timeLeft(context);
  if (PICKED_TYPES.test(field.state.type)) return field.locator().fill(text, { timeout });
  await focus(context, field);
  if (append) await world.call(field.frameId, 'caretTo', offset);
  await insertAsKey(context, text, async () => {
    await keepFocus(context, field);
    const isAtCaret = append || (text !== '' && (await world.call(field.frameId, 'selectField')));
    await (isAtCaret ? page.keyboard.insertText(text) : field.locator().fill(text, { timeout }));
  });
}

/** Types where the caret is. The editor's text cannot be read back. */
export async function typeIntoEditor(context: StepContext, field: Located, text: string): Promise<void> {
  await field.locator().focus({ timeout: timeLeft(context) });
  await keepFocus(context, field);
  await context.begin(field.frameId);
  await context.stage.current.page.keyboard.insertText(text);
}

export async function typeIntoBoxes(context: StepContext, field: Located, text: string, label: string): Promise<void> {
  const { page, world } = context.stage.current;
  const characters = [...text.replace(/[\s-]/g, '')];
  const count = (await world.call(field.frameId, 'boxes'))?.values.length;
  if (characters.length !== count || /\p{Cc}/u.test(text))
    throw refusalOf(label, `takes ${count} characters, and ${quoteList([text])} has ${characters.length}`);
  await field.locator().focus({ timeout: timeLeft(context) });
  await context.begin(field.frameId);
  for (const [index, character] of characters.entries()) {
    await page.keyboard.type(character);
    await world.call(field.frameId, 'activity', 0);
    const boxes = await world.call(field.frameId, 'boxes');
    if (boxes?.values[index] === '') throw refusalOf(label, `did not take ${quoteList([text])}`);
    // Most move on by themselves.
    if (boxes?.focused === index && index < count - 1) await page.keyboard.press('Tab');
  }
}

async function typeKeyByKey(context: StepContext, field: Located, text: string): Promise<void> {
  const { keyboard } = context.stage.current.page;
  await field.locator().selectText({ timeout: timeLeft(context) });
  await keepFocus(context, field);
  await keyboard.press('Backspace');
  for (const character of text) {
    await keepFocus(context, field);
    // A tab or a line break in a value is text. As a key it would leave the field or send the form.
    if (/\p{Cc}/u.test(character)) await keyboard.insertText(character);
    else await keyboard.type(character);
  }
}

/** Some masks keep their own copy of the keys, and write that over the field when it is left. Until then all looks well. */
async function hearsOnlyKeys({ stage }: StepContext, { frameId }: Located): Promise<boolean> {
  const heard = await stage.current.world.eventsHeardOn(frameId, 'plainField');
  const hears = (...types: string[]): boolean => types.some((type) => heard.includes(type));
  return hears('keypress') && hears('blur', 'focusout') && !hears('input', 'beforeinput');
}

/** Types, and reads the field back to be sure that it holds the text. */
export async function typeInto(context: StepContext, field: Located, typing: Typing): Promise<void> {
  const { world } = context.stage.current;
  const { text, label, append, isSecret } = typing;
  const refusal = (why: string): AppError => refusalOf(label, why);
  if (!field.state.multiline && /[\r\n]/.test(text)) throw refusal('takes one line, and the value has several');
  const held = append ? field.state.value : '';
  const offset = offsetFor(held, typing);
  const wanted = held.slice(0, offset) + text + held.slice(offset);
  const shown = async (): Promise<string> => (await world.call(field.frameId, 'inspectAgain'))?.value ?? wanted;
  if (isSecret) await world.call(field.frameId, 'maskField');
  const mayUseKeys = !append && !context.changes && text.length <= KEY_BY_KEY_CHARS;
  const needsKeys = mayUseKeys && !isSecret && (await hearsOnlyKeys(context, field));
  await context.begin(field.frameId);
  const typed = needsKeys
    ? focus(context, field).then(() => typeKeyByKey(context, field, text))
    : typeAtOnce(context, field, typing, offset);
  await typed.catch((error: Error) => {
    throw /Malformed value|Cannot type text/.test(error.message)
      ? refusal(`does not take ${isSecret ? 'that value' : quoteList([text])}`)
      : error;
  });
  if (isSameValue(await shown(), wanted)) return;
  if (!append && !context.changes && (await context.clearWay('blocked'))) {
    await typeAtOnce(context, field, typing, offset);
    if (isSameValue(await shown(), wanted)) return;
  }
  if (mayUseKeys) await typeKeyByKey(context, field, text);
  const value = await shown();
  // A field may complete a word by itself, with the rest selected.
  if (
    isSameValue(value, wanted) ||
    (wanted !== '' &&
      value.toLowerCase().startsWith(wanted.toLowerCase()) &&
      (await world.call(field.frameId, 'hasCompletion')))
  )
    return;
  throw refusal(
    isSecret ? 'did not take the saved value' : `did not take ${quoteList([text])}: it shows ${quoteList([value])}`,
  );
}
