import { validateHeaderName, validateHeaderValue } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import type { HTTPCredentials } from '@playwright/test';
import type { Dispatcher } from 'undici';
import { getOrAdd } from '../base/collections.js';
import { MOST_PAGE_BYTES } from '../base/limits.js';
import { UsageError, WrapwrightError } from '../base/problem.js';
import { keepSecret } from '../base/secrets.js';
import { quote } from '../base/wording.js';
import { DEFAULT_TIMEOUT_MS } from '../wrapper/access/access.js';
import { readableCodings } from './compression.js';
import { asHeaderBytes, CookieJar } from './cookies.js';
import { exchange, type HttpResponse, openConnections } from './exchange.js';
import { closedError, fetchError } from './http-problems.js';
import { type Proxies, proxiesOf } from './proxy.js';
import { type RetryOptions, withRetries } from './retry.js';
import { USER_AGENT } from './user-agent.js';

export type { HttpResponse };

/** As in browsers. */
const MOST_REDIRECTS = 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface HttpOptions extends RetryOptions {
  /** Sent to the home of a request only, as they may hold credentials. */
  headers?: Record<string, string>;
  /** By default, those of HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
  proxies?: Proxies;
  /** For HTTP Basic authentication. One without an origin goes to the home of a request. */
  credentials?: readonly HTTPCredentials[];
  locale?: string;
  /** Milliseconds for each request, to the end of its body. */
  timeout?: number;
  /** The largest body, before and after decompression. */
  maxBytes?: number;
}

export interface RequestOptions {
  /** The addresses whose hosts get the configured headers. By default, the one that is asked for. */
  homes?: readonly string[];
  /** Asked before each redirect is followed. On `false` the request fails with `redirect-refused`. */
  allowRedirect?(to: URL, from: URL): boolean | Promise<boolean>;
  /** A picture, a PDF or the like then fails with `not-html`, and is not downloaded. */
  wantsPage?: boolean;
  /** Gives the address that an answer forwards to by other means than its status. It is followed as a redirect is. */
  forwardsTo?(response: HttpResponse): string | undefined;
  /** In place of the `Accept` header for pages. */
  accept?: string;
  /** In place of the client's own. */
  limits?: Pick<HttpOptions, 'timeout' | 'maxBytes' | 'retries'>;
  signal?: AbortSignal;
}

type Request = Pick<RequestOptions, 'wantsPage' | 'limits' | 'signal'> & {
  headers: Record<string, string>;
  body?: string;
};

/** The one HTTP client. An error status is an answer; everything else that goes wrong is a `WrapwrightError`. */
export class HttpClient {
  readonly cookies = new CookieJar();
  readonly #options: HttpOptions;
  readonly #publicHeaders: Record<string, string>;
  readonly #homeHeaders: Record<string, string>;
  readonly #proxies: Proxies;
  /** By scheme. */
  readonly #connections = new Map<string, Promise<Dispatcher>>();
  #isClosed = false;

