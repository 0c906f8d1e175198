import { STATUS_CODES } from 'node:http';
import { MEGABYTE } from '../base/limits.js';
import { messageOf, WrapwrightError } from '../base/problem.js';
import { errorCodeOf } from '../disk/files.js';

type Fault = [code: string, what: string, next: string];

const NO_HOST: Fault = ['host-not-found', 'has a host name that was not found', 'Check the address and the network.'];
const RESET: Fault = ['connection-reset', 'closed the connection before the page was complete', 'Try again later.'];
const SLOW: Fault = ['timeout', 'did not accept the connection in time', 'Check the address and the network.'];
const NO_TLS: Fault = ['tls', 'does not speak https', 'Try http://, or another port.'];
const BAD_HEADER: Fault = [
  'bad-header',
  'cannot be asked for with these headers',
  'Leave out those that steer the connection, such as Transfer-Encoding.',
];
export const PROXY_REFUSED: Fault = [
  'proxy-refused',
  'was not fetched, as the proxy wants a user name and password that it accepts (407)',
  'Write them into its address, as http://user:password@host:port.',
];

const FAULTS: Record<string, Fault> = {
  ENOTFOUND: NO_HOST,
  EAI_AGAIN: NO_HOST,
  ECONNREFUSED: ['connection-refused', 'refused the connection', 'Check that the site, and any proxy, is up.'],
  ECONNRESET: RESET,
  EPIPE: RESET,
  UND_ERR_SOCKET: RESET,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: RESET,
  UND_ERR_INVALID_ARG: BAD_HEADER,
  UND_ERR_NOT_SUPPORTED: BAD_HEADER,
  ERR_SSL_WRONG_VERSION_NUMBER: NO_TLS,
  ERR_SSL_PACKET_LENGTH_TOO_LONG: NO_TLS,
  ETIMEDOUT: SLOW,
  UND_ERR_CONNECT_TIMEOUT: SLOW,
};

const TLS_ADVICE: [codes: RegExp, next: string][] = [
  [
    /LEAF_SIGNATURE|ISSUER_CERT/,
    'The site may omit an intermediate certificate, which browsers fetch. ' +
      'Name a file with that one, or with your private certificate authority, in NODE_EXTRA_CA_CERTS.',
  ],
  [/SELF_SIGNED/, 'For a private certificate authority, name its file in NODE_EXTRA_CA_CERTS.'],
  [/EXPIRED|NOT_YET_VALID/, "The site must renew its certificate, unless this machine's clock is wrong."],
  [/ALTNAME/, 'Use the host name that the certificate is made out to.'],
];

const PASSING_CODES = new Set(['timeout', 'connection-reset', 'connection-refused', 'host-not-found', 'network']);

/** Whether a later try may succeed. */
export function isPassingError(error: unknown): boolean {
  return error instanceof WrapwrightError && PASSING_CODES.has(error.code);
}

/** An address fit for a message. Passwords and query strings may hold secrets, so they are left out. */
export function shownUrl(address: URL | string): string {
  const url = new URL(address);
  return url.origin + url.pathname;
}

export function fetchError(url: URL | string, [code, what, next]: Fault): WrapwrightError {
  return new WrapwrightError({ code, message: `${shownUrl(url)} ${what}.`, next });
}

export function networkError(url: URL, error: unknown): WrapwrightError {
  const code = errorCodeOf(error) ?? '';
  const reason = messageOf(error).trim();
  const proxyStatus = Number(/^Proxy [\w ]+ \((\d+)\)/.exec(reason)?.[1]);
  if (proxyStatus === 407) return fetchError(url, PROXY_REFUSED);
  if (proxyStatus < 500 && proxyStatus !== 429) {
    return fetchError(url, [
      'proxy-refused',
      `was refused by the proxy (${proxyStatus})`,
      'Check that the proxy allows this site.',
    ]);
  }
  if (/^HPE_|HEADERS_OVERFLOW/.test(code) || (error as Error).name === 'HTTPParserError') {
    const fault = /\((.*)\)$/.exec(reason)?.[1] ?? reason;
    const next = 'Browsers are more lenient, so try render: true in wrapper.yaml.';
    return fetchError(url, ['bad-response', `answered in a way that breaks the rules of HTTP (${fault})`, next]);
  }
  if (!FAULTS[code] && /CERT|TLS|SSL|SIGNATURE/.test(code)) {
    const next =
      TLS_ADVICE.find(([codes]) => codes.test(code))?.[1] ?? 'Open it in a browser, to see whether that accepts it.';
    return fetchError(url, ['tls', `has no secure connection: ${reason}`, next]);
  }
  return fetchError(url, FAULTS[code] ?? ['network', `could not be fetched: ${reason}`, 'Try again later.']);
}

export function tooLargeError(url: URL, mostBytes: number): WrapwrightError {
  const limit = mostBytes < MEGABYTE ? `${mostBytes} bytes` : `${mostBytes / MEGABYTE} MB`;
  return fetchError(url, ['too-large', `is larger than the limit of ${limit}`, 'Check that it is a page.']);
}

/** For work that was still waiting its turn when its client was closed. It is not tried again. */
export function closedError(url: URL | string): WrapwrightError {
  return fetchError(url, ['closed', 'was not fetched, as the run had ended', 'Close a reader after its last page.']);
}

export function statusError(url: string, status: number): WrapwrightError {
  const answer = `answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  return fetchError(url, ['http-status', answer, adviceFor(status)]);
}

function adviceFor(status: number): string {
  if (status === 401 || status === 403) return 'The site may want a login, or may turn away programs.';
  if (status === 404) return 'Check the address. A private page may also need "login" or --storage-state.';
  if (status === 304) return 'Leave If-None-Match and If-Modified-Since out of the headers.';
  if (status === 407) return 'The proxy wants a user name and password.';
  return status === 429 || status >= 500 ? 'Try again later.' : 'Check the address.';
}
