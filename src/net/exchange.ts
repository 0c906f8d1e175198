import { constants } from 'node:crypto';
import type { Dispatcher } from 'undici';
import { decompress } from './compression.js';
import { fetchError, networkError, tooLargeError } from './http-problems.js';
import { isCalledFile, isCalledHtml, notHtmlError } from './media-types.js';
import type { ProxySettings } from './proxy.js';

/** As in Chromium. Node's own 16 kB is less than the security policy of some sites. */
const MOST_HEADER_BYTES = 256 * 1024;
/** Servers repeat these by mistake, and a list of them means nothing. */
const SINGLE_HEADERS = new Set(['location', 'content-length', 'content-type']);

export interface HttpResponse {
  /** The address that answered, after redirects and without credentials. */
  url: string;
  status: number;
  /** Names are in lower case, and repeated headers are joined by commas. Cookies go to the jar instead. */
  headers: Record<string, string>;
  /** Decompressed. */
  body: Uint8Array;
}

interface Exchange {
  url: URL;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  timeout: number;
  maxBytes: number;
  wantsPage?: boolean;
  signal?: AbortSignal;
}

type Answer = HttpResponse & { body: Buffer; cookies: string[] };

/** A pool of kept-alive connections, through the proxy if there is one. */
export async function openConnections(proxy: ProxySettings | undefined, timeout: number): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent, Pool } = await import('undici');
  // One timer in `exchange` covers the whole answer, so that a body that drips cannot outlast it.
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: MOST_HEADER_BYTES };
  // Browsers still talk to servers that lack secure renegotiation.
  const tls = { secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT };
  const options = { ...limits, connectTimeout: timeout, autoSelectFamily: true, connect: tls };
  if (!proxy) return new Agent(options);
  const { server, username, password = '', bypass = '' } = proxy;
  const uri = server.includes('://') ? server : `http://${server}`;
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: uri,
    httpsProxy: uri,
    noProxy: bypass,
    ...(username !== undefined && {
      username,
      password,
      token: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`,
    }),
    // Many proxies allow tunnels to port 443 only.
    proxyTunnel: false,
    // The pool to the proxy itself gets no limits from the library.
    factory: (origin, given) => new Pool(origin, { ...given, ...limits }),
  });
}

/** One request and its whole answer, within the limits of time and size. */
export async function exchange(connections: Dispatcher, request: Exchange): Promise<Answer> {
  const answer = await receive(connections, request);
  const codings = answer.headers['content-encoding'];
  if (codings && answer.body.length) answer.body = decompress(answer.body, codings, request.url, request.maxBytes);
  return answer;
}

function receive(
  connections: Dispatcher,
  { url, headers, body, timeout, maxBytes, wantsPage, signal }: Exchange,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Omit<Answer, 'body'>;
    let controller: Dispatcher.DispatchController | undefined;
    let failure: Error | undefined;

    const release = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
    };
    const fail = (error: Error): void => {
      if (failure) return;
      failure = error;
      release();
      reject(error);
      controller?.abort(error);
    };
    const refuseSize = (): void =>
      fail(wantsPage && !isCalledHtml(head.headers) ? notHtmlError(url, head.headers) : tooLargeError(url, maxBytes));
    const onAbort = (): void => fail(signal?.reason);
    const timer = setTimeout(() => {
      const what = `did not answer in full within ${timeout / 1000} s`;
      fail(fetchError(url, ['timeout', what, 'Try again later, or raise the timeout.']));
    }, timeout);
    signal?.addEventListener('abort', onAbort);

    const method = body === undefined ? 'GET' : 'POST';
    connections.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body },
      {
        onRequestStart(started) {
          controller = started;
          if (failure) started.abort(failure);
        },
        onResponseStart(_, status, { 'set-cookie': cookies = [], ...received }) {
          const joined = Object.entries(received).map(([name, value]) => [
            name,
            [value]
              .flat()
              .slice(SINGLE_HEADERS.has(name) ? -1 : 0)
              .join(', '),
          ]);
          head = { url: url.href, status, headers: Object.fromEntries(joined), cookies: [cookies].flat() };
          if (wantsPage && status < 300 && isCalledFile(head.headers)) fail(notHtmlError(url, head.headers));
          else if (Number(head.headers['content-length']) > maxBytes) refuseSize();
        },
        onResponseData(_, chunk) {
          size += chunk.length;
          if (size > maxBytes) refuseSize();
          else chunks.push(chunk);
        },
        onResponseEnd() {
          release();
          resolve({ ...head, body: Buffer.concat(chunks, size) });
        },
        onResponseError: (_, error) => fail(networkError(url, error)),
      },
    );
  });
}
