import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isReadOnly } from '../../../shared/flow';
import { AppError } from '../../../shared/problem';
import { sentenceText } from '../../../shared/sentences';
import { type Step, targetOf } from '../../../shared/steps';
import { SEEDED } from '../../../shared/testing';
import { convertRecording } from './convert';
import { recordingIn } from './file';
import { change, click, keyDown, keyUp, leadsTo, navigate, press } from './testing';

const SITE = 'https://shop.example';
const convert = (steps: unknown[], title = 'Task') => convertRecording(recordingIn({ title, steps: steps.flat() }));
const onSite = (...steps: unknown[]) => convert([navigate(`${SITE}/`), ...steps]);
const sentences = (steps: Step[] = []): string[] => steps.map((step) => sentenceText(step));

test('clicks into a field, corrections and stray keys become one step with an input', () => {
  const { flow } = onSite(
    click('Customer'),
    keyDown('Shift'),
    change('Customer', 'A'),
    keyUp('A'),
    change('Customer', 'Acmr'),
    press('Backspace'),
    change('Customer', 'Acme {{x}}'),
    press('Tab'),
    change('From', '2024-02-29'),
    change('Notes', 'a'),
    press('Enter'),
    change('Notes', 'a\nb'),
    change([['form > select']], 'de'),
    change('Scan', 'C:\\fakepath\\a.pdf'),
    [keyDown('Control'), press('k'), keyUp('Control')].flat(),
  );
  expect(sentences(flow.steps).slice(1)).toEqual([
    'Type [customer] into “Customer”',
    'Type [from] into “From”',
    'Type [notes] into “Notes”',
    'Choose [value] in “the field”',
    'Upload [scan] with “Scan”',
    'Press Ctrl+K',
  ]);
  expect(flow.inputs.map(({ type, example }) => `${type} ${example}`)).toEqual([
    'text Acme {{x}}',
    'date 2024-02-29',
    'text a\nb',
    'text de',
    'file a.pdf',
  ]);
});

test('a sign-in is split off, and its password is in no part of the flow', () => {
  const { flow, secrets } = convert([
    navigate(`${SITE}/login`),
    change('Email', 'ann@shop.example'),
    press('Tab'),
    keyDown('h'),
    change('Password', 'hunter2-'),
    change('Password', 'hunter2-and-more'),
    click([['aria/Password'], ['#password'], ['text/hunter2-and-']]),
    click('Remember me'),
    click('Sign in', leadsTo(`${SITE}/home?token=abc`)),
    change('Search', 'Acme'),
    press('Enter'),
    navigate(`${SITE}/x?pw=hunter2-and-more&q=Acme`),
  ]);
  expect(JSON.stringify(flow)).not.toContain('hunter');
  expect(secrets).toEqual({ password: { value: 'hunter2-and-more', site: SITE } });
  expect(flow.signIn?.account).toBe('ann@shop.example');
  expect(sentences(flow.signIn?.steps).at(-1)).toBe('Click “Sign in”');
  expect(sentences(flow.steps)).toEqual([
    'Open shop.example/home',
    'Type [search] into “Search”',
    'Press Enter',
    'Open shop.example/x?q=[search]',
  ]);
  expect(isReadOnly(flow)).toBe(true);
});

test('a sign-in in which the account was mended afterwards is split off too', () => {
  const form = [change('User', 'an'), change('Password', 'pw1'), change('User', 'ann'), click('Log in')];
  const { flow } = convert([navigate(`${SITE}/app/login.php`), ...form, click('Orders')]);
  expect(flow.signIn?.account).toBe('ann');
  expect(sentences(flow.steps)).toEqual(['Open shop.example/app', 'Click “Orders”']);
});

test('a form that makes an account is no sign-in', () => {
  const { flow } = onSite(change('User', 'bob'), change('Password', 'pw1'), click('Add user'));
  expect(flow.signIn).toBeUndefined();
  expect(flow.steps.slice(-2)).toMatchObject([{ kind: 'secret' }, { changes: true }]);
});

test.each([
  [[['aria/密码']], true],
  [[['#ctl00_txtPassword']], true],
  [[['input[type="password"]']], true],
  [[['#user_pwd']], true],
  [[['aria/Mot de passe']], true],
  [[['aria/API key']], true],
  [[['aria/Passenger']], false],
  [[['#passport']], false],
  [[['#password-form > input.city']], false],
])('the field %j holds a secret: %s', (selectors, isSecret) => {
  expect(!JSON.stringify(onSite(change(selectors, 'v4lue')).flow).includes('v4lue')).toBe(isSecret);
});

