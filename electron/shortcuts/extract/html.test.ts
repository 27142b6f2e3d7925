import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SEEDED } from '../../../shared/testing';
import { extract, learnExtraction, type Sample, whyNoExtraction, widenExtraction } from '.';
import { RELATIVE_TIMES } from './relative-times';
import { columns, escaped, flowOf, learnt, page, readStep, rowsFlow, rowsStep, SITE } from './testing';

type Firm = [name: string, city: string];
const A: Firm[] = [
  ['Acme', 'Leeds'],
  ['Zeta & Co', 'York'],
  ['Bolt', 'Bath'],
];
const B: Firm[] = [
  ['Globex', 'Hull'],
  ['Anvil', 'Ely'],
];
const C: Firm[] = [
  ['Müller <订单>', 'Köln'],
  ['Initech', 'Rye'],
];

const row = ([name, city]: Firm) =>
  `<tr class=firm data-state=open><td><a href="../f/${encodeURIComponent(name)}">\n ${escaped(name)}</a><td>${escaped(city)}</tr>`;
const table = (firms: Firm[]) =>
  `<table><thead><tr><th>Name<th>City</thead><tbody>${firms.map(row).join('')}</tbody></table>`;
const rowsOf = (firms: Firm[]) =>
  firms.map(([name, city]) => ({ name, city, link: `${SITE}/f/${encodeURIComponent(name)}` }));
function search(word: string, firms: Firm[], change = (html: string) => html): Sample {
  const html = `<header><a href=/out>Sign out</a> maria@shop.example</header><input type=hidden value=tok${word}><h1>Results for ${word}</h1><p>Firms: ${firms.length}</p>${table(firms)}<footer></footer>`;
  return page(change(html), { rows: rowsOf(firms) }, { inputs: [word] });
}
const FLOW = rowsFlow('name', 'city', 'link');
const SAMPLES = [search('aa', A), search('bb', B)];
const known = learnt(SAMPLES, FLOW);
const swap = (from: string, to: string) => (html: string) => html.replace(from, to);
const below = (more: string) => swap('<footer>', `<footer>${more}`);
const SURPRISE = { surprise: expect.any(String) };

const CHANGES: Record<string, (html: string) => string> = {
  'a new class on a row': swap('class=firm', 'class="firm gone"'),
  'a hidden row': swap('class=firm', 'class=firm hidden'),
  'a style on a row': swap('class=firm', 'class=firm style="opacity: 0"'),
  'another state': swap('=open', '=closed'),
  'a struck-out cell': swap('</a><td>', '</a><td><s>Old</s>'),
  'a further cell': swap('</a><td>', '</a><td>New<td>'),
  'swapped headings': swap('Name<th>City', 'City<th>Name'),
  'a hidden list': swap('<table>', '<table class=old>'),
  'another table above': swap('<table>', `${table(B)}<table>`),
  'a correction': swap('Results for cc', 'Results for bb'),
  'a banner': swap('<h1>', '<div class=tip>Did you mean dd?</div><h1>'),
  'other words in a known place': swap('Firms:', 'Similar firms:'),
  'a sign-out': swap('Sign out', 'Sign in'),
  'a password field': below('<input type=password>'),
  'a next link': below('<a href="?page=2">Next</a>'),
  'a script': below('<script>sort()</script>'),
  'no rows': (html) => html.replace(/<tbody>.*<\/tbody>/s, '<tbody></tbody>'),
};

