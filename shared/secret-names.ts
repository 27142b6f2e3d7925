/** The secrets that belong to signing in. Each can be given as SHOWONCE_SECRET_<NAME>. */

export const PASSWORD = 'password';
/** The password for the browser's own prompt (HTTP authentication). */
export const HTTP_PASSWORD = 'http_password';
/** A code that is good for one use. */
export const ONE_TIME_CODE = 'one_time_code';
/** The key from which those codes are made. No step can type it. */
export const AUTHENTICATOR_KEY = 'totp';
