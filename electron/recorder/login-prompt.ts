/** Asks for a name and a password in a small window. What is typed into the browser's own prompt cannot be known. */
import type { Browser } from 'playwright';
import { translate } from '../../shared/language/translate';
import type { Login } from '../browser/http-auth';

const SIZE = { width: 440, height: 400 };

const promptPage = (): string => `<!doctype html><html lang="en"><title>Sign in · ShowOnce</title>
<style>
  :root { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif }
  form { display: grid; gap: 14px; max-width: 380px; margin: 24px auto; padding: 0 16px }
  h1, p { margin: 0; overflow-wrap: anywhere } h1 { font-size: 19px } p:empty { display: none }
  [role=alert] { color: light-dark(#c62a2f, #ff9592) }
  label { display: grid; gap: 4px; font-weight: 500 }
  input, button { font: inherit; padding: 7px 12px; border: 1px solid #8886; border-radius: 6px }
  div { display: flex; gap: 10px; justify-content: end }
  [type=submit] { border-color: transparent; background: #3e63dd; color: #fff }
</style>
<form><h1></h1>
<p>${translate('The site asks for a name and a password. ShowOnce keeps them encrypted, and sends them only there.')}</p>
<p role="alert"></p>
<label>${translate('Name')} <input name="account" autocomplete="off" autofocus></label>
<label>${translate('Password')} <input name="password" type="password" autocomplete="off"></label>
<div><button type="reset">${translate('Cancel')}</button><button type="submit">${translate('Sign in')}</button></div></form>`;

/** Undefined if the person cancels or closes it. No site's script can reach it, since it has a context of its own. */
export async function promptForLogin(browser: Browser, origin: string, refused?: Login): Promise<Login | undefined> {
  const context = await browser.newContext({ viewport: SIZE, colorScheme: null });
  try {
    const page = await context.newPage();
    const texts = {
      heading: translate(`Sign in to ${new URL(origin).host}`),
      alert: refused ? translate('The site did not accept that name and password.') : '',
      account: refused?.account ?? '',
    };
    await page.bringToFront();
    return await page.evaluate(
      ({ html, heading, alert, account }) =>
        new Promise<Login | undefined>((resolve) => {
          document.documentElement.innerHTML = html;
          const [form] = document.forms;
          const [name, password] = document.querySelectorAll('input');
          if (!form || !name || !password) return resolve(undefined);
          form.querySelector('h1')?.append(heading);
          if (alert) form.querySelector('[role=alert]')?.append(alert);
          name.value = account;
          (account ? password : name).focus();
          form.onreset = () => resolve(undefined);
          form.onsubmit = (event) => {
            event.preventDefault();
            resolve({ account: name.value, password: password.value });
          };
        }),
      { html: promptPage(), ...texts },
    );
  } catch {
    return undefined;
  } finally {
    context.close().catch(() => undefined);
  }
}
