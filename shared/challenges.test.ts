import { expect, test } from 'vitest';
import { challengeWorded, isSignInAddress } from './challenges';

test.each([
  ['Checking your browser before accessing example.com', false, 'captcha'],
  ['example.com\nVerify you are human by completing the action below.', false, 'captcha'],
  ['Making sure you’re not a bot!', false, 'captcha'],
  ['We’ve sent a code to ••• 42.', true, 'code'],
  ['Enter the 6-digit code', true, 'code'],
  ['Approve sign in request\nOpen your Authenticator app', false, 'push'],
  ['We emailed you a magic link', false, 'push'],
  ['Enter the product code', true, undefined],
  ['Your discount code was sent by post', false, undefined],
  ['No results for “checking your browser”', true, undefined],
  ['This site is protected by reCAPTCHA', true, undefined],
  ['Order 12 is waiting for approval', false, undefined],
])('“%s” (with a field: %s) asks for %s', (text, hasField, kind) => {
  expect(challengeWorded(text, hasField)?.kind).toBe(kind);
});

test('addresses of signing in are told from others', () => {
  const signIn = [
    'https://login.example.com/',
    'https://x.example/o?client_id=1&redirect_uri=2',
    'https://x.example/a?SAMLRequest=1',
    'https://x.example/users/sign_in',
    'https://x.example/#/login',
  ];
  const others = ['https://x.example/authors/12', 'https://x.example/cases?next=/login', 'about:blank', ''];
  expect([...signIn, ...others].filter(isSignInAddress)).toEqual(signIn);
});
