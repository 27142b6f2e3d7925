/** The actions that work a page. Each gives a sentence for what it did. */
import { quoteList } from '../../../shared/inputs';
import { AppError, messageOf } from '../../../shared/problem';
import { sentenceText } from '../../../shared/sentences';
import type { Step } from '../../../shared/steps';
import { fillTemplate, literal } from '../../../shared/template';
import { intentOf } from '../../changes/labels';
import { namesAWrite } from '../../changes/requests';
import type { Use } from '../../page/snapshot/acting';
import { allowedFile } from '../../replay/files';
import type { ActionInput } from './actions';
import type { Attempt } from './attempt';
import type { Deed } from './consent';
import { keyName } from './key-names';
import { secretIn } from './secrets';
import type { Aimed } from './sight';
import { allowedAddress } from './sites';
import type { Performing, StepBody } from './sitting';

export const labelOf = ({ target }: Aimed): string => fillTemplate(target.label, () => '');
const middleOf = ({ subject: { box } }: Aimed) => ({ x: box.width / 2, y: box.height / 2 });

export function sentenceOf(body: StepBody): string {
  return sentenceText({ id: '', ...body } as Step);
}

export async function usable({ sight }: Attempt, target: string, use: Use): Promise<Aimed> {
  const aimed = await sight.aim(target, use);
  if (aimed.isDisabled)
    throw new AppError('value_refused', `“${labelOf(aimed)}” is disabled.`, {
      advice: 'The page may want something else done first.',
    });
  return aimed;
}

async function doStep(
  attempt: Attempt,
  body: StepBody,
  signal: AbortSignal,
  how: Partial<Deed> & Performing = {},
): Promise<string> {
  const sentence = sentenceOf(body);
  await attempt.step({ sentence, ...how }, signal, () => attempt.sitting.perform(body, signal, how));
  return sentence;
}

export async function navigate(attempt: Attempt, typed: string, signal: AbortSignal): Promise<string> {
  const { sitting } = attempt;
  const go = (['back', 'forward', 'reload'] as const).find((word) => word === typed.trim().toLowerCase());
  const tabNumber = /^tab (\d+)$/i.exec(typed.trim())?.[1];
  if (tabNumber) {
    const tab = await sitting.stage.tabs[Number(tabNumber) - 1]?.catch(() => undefined);
    if (!tab || tab.page.isClosed()) throw new AppError('usage', `There is no tab ${tabNumber}.`);
    await sitting.stage.switchTo(Number(tabNumber) - 1);
    return `Go to tab ${tabNumber}`;
  }
  const url = go ? '' : await allowedAddress(sitting.setting.options, typed);
  if (url) await sitting.setting.parts.prepareSite(new URL(url).origin);
  if (go && go !== 'reload') {
    const { entries, currentIndex } = await sitting.stage.current.world.session.send('Page.getNavigationHistory');
    if (!entries[currentIndex + (go === 'back' ? -1 : 1)]?.url.startsWith('http'))
      throw new AppError('usage', `This tab has no page to go ${go} to.`);
  }
  const body: StepBody = go ? { kind: 'history', go } : { kind: 'open', url: literal(url) };
  const sentence = sentenceOf(body);
  const isForeseen = url !== '' && namesAWrite(url) && new URL(url).search !== '';
  await attempt.step({ sentence, moves: body.kind, isForeseen }, signal, () => sitting.perform(body, signal));
  return sentence;
}

export async function click(
  attempt: Attempt,
  { target, how }: ActionInput<'click_element'>,
  signal: AbortSignal,
): Promise<string> {
  const aimed = await usable(attempt, target, 'point');
  if (aimed.takes === 'file' || aimed.target.fingerprint.tag === 'select')
    throw new AppError(
      'usage',
      `Use ${aimed.takes === 'file' ? 'upload_file' : 'select_option'} for “${labelOf(aimed)}”.`,
    );
  const body: StepBody = {
    kind: 'click',
    target: aimed.target,
    count: how === 'double' ? 2 : undefined,
    button: how === 'right' ? how : undefined,
  };
  const { happenings } = attempt.sitting.recording.intake.journal;
  const before = happenings.length;
  const intent = aimed.subject.nature === 'field' ? undefined : intentOf('click', labelOf(aimed));
  const sentence = await doStep(attempt, body, signal, { intent, isForeseen: aimed.posts && intent !== 'reads' });
  if (happenings.slice(before).some(({ kind }) => kind === 'chooser'))
    attempt.sitting.notes.push('It asks for a file. Call upload_file with the same target.');
  return sentence;
}

