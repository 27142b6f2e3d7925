import { expect, test } from 'vitest';
import { matchOptions } from './picking';

const OPTIONS = ['Niger', 'Nigeria', 'Paris, France', 'Paris, Texas', 'Lyon, France', 'Create “Rome”'];

test.each([
  ['niger', ['Niger']],
  ['Lyon', ['Lyon, France']],
  ['Paris', ['Paris, France', 'Paris, Texas']],
  ['Nig', []],
  ['Rome', []],
  ['', []],
])('“%s” matches %j', (wanted, matches) => expect(matchOptions(OPTIONS, wanted, false)).toEqual(matches));
