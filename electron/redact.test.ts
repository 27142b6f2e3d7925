import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../shared/testing';
import { redactorFor } from './redact';

test('a secret is gone from nested data, plain or as an address writes it', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 8 }), (secret) => {
      const data = { rows: [{ plain: `«${secret}»`, link: `«${encodeURIComponent(secret)}»` }] };
      expect(redactorFor([secret])(data)).toEqual({ rows: [{ plain: '«•••»', link: '«•••»' }] });
    }),
    SEEDED,
  );
});

test('ordinary text that a short password or a preference cookie happens to match is kept', () => {
  const redact = redactorFor(['demo', 'admin'], [{ value: 'Europe/Amsterdam', httpOnly: false }], 'admin');
  expect(redact('demo, demolition, admin, Europe/Amsterdam')).toBe('•••, demolition, admin, Europe/Amsterdam');
});
