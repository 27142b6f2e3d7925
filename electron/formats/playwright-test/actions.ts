/** What each kind of step does, as lines of a test. A last line that starts with `await` is the action itself. */
import { AUTHENTICATOR_KEY, ONE_TIME_CODE } from '../../../shared/secret-names';
import { namesUsed, type PerKind, type StepOf, targetOf } from '../../../shared/steps';
import { lacksFingerprint } from '../../../shared/target';
import { soleInput } from '../../../shared/template';
import { expectation, readValue, resultChecks, resultLocator } from './checks';
import { beside, byName, css, locatorOf } from './locators';
import { cssEscaped, member, quote, withAttribute } from './quoting';
import { GAPS } from './remarks';
import { type Scope, Unwritable } from './scope';

/** How long a test looks for something that may rightly be absent. */
export const GLANCE_MS = 2000;

/** More pixels than a page can be scrolled by. */
const FAR = 1_000_000;

export const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);
export const block = (head: string, lines: string[]): string[] => [`${head} {`, ...indented(lines), '}'];
const point = ({ x, y }: { x: number; y: number }): string => `{ x: ${Math.round(x)}, y: ${Math.round(y)} }`;

function setChecked({ target }: StepOf<'check' | 'choose'>, box: string, wanted: string, scope: Scope): string {
  const { tag, role } = target.fingerprint;
  if (tag === 'input') return `await ${scope.call('setChecked', box, wanted)};`;
  if (/checkbox|radio|switch/.test(role)) return `await ${box}.setChecked(${wanted});`;
  return `if (((await ${box}.getAttribute('aria-pressed')) === 'true') !== (${wanted})) await ${box}.click();`;
}

function type(step: StepOf<'type'>, scope: Scope): string[] {
  const { target, value, format, into, append, spot } = step;
  const field = locatorOf(target, scope);
  const text = format ? scope.date(value, format) : scope.text(value);
  if (target.fingerprint.role === 'slider' && target.fingerprint.tag !== 'input') throw new Unwritable(GAPS.slider);
  // Chrome's Recorder writes one kind of step for fields, lists and boxes alike.
  if (lacksFingerprint(target)) return [`await ${scope.call('enter', field, text)};`];
  if (target.fingerprint.tag === 'select') return [`await ${field}.selectOption(${text});`];
  if (/^(checkbox|radio)$/.test(target.fingerprint.attributes.type ?? ''))
    return [`await ${scope.call('setChecked', field, `!/^(false|no|off|)$/i.test(${text})`)};`];
  if (typeof spot === 'object') throw new Unwritable(GAPS.insertion);
  if (into === 'boxes') return [`await ${field}.click();`, `await page.keyboard.type(${text});`];
  if (!into && !append) return [`await ${field}.fill(${text});`];
  const keys = !append ? 'ControlOrMeta+a' : spot ? 'ControlOrMeta+Home' : 'ControlOrMeta+End';
  return [`await ${field}.press('${keys}');`, `await page.keyboard.insertText(${text});`];
}

function choose(step: StepOf<'choose'>, scope: Scope): string[] {
  const { target, value } = step;
  const { tag, attributes, name } = target.fingerprint;
  const items = scope.items(value);
  if (tag === 'select') {
    const options = items ? `${items}.map((label) => ({ label }))` : `{ label: ${scope.text(value)} }`;
    return [`await ${locatorOf(target, scope)}.selectOption(${options});`];
  }
  const input = scope.flow.inputs.find((each) => each.name === soleInput(value));
  // An option may be known by the first part of its label.
  const isWhole = (input?.choices ?? [String(input?.example ?? value)]).some((choice) => choice === name);
  const option = (text: string): string => {
    const named = `page.${byName(target.fingerprint, isWhole ? scope.call('exactly', text) : text)}`;
    const group = attributes.name && !items ? `.and(page.${css(withAttribute('name', attributes.name))})` : '';
    return beside(target, named + group, scope);
  };
  if (!items) return [setChecked(step, option(scope.text(value)), 'true', scope)];
  const all = input?.choices ? `[${input.choices.map(quote).join(', ')}]` : items;
  return block(`for (const option of ${all})`, [
    setChecked(step, option('option'), `${items}.includes(option)`, scope),
  ]);
}

function pick({ target, value, option, search, remove }: StepOf<'pick'>, scope: Scope): string[] {
  if (remove) throw new Unwritable(GAPS.removal);
  const kind = option.role
    ? `getByRole(${quote(option.role)})`
    : css(`${cssEscaped(option.tag ?? '') || '*'}${option.className ? `.${cssEscaped(option.className)}` : ''}`);
  const options = beside(target, `page.${kind}.filter({ visible: true })`, scope);
  const pickOne = (text: string, isFirst: boolean): string[] => [
    `${isFirst ? '' : `if (!(await ${options}.first().isVisible())) `}await ${locatorOf(target, scope)}.click({ force: true });`,
    ...(search ? [`await ${locatorOf(search.target, scope)}.fill(${scope.call('searchFor', text)});`] : []),
    `await ${scope.call('pickOption', options, text)};`,
  ];
  const items = scope.items(value);
  return items ? block(`for (const option of ${items})`, pickOne('option', false)) : pickOne(scope.text(value), true);
}

