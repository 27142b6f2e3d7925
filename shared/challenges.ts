/** What stands between a run and its task that only a person can pass, and the words by which it is known. */

export type Challenge = 'captcha' | 'code' | 'push';
/** `provider`: single sign-on on a site that the flow has no steps for. `sign-in`: any other lack of a way in. */
export type Hurdle = Challenge | 'provider' | 'sign-in';

/** In the address, title, id or class of a CAPTCHA's frame or box. */
export const CAPTCHA_MARKS =
  /captcha|turnstile|challenges\.cloudflare|cloudflare security challenge|arkoselabs|geetest|altcha/i;

export const ROBOT_CHECK =
  /^\W*(please )?(checking (your browser|if the site connection)|(verify|verifying|confirm|prove)( that)? you('| a)re (a human|human|not a (ro)?bot)|making sure you're not a bot|i('| a)m (not a robot|human)|are you a (robot|human)|press (&|and) hold|(enter|type) the characters (you see|shown|in the)|(our systems have|we have|we've) detected unusual traffic|complete the (captcha|security check)|ich bin kein roboter|je ne suis pas un robot|no soy un robot|请完成(安全|人机)验证)/im;
const CODE_SENT =
  /\b(sent|texted|e-?mailed)\b[^.]{0,60}\b(code|passcode)\b|\b(code|passcode)\b[^.]{0,40}\b(sent|texted|e-?mailed)\b|验证码已发送|code\b[^.]{0,60}\b(gesendet|envoyé)|enviado un código/i;
const CODE_ASKED =
  /\b(verification|security|confirmation|one.time|sign.in|login|\d.digit|six.digit) (pass)?code\b|\b(two|2).(factor|step)\b|bestätigungscode|código de verificación|code de vérification/i;
const PUSH =
  /^\W*(please )?(approve (the |this |your )?(sign.?in|log.?in)|check your (phone|device)|check for a duo push|open your .{0,30}app\b.{0,60}\b(approve|tap|number)|tap yes on|(we('ve| have)? )?sent (you )?a (push )?notification|push notification sent|waiting for (your )?approval on your|(we('ve| have)? )?(sent|e-?mailed) (you )?a (magic|sign.?in|log.?in) link)/im;

/** What a page with little else on it asks for. `hasField`: it has a field that could take a code. */
export function challengeWorded(text: string, hasField: boolean): { kind: Challenge; isSure: boolean } | undefined {
  const plain = text.replace(/’/g, "'");
  if (ROBOT_CHECK.test(plain)) return { kind: 'captcha', isSure: true };
  if (hasField && CODE_SENT.test(plain)) return { kind: 'code', isSure: true };
  if (PUSH.test(plain)) return { kind: 'push', isSure: true };
  return hasField && CODE_ASKED.test(plain) ? { kind: 'code', isSure: false } : undefined;
}

const SIGN_IN_PATH =
  /\/(log-?[io]n|log_in|sign-?in|sign_in|sso|saml2?|oauth2?|oidc|auth|authorize|authenticate|cas|adfs|idp|2fa|mfa|otp|two[-_]?(factor|step)|checkpoint)\b/i;
const PROVIDER_HOST = /^(login|signin|sso|auth|accounts|idp|adfs)\.|\.(okta|auth0|onelogin)\.com$/i;

/** Whether the address belongs to signing in, by the names that sites and the standards give such pages. */
export function isSignInAddress(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { hostname, pathname, hash, searchParams } = new URL(address);
  return (
    PROVIDER_HOST.test(hostname) ||
    SIGN_IN_PATH.test(pathname + hash) ||
    searchParams.has('SAMLRequest') ||
    (searchParams.has('client_id') && searchParams.has('redirect_uri'))
  );
}

const DEMANDS: Record<Hurdle, string> = {
  captcha: 'wants to check that a person is there',
  code: 'asks for a one-time code, which only you can give',
  push: 'waits for you to confirm the sign-in on your phone or by e-mail',
  provider: 'sends you to another site to sign in',
  'sign-in': 'asks you to sign in, and ShowOnce has no saved way to do that',
};

export function hurdleSentence(hurdle: Hurdle, host: string): string {
  return `${host} ${DEMANDS[hurdle]}.`;
}