  constructor(options: HttpOptions = {}) {
    const configured = checkedHeaders(options.headers ?? {});
    this.#options = options;
    this.#proxies = options.proxies ?? proxiesOf({});
    this.#publicHeaders = {
      'user-agent': configured['user-agent'] ?? USER_AGENT,
      accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
      'accept-encoding': 'gzip, deflate, br',
      ...(options.locale && checkedHeaders({ 'accept-language': acceptLanguage(options.locale) })),
    };
    this.#homeHeaders = { ...this.#publicHeaders, ...configured };
  }

  async get(address: string, options: RequestOptions = {}): Promise<HttpResponse> {
    let url = httpUrl(address);
    const login = basicAuthorization(url);
    const asked = url;
    const { wantsPage, accept, limits, signal } = options;
    const homes = options.homes?.map((home) => httpUrl(home)) ?? [asked];
    for (let redirects = 0; ; redirects++) {
      const isHome = homes.some((home) => isAtHome(url, home));
      const account = this.#options.credentials?.find(({ origin }) => (origin ? origin === url.origin : isHome));
      const headers = {
        ...(account && basicHeader(`${account.username}:${account.password}`)),
        ...(isHome ? this.#homeHeaders : this.#publicHeaders),
        ...(isAtHome(url, asked) && login),
        ...(accept && { accept }),
      };
      const request = { headers, wantsPage, limits, signal };
      const response = await withRetries(url, () => this.#send(url, request), { ...this.#options, ...limits, signal });
      const location = REDIRECTS.has(response.status) ? response.headers.location : options.forwardsTo?.(response);
      if (location === undefined) return response;
      if (redirects === MOST_REDIRECTS) {
        const what = `redirects more than ${MOST_REDIRECTS} times`;
        throw fetchError(asked, ['too-many-redirects', what, 'It is probably a loop; open it in a browser.']);
      }
      url = await redirectTarget(url, location, options);
    }
  }

  /** Posts once and follows no redirect, so that the body reaches no other address. */
  postJson(address: string, data: unknown): Promise<HttpResponse> {
    const url = httpUrl(address);
    const headers = {
      ...this.#homeHeaders,
      ...basicAuthorization(url),
      accept: '*/*',
      'content-type': 'application/json',
    };
    return this.#send(url, { headers, body: JSON.stringify(data) });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#connections.values()].map(async (pool) => (await pool).destroy()));
  }

  async #send(url: URL, request: Request): Promise<HttpResponse> {
    if (this.#isClosed) throw closedError(url);
    const { timeout = DEFAULT_TIMEOUT_MS, maxBytes = MOST_PAGE_BYTES } = { ...this.#options, ...request.limits };
    const scheme = url.protocol === 'http:' ? 'http' : 'https';
    const connections = getOrAdd(this.#connections, scheme, () =>
      openConnections(this.#proxies[scheme], this.#options.timeout ?? DEFAULT_TIMEOUT_MS),
    );
    const cookie = [request.headers.cookie, this.cookies.headerFor(url.href)].filter(Boolean).join('; ');
    const headers = { ...request.headers, ...(cookie && { cookie }) };
    const { cookies, ...response } = await exchange(await connections, {
      ...request,
      url,
      headers,
      timeout,
      maxBytes,
    });
    this.cookies.receive(url.href, cookies);
    return response;
  }
}

function isHttp(url: URL | null): url is URL {
  return url?.protocol === 'http:' || url?.protocol === 'https:';
}

export function httpUrl(address: string): URL {
  const url = URL.parse(address);
  if (isHttp(url)) return url;
  throw new WrapwrightError({
    code: 'bad-url',
    message: 'This is not a valid http or https address.',
    next: 'Write it as https://host/path.',
  });
}

/** The same origin, or its upgrade to https. Another port may be another party, and plain http can be overheard. */
export function isAtHome(url: URL, home: URL): boolean {
  return url.host === home.host && (url.protocol === home.protocol || url.protocol === 'https:');
}

/** Moves a user name and password out of the address, into a header. */
function basicAuthorization(url: URL): { authorization: string } | undefined {
  if (!url.username && !url.password) return undefined;
  const pair = percentDecode(`${url.username}:${url.password}`);
  url.username = '';
  url.password = '';
  return basicHeader(pair);
}

function basicHeader(pair: string): { authorization: string } {
  const encoded = Buffer.from(pair).toString('base64');
  for (const secret of [encoded, pair.slice(pair.indexOf(':') + 1)]) keepSecret(secret, { isLasting: false });
  return { authorization: `Basic ${encoded}` };
}

async function redirectTarget(from: URL, location: string, { allowRedirect }: RequestOptions): Promise<URL> {
  // Header bytes arrive as Latin-1, and servers put raw UTF-8 in this one.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const to = URL.parse(escaped, from.href);
  if (!isHttp(to)) {
    throw fetchError(from, ['bad-redirect', `redirects to ${quote(location)}`, 'Only http and https are followed.']);
  }
  to.username = '';
  to.password = '';
  if (allowRedirect && !(await allowRedirect(to, from))) {
    throw fetchError(from, [
      'redirect-refused',
      `redirects to ${to.origin}${to.pathname}`,
      'That address is out of bounds.',
    ]);
  }
  return to;
}

function acceptLanguage(locale: string): string {
  const [language] = locale.split('-');
  return language === locale ? locale : `${locale},${language};q=0.9`;
}

function checkedHeaders(headers: Record<string, string>): Record<string, string> {
  const checked = Object.entries(headers).map(([name, text]) => {
    const value = /^accept-encoding$/i.test(name) ? readableCodings(text) : asHeaderBytes(text);
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw new UsageError({
        code: 'bad-header',
        message: `The header ${quote(name)} holds a character that HTTP does not allow.`,
        next: 'Look for a line break in its value, or a space in its name.',
      });
    }
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(checked);
}