function scroll(step: StepOf<'scroll'>, scope: Scope): string[] {
  const { target, x, y, toEnd } = step;
  const { steps, browser } = scope.flow;
  const box = target?.fingerprint.tag === 'html' ? undefined : target;
  const over = box ? [`await ${locatorOf(box, scope)}.hover();`] : [];
  const next = steps.includes(step) ? steps.slice(steps.indexOf(step) + 1).find(({ off }) => !off) : undefined;
  const isSure = next && !next.optional && !next.onlyIf && next.forEach === step.forEach && next.kind !== 'upload';
  const wanted = isSure && x === 0 && y > 0 ? targetOf(next) : undefined;
  if (!wanted) return [...over, `await page.mouse.wheel(${Math.round(x)}, ${toEnd ? FAR : Math.round(y)});`];
  const stride = toEnd ? FAR : Math.round(Math.min(browser.height, box?.fingerprint.box.height || FAR) / 2);
  return [...over, `await ${scope.call('scrollUntil', 'page', locatorOf(wanted, scope), String(stride))};`];
}

export const ACTIONS: PerKind<string[], [Scope]> = {
  open(step, scope) {
    const opening = `await page.goto(${scope.address(step.url)})`;
    // Playwright reports an address that gives a file as a failure to open it.
    if (step.download) return [`${opening}.catch(() => {});`];
    // No later step would notice an error page.
    const isLast = step === scope.flow.steps.findLast(({ off }) => !off) && !step.effects?.status;
    return [isLast ? `expect((${opening})?.status() ?? 200, 'the status').toBeLessThan(400);` : `${opening};`];
  },
  history: ({ go }) => [`await page.${{ back: 'goBack', forward: 'goForward', reload: 'reload' }[go]}();`],
  tab: ({ index, effects }) =>
    effects?.page === 'tab'
      ? ['page = await context.newPage();']
      : [
          ...(index > 0 ? [`await expect.poll(() => tabs.length).toBeGreaterThan(${index});`] : []),
          `page = tabs[${index}]!;`,
        ],
  click({ target, at, button, count, modifiers }, scope) {
    const options = [
      button && `button: '${button}'`,
      modifiers && `modifiers: [${modifiers.map(quote).join(', ')}]`,
      at && `position: ${point(at)}`,
    ].filter(Boolean);
    const given = options.length > 0 ? `{ ${options.join(', ')} }` : '';
    return [`await ${locatorOf(target, scope)}.${count ? 'dblclick' : 'click'}(${given});`];
  },
  type,
  pick,
  choose,
  date({ target, value, format }, scope) {
    if (target?.fingerprint.tag !== 'input' || !format) throw new Unwritable(GAPS.calendar);
    const [field, text] = [locatorOf(target, scope), scope.date(value, format)];
    return [
      `await expect(${field}, 'The date was picked in a calendar. This test can only type it.').toBeEditable();`,
      `await ${field}.fill(${text});`,
      `await ${field}.press('Tab');`,
    ];
  },
  hover: ({ target }, scope) => [`await ${locatorOf(target, scope)}.hover();`],
  drag: ({ target, at, to, toAt }, scope) => [
    `await ${locatorOf(target, scope)}.dragTo(${locatorOf(to, scope)}, { sourcePosition: ${point(at)}, targetPosition: ${point(toAt)}, steps: 10 });`,
  ],
  upload({ target, value, viaChooser }, scope) {
    const [element, files] = [locatorOf(target, scope), scope.items(value) ?? scope.text(value)];
    if (!viaChooser) return [`await ${element}.setInputFiles(${files});`];
    return [
      `await Promise.all([page.waitForEvent('filechooser').then((chooser) => chooser.setFiles(${files})), ${element}.click()]);`,
    ];
  },
  secret({ target, secret, site }, scope) {
    const field = locatorOf(target, scope);
    if (secret !== ONE_TIME_CODE)
      return [`await ${scope.call('typeSecret', field, member('secrets', secret), quote(site))};`];
    // By keys, because a code is often spread over a box for each digit.
    return [
      `await ${scope.call('typeSecret', field, "''", quote(site))};`,
      `await page.keyboard.type(${scope.call('oneTimeCode', member('secrets', AUTHENTICATOR_KEY))});`,
    ];
  },
  press: ({ key, target }, scope) => [
    `await ${target ? locatorOf(target, scope) : 'page.keyboard'}.press(${quote(key)});`,
  ],
  check: (step, scope) => [setChecked(step, locatorOf(step.target, scope), scope.flag(step.value), scope)],
  scroll,
  wait: ({ target }, scope) => [`await ${locatorOf(target, scope)}.waitFor();`],
  read(step, scope) {
    const isUsed = !scope.inputs.has(step.name) && scope.flow.steps.some((each) => namesUsed(each).includes(step.name));
    // No name of the test's own ends like this.
    const element = `${step.name.replace(/_+(.?)/g, (_, letter: string) => letter.toUpperCase())}Result`;
    const variable =
      quote(element) === `'${element}'` && !scope.variables.has(element) ? element : `result${scope.variables.size}`;
    scope.variables.add(variable);
    return [
      `const ${variable} = ${resultLocator(step, scope)};`,
      ...resultChecks(step, variable),
      ...(isUsed ? [`${member('read', step.name)} = ${readValue(step, variable)};`] : []),
    ];
  },
  expect: ({ condition }, scope) => [`await ${expectation(condition, scope)};`],
  until: ({ condition, it }, scope) => [`await ${expectation(condition, scope, { not: it === 'goes' })};`],
  stop: ({ condition, message }, scope) =>
    block(`if (await ${scope.call('holds', expectation(condition, scope, { ms: GLANCE_MS }))})`, [
      `throw new Error(${scope.text(message)});`,
    ]),
};
