import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { UsageError } from '../base/problem.js';
import { errorCodeOf } from '../disk/files.js';
import { fetchError, networkError, tooLargeError } from './http-problems.js';
import { isCalledFile, isCalledHtml, notHtmlError } from './media-types.js';

/** As in Chromium. Node's own 16 kB is less than the security policy of some sites. */
const MOST_HEADER_BYTES = 256 * 1024;
/** Each layer of compression may take as long to undo as a whole page. */
const MOST_CODINGS = 3;
const ZLIB_DEFLATE_METHOD = 8;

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

type Answer = HttpResponse & { cookies: string[] };

/** A pool of kept-alive connections, through `proxy` or else the one in HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
export async function openConnections(proxy: string | undefined, timeout: number, noProxy = ''): Promise<Dispatcher> {
  const { Agent, EnvHttpProxyAgent } = await import('undici');
  // One timer in `exchange` covers the whole answer, so that a body that drips cannot outlast it.
  const options = {
    headersTimeout: 0,
    bodyTimeout: 0,
    connectTimeout: timeout,
    autoSelectFamily: true,
    maxHeaderSize: MOST_HEADER_BYTES,
  };
  // Many proxies allow tunnels to port 443 only.
  const proxied = { ...options, proxyTunnel: false };
  const { http_proxy, HTTP_PROXY, https_proxy, HTTPS_PROXY } = process.env;
  try {
    const given = proxy && withScheme(proxy);
    if (given) return new EnvHttpProxyAgent({ ...proxied, httpProxy: given, httpsProxy: given, noProxy });
    const [httpProxy, httpsProxy] = [http_proxy || HTTP_PROXY, https_proxy || HTTPS_PROXY].map(
      (uri) => uri && withScheme(uri),
    );
    return httpProxy || httpsProxy ? new EnvHttpProxyAgent({ ...proxied, httpProxy, httpsProxy }) : new Agent(options);
  } catch {
    // The library's error quotes the address, password and all.
    throw new UsageError({
      code: 'bad-proxy',
      message: `The ${proxy ? 'proxy' : 'proxy in HTTP_PROXY or HTTPS_PROXY'} is not an address.`,
      next: 'Write it as http://user:password@host:port.',
    });
  }
}

function withScheme(proxy: string): string {
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** One request and its whole answer, within the limits of time and size. */
export async function exchange(connections: Dispatcher, request: Exchange): Promise<Answer> {
  const answer = await receive(connections, request);
  const codings = answer.headers['content-encoding'];
  if (codings && answer.body.length) answer.body = decompress(answer.body, codings, request);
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
          const joined = Object.entries(received).map(([name, value]) => [name, [value].flat().join(', ')]);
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

function decompress(body: Uint8Array, codings: string, { url, maxBytes }: Exchange): Uint8Array {
  const layers = codings.toLowerCase().split(/\s*,\s*/);
  if (layers.length > MOST_CODINGS) {
    throw fetchError(url, ['bad-compression', `is compressed ${layers.length} times over`, 'Check that it is a page.']);
  }
  const limit = { maxOutputLength: maxBytes };
  const undo = (bytes: Uint8Array, coding: string): Uint8Array => {
    if (coding === 'gzip' || coding === 'x-gzip') return gunzipSync(bytes, limit);
    if (coding === 'br') return brotliDecompressSync(bytes, limit);
    // Some servers name a charset here, which browsers ignore.
    if (coding !== 'deflate') return bytes;
    // Some leave out the zlib header.
    return (((bytes[0] ?? 0) & 0x0f) === ZLIB_DEFLATE_METHOD ? inflateSync : inflateRawSync)(bytes, limit);
  };
  try {
    return layers.reduceRight(undo, body);
  } catch (error) {
    if (errorCodeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLargeError(url, maxBytes);
    throw fetchError(url, ['bad-compression', 'sent a compressed body that is damaged', 'Try again later.']);
  }
}
