import { type Access, expandHeaders, expandVariables } from '../wrapper/access.js';
import type { RunSettings } from '../wrapper/settings.js';
import { HttpClient, type HttpOptions } from './http.js';
import { givenState } from './storage-state.js';

/** A client with a wrapper's headers, proxy, locale and timeout, and their variables filled in. */
export function clientFor(access: Access, options: HttpOptions): HttpClient {
  const { proxy, locale, timeout, settings = {} } = access;
  const client = new HttpClient({
    headers: expandHeaders(access, process.env),
    ...(proxy ? { proxy: expandVariables(proxy, process.env) } : givenProxy(settings)),
    credentials: [settings.httpCredentials ?? []].flat(),
    locale: locale ?? settings.locale,
    timeout,
    ...options,
  });
  client.cookies.fill(givenState(settings) ?? { cookies: [] });
  return client;
}

function givenProxy({ launchOptions, proxy = launchOptions?.proxy }: RunSettings): HttpOptions {
  if (!proxy) return {};
  const { server, username, password = '', bypass } = proxy;
  const account = username ? `${encodeURIComponent(username)}:${encodeURIComponent(password)}@` : '';
  return { proxy: server.replace(/^(\w+:\/\/)?/, `$1${account}`), noProxy: bypass };
}