describe('a table', () => {
  it('reads new rows, with whole links and white space as shown', () => {
    expect(extract(known, search('cc', C))).toEqual({ result: { rows: rowsOf(C) } });
  });

  it.each(Object.entries(CHANGES))('is surprised by %s', (_, change) => {
    expect(extract(known, search('cc', C, change))).toEqual(SURPRISE);
  });

  it('stores none of the page’s words', () => {
    expect(JSON.stringify(known)).not.toMatch(/maria|tokaa|Acme|Leeds|Results|shop\.example/);
  });

  it('widens with a harmless novelty, and gives up at a contradiction', () => {
    const marked = search('cc', C, swap('class=firm', 'class="firm new"'));
    expect(extract(widenExtraction(known, marked) ?? known, marked)).toEqual({ result: marked.result });
    const filtered = { ...marked, result: { rows: rowsOf(C.slice(1)) } };
    expect(widenExtraction(known, filtered)).toBeUndefined();
    expect(learnExtraction([...SAMPLES, filtered], FLOW)).toBeUndefined();
  });

  it('keeps to short answers once one has turned out to be a first page', () => {
    const paged = { ...search('cc', A), result: { rows: rowsOf([...A, ...C]) } };
    const wiser = learnt([search('aa', A), search('bb', B), paged], FLOW);
    expect(extract(wiser, paged)).toEqual(SURPRISE);
    expect(extract(wiser, search('dd', C))).toEqual({ result: { rows: rowsOf(C) } });
  });

  it('minds a total in a place that it knows', () => {
    const counted = (firms: Firm[], total = firms.length) =>
      search('x', firms, below(`<p>1–${firms.length} of ${total}</p>`));
    const extraction = learnt([counted(A), counted(B)], FLOW);
    expect(extract(extraction, counted(C))).toHaveProperty('result');
    expect(extract(extraction, counted(C, 9))).toEqual({ surprise: 'The site has more rows than this answer holds.' });
  });

  it('takes neither a form’s arrow nor a row’s own count for a sign of more', () => {
    const busy = (firms: Firm[]) =>
      search(
        'x',
        firms.map(([name]) => [name, '90 hits']),
        below('<form><button type=submit>&gt;</button></form>'),
      );
    expect(extract(learnt([busy(A), busy(B)], FLOW), busy(A))).toEqual({ result: busy(A).result });
  });

  it('does not choose between two cells that have always agreed', () => {
    const twice = (pairs: Firm[]) => page(table(pairs), { rows: pairs.map(([name]) => ({ name })) });
    const extraction = learnt(
      [
        twice([
          ['a', 'a'],
          ['b', 'b'],
        ]),
        twice([['c', 'c']]),
      ],
      rowsFlow('name'),
    );
    expect(extract(extraction, twice([['d', 'e']]))).toEqual({
      surprise: 'The site’s answer can be read in more than one way.',
    });
  });

  it('names a column that the answer lacks', () => {
    const samples = [A, B].map((firms) =>
      page(table(firms), { rows: firms.map(([name]) => ({ name, stock: 'yes' })) }),
    );
    expect(whyNoExtraction(samples, rowsFlow('name', 'stock'))).toContain('“stock”');
  });

  it('reads random rows exactly, and after any changes exactly or not at all', () => {
    const text = fc
      .string({ unit: fc.constantFrom(...'ab Z9&<>"\'é订\n\u00a0'), minLength: 1 })
      .map((each) => `x${each}x`);
    const shown = (each: string) => each.replace(/\s+/g, ' ');
    fc.assert(
      fc.property(
        fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 8 }),
        fc.subarray(Object.values(CHANGES), { maxLength: 2 }),
        (firms, changes) => {
          const read = extract(
            known,
            search('cc', firms, (html) => changes.reduce((each, change) => change(each), html)),
          );
          const rows = rowsOf(firms).map(({ name, city, link }) => ({ name: shown(name), city: shown(city), link }));
          // A style sheet may keep the breaks in a text.
          const hasBreak = firms.flat().some((each) => each.includes('\n'));
          expect(read).toEqual(changes.length > 0 || hasBreak ? SURPRISE : { result: { rows } });
        },
      ),
      SEEDED,
    );
  });
});

