import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { target } from '../../renderer/flow/testing';
import type { Condition } from '../conditions';
import { sentenceParts, sentenceText } from '../sentences';
import type { Step } from '../steps';
import type { Target } from '../target';
import { CATALOGS } from './catalogs';
import { languageOf, localesIn } from './languages';
import { translateProblem } from './problems';
import { translateParts } from './sentence-parts';
import { setLanguage } from './set-language';
import { STEP_GRAMMAR } from './step-grammar';
import { filledText, HOLE, translate, translateStep } from './translate';
import suggestions from './zh-CN/suggestions.json';

const ENTRIES = CATALOGS.flatMap((catalog) => Object.entries(catalog)).filter(
  (entry): entry is [string, string] => entry[1] !== null,
);

beforeAll(() => setLanguage('zh-CN'));

it('gives every translation the holes of its English', () => {
  const holes = (text: string): string[] =>
    [...new Set([...text.matchAll(/\{(\d+)[^}]*\}/g)].map(([, n]) => `${n}`))].sort();
  for (const [english, chinese] of [...ENTRIES, ...STEP_GRAMMAR, ...Object.entries(suggestions)]) {
    if (chinese === null) continue;
    expect(chinese, english).not.toBe('');
    expect(holes(chinese), english).toEqual(holes(english));
    expect(holes(chinese.replace(HOLE, '')), `a kind of hole in: ${chinese}`).toEqual([]);
  }
});

it.each([
  [{ LANG: 'zh_CN.UTF-8' }, 'zh-CN'],
  [{ LANG: 'zh_SG' }, 'zh-CN'],
  [{ LANG: 'zh_TW.UTF-8' }, 'en'],
  [{ LANG: 'zh_CN.UTF-8', LC_MESSAGES: 'en_US' }, 'en'],
  [{ LC_MESSAGES: 'en_US', LC_ALL: 'zh_CN' }, 'zh-CN'],
  [{ LANG: 'en_US', LANGUAGE: 'de:zh:en' }, 'zh-CN'],
  [{ LANGUAGE: 'zh_CN', LC_ALL: 'C' }, 'en'],
  [{ LANGUAGE: 'zh-Hans-HK' }, 'zh-CN'],
  [{}, 'en'],
])('takes %o as %s', (env, language) => {
  expect(languageOf(localesIn(env))).toBe(language);
});

