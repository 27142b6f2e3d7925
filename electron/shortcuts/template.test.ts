import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillRequest, isSameRequest, type PlainRequest, templateOf } from './template';

const SITE = 'https://shop.example';
const anyText = fc.string({ unit: 'grapheme', minLength: 1 });
const RUNS = { seed: 6, numRuns: 200 };

function learn(page: (word: string) => PlainRequest, [a, b] = ['acme', 'globex']) {
  return templateOf([page(a), { word: a }], [page(b), { word: b }], ['word']);
}

test('any value stays one parameter of the query, spelled as a form would', () => {
  const page = (word: string) => ({ url: `${SITE}/find?${new URLSearchParams({ q: word, sort: 'a b' })}` });
  const template = learn(page, ["O'Brien & Sons", 'Tür (alt)']);
  fc.assert(
    fc.property(anyText, (word) => {
      const filled = template && fillRequest(template, { word });
      expect([...new URL(filled?.url ?? '').searchParams]).toEqual([
        ['q', word],
        ['sort', 'a b'],
      ]);
      expect(isSameRequest(page(word), filled)).toBe(true);
    }),
    RUNS,
  );
});

test('any value stays one text of a JSON body', () => {
  const sent = (word: string) => ({ query: 'query($q:String){find(q:$q){{name}}}', variables: { word } });
  const template = learn((word) => ({ url: `${SITE}/graphql`, body: JSON.stringify(sent(word)) }));
  fc.assert(
    fc.property(anyText, (word) => {
      expect(JSON.parse((template && fillRequest(template, { word })?.body) ?? '')).toEqual(sent(word));
    }),
    RUNS,
  );
});

test('a value cannot leave its part of the path, or choose the site', () => {
  const template = learn((word) => ({ url: `${SITE}/firms/${word}/orders` }));
  expect(template && fillRequest(template, { word: 'a/b?c' })?.url).toBe(`${SITE}/firms/a%2Fb%3Fc/orders`);
  expect(template && fillRequest(template, { word: '..' })).toBeUndefined();
  expect(learn((word) => ({ url: `https://${word}.example/` }))).toBeUndefined();
});

test('a word that the address also holds for another reason stays there', () => {
  expect(learn((word) => ({ url: `${SITE}/acme/find?q=${word}` }))?.url).toBe(`${SITE}/acme/find?q={{word}}`);
});

test('ids and signatures rule a template out, and a cache buster does not', () => {
  expect(learn((word) => ({ url: `${SITE}/find?id=${word.length}` }))).toBeUndefined();
  expect(learn((word) => ({ url: `${SITE}/find?q=${word}&sig=${word.length}` }))).toBeUndefined();
  expect(learn(() => ({ url: `${SITE}/all` }))).toBeUndefined();
  expect(learn((word) => ({ url: `${SITE}/find?q=${word}&_=176000000${word.length}` }))?.url).toBe(
    `${SITE}/find?q={{word}}`,
  );
});

test('a page that forgets to encode has not sent the same request', () => {
  expect(isSameRequest({ url: `${SITE}/?q=a&b` }, { url: `${SITE}/?q=a%26b` })).toBe(false);
});
