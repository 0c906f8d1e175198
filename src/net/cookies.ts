import type * as ToughCookie from 'tough-cookie';
import { onDemand } from '../base/on-demand.js';
import { keepSecretCookies } from '../base/secrets.js';

const toughCookie = onDemand<typeof ToughCookie>('tough-cookie');

/** Servers refuse headers from 8 kB. A site that sets a new cookie on every page would get there in a long crawl. */
const FULL_HEADER_BYTES = 6000;

/** A cookie as Playwright's storage state has it. */
interface StoredCookie {
  name: string;
  value: string;
  /** With a leading dot, it covers subdomains. */
  domain: string;
  path: string;
  /** Seconds since 1970, or -1 for the session. */
  expires: number;
  secure: boolean;
}

/** A header is a string of bytes, and browsers fill it with UTF-8. */
export function asHeaderBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

/** Cookies by RFC 6265. It costs nothing until a site sets one. */
export class CookieJar {
  #jar: ToughCookie.CookieJar | undefined;

  #opened(): ToughCookie.CookieJar {
    this.#jar ??= new (toughCookie().CookieJar)(undefined, { looseMode: true });
    return this.#jar;
  }

  /** The `Cookie` header for an address; empty when there is none. */
  headerFor(url: string): string {
    const cookies = this.#jar?.getCookiesSync(url, { sort: true }) ?? [];
    keepSecretCookies(cookies.map(({ key, value, httpOnly }) => ({ name: key, value, httpOnly })));
    return cookies.map((cookie) => cookie.cookieString()).join('; ');
  }

  /** Takes `Set-Cookie` headers. Those that a browser would refuse are dropped, and so are new ones when the jar is full. */
  receive(url: string, headers: readonly string[]): void {
    if (!headers.length) return;
    const held = `; ${this.headerFor(url)}`;
    for (const header of headers) {
      const fits = held.length < FULL_HEADER_BYTES || held.includes(`; ${header.split('=')[0]}=`);
      const cookie = fits && this.#opened().setCookieSync(header, url, { ignoreError: true });
      if (cookie) keepSecretCookies([{ name: cookie.key, value: cookie.value, httpOnly: cookie.httpOnly }]);
    }
  }

  /** Replaces the cookies by those of a Playwright storage state. */
  fill(state: { cookies: readonly StoredCookie[] }): void {
    this.#jar = undefined;
    for (const { name, value, domain, path, expires, secure } of state.cookies) {
      const host = domain.replace(/^\./, '');
      const cookie = new (toughCookie().Cookie)({
        key: asHeaderBytes(name),
        value: asHeaderBytes(value),
        path,
        secure,
        domain: host === domain ? null : host,
        expires: expires < 0 ? 'Infinity' : new Date(expires * 1000),
      });
      this.#opened().setCookieSync(cookie, `https://${host}/`, { ignoreError: true });
    }
  }
}