describe('a text from the host', () => {
  it.each([
    ['Could not reach a.example: it did not answer in time. Try again.', '无法访问 a.example：它未及时响应。请重试。'],
    [
      '“Save” has no option “Delete”. It offers “Open”, “Yes” and 3 more.',
      '“Save”中没有“Delete”选项。它提供的选项有“Open”、“Yes”及另外 3 项。',
    ],
    ['The site says: “Try again. The disk is full.”', '网站提示：“Try again. The disk is full.”'],
    [
      'Step 2 (Click “Cancel”) failed. Could not find “Cancel” on the page.',
      '第 2 步（点击“Cancel”）失败。在页面上找不到“Cancel”。',
    ],
    ['/my files/a b.zip is an archive. Nothing was changed.', '/my files/a b.zip 是压缩包。没有做出任何更改。'],
    ['The site says: “5” wide”', '网站提示：“5” wide”'],
    ['Closed a survey with “No”.', '已关闭问卷调查（通过“No”）。'],
    ['Line 2: “Days” must be a number, not “x”.', '第 2 行：“Days”必须是数字，而不是“x”。'],
    ['The setting “port” must be a whole number from 0 to 65535.', '设置“port”必须是 0 到 65535 之间的整数。'],
    ['The file has no typed value named “pin” to keep secret.', '文件中没有名为“pin”的输入值可以保密。'],
    ['Something on a shelf. Try again.', 'Something on a shelf. 请重试。'],
  ])('%s', (english, chinese) => {
    expect(translate(english)).toBe(chinese);
    expect(translate(chinese)).toBe(chinese);
  });

  it('is never taken for another entry', () => {
    const samples: Record<string, string> = { number: '7', own: 'a list', step: 'Go back' };
    // Two holes side by side need real values, and an entry of one small word is only for the build.
    const entries = ENTRIES.filter(([english]) => !/\}\{|^\{0\} [a-z]+ \{1\}$/.test(english));
    const mistaken = entries.flatMap(([english, chinese]) => {
      const values: string[] = [];
      for (const { 1: hole, 2: kind = '', index } of chinese.matchAll(HOLE))
        values[Number(hole)] = samples[kind] ?? (chinese[index - 1] === '“' ? `Q${hole}` : `“Q${hole}”`);
      const text = english.replace(HOLE, (_, hole) => values[Number(hole)] ?? '');
      return translate(text) === filledText(chinese, values) ? [] : [`${text} → ${translate(text)}`];
    });
    expect(mistaken).toEqual([]);
  });

  it('leaves the message of a stop step alone', () => {
    expect(translateProblem({ code: 'stop_step', message: 'Try again.' }).message).toBe('Try again.');
  });

  it('keeps whatever a site said', () => {
    const said = fc.array(fc.constantFrom(...ENTRIES.map(([english]) => english).filter((text) => !/[“”]/.test(text))));
    fc.assert(
      fc.property(said, (texts) => {
        expect(translate(`The site says: “${texts.join(' ')}” Try again.`)).toContain(`“${texts.join(' ')}”`);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('a step’s sentence', () => {
  /** Every form of sentence, with `text` wherever a user's or a site's own text stands. */
  function stepsWith(text: string): Step[] {
    const plain = target('input', 'textbox', text);
    const targets: Target[] = [plain, { ...plain, place: 'first' }, { ...plain, holds: { text, in: 'row' } }];
    const forms = targets.flatMap((target) => {
      const conditions: Condition[] = [
        { is: 'text', text },
        { is: 'element', target },
        { is: 'value', target, value: text },
        { is: 'value', target, value: '' },
      ];
      const valued = ['type', 'choose', 'pick', 'date', 'upload'].map((kind) => ({ kind, target, value: text }));
      return [
        ...valued,
        ...['click', 'hover', 'wait', 'scroll'].map((kind) => ({ kind, target })),
        ...[{ count: 2 }, { button: 'right' }, { button: 'middle' }].map((how) => ({ kind: 'click', target, ...how })),
        ...[undefined, 'start', { after: text }].map((spot) => ({ ...valued[0], append: true, spot })),
        ...['true', 'false'].map((value) => ({ kind: 'check', target, value })),
        { kind: 'type', target, value: '' },
        { kind: 'pick', target, value: text, remove: true },
        { kind: 'secret', target, secret: 'password' },
        { kind: 'drag', target, to: target },
        { kind: 'scroll', target, toEnd: true },
        ...conditions.flatMap((condition) => [
          { kind: 'expect', condition },
          { kind: 'until', condition, it: 'goes' },
          { kind: 'stop', condition, message: text },
          { ...valued[0], optional: true, onlyIf: condition, download: text },
        ]),
        { kind: 'click', target, effects: { dialogs: [{ type: 'confirm', message: text, accept: false }] } },
      ];
    });
    const reads = ['text', 'markdown', 'picture', 'panel', 'table', 'list'].flatMap((as) =>
      ['auto', 'next', 'button', 'scroll', 'never'].map((by) => ({
        kind: 'read',
        name: text,
        reading: { as },
        more: { by },
      })),
    );
    const moves = ['back', 'forward', 'reload'].map((go) => ({ kind: 'history', go }));
    const rest = [
      { kind: 'tab', index: 0 },
      { kind: 'tab', index: 2 },
      { kind: 'press', key: 'ArrowDown' },
    ];
    return [...forms, ...reads, ...moves, ...rest].map((step) => ({ id: 'a', ...step }) as Step);
  }

  it.each(['Delete', 'the page', 'Log in to it, only if it is there', 'Try again.'])(
    'keeps “%s” and has no other English',
    (text) => {
      for (const step of stepsWith(text)) {
        const english = sentenceText(step);
        const pieces = translateStep(english).split(`“${text}”`);
        expect(pieces.length, english).toBe(english.split(`“${text}”`).length);
        expect(pieces.join(''), english).not.toMatch(/[a-z]/i);
      }
    },
  );

  it('moves chips with their words', () => {
    const step: Step = { id: 'a', kind: 'type', target: target('input', 'textbox', 'Name'), value: '{{name}}' };
    expect(translateParts(sentenceParts(step))).toEqual([{ text: '在“Name”中输入' }, { input: 'name' }]);
  });
});
