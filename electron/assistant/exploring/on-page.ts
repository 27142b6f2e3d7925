/** The actions that need an open page. */
import type { Attempt } from './attempt';
import { extract, verify, waitFor } from './checking';
import * as doing from './doing';
import type { Call } from './failures';
import * as looking from './looking';
import { select } from './selecting';
import type { Reply } from './types';

export type PageCall = Exclude<Call, { name: 'start_exploring' | 'perform_flow' | 'read_journal' | 'save_flow' }>;

/** `showsChanges`: the reply goes on to say how the page has changed. */
export type Outcome = Partial<Omit<Reply, 'isError'>> & { showsChanges?: boolean };

export async function onPage(attempt: Attempt, { name, input }: PageCall, signal: AbortSignal): Promise<Outcome> {
  const done = (sentence: string): Outcome => ({ sentence, showsChanges: true });
  switch (name) {
    case 'navigate_to_url': {
      const sentence = await doing.navigate(attempt, input.url, signal);
      if (input.wait_for && !attempt.sitting.dialog) await waitFor(attempt, { text: input.wait_for }, signal);
      return done(sentence);
    }
    case 'click_element':
      return done(await doing.click(attempt, input, signal));
    case 'fill_input':
      return done(await doing.fill(attempt, input, signal));
    case 'select_option':
      return done(await select(attempt, input, signal));
    case 'press_key':
      return done(await doing.press(attempt, input, signal));
    case 'hover':
      return done(await doing.hover(attempt, input, signal));
    case 'drag':
      return done(await doing.drag(attempt, input, signal));
    case 'upload_file':
      return done(await doing.upload(attempt, input, signal));
    case 'handle_dialog':
      return done(await doing.answerDialog(attempt, input, signal));
    case 'wait_for':
      return done(await waitFor(attempt, input, signal));
    case 'verify':
      return { sentence: await verify(attempt, input, signal) };
    case 'extract_structured_data':
      return extract(attempt, input, signal);
    case 'get_page_snapshot':
      return { text: await looking.snapshot(attempt, input) };
    case 'get_page_content':
      return { text: await looking.content(attempt, input) };
    case 'take_screenshot':
      return { text: 'Secrets are masked in this picture.', picture: await looking.screenshot(attempt, input) };
    case 'evaluate_script':
      return { text: await looking.evaluate(attempt, input.script, signal) };
  }
}
