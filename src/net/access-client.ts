import { type Access, expandHeaders, expandVariables } from '../wrapper/access.js';
import { HttpClient, type HttpOptions } from './http.js';

/** A client with a wrapper's headers, proxy, locale and timeout, and their variables filled in. */
export function clientFor(access: Access, options: HttpOptions): HttpClient {
  const { proxy, locale, timeout } = access;
  return new HttpClient({
    headers: expandHeaders(access, process.env),
    proxy: proxy && expandVariables(proxy, process.env),
    locale,
    timeout,
    ...options,
  });
}
