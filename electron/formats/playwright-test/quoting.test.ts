import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Flow } from '../../../shared/flow';
import type { Step } from '../../../shared/steps';
import type { Target } from '../../../shared/target';
import { literal, toTemplate } from '../../../shared/template';
import { searchFlow } from '../../mcp/testing';
import { HELPERS } from './helpers';
import { comment, interpolated, key, member, quote } from './quoting';
import { writeTest } from './test-file';

const BANNED = /waitForTimeout|waitForLoadState|waitForNavigation|evaluate/;
// biome-ignore-start lint/suspicious/noTemplateCurlyInString: it must stay text.
const PIECES = [
  ...'\'"`\\${}\n\r\t\u2028\u2029\u202e\0\u001e\u00ad /*',
  ...['\ud83d', '\ude00', '${boom()}', '*/', '\nboom();', 'evaluate', 'valuate', 'waitForTimeout', 'waitForNavigation'],
];
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: as above.
const awkward = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 2 })), { maxLength: 12 })
  .map((pieces) => pieces.join(''));
const check = (property: Parameters<typeof fc.assert>[0], numRuns = 500) => fc.assert(property, { seed: 7, numRuns });
/** As it is after being saved as UTF-8. */
const run = (code: string, globals = {}) => runInNewContext(Buffer.from(code).toString(), globals);

describe('text in generated code', () => {
  test('a string gives back its text, on one line', () =>
    check(
      fc.property(awkward, (text) => {
        expect(run(quote(text))).toBe(text);
        expect(quote(text)).not.toMatch(BANNED);
        expect(quote(text)).not.toMatch(/\p{Cc}/u);
      }),
    ));

  test('a template gives back its text with the values in place', () =>
    check(
      fc.property(fc.array(awkward, { minLength: 1, maxLength: 4 }), awkward, (texts, value) => {
        const parts = texts.flatMap((text, at) => (at === 0 ? [{ text }] : [{ input: 'value' }, { text }]));
        const code = interpolated(toTemplate(parts), (name) => name);
        expect(run(code, { value })).toBe(texts.join(value));
        expect(code).not.toMatch(BANNED);
      }),
    ));

  test('a comment runs nothing and hides nothing', () =>
    check(
      fc.property(awkward, (text) => {
        expect(run(`${comment(text)}\n7`)).toBe(7);
        expect(comment(text)).not.toMatch(BANNED);
      }),
    ));

  test.each(['query', 'class', 'evaluate', 'constructor'])('an input may be named %s', (name) => {
    const code = `const inputs = { ${key(name)}: 7 }; ${member('inputs', name)}`;
    expect(run(code)).toBe(7);
    expect(code).not.toMatch(BANNED);
  });

  test('a name matches itself and no longer one', () => {
    const exactly = run(`${transformSync(HELPERS.exactly, { loader: 'ts' }).code}; exactly`);
    check(
      fc.property(awkward, (text) => {
        expect(exactly(text).test(text)).toBe(true);
        expect(exactly(text).test(`${text} draft`)).toBe(false);
      }),
    );
  });
});

function button(name: string): Target {
  const box = { x: 0, y: 0, width: 50, height: 20 };
  const fingerprint = { tag: 'button', role: 'button', name, attributes: {}, classes: [], shape: 'div>button', box };
  return { label: literal(name), locators: [{ by: 'role', role: 'button', name }], fingerprint };
}

function flowWith(text: string, changes: Partial<Flow> = {}): Flow {
  const [target, value] = [button(text), `${literal(text)} {{query}}`];
  const condition = { is: 'text', text: value } as const;
  const dialogs = [{ type: 'prompt', message: text, accept: true, text: value }];
  const requests = [{ method: text, address: text, required: true }];
  const inRow = { ...target, holds: { in: 'row', text: value, recorded: text } } as const;
  const steps: Step[] = [
    { id: 'a', kind: 'open', url: 'https://shop.example/?q={{query}}', note: text },
    { id: 'b', kind: 'type', target: { ...target, frames: [target] }, value, effects: { requests } },
    { id: 'c', kind: 'click', target: inRow, optional: true, onlyIf: condition, effects: { dialogs, requests } },
    { id: 'd', kind: 'pick', target, value, option: { tag: text, className: text } },
    { id: 'e', kind: 'choose', target, value },
    { id: 'f', kind: 'press', key: text },
    { id: 'g', kind: 'secret', target, secret: 'evaluate', site: text },
    { id: 'h', kind: 'read', target, name: 'evaluate', reading: { as: 'text' } },
    { id: 'i', kind: 'stop', condition, message: `${value}{{evaluate}}` },
    { id: 'j', kind: 'date', value },
  ];
  const inputs = [{ name: 'query', label: text, description: text, type: 'text', example: text } as const];
  return searchFlow('find', 'https://shop.example/', { title: text, description: text, inputs, steps, ...changes });
}

describe('a whole test', () => {
  test('is one test in one describe, whatever the flow’s texts hold', () =>
    check(
      fc.property(awkward, (text) => {
        const file = writeTest(flowWith(text)).text;
        const declared: string[] = [];
        const declare = Object.assign((name: string) => declared.push(name), {
          use: () => undefined,
          describe: (title: string, body: () => void) => declared.push(title) && body(),
        });
        const { code } = transformSync(`${file}\nseen(inputs.query);`, { loader: 'ts', format: 'cjs' });
        const seen = (value: string): number => declared.push(value);
        run(code, {
          require: () => ({ test: declare, expect: { configure: () => undefined } }),
          process: { env: {} },
          seen,
        });
        expect(declared).toEqual([text, 'find', text]);
        expect(file).not.toMatch(BANNED);
        expect(file.match(/^ +\/\/ Step \d+: /gm)).toHaveLength(10);
      }),
      60,
    ));

  test('names the step that it cannot write, and the variables that it reads', () => {
    const { gaps, text, variables } = writeTest(flowWith('Go'));
    expect(gaps).toMatchObject([{ number: 10, stops: true, sentence: 'Pick the date “Go [query]” in the calendar' }]);
    expect(text).toContain("notWritten('Step 10');");
    expect(variables).toEqual(['SHOWONCE_SECRET_EVALUATE']);
  });

  test('finds a button beside its count, unless a number tells it from another', () => {
    const label = run(`${transformSync(HELPERS.exactly + HELPERS.label, { loader: 'ts' }).code}; label`);
    const names = ['Open', '48 Open', 'Open 1,200', 'Open (3)', 'Open [alt-o]', 'Open [draft]', 'Open all', 'Reopen'];
    expect(names.filter((name) => label('Open').test(name))).toEqual(names.slice(0, 5));
    const clicking = (target: Target): string =>
      writeTest(flowWith('Go', { steps: [{ id: 'a', kind: 'click', target }] })).text;
    const plain = button('Page');
    expect(clicking(plain)).toContain("getByRole('button', { name: label('Page') })");
    const rivals = [button('Page 2').fingerprint];
    expect(clicking({ ...plain, fingerprint: { ...plain.fingerprint, rivals } })).toContain("exactly('Page')");
  });

  test('has a file name that Windows takes', () => {
    const names = ['find_orders', 'con', 'lpt1'].map((name) => writeTest(flowWith('Go', { name })).fileName);
    expect(names).toEqual(['find-orders.spec.ts', 'file_con.spec.ts', 'file_lpt1.spec.ts']);
  });
});
