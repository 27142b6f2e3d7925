/** A flow as one file for @playwright/test. */
import { allSteps, type Flow, isReadOnly } from '../../../shared/flow';
import type { ExportedTest, Gap } from '../../../shared/operations/exports';
import { HTTP_PASSWORD } from '../../../shared/secret-names';
import { readsValue } from '../../../shared/step-order';
import { namesUsed } from '../../../shared/steps';
import { safeFileName } from '../../replay/files';
import { secretNamesOf, variableOf } from '../../standalone/secrets';
import { block, indented } from './actions';
import { HELPERS, type Helper } from './helpers';
import { locatorOf } from './locators';
import { comment, key, member, quote } from './quoting';
import { NOTES } from './remarks';
import { Scope } from './scope';
import { writeSteps } from './steps';

const BROWSER = [
  "// SHOWONCE_BROWSER may give a browser's path, in place of the one that Playwright downloads.",
  'const executablePath = process.env.SHOWONCE_BROWSER;',
  "if (executablePath && !executablePath.includes('://')) test.use({ launchOptions: { executablePath } });",
];

const inMs = (seconds: number): string => `${seconds}_000`;

function constant(name: string, entries: [string, string][]): string[] {
  if (entries.length === 0) return [];
  return [`const ${name} = {`, ...entries.map(([each, code]) => `  ${key(each)}: ${code},`), '};', ''];
}

function signingIn({ signIn }: Flow, scope: Scope, gaps: Gap[], hasTabs: boolean): string[] {
  if (!signIn) return [];
  const lines = writeSteps(signIn.steps, true, scope, gaps);
  const last = signIn.steps.findLast((step) => step.kind === 'secret' && !step.off);
  const movesTabs = signIn.steps.some(({ kind }) => kind === 'tab');
  if (last?.kind === 'secret' && !movesTabs)
    lines.push(
      `await expect(${locatorOf(last.target, scope)}, 'The site did not let the test sign in.').toBeHidden();`,
    );
  return hasTabs ? [...lines, 'page = tabs[0]!;', 'tabs.length = 1;'] : lines;
}

function bodyOf(flow: Flow, scope: Scope, gaps: Gap[], hasTabs: boolean): string[] {
  const keepsValues = flow.steps.some(
    (step) => readsValue(step) && flow.steps.some((each) => namesUsed(each).includes(step.name)),
  );
  const hasResult = flow.steps.some((step) => !step.off && (step.kind === 'read' || step.download));
  return [
    `test.setTimeout(${inMs(flow.timeLimits.runSeconds)});`,
    'context.setDefaultTimeout(STEP_LIMIT);',
    ...secretNamesOf(flow).map(
      (name) => `expect(${member('secrets', name)} !== '', 'Set ${variableOf(name)}.').toBe(true);`,
    ),
    ...(hasTabs ? ['const tabs = [page];', "context.on('page', (tab) => tabs.push(tab));"] : []),
    ...(keepsValues ? ['const read: Record<string, string> = {};'] : []),
    ...signingIn(flow, scope, gaps, hasTabs),
    ...writeSteps(flow.steps, false, scope, gaps),
    ...(hasResult
      ? []
      : ['', '// The result is the last page.', "await expect(page.locator('body')).not.toBeEmpty();"]),
  ];
}

function settingsOf({ browser, httpAuth }: Flow, { testIdAttribute = 'data-testid' }: Scope): string[] {
  const password = member('secrets', HTTP_PASSWORD);
  return [
    `viewport: { width: ${browser.width}, height: ${browser.height} },`,
    `locale: ${quote(browser.locale)},`,
    `timezoneId: ${quote(browser.timeZone)},`,
    ...(testIdAttribute === 'data-testid' ? [] : [`testIdAttribute: ${quote(testIdAttribute)},`]),
    ...(httpAuth
      ? [
          `httpCredentials: { username: ${quote(httpAuth.account)}, password: ${password}, origin: ${quote(httpAuth.site)} },`,
        ]
      : []),
  ];
}

function notesOn(flow: Flow): string[] {
  const uploads = allSteps(flow).some(({ kind, off }) => kind === 'upload' && !off);
  const steps = flow.steps.filter(({ off }) => !off);
  const last = steps.findLastIndex(({ changes }) => changes);
  const isChecked = steps.slice(last + 1).some(({ kind }) => /^(expect|until|wait|read)$/.test(kind));
  return [
    ...(isReadOnly(flow) ? [] : [NOTES.changes, ...(isChecked ? [] : [NOTES.unchecked])]),
    ...(uploads ? [NOTES.uploads] : []),
    ...(flow.browser.visible ? [NOTES.headed] : []),
  ];
}

export function writeTest(flow: Flow): ExportedTest {
  const scope = new Scope(flow);
  const gaps: Gap[] = [];
  const hasTabs = allSteps(flow).some(({ kind, off }) => kind === 'tab' && !off);
  const body = bodyOf(flow, scope, gaps, hasTabs);
  const helpers = (Object.keys(HELPERS) as Helper[]).flatMap((name) => (scope.helpers.has(name) ? HELPERS[name] : []));
  const types = ['Locator', 'Page', 'Request', 'Response'].flatMap((type) =>
    helpers.join().includes(`: ${type}`) ? `type ${type}` : [],
  );
  const notes = notesOn(flow);
  const secrets = secretNamesOf(flow);
  const suite = [
    // Never twice: a retry would make the change again.
    ...(isReadOnly(flow) ? [] : ['test.describe.configure({ retries: 0 });']),
    'test.use({',
    ...indented(settingsOf(flow, scope)),
    '});',
    '',
    ...block(`test(${quote(flow.name)}, async ({ page, context }) =>`, body).with(-1, '});'),
  ];
  const lines = [
    comment(`Exported from ShowOnce. ${flow.description}`),
    ...notes.map(comment),
    ...gaps.map(({ signIn, number, sentence, stops }) =>
      comment(
        `${stops ? 'NOT WRITTEN' : 'WRITTEN IN PART'}: ${signIn ? 'sign-in step' : 'step'} ${number} (${sentence})`,
      ),
    ),
    ...(scope.helpers.has('oneTimeCode') ? ["import { createHmac } from 'node:crypto';"] : []),
    `import { ${['expect as baseExpect', ...types, 'test'].join(', ')} } from '@playwright/test';`,
    '',
    `const STEP_LIMIT = ${inMs(flow.timeLimits.stepSeconds)};`,
    ...(helpers.join().includes('ANSWER_LIMIT')
      ? ['// Longer, so that an action that cannot be done is what fails.', 'const ANSWER_LIMIT = STEP_LIMIT + 2000;']
      : []),
    'const expect = baseExpect.configure({ timeout: STEP_LIMIT });',
    '',
    ...constant(
      'inputs',
      [...scope.inputs].map(([name, value]) => [
        name,
        Array.isArray(value)
          ? `[${value.map(quote).join(', ')}]`
          : typeof value === 'string'
            ? quote(value)
            : `${value}`,
      ]),
    ),
    ...constant(
      'secrets',
      secrets.map((name) => [name, `process.env.${variableOf(name)} ?? ''`]),
    ),
    ...BROWSER,
    '',
    ...block(`test.describe(${quote(flow.title)}, () =>`, suite).with(-1, '});'),
    ...helpers.flatMap((helper) => ['', helper]),
  ];
  return {
    fileName: safeFileName(`${flow.name.replaceAll('_', '-')}.spec.ts`),
    text: `${lines.join('\n')}\n`,
    gaps,
    notes,
    variables: secrets.map(variableOf),
  };
}
