import { expect, test } from 'vitest';
import { isStableClass, isStableId } from './stable';

test('ids that a framework made up are not relied on', () => {
  const made = [
    ':r1:',
    '_r_a_',
    'mui-12',
    'ember345',
    'react-select-2-input',
    'rc_select_0',
    'radix-abc',
    'row-7',
    'f3a9c1e0',
  ];
  expect(made.filter(isStableId)).toEqual([]);
  const chosen = ['email', 'user_name', 'qsearch__in', 'order[quantity]', 'address1', 'searchBox'];
  expect(chosen.filter(isStableId)).toEqual(chosen);
});

test('hashed and state classes are not relied on', () => {
  const made = [
    'css-1x9k2a',
    'sc-bdVaJa',
    'kXyZqW',
    'Button_root__3xK9f',
    'is-open',
    'Mui-focused',
    'active',
    'hover:underline',
  ];
  expect(made.filter(isStableClass)).toEqual([]);
  const chosen = ['issue-title', 'MuiButton-root', 'card__price', 'btn'];
  expect(chosen.filter(isStableClass)).toEqual(chosen);
});
