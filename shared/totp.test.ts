import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AppError } from './problem';
import { Authenticator } from './totp';

/** The key of RFC 6238's examples. */
const KEY = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

test.each([
  KEY,
  ' gezd gnbv gy3t qojq\ngezd\u00a0gnbv-gy3t-qojq\u200b ',
  `${KEY}====`,
  `otpauth://totp/Acme%20Ltd:maria@example.com?secret=${KEY.toLowerCase()}&issuer=Acme Ltd`,
  `OTPAUTH://TOTP/?issuer=100%&Secret=GEZD+GNBV%20${KEY.slice(8)}%3D&algorithm=sha1`,
])('a key can be pasted as %j', (pasted) => {
  const authenticator = new Authenticator(pasted);
  expect(authenticator.codeAt(59_000)).toEqual({ code: '287082', msLeft: 1000 });
  expect(authenticator.link).toBe(new Authenticator(KEY).link);
});

test('a link’s own settings are kept', () => {
  const { link } = new Authenticator(`otpauth://totp/x?secret=${KEY}&digits=8&period=60`);
  expect(new Authenticator(link).codeAt(61_000)).toEqual({ code: '94287082', msLeft: 59_000 });
});

test.each([
  ['', 'is empty'],
  ['123 456', 'That is a code'],
  ['GEZD GNBV', 'at least 16'],
  [`${KEY}1`, 'digits 2 to 7'],
  [`otpauth://hotp/x?secret=${KEY}&counter=1`, 'change with the time'],
  ['otpauth-migration://offline?data=abc', 'change with the time'],
  ['otpauth://totp/x?issuer=y', 'is empty'],
  [`otpauth://totp/x?secret=${KEY}&period=0`, 'cannot make'],
  [`otpauth://totp/x?secret=${KEY}&algorithm=MD5`, 'cannot make'],
])('%j is refused with its cause', (pasted, cause) => {
  expect(() => new Authenticator(pasted)).toThrow(cause);
});

test('any text gives codes, or an error that does not repeat the key', () => {
  const start = fc.constantFrom('', KEY, 'otpauth://totp/x?secret=', `otpauth://totp/x?secret=${KEY}&digits=`);
  fc.assert(
    fc.property(start, fc.string(), (head, tail) => {
      let outcome: unknown;
      try {
        outcome = new Authenticator(new Authenticator(head + tail).link).codeAt(0).code;
      } catch (error) {
        outcome = error;
      }
      if (outcome instanceof AppError) expect(JSON.stringify(outcome.problem)).not.toContain(KEY);
      else expect(outcome).toMatch(/^\d{4,10}$/);
    }),
    { seed: 5 },
  );
});
