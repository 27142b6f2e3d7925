/** Verdaccio, a single-page app in React: search for a package, open it, and read a line of its description. */
import type { Verdaccio } from '../../apps/servers/verdaccio';
import { point, type } from '../../engine/studio';
import { evaluateOnceThere, evaluateTexts, inTurn, type Task, textsOf } from '../task';

const SEARCH = 'input[role=combobox]';
const LINE = '.markdown-body p';
const EXAMPLE = 'berth-charts';

const option = (name: string): string => `[role=option] >> text="${name}"`;

export async function singlePage(verdaccio: Verdaccio): Promise<Task> {
  return {
    title: 'Single-page',
    start: verdaccio.url,
    input: inTurn(['cargo-alerts', 'ferry-planner', 'pilot-charts', 'tide-planner', 'anchor-alerts']),
    record: (studio) =>
      studio.record(verdaccio.url, async (page) => {
        page.setDefaultTimeout(15_000);
        await type(page.locator(SEARCH), EXAMPLE);
        await page.locator(option(EXAMPLE)).click();
        await point(page.getByText('Ask at desk'));
      }),
    instead: (input) => ({ [EXAMPLE]: input }),
    answerIn: (result) => [String(result)],
    async script(page, input, enter) {
      await enter(SEARCH, input);
      await page.locator(option(input)).click();
      await page.locator(LINE).waitFor();
      return textsOf(page, LINE);
    },
    toolCalls: (input) => [
      ['browser_type', { target: SEARCH, text: input }],
      evaluateOnceThere('[role=option]', '[]'),
      ['browser_click', { target: option(input) }],
      evaluateTexts(LINE),
    ],
    request: (page, input) =>
      page.evaluate(async (name) => {
        const readme = await (await fetch(`/-/verdaccio/data/package/readme/${name}`)).text();
        return readme.trim().split('\n').slice(-1);
      }, input),
    truth: async (input) => (await verdaccio.package(input)).readme.trim().split('\n').slice(-1),
  };
}
