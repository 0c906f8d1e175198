import type { Renderer } from '../browser/renderer.js';
import type { StorageState } from '../browser/session/file.js';
import { isSentToLogin, loginAddress, needsSigns } from '../browser/session/login.js';
import { NO_SIGNS, SessionWatch } from '../browser/session/signs.js';
import type { CookieJar } from '../net/cookies.js';
import { fetchError } from '../net/http-problems.js';
import { type ElementTest, tryCompileCss } from '../page/css.js';
import { isHidden } from '../page/visibility.js';
import type { Login } from '../wrapper/access/access.js';
import type { Visit, VisitOptions } from './visit.js';

const PASSWORD_FIELD = 'input[type=password]';

/** The login of a plain wrapper: a browser signs in, and its cookies are then used over HTTP. */
export class HttpSession {
  readonly #login: Login;
  readonly #renderer: Renderer;
  readonly #cookies: CookieJar;
  readonly #loggedOutSigns: ElementTest[];
  #watch: SessionWatch | undefined;
  #inJar: StorageState | undefined;

  constructor(login: Login, renderer: Renderer, cookies: CookieJar) {
    this.#login = login;
    this.#renderer = renderer;
    this.#cookies = cookies;
    this.#loggedOutSigns = loggedOutSigns(login);
  }

  /** Fetches the address signed in, and signs in again once if it comes back logged out. */
  async visit(
    address: string,
    fetch: (options: VisitOptions) => Promise<Visit>,
    options: VisitOptions,
  ): Promise<Visit> {
    // A crawl's bounds must not hide that the session has run out.
    const allowRedirect = (to: URL, from: URL): boolean | Promise<boolean> =>
      isSentToLogin(this.#login, address, { url: to.href, status: 200 }) || (options.allowRedirect?.(to, from) ?? true);

    const state = await this.#signIn(address);
    const first = await fetch({ ...options, allowRedirect });
    const { signs = NO_SIGNS } = state;
    if (!this.#isLoggedOut(address, first) && !this.#watchFor(address, first)?.suspects(first.page, signs))
      return first;

    await this.#signIn(address, state);
    const second = await fetch({ ...options, allowRedirect });
    if (!this.#isLoggedOut(address, first)) this.#watchFor(address, second)?.review(second.page, signs);
    if (options.lenient || !this.#isLoggedOut(address, second)) return second;
    const what = 'asks for a login even after signing in again';
    throw fetchError(address, ['logged-out', what, 'Check that this account may see it, or set render: true.']);
  }

  /** A server's error, and the sign-in page itself, say nothing of the session. */
  #watchFor(address: string, { status }: Visit): SessionWatch | undefined {
    const loginUrl = loginAddress(this.#login, address);
    if (status >= 500 || address === loginUrl.href || !needsSigns(this.#login, true)) return undefined;
    this.#watch ??= new SessionWatch(loginUrl);
    return this.#watch;
  }

  async #signIn(address: string, stale?: StorageState): Promise<StorageState> {
    const state = await this.#renderer.signedInState(address, stale);
    // Filling the jar again would undo the cookies that the site has renewed since.
    if (state !== this.#inJar) this.#cookies.fill(state);
    this.#inJar = state;
    return state;
  }

  #isLoggedOut(address: string, { page, url = address, status }: Visit): boolean {
    if (isSentToLogin(this.#login, address, { url, status })) return true;
    const isShown = (sign: ElementTest): boolean =>
      page.elements.some((element) => sign(element) && !isHidden(element));
    return this.#loggedOutSigns.every(isShown) && address !== loginAddress(this.#login, address).href;
  }
}

/** What only a signed-out visitor sees. Locators need a browser, so of these signs only the ones in CSS count here. */
function loggedOutSigns({ loggedOut, steps }: Login): ElementTest[] {
  const inCss = (selector: string | undefined): ElementTest[] => [(selector && tryCompileCss(selector)) || []].flat();
  const named = inCss(loggedOut);
  return named.length ? named : [PASSWORD_FIELD, steps.find((step) => step.fill)?.fill].flatMap(inCss);
}