describe('other shapes', () => {
  /** Learns from all but the last, which it must then read. */
  function expectLast(samples: Sample[], flow: Parameters<typeof learnt>[1]): void {
    const last = samples.at(-1) as Sample;
    expect(extract(learnt(samples.slice(0, -1), flow), last)).toEqual({ result: last.result });
  }

  it('reads terms with their descriptions, captions, tags and empty cells', () => {
    const tags = (name: string) => (name.length > 5 ? ['big', name.slice(0, 2)] : []);
    const list = (firms: Firm[]) =>
      page(
        `<dl>${firms
          .map(
            ([name, city]) =>
              `<dt>${escaped(name)}</dt><dd><p>City: ${city}</p>${tags(name)
                .map((tag) => `<b class=tag>${tag}</b>`)
                .join('')}</dd>`,
          )
          .join('')}</dl>`,
        {
          rows: firms.map(([name, city]) => ({ name, city, tags: tags(name).join(', ') })),
        },
      );
    expectLast([A, B, C].map(list), rowsFlow('name', 'city', 'tags'));
  });

  it('reads a value and a panel beside a list', () => {
    const flow = flowOf(
      rowsStep('name', 'city', 'link'),
      readStep('count', { as: 'text' }),
      readStep('top', { as: 'panel', columns: columns('boss') }),
    );
    const all = (firms: Firm[], boss: string) =>
      page(`<p id=n>${firms.length} firms</p><dl><dt>Boss<dd>${boss}</dl>${table(firms)}`, {
        rows: rowsOf(firms),
        count: `${firms.length} firms`,
        top: [{ boss }],
      });
    expectLast([all(A, 'Ann'), all(B, 'Bo'), all(C, 'Cy')], flow);
    expect(extract(learnt([all(A, 'Ann'), all(B, 'Bo')], flow), all(C, 'Not found'))).toEqual(SURPRISE);
  });

  it('reads a fragment, bare or wrapped in JSON', () => {
    const bare = (firms: Firm[]) => page('', { rows: rowsOf(firms) }, { body: firms.map(row).join('') });
    expectLast([A, B, C].map(bare), FLOW);
    const wrapped = (firms: Firm[], more = false) => ({
      ...bare(firms),
      body: JSON.stringify({ html: bare(firms).body, more }),
      contentType: 'application/json',
    });
    expectLast(
      [A, B, C].map((firms) => wrapped(firms)),
      FLOW,
    );
    expect(extract(learnt([wrapped(A), wrapped(B)], FLOW), wrapped(C, true))).toEqual(SURPRISE);
  });

  it('words a time as the page’s element does, in units that it has seen', () => {
    const at = Date.parse('2026-03-20T12:00:00Z');
    const aged = (hours: number, age: string) =>
      page(
        `<relative-time datetime="${new Date(at - hours * 3_600_000).toISOString()}">then</relative-time>`,
        { age },
        { at },
      );
    const flow = flowOf(readStep('age', { as: 'text' }));
    const samples = [aged(2, '2 hours ago'), aged(5, '5 hours ago')];
    expectLast([...samples, aged(7, '7 hours ago')], flow);
    expect(extract(learnt(samples, flow), aged(72, ''))).toEqual(SURPRISE);
  });

  it.each([
    [30 / 3600, 'now'],
    [21.5, 'yesterday'],
    [37, '2 days ago'],
    [135, 'last week'],
    [260, '2 weeks ago'],
  ])('words %d hours as Gitea does: %s', (hours, words) => {
    const at = Date.parse('2026-12-25T22:26:00Z');
    const setting = { at, locale: 'en-US', timeZone: 'UTC', url: SITE };
    expect(RELATIVE_TIMES['ago earlier']?.(new Date(at - hours * 3_600_000).toISOString(), setting)).toBe(words);
  });

  it('decodes bytes by the declared charset, and refuses damaged ones', () => {
    const firms: Firm[] = [['Müller', 'Köln']];
    const sample = search('cc', firms);
    const body = Buffer.from(sample.body as string, 'latin1');
    expect(extract(known, { ...sample, body, contentType: 'text/html; charset=ISO-8859-1' })).toEqual({
      result: sample.result,
    });
    expect(extract(known, { ...sample, body })).toEqual({ surprise: expect.stringContaining('letters') });
  });

  it('refuses answers that are too large or too deep', () => {
    expect(extract(known, page('x'.repeat(5_000_000)))).toEqual({ surprise: expect.stringContaining('5 MB') });
    expect(extract(known, search('cc', Array(1001).fill(['a', 'b'])))).toEqual({
      surprise: expect.stringContaining('1000 rows'),
    });
    expect(extract(known, page('<div>'.repeat(50_000)))).toEqual({ surprise: expect.stringContaining('nested') });
  });
});
