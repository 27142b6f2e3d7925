import { expect, test } from 'vitest';
import { labelsFor, type Unnamed } from './column-labels';

const field = (texts: string[], more: Partial<Unnamed> = {}): Unnamed => ({
  texts,
  links: [],
  hints: [],
  lead: '',
  followsTitle: false,
  ...more,
});

test.each<[string, string[], Partial<Unnamed>?]>([
  ['status', ['In stock', 'Sold out']],
  ['rating', ['★★★★☆', '4.5 out of 5']],
  ['version', ['v1.2', '10.0.3']],
  ['code', ['0012', 'INV-204']],
  ['price', ['$4.00', '$12.50', 'Free']],
  ['duration', ['5 min read', '1 h 20 min']],
  ['address', ['12 High Street, Leeds']],
  ['description', ['A rope for all weathers', 'Strong']],
  ['updated', ['Updated last week']],
  ['author', ['Ann Lee'], { lead: 'Posted by' }],
  ['category', ['Garden'], { links: ['/category/garden'] }],
  ['location', ['Leeds'], { hints: ['fa fa-map-marker'] }],
  ['subtitle', ['Leeds'], { followsTitle: true }],
  ['details', ['Leeds']],
])('a field is called %s', (label, texts, more) => {
  expect(labelsFor([field(texts, more)], ['title'])).toEqual([label]);
});

test('fields of which nothing is known get names that differ', () => {
  const fields = [field(['Pays on time']), field(['Leeds']), field(['North'])];
  expect(labelsFor(fields, ['title', 'Description'])).toEqual(['details', 'note', 'more details']);
  expect(labelsFor([field(['Acme'])], [])).toEqual(['item']);
});
