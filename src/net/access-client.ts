import { type Access, expandHeaders } from '../wrapper/access/access.js';
import { HttpClient, type HttpOptions } from './http.js';
import { proxiesOf } from './proxy.js';
import { givenState } from './storage-state.js';

/** A client with a wrapper's headers, proxy, locale and timeout, and their variables filled in. */
export function clientFor(access: Access, options: HttpOptions): HttpClient {
  const { locale, timeout, settings = {} } = access;
  const client = new HttpClient({
    headers: expandHeaders(access, process.env),
    proxies: proxiesOf(access),
    credentials: [settings.httpCredentials ?? []].flat(),
    locale: locale ?? settings.locale,
    timeout,
    ...options,
  });
  client.cookies.fill(givenState(settings) ?? { cookies: [] });
  return client;
}
