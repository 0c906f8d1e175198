import { unescape as percentDecode } from 'node:querystring';
import { UsageError } from '../base/problem.js';
import { keepSecret } from '../base/secrets.js';
import { type Access, expandVariables } from '../wrapper/access/access.js';
import type { RunSettings } from '../wrapper/access/settings.js';

/** As Playwright takes it. */
export type ProxySettings = NonNullable<RunSettings['proxy']>;

/** The proxy for each scheme. Plain and rendered pages both go by this. */
export type Proxies = Partial<Record<'http' | 'https', ProxySettings>>;

/** The wrapper's own proxy, or else the run's, or else those of HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
export function proxiesOf({ proxy, settings = {} }: Pick<Access, 'proxy' | 'settings'>): Proxies {
  const { env } = process;
  const given = proxy
    ? parseProxy(expandVariables(proxy, env), 'proxy')
    : (settings.proxy ?? settings.launchOptions?.proxy);
  if (given) return { http: given, https: given };
  const named = (variable: string): string | undefined => env[variable.toLowerCase()] || env[variable];
  // Here a name covers its subdomains, and for a browser it does not.
  const exempt = named('NO_PROXY')
    ?.match(/[^\s,]+/g)
    ?.map((host) => host.replace(/^\*?\./, ''));
  const bypass = exempt?.flatMap((host) => (/^[a-z]/i.test(host) ? [host, `.${host}`] : host)).join();
  const [http, https = http] = ['HTTP_PROXY', 'HTTPS_PROXY'].map((variable) => {
    const address = named(variable);
    return address && bypass !== '*' ? { ...parseProxy(address, `proxy in ${variable}`), bypass } : undefined;
  });
  return { http, https };
}

function parseProxy(address: string, what: string): ProxySettings {
  const url = URL.parse(address.includes('://') ? address : `http://${address}`);
  if (!url?.host || !/^(https?|socks5?h?):$/.test(url.protocol)) {
    // The address is not quoted, as it may hold a password.
    throw new UsageError({
      code: 'bad-proxy',
      message: `The ${what} is not an http, https or socks5 address.`,
      next: 'Write it as http://user:password@host:port.',
    });
  }
  const server = `${url.protocol.replace(/^socks.*/, 'socks5:')}//${url.host}`;
  if (!url.username && !url.password) return { server };
  keepSecret(url.password);
  return { server, username: percentDecode(url.username), password: percentDecode(url.password) };
}
