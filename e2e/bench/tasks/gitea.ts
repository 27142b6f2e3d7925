/** Signed in to Gitea, whose pages come from the server: a search, a search of three pages, and a form. */
import type { Page } from '@playwright/test';
import { signIn } from '../../apps/fixtures';
import type { Gitea, Issue } from '../../apps/servers/gitea';
import { point, type Studio, type } from '../../engine/studio';
import { column, evaluateTexts, inTurn, type Task, type ToolCall, textsOf } from '../task';

const SEARCH = '.issue-list-search input[name=q]';
const TITLES = '#issue-list .issue-title';
const NEXT = '.pagination a.navigation[href]:has(.octicon-chevron-right)';
const GEAR = ['flares', 'lifejackets', 'pumps', 'radios', 'ropes'];
const signedIn = new WeakSet<Studio>();

function onGitea(gitea: Gitea, start: string, person: (page: Page) => Promise<unknown>) {
  const form = `${gitea.url}/user/login?redirect_to=${new URL(start).pathname}`;
  return {
    start,
    async signIn(page: Page) {
      await page.goto(form);
      await signIn(page, gitea);
    },
    record: (studio: Studio) =>
      studio.record(signedIn.has(studio) ? start : form, async (page) => {
        page.setDefaultTimeout(15_000);
        if (!signedIn.has(studio)) await signIn(page, gitea);
        signedIn.add(studio);
        await person(page);
      }),
  };
}

/** `titles` are those of the open issues, newest first. Every input finds `pages` pages of them. */
function searching(gitea: Gitea, start: string, [example = '', ...inputs]: string[], titles: string[], pages: number) {
  return {
    ...onGitea(gitea, start, async (page) => {
      await type(page.locator(SEARCH), `${example}\n`);
      await page.waitForURL(/[?&]q=\w/);
      await point(page.locator(TITLES));
    }),
    input: inTurn(inputs),
    instead: (input) => ({ [example]: input }),
    answerIn: column('title'),
    async script(page, input, enter) {
      await enter(SEARCH, input);
      await page.keyboard.press('Enter');
      await page.waitForURL(/[?&]q=\w/);
      const found = await textsOf(page, TITLES);
      for (let number = 2; pages > 1 && (await page.locator(NEXT).count()) > 0; number++) {
        await page.locator(NEXT).click();
        await page.waitForURL(new RegExp(`[?&]page=${number}`));
        found.push(...(await textsOf(page, TITLES)));
      }
      return found;
    },
    toolCalls: (input) => [
      ['browser_type', { target: SEARCH, text: input, submit: true }],
      evaluateTexts(TITLES),
      ...Array.from({ length: pages - 1 }).flatMap((): ToolCall[] => [
        ['browser_click', { target: NEXT }],
        evaluateTexts(TITLES),
      ]),
    ],
    request: (page, input) =>
      page.evaluate(
        async ({ first, titles, next }) => {
          const found: string[] = [];
          for (let address: string | null | undefined = first; address; ) {
            const html: string = await (await fetch(address)).text();
            const list = new DOMParser().parseFromString(html, 'text/html');
            found.push(...Array.from(list.querySelectorAll(titles), (title) => title.textContent.trim()));
            address = list.querySelector(next)?.getAttribute('href');
          }
          return found;
        },
        { first: `${start}?q=${encodeURIComponent(input)}`, titles: TITLES, next: NEXT },
      ),
    truth: async (input) => titles.filter((title) => title.includes(input)),
  } satisfies Omit<Task, 'title'>;
}

export async function search(gitea: Gitea): Promise<Task> {
  const titles = (await gitea.issues()).filter(({ state }) => state === 'open').map(({ title }) => title);
  const words = ['Bilge', 'Radar', 'Anchor', 'Cabin', 'Rudder'];
  return { title: 'Search', ...searching(gitea, gitea.issuesUrl, words, titles, 1) };
}

async function addRepository(gitea: Gitea, name: string) {
  await gitea.api('orgs/harbour/repos', { name, private: true });
  return { api: `repos/harbour/${name}/issues`, url: `${gitea.url}/harbour/${name}/issues` };
}

export async function paged(gitea: Gitea): Promise<Task> {
  const { api, url } = await addRepository(gitea, 'inspections');
  // Each leaves out one kind of gear, so each word finds 44 of them, and no two words the same ones.
  const titles = Array.from(
    { length: 55 },
    (_, index) => `Boat ${index + 1}: check ${GEAR.toSpliced(index % GEAR.length, 1).join(', ')}`,
  );
  for (const title of titles) await gitea.api(api, { title });
  return { title: 'Paged', ...searching(gitea, url, GEAR, titles.toReversed(), 3) };
}

export async function form(gitea: Gitea): Promise<Task> {
  const { api, url } = await addRepository(gitea, 'reports');
  const [title, body, create] = [
    '#issue_title',
    '#new-issue textarea[name=content]',
    'button:has-text("Create Issue")',
  ];
  const example = { title: 'Mast light is out', body: 'Seen from the quay.' };
  const bodyOf = (input: string): string => `Reported: ${input}.`;
  const heading = '#issue-title-display h1';
  /** The heading ends in the issue's number, which only the server can have given. */
  const numberIn = (text: unknown): string[] => String(text).match(/#\d+/g) ?? [];
  return {
    title: 'Form',
    writes: true,
    ...onGitea(gitea, `${url}/new`, async (page) => {
      await type(page.locator(title), example.title);
      await type(page.locator(body), example.body);
      await page.locator(create).click();
      await page.waitForURL(/issues\/\d+$/);
      await point(page.locator(`${heading} .index`));
    }),
    input: (call) => `Lamp ${call + 100} flickers`,
    instead: (input) => ({ [example.title]: input, [example.body]: bodyOf(input) }),
    answerIn: (result) => numberIn(JSON.stringify(result)),
    async script(page, input, enter) {
      await enter(title, input);
      await enter(body, bodyOf(input));
      await page.locator(create).click();
      await page.waitForURL(/issues\/\d+$/);
      return textsOf(page, `${heading} .index`);
    },
    toolCalls: (input) => [
      [
        'browser_fill_form',
        {
          fields: [
            { name: 'Title', type: 'textbox', target: title, value: input },
            { name: 'Body', type: 'textbox', target: body, value: bodyOf(input) },
          ],
        },
      ],
      ['browser_click', { target: create }],
      evaluateTexts(`${heading} .index`),
    ],
    request: (page, input) =>
      page.evaluate(
        async (fields) => {
          const _csrf = document.querySelector<HTMLInputElement>('[name=_csrf]')?.value ?? '';
          const answer = await fetch(location.href, {
            method: 'POST',
            body: new URLSearchParams({ ...fields, _csrf }),
          });
          const { redirect } = (await answer.json()) as { redirect: string };
          return [`#${redirect.split('/').at(-1)}`];
        },
        { title: input, content: bodyOf(input) },
      ),
    async truth(input) {
      const made = (await gitea.api<Issue[]>(`${api}?limit=3`)).filter((issue) => issue.title === input);
      if (made.length !== 1 || made[0]?.body !== bodyOf(input))
        throw new Error(`Gitea should hold “${input}” once, with its text. It holds ${JSON.stringify(made)}.`);
      return [`#${made[0].number}`];
    },
  };
}
