import { expect, test } from 'vitest';
import { columnsOf, type Reading } from '../../shared/reading';
import type { Row } from '../../shared/run';
import type { Deed } from './journal';
import { namedReading } from './reads';
import { dropRepeatedReads } from './repeated-reads';

const VALUES: Row = { Name: 'Acme', City: 'Leeds', Code: '0012' };

function read(key: string, reading: Reading, preview: string | Row[], y = 0): Deed {
  const box = { x: 0, y, width: 100, height: reading.as === 'text' ? 10 : 100 };
  const fingerprint = { tag: 'div', role: '', attributes: {}, classes: [], shape: 'div', box };
  const target = { label: key, locators: [{ by: 'css' as const, path: `#${key}` }], fingerprint };
  return { kind: 'read', subject: { key, box, nature: 'control', target }, reading, preview } as Deed;
}

function panel(labels: Record<string, string>, key = 'panel', y = 0): Deed {
  const columns = Object.entries(labels).map(([source, label], at) => ({ name: `column_${at}`, source, label }));
  const row = Object.fromEntries(columns.map(({ name, source }) => [name, VALUES[source] ?? '']));
  return read(key, { as: 'panel', columns }, [row], y);
}

function returned(...deeds: Deed[]): unknown[] {
  const items = deeds.map((deed, at) => ({ entry: { id: `${at}`, deed, at, tab: 0, url: '/', origin: '' } }));
  const before = structuredClone(items);
  const kept = dropRepeatedReads(items).flatMap(({ entry: { deed } }) => (deed.kind === 'read' ? deed : []));
  expect(items).toEqual(before);
  return kept.map((deed) => (columnsOf(deed.reading).length > 0 ? namedReading(deed).preview[0] : deed.preview));
}

const whole = panel({ Name: 'Name', City: 'City' });
const city = read('city', { as: 'text' }, 'Leeds', 20);
const acme = { name: 'Acme', city: 'Leeds' };

test('what is pointed at twice is returned once', () => {
  expect(returned(whole, whole, whole)).toEqual([acme]);
  expect(returned(city, read('other', { as: 'text' }, 'Leeds', 40), city)).toEqual(['Leeds', 'Leeds']);
  expect(returned(whole, city)).toEqual([acme]);
  expect(returned(city, whole)).toEqual([acme]);
  expect(returned(panel({ City: 'City' }, 'inner'), whole)).toEqual([acme]);
});

test('the columns and names of both pointings are kept', () => {
  expect(returned(panel({ Name: 'Firm', City: 'City' }), panel({ Code: 'Code', Name: 'Name', City: 'Town' }))).toEqual([
    { firm: 'Acme', town: 'Leeds', code: '0012' },
  ]);
});

test('another panel, another kind of result, a later state and a value for a later step all stay', () => {
  expect(returned(whole, panel({ Name: 'Name', City: 'City' }, 'second', 300))).toEqual([acme, acme]);
  expect(returned(city, read('city', { as: 'text', attribute: 'title' }, 'Leeds', 20))).toHaveLength(2);
  expect(returned(whole, { kind: 'history', go: 'reload' }, whole)).toEqual([acme, acme]);
  expect(returned(whole, city, { kind: 'open', url: '/weather?q=Leeds' })).toEqual([acme, 'Leeds']);
});
