import { expect, it } from 'vitest';
import { textsIn } from './sources.mjs';
import { leavesOf } from './texts.mjs';
import { wrapTexts } from './wrapping.mjs';

const keysIn = (source) =>
  textsIn('renderer/a.tsx', source).flatMap(({ wording }) => leavesOf(wording).map(({ key }) => key));
/** A template literal's source, with # in place of the dollar sign. */
const template = (text) => `\`${text.replaceAll('#', '$')}\``;

it.each([
  ['<Button><Icon />\n  Show folder\n</Button>', ['Show folder']],
  [
    '<p title="Some hint" className="big row">Skipped when <Chip /> is left out</p>',
    ['Skipped when {0} is left out', 'Some hint'],
  ],
  [template("Serving #{n} #{n === 1 ? 'tool' : 'tools'}"), ['Serving {0} tool', 'Serving {0} tools']],
  ["count(n, 'row')", ['{0} rows']],
  ["key === 'Delete' || ['Home', 'End'].includes(key) || log.warn('It broke.') || find('done')", []],
])('finds the texts in %s', (source, keys) => {
  expect(keysIn(source)).toEqual(keys);
});

it('rewrites only literals, and those inside them', () => {
  const catalog = new Map([
    ['Saved {0}.', '已保存{0}。'],
    ['the flow', '流程'],
  ]);
  const code = wrapTexts(
    'renderer/a.ts',
    `toast(${template("Saved #{title || 'the flow'}.")}, title, 'Not known.')`,
    catalog,
  );
  expect(code).toContain(
    `toast(__say("Saved {0}.","已保存{0}。", [(title || __say("the flow","流程", []))]), title, 'Not known.')`,
  );
});
