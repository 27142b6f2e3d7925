import { AppError, messageOf } from '../../shared/problem';

const CHECK_ADDRESS = 'Check the address and your connection, and that the site is up.';
const OFFLINE = /INTERNET_DISCONNECTED|NETWORK_CHANGED/;
const CAUSES: [RegExp, string, string][] = [
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION/, 'no site of that name was found', CHECK_ADDRESS],
  [OFFLINE, 'this computer is offline', 'Connect to the network and try again.'],
  [/PROXY|TUNNEL/, 'the proxy did not let the request through', 'Check the system’s proxy settings.'],
  [
    /CERT_/,
    'this computer does not trust its certificate',
    'If the site is your organisation’s, add its certificate to the system.',
  ],
  [/SSL_/, 'it does not offer a secure connection', 'If the site works without one, start the address with http://.'],
  [/CONNECTION_REFUSED/, 'it refused the connection, so it may be down', CHECK_ADDRESS],
  [/TIMED_OUT|Timeout/, 'it did not answer in time', CHECK_ADDRESS],
  [/UNSAFE_PORT/, 'browsers do not open that port', 'Serve the site on another port.'],
  [/TOO_MANY_REDIRECTS/, 'it redirects in a circle', CHECK_ADDRESS],
  [
    /INVALID_AUTH_CREDENTIALS/,
    'it asks for a name and a password, and none was given',
    'Record the task, and give them when ShowOnce asks.',
  ],
  [/Download is starting/, 'the address is a file to download, not a page', 'Use the address of a page.'],
];

const PASSING_FAILURES =
  /CONNECTION_(RESET|REFUSED|CLOSED|ABORTED|FAILED)|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED|NETWORK_CHANGED|TIMED_OUT|Timeout|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED|HTTP2_|QUIC_/;
const PASSING_STATUSES = [408, 429, 502, 503, 504];

/** A Retry-After header holds seconds or a date. */
export function waitAskedBy(header = ''): number {
  const ms = /^\s*\d+(\.\d+)?\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Math.max(ms || 0, 0);
}

/** Says in plain words why an address did not load. `failure` is the browser's own message. */
export function unreachable(url: string, failure: string): AppError {
  const [, cause, advice] = CAUSES.find(([pattern]) => pattern.test(failure)) ?? [
    undefined,
    'the connection broke off',
    CHECK_ADDRESS,
  ];
  return new AppError('site_down', `Could not reach ${new URL(url).host}: ${cause}.`, {
    advice,
    details: /net::\w+/.exec(failure)?.[0],
    retryAfterMs: PASSING_FAILURES.test(failure) ? 0 : undefined,
    blames: OFFLINE.test(failure) ? 'computer' : undefined,
  });
}

/** What a failed `goto` means. Nothing if an error status will tell more, or the page only redirected by script. */
export function navigationFault(url: string, error: unknown): unknown {
  const failure = messageOf(error);
  if (/ERR_HTTP_RESPONSE_CODE_FAILURE|interrupted by another navigation/.test(failure)) return undefined;
  return /net::|Timeout|Download/.test(failure) ? unreachable(url, failure) : error;
}

export function errorStatus(url: string, status: number, retryAfter?: string): AppError {
  const host = new URL(url).host;
  if (status === 404 || status === 410) {
    return new AppError('site_error', `${host} says that the page does not exist (error ${status}).`, {
      advice: 'Check the values. If they are right, the page may have moved.',
      status,
    });
  }
  if (status === 401 || status === 403) {
    return new AppError('site_error', `${host} refused access (error ${status}).`, {
      advice:
        'Check that the account may do this. If the site turns hidden browsers away, set the flow to run in a visible one.',
      status,
    });
  }
  const advice = status >= 500 || status === 429 ? 'Try again later.' : 'Check the values.';
  return new AppError('site_error', `${host} answered with an error (${status}).`, {
    advice,
    status,
    retryAfterMs: PASSING_STATUSES.includes(status) ? waitAskedBy(retryAfter) : undefined,
  });
}
