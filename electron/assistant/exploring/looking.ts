/** The actions that leave no step. */
import type { Page } from 'playwright';
import { AppError, messageOf } from '../../../shared/problem';
import { within } from '../../browser/session';
import { inFrame } from '../../replay/locate';
import { toMarkdown } from '../../replay/values';
import { type ActionInput, MAX_CONTENT_CHARS } from './actions';
import type { Attempt } from './attempt';
import { pageLine, snapshotText } from './wording';

const CONTENT_CHARS = 8000;
const SCRIPT_MS = 20_000;
const SCROLL_MS = 5000;
const IS_A_BODY = /SyntaxError: (Illegal return statement|await is only valid)/;

export async function snapshot({ sight }: Attempt, given: ActionInput<'get_page_snapshot'>): Promise<string> {
  const view = given.target ? await sight.view(await sight.find(given.target, 'look')) : await sight.wholeView();
  return snapshotText(view, given);
}

export async function content({ sight, sitting }: Attempt, given: ActionInput<'get_page_content'>): Promise<string> {
  const { part = 'main', max_length: length = CONTENT_CHARS, offset = 0 } = given;
  const view = await sight.view();
  const frames = await Promise.all(
    sight.frameIds.map((id) => sitting.world.call(id, part === 'main' ? 'mainContentHtml' : 'wholePageHtml')),
  );
  // Before it is cut, which could halve a secret.
  const text = (await sitting.redactor())(toMarkdown(frames.join('')));
  const end = offset + length;
  const more = end < text.length ? `\n\n${text.length - end} more characters: call again with offset ${end}.` : '';
  return `${pageLine(view)}\n\n${text.slice(offset, end).toWellFormed() || 'There is no text here.'}${more}`;
}

export async function screenshot({ sight, sitting }: Attempt, given: ActionInput<'take_screenshot'>): Promise<Buffer> {
  const { frames, ...target } = (given.target && (await sight.aim(given.target, 'look')).target) || {};
  const element = 'locators' in target ? inFrame(sitting.tab.page, frames)({ target, clickable: true }) : undefined;
  await element?.scrollIntoViewIfNeeded({ timeout: SCROLL_MS });
  const picture = await sitting.stage.picture((await element?.boundingBox({ timeout: SCROLL_MS })) ?? undefined);
  if (picture) return picture;
  throw new AppError('site_error', 'No picture could be taken: the page is busy, or keeps showing a secret.');
}

/** Models write a function, or a function's body, as often as an expression. */
async function resultOf(page: Page, script: string): Promise<unknown> {
  const handle = await page.evaluateHandle(script).catch((error: unknown) => {
    if (!IS_A_BODY.test(messageOf(error))) throw error;
    return page.evaluateHandle(`(async () => {${script}\n})()`);
  });
  return handle.evaluate((value: unknown) => (typeof value === 'function' ? value() : value));
}

export async function evaluate(attempt: Attempt, script: string, signal: AbortSignal): Promise<string> {
  const { sitting, consent } = attempt;
  await consent.before({ sentence: `Run a script in the page: ${script.slice(0, 300)}`, isForeseen: true }, signal);
  // The site may replace a cookie while the script reads the old one.
  await sitting.redactor();
  const outcome = await attempt.aside(() => {
    const evaluated = resultOf(sitting.tab.page, script).then(
      (value) => ({ value, fault: undefined }),
      (error: unknown) => ({
        value: undefined,
        fault: messageOf(error)
          .replace(/^\w+\.evaluate\w*: /, '')
          .split('\n')[0],
      }),
    );
    return within(SCRIPT_MS, sitting.unlessPaused(evaluated));
  });
  if (sitting.dialog) return 'The script has not ended.';
  if (!outcome) throw new AppError('timeout', `The script did not end within ${SCRIPT_MS / 1000} seconds.`);
  if (outcome.fault) throw new AppError('usage', `The script failed: ${outcome.fault}`);
  let json: string;
  try {
    json = JSON.stringify(outcome.value) ?? 'undefined';
  } catch {
    throw new AppError('usage', 'The script’s value cannot be written as JSON.');
  }
  const text = (await sitting.redactor())(json);
  return text.length > MAX_CONTENT_CHARS ? `${text.slice(0, MAX_CONTENT_CHARS)}… (cut)` : text;
}