test('a nameless second field before “Log in” is the password, and one in an address is the browser’s', () => {
  const fields = [change([['input:nth-of-type(1)']], 'ann'), change([['input:nth-of-type(2)']], 's3cret')];
  const { flow, secrets } = convert([navigate('https://bob:d00r@shop.example/'), ...fields, click('Log in')]);
  expect(JSON.stringify(flow)).not.toMatch(/s3cret|d00r/);
  expect(secrets).toMatchObject({ password: { value: 's3cret' }, http_password: { value: 'd00r', account: 'bob' } });
});

test.each<[string, unknown[], string[]]>([
  ['a search', [change('Customer', 'Acme'), click('In stock'), click('Search'), click('Acme Ltd')], []],
  ['a form sent by address', [change('City', 'Leeds'), press('Enter', leadsTo(`${SITE}/?c=Leeds`))], []],
  ['a menu and a cookie notice', [click('Accept all cookies'), click('Orders', leadsTo(`${SITE}/orders`))], []],
  ['an order', [change('Item', 'Nut'), click('Express'), click('Place order')], ['Click “Place order”']],
  ['Enter in a form', [change('New task', 'Milk'), press('Enter')], ['Press Enter']],
  ['a button with unknown words', [click('Clock in')], ['Click “Clock in”']],
  ['a form’s unknown button', [change('Hours', '8'), click('OK', leadsTo(`${SITE}/done`))], ['Click “OK”']],
  ['a link that deletes', [click([['aria/Delete'], ['div > a']])], ['Click “Delete”']],
])('the steps that may change something in %s', (_what, steps, marked) => {
  expect(sentences(onSite(...steps).flow.steps.filter(({ changes }) => changes))).toEqual(marked);
});

test('an entry follows the typed value, and a button that happens to hold it does not', () => {
  const { flow } = onSite(change('Word', 'order'), click('Search orders'), click([['aria/Order 12'], ['li > a']]));
  expect(sentences(flow.steps).slice(2)).toEqual(['Click “Search orders”', 'Click the entry with [word]']);
});

test('each step that is left out is named, and no script is kept', () => {
  const { flow, omitted } = convert([
    navigate('chrome://new-tab-page/'),
    navigate(SITE),
    { type: 'waitForExpression', expression: 'alert(1)' },
    { type: 'customStep', name: 'x', parameters: {} },
    { type: 'teleport' },
    { type: 'click', selectors: [] },
    { type: 'waitForElement', selectors: ['li'], count: 3 },
    { type: 'waitForElement', selectors: ['.spinner'], visible: false },
  ]);
  expect(omitted.map((sentence) => /^Step (\d) of the recording \((\w+)\)/.exec(sentence)?.slice(1).join(' '))).toEqual(
    ['1 navigate', '3 waitForExpression', '4 customStep', '5 teleport', '6 click', '7 waitForElement'],
  );
  expect(flow.notices).toEqual(omitted);
  expect(flow.steps.map(({ kind }) => kind)).toEqual(['open', 'wait', 'until']);
  expect(JSON.stringify(flow)).not.toContain('alert');
});

test('any mix of steps gives a flow, or a refusal that is about the recording', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('Enter', 'Shift', 'Password', 'Sign in', '{{a}}', SITE),
  );
  const selector = fc.tuple(fc.constantFrom('', 'aria/', 'text/', 'xpath/'), text).map((parts) => parts.join(''));
  const step = fc.record(
    {
      type: fc.constantFrom(...'navigate click change keyDown keyUp close scroll hover waitForElement x'.split(' ')),
      selectors: fc.array(selector, { maxLength: 2 }),
      target: fc.constantFrom('main', `${SITE}/pop`, 'https://other.example/', 'about:blank'),
      assertedEvents: text.map((url) => [{ type: 'navigation', url }]),
      url: text,
      value: text,
      key: text,
    },
    { requiredKeys: ['type'] },
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), text, (steps, title) => {
      expect(convert([navigate(SITE), ...steps], title).flow.steps[0]?.kind).toBe('open');
    }),
    SEEDED,
  );
  expect(() => convert([navigate('file:///a.html')])).toThrow(AppError);
  expect(() => convert([{ type: 'change', value: 3 }])).toThrow('At steps 1, value');
});

test.each([
  ['Refund not received - Acme', 'Refund not received - {{search}}'],
  ['Add Acme', undefined],
])('after a search, the link “%s” follows %s and stays a possible change', (name, text) => {
  const { steps } = onSite(change('Search', 'Acme'), click([[`aria/${name}`], ['div > a']])).flow;
  expect(steps.at(-1)).toMatchObject({ changes: true });
  expect(steps.map(targetOf).at(-1)?.holds?.text).toBe(text);
});
