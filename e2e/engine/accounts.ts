/** A site with accounts, for the tests of signing in. */
import { randomUUID } from 'node:crypto';
import { expect, type Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import type { RecordRequest } from '../../shared/operations/recording';
import type { SignInKey } from '../../shared/operations/sign-ins';
import { type Asked, type Reply, redirect, type Site } from './site';
import { point, type Studio, type } from './studio';

export const PASSWORD = 'c0rrect horse&battery';
export const FORM =
  '<form method=post action=/login><label>User <input name=user></label><label>Password <input type=password name=password></label><button>Sign in</button></form>';
export const CODE_FORM =
  '<h1>Two-step verification</h1><form method=post action=/code><label>Code <input name=code></label><button>Continue</button></form>';

export class Office {
  password = PASSWORD;
  form = FORM;
  /** With this set, a code is asked for after the password. */
  codeForm?: string;
  /** A short period, so that a test can wait for the next code. */
  readonly totp = new TOTP({ period: 4 });
  readonly sessions = new Map<string, string>();
  private readonly spent = new Set<string>();
  private halfIn = '';

  constructor(readonly site: Site) {
    site.on('/', (asked) => (this.who(asked) ? `<p id=owner>Desk of ${this.who(asked)}</p>` : redirect('/login')));
    site.on('/login', ({ method, fields }) => {
      if (method !== 'POST') return this.form;
      if (fields.password !== this.password) return `<p class=error>Wrong password.</p>${this.form}`;
      this.halfIn = fields.user ?? '';
      return this.codeForm ? redirect('/code') : this.admit();
    });
    site.on('/code', ({ method, fields }) => {
      if (method !== 'POST') return this.codeForm ?? '';
      const token = fields.code?.replaceAll('|', '') ?? '';
      const isGood = !this.spent.has(token) && this.totp.validate({ token }) !== null;
      this.spent.add(token);
      return isGood ? this.admit() : `<p class=error>Wrong code.</p>${this.codeForm}`;
    });
  }

  key(account = 'alice'): SignInKey {
    return { site: this.site.url, account };
  }

  /** Signs in, and picks the result. */
  record(studio: Studio, giveCode?: (page: Page) => Promise<unknown>) {
    return studio.record(this.site.url, async (page) => {
      await signIn(page);
      await giveCode?.(page);
      await point(page.locator('#owner'));
    });
  }

  private who({ headers }: Asked): string | undefined {
    return this.sessions.get(/session=([\w-]+)/.exec(headers.cookie ?? '')?.[1] ?? '');
  }

  private admit(): Reply {
    const session = randomUUID();
    this.sessions.set(session, this.halfIn);
    return redirect('/', { 'set-cookie': `session=${session}; HttpOnly` });
  }
}

export async function signIn(page: Page, account = 'alice', password = PASSWORD): Promise<void> {
  page.setDefaultTimeout(8000);
  await type(page.getByLabel(/User|Login name/), account);
  await type(page.getByLabel('Password'), `${password}\n`);
}

/** Starts a recording that has a browser context of its own, and gives its page. */
export async function beginApart(studio: Studio, request: RecordRequest): Promise<Page> {
  await studio.recorder.call('startRecording', request);
  const find = () => studio.browser.pages().find((page) => page.url().startsWith(new URL(request.url).origin));
  await expect.poll(() => find() !== undefined).toBe(true);
  return find() as Page;
}
