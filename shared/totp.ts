/** Authenticator keys, and the codes that they give (TOTP). */
import { Secret, TOTP, URI } from 'otpauth';
import { AppError } from './problem';

const KEY_CHARS = { least: 16, most: 2000 };
const WHERE = 'The site shows it when you set up an authenticator app, often behind “Can’t scan the code?”.';

function wrong(message: string): AppError {
  return new AppError('usage', message, { advice: WHERE });
}

function secretOf(text: string): Secret {
  const letters = text.replace(/[\s\p{Cf}-]|=+\s*$/gu, '').toUpperCase();
  if (letters === '') throw wrong('The key is empty.');
  if (/^\d{6,8}$/.test(letters)) throw wrong('That is a code. ShowOnce needs the key that the codes are made from.');
  if (/[^A-Z2-7]/.test(letters)) throw wrong('A key holds only the letters A to Z and the digits 2 to 7.');
  if (letters.length < KEY_CHARS.least) throw wrong(`A key has at least ${KEY_CHARS.least} letters and digits.`);
  return Secret.fromBase32(letters);
}

function fromLink(link: string): TOTP {
  if (!/^otpauth:\/\/totp\//i.test(link)) throw wrong('That link is not for codes that change with the time.');
  const given = new Map([...new URLSearchParams(link.split('?')[1])].map(([name, text]) => [name.toLowerCase(), text]));
  const settings = new URLSearchParams({ secret: secretOf(given.get('secret') ?? '').base32 });
  for (const name of ['algorithm', 'digits', 'period']) if (given.get(name)) settings.set(name, given.get(name) ?? '');
  try {
    const totp = URI.parse(`otpauth://totp/key?${settings}`) as TOTP;
    if (totp.digits >= 4 && totp.digits <= 10 && totp.period <= 300) return totp;
  } catch {
    // Said below, in words that do not repeat the link.
  }
  throw wrong('That link asks for a kind of code that ShowOnce cannot make.');
}

/** Takes a key as people copy it: in groups, in lower case, or inside an otpauth:// link. */
export class Authenticator {
  private readonly totp: TOTP;

  constructor(pasted: string) {
    const text = pasted.trim();
    if (text.length > KEY_CHARS.most) throw wrong('That is too long for a key.');
    this.totp =
      /^otpauth/i.test(text) && text.includes(':')
        ? fromLink(text)
        : new TOTP({ label: 'key', secret: secretOf(text) });
  }

  /** The same for every way of writing one key. */
  get link(): string {
    return this.totp.toString();
  }

  get key(): string {
    return this.totp.secret.base32;
  }

  get periodMs(): number {
    return this.totp.period * 1000;
  }

  codeAt(timestamp: number): { code: string; msLeft: number } {
    return { code: this.totp.generate({ timestamp }), msLeft: this.totp.remaining({ timestamp }) };
  }
}