export async function press(
  attempt: Attempt,
  given: Omit<ActionInput<'press_key'>, 'intent'>,
  signal: AbortSignal,
  after?: Aimed,
): Promise<string> {
  const key = keyName(given.key);
  // The clipboard is the user's, and may hold anything.
  if (/(Control|Meta)\+(Shift\+)?v$|Shift\+Insert$/i.test(key))
    throw new AppError('usage', 'Pasting is not possible.', { advice: 'Use fill_input.' });
  const aimed = given.target ? await usable(attempt, given.target, 'fill') : undefined;
  const { world } = attempt.sitting;
  const field = aimed ?? after;
  const posts = field?.posts ?? (await world.call(world.mainFrameId, 'focusPosts'));
  const intent = field && intentOf('press', labelOf(field));
  const isForeseen = key.endsWith('Enter') && posts && intent !== 'reads';
  return doStep(attempt, { kind: 'press', key, target: aimed?.target }, signal, { intent, isForeseen });
}

export async function fill(
  attempt: Attempt,
  { target, value, submit }: ActionInput<'fill_input'>,
  signal: AbortSignal,
): Promise<string> {
  const aimed = await usable(attempt, target, 'fill');
  if (aimed.takes !== 'text' && aimed.takes !== 'secret')
    throw new AppError('usage', `“${labelOf(aimed)}” is not a field that takes text.`, {
      advice: 'Use select_option for a dropdown, and click_element for a checkbox.',
    });
  const secret = secretIn(attempt, value, aimed);
  const body: StepBody = secret
    ? { kind: 'secret', target: aimed.target, secret: secret.name, site: aimed.origin }
    : { kind: 'type', target: aimed.target, value: literal(value) };
  const typed = await doStep(attempt, body, signal, {
    secret: secret?.value,
    value,
    intent: intentOf('type', labelOf(aimed)),
  });
  if (!submit || attempt.sitting.dialog) return typed;
  return `${typed}. ${await press(attempt, { key: 'Enter' }, signal, aimed)}`;
}

export async function hover(attempt: Attempt, given: ActionInput<'hover'>, signal: AbortSignal): Promise<string> {
  const { target, subject } = await attempt.sight.aim(given.target, 'point');
  const body: StepBody = { kind: 'hover', target };
  await attempt.step({ sentence: sentenceOf(body) }, signal, () => {
    attempt.note({ kind: 'hover', subject }, target.frames);
    return attempt.sitting.perform(body, signal);
  });
  return sentenceOf(body);
}

export async function drag(
  attempt: Attempt,
  { target, to }: ActionInput<'drag'>,
  signal: AbortSignal,
): Promise<string> {
  const [from, onto] = [await usable(attempt, target, 'point'), await attempt.sight.aim(to, 'look')];
  return doStep(
    attempt,
    { kind: 'drag', target: from.target, at: middleOf(from), to: onto.target, toAt: middleOf(onto) },
    signal,
  );
}

export async function upload(
  attempt: Attempt,
  { target, path }: ActionInput<'upload_file'>,
  signal: AbortSignal,
): Promise<string> {
  const aimed = await usable(attempt, target, 'upload');
  const places = attempt.sitting.setting.parts.filePlaces();
  await allowedFile(path, places).catch((error: unknown) => {
    const folders = quoteList(places.uploadFolders, 10, 300);
    throw new AppError('usage', messageOf(error), {
      advice: `${folders ? `Give a whole path inside ${folders}.` : 'There are none yet.'} Only the user can allow a folder, in ShowOnce’s Settings.`,
    });
  });
  const body: StepBody = {
    kind: 'upload',
    target: aimed.target,
    value: literal(path),
    viaChooser: aimed.takes !== 'file',
  };
  return doStep(attempt, body, signal, { isForeseen: true, seconds: 10 });
}

export async function answerDialog(
  attempt: Attempt,
  { accept, value }: ActionInput<'handle_dialog'>,
  signal: AbortSignal,
): Promise<string> {
  const { sitting, consent } = attempt;
  const { dialog } = sitting;
  if (!dialog)
    throw new AppError('usage', 'No alert, confirm or prompt box is open.', {
      advice: 'Call this after the action that brings one up.',
    });
  const message = quoteList([dialog.message()], 1, 300);
  const sentence = accept ? `Answer ${message} with OK` : `Answer ${message} with Cancel`;
  const isForeseen = accept && dialog.type() !== 'alert';
  await attempt.step({ sentence, isForeseen, isAllowed: consent.isGiven }, signal, async () => {
    sitting.dialog = undefined;
    // In a window, the person may have answered it meanwhile.
    const answer = () =>
      (accept ? dialog.accept(value ?? dialog.defaultValue()) : dialog.dismiss()).catch(() => undefined);
    await Promise.all([sitting.settle(signal), answer()]);
  });
  return sentence;
}
