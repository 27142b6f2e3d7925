/** Recognising fields that hold secrets. */
import { lineage, textOf } from './dom';
import { isField, nameOf } from './naming';
import type { FieldFacts } from './protocol';

const CODE_WORDS =
  /\b(otp|totp|2fa|mfa|passcode|one.time|(verification|authentication|authenticator|sms) code)\b|验证码/i;
/** A field with one of these names holds a code only if the text around it says so. */
const VAGUE_NAME = /^((enter|the|your|security|login|app|\d.digit) )*(code|token)\b/i;
const SECOND_FACTOR =
  /authenticator|authentication (app|code)|(two|2|multi).(factor|step)|\b2fa\b|one.time (code|pass)|verification code/i;
const FORM_CHARS = 600;
const SECRET_WORDS = /\b(password|passphrase|api.?key|secret|access.token|cvv|cvc|card.?number)\b/i;

/** "Show password" turns the field into a text field, and it is a password still. */
const oncePasswords = new WeakSet<Node>();

export function rememberPassword(field: Node): void {
  oncePasswords.add(field);
}

function isInCodeForm(field: HTMLInputElement): boolean {
  if (field.maxLength !== 1 && !VAGUE_NAME.test(nameOf(field) || field.name)) return false;
  for (const around of lineage(field).slice(1, 7)) {
    const text = textOf(around);
    if (text.length > FORM_CHARS) return false;
    if (SECOND_FACTOR.test(text)) return true;
  }
  return false;
}

export function secretKind(field: Element): FieldFacts['secret'] {
  if (!(field instanceof HTMLInputElement) || !isField(field)) return undefined;
  const autocomplete = field.getAttribute('autocomplete') ?? '';
  const words = `${nameOf(field)} ${field.name.replace(/[_-]/g, ' ')}`;
  if (autocomplete.includes('one-time-code') || CODE_WORDS.test(words) || isInCodeForm(field)) return 'code';
  if (/cc-(number|csc)/.test(autocomplete)) return 'other';
  if (field.type === 'password') rememberPassword(field);
  const isMasked = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));
  if (oncePasswords.has(field) || isMasked || autocomplete.includes('password')) {
    if (SECRET_WORDS.test(words) && !/pass/i.test(words)) return 'other';
    // Sign-in forms say "new-password" too, to keep browsers from filling them.
    return /\b(new|confirm|repeat|retype)\b/i.test(words) ? 'new-password' : 'password';
  }
  return field.type !== 'search' && !/search|filter/i.test(words) && SECRET_WORDS.test(words) ? 'other' : undefined;
}

export function isSecretField(element: Element): boolean {
  return secretKind(element) !== undefined;
}
