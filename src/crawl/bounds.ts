import { messageOf, UsageError } from '../base/problem.js';
import { quote } from '../base/wording.js';

export interface Bounds {
  /** With their ports. `*.shop.example` covers that host and all below it. */
  hosts: string[];
  /** Regular expressions, looked for in the whole address. */
  include: string[];
  exclude: string[];
}

export interface BoundsTest {
  hasHost(host: string): boolean;
  isExcluded(url: string): boolean;
}

const ANY_SUBDOMAIN = '*.';

export function compileBounds({ hosts, include, exclude }: Bounds): BoundsTest {
  const domains = hosts.filter((host) => host.startsWith(ANY_SUBDOMAIN)).map((host) => host.slice(1));
  const [wanted, unwanted] = [include.map(compilePattern), exclude.map(compilePattern)];
  const named = new Set(hosts);
  return {
    hasHost: (host) => named.has(host) || domains.some((domain) => `.${host}`.endsWith(domain)),
    isExcluded: (url) =>
      unwanted.some((pattern) => pattern.test(url)) ||
      (wanted.length > 0 && !wanted.some((pattern) => pattern.test(url))),
  };
}

function compilePattern(typed: string): RegExp {
  try {
    return new RegExp(typed);
  } catch (error) {
    throw new UsageError({
      code: 'bad-pattern',
      message: `${quote(typed)} is not a regular expression: ${messageOf(error).split(': ').at(-1)}.`,
      next: 'Write a part of the address, such as /products/. Any text is .* and a question mark is \\?',
    });
  }
}

/** A host as addresses spell it. A whole address may stand for its host. */
export function standardHost(typed: string): string {
  const prefix = typed.startsWith(ANY_SUBDOMAIN) ? ANY_SUBDOMAIN : '';
  const rest = typed.slice(prefix.length);
  const host = URL.parse(rest.includes('://') ? rest : `https://${rest}`)?.host;
  if (host && !/[*,]/.test(host)) return prefix + host;
  throw new UsageError({
    code: 'bad-host',
    message: 'One of the further hosts is not a host name.',
    next: 'Write each as www.shop.example, shop.example:8080 or *.shop.example.',
  });
}
