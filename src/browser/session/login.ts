import type { Page as BrowserPage } from '@playwright/test';
import { WrapwrightError } from '../../base/problem.js';
import { fetchError, shownUrl } from '../../net/http-problems.js';
import { keepSecretsOfState } from '../../net/storage-state.js';
import { tryCompileCss } from '../../page/css.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import type { Login } from '../../wrapper/access/access.js';
import { activityOf } from '../activity.js';
import { firstVisible } from '../locate.js';
import { navigate, webAddress } from '../navigate.js';
import { ifInTime } from '../patience.js';
import { runSteps } from '../steps.js';
import { accountOf, readSession, type StorageState, writeSession } from './file.js';
import { learnSigns, NO_SIGNS, SessionWatch, type Signs } from './signs.js';

export function loginAddress(login: Login, base?: string): URL {
  return webAddress(login.url, base);
}

/** Whether the answer to `asked` shows, by its status or its address, that the visitor is not signed in. */
export function isSentToLogin(login: Login, asked: string, answer: { url: string; status: number }): boolean {
  const placeOf = (url: URL): string => shownUrl(url).replace(/\/$/, '') + (/^#!?\/[^?]*/.exec(url.hash)?.[0] ?? '');
  const loginPlace = placeOf(loginAddress(login, asked));
  return (
    answer.status === 401 || (placeOf(new URL(answer.url)) === loginPlace && placeOf(new URL(asked)) !== loginPlace)
  );
}

/** Whether the signs of a dead session have to be learned. Over plain HTTP, only a `loggedOut` in CSS can be looked for. */
export function needsSigns({ loggedOut }: Login, isPlain: boolean): boolean {
  return !loggedOut || (isPlain && !tryCompileCss(loggedOut));
}

interface SessionOptions {
  base?: string;
  folder?: string;
  timeout: number;
  /** The context was started from the user's own session, which is used until a page comes back logged out. */
  isGiven?: boolean;
  /** The session's pages are read over HTTP, as the server sends them. */
  isPlain?: boolean;
  /** The wrapper's own `Cookie` header, which outlives every session. */
  cookieHeader?: string | undefined;
}

/** The sign-in of one browser context, shared by its pages. */
export class Session {
  /** Counts the sign-ins, so that pages that come back logged out together cause only one. */
  generation = 0;
  signs: Signs = NO_SIGNS;
  readonly url: URL;
  readonly #login: Login;
  readonly #options: SessionOptions;
  readonly #account: string;
  readonly #watch: SessionWatch | undefined;
  #ready: Promise<void> | undefined;
  #signingInOn: BrowserPage | undefined;

  constructor(login: Login, options: SessionOptions) {
    if (options.isGiven) this.#ready = Promise.resolve();
    this.url = loginAddress(login, options.base);
    this.#login = login;
    this.#options = options;
    this.#account = accountOf(login, this.url);
    this.#watch = needsSigns(login, options.isPlain ?? false) ? new SessionWatch(this.url) : undefined;
  }

  saved(): StorageState | undefined {
    const { folder } = this.#options;
    return folder === undefined ? undefined : readSession(folder, this.#account);
  }

  /** Takes up the saved session, or signs in. A refused password is not tried again, as that can lock an account. */
  start(page: BrowserPage, asked: URL): Promise<void> {
    if (!this.#ready) {
      const saved = this.saved();
      this.signs = saved?.signs ?? this.signs;
      this.#ready = saved ? page.context().addCookies(saved.cookies) : this.#signIn(page, asked, false);
    }
    return this.#ready;
  }

  /** Signs in again, unless another page has done so since `generation`. A session that may be alive is ended first. */
  renew(page: BrowserPage, asked: URL, generation: number, mayBeAlive: boolean): Promise<void> {
    if (!this.#ready || generation === this.generation) {
      if (!this.#ready) this.signs = this.saved()?.signs ?? this.signs;
      this.generation++;
      this.#ready = this.#signIn(page, asked, mayBeAlive);
    }
    return this.#ready;
  }

  /** Opens the address signed in, and signs in again once if it comes back logged out. */
  async open(page: BrowserPage, url: URL): Promise<void> {
    const { generation } = this;
    await this.start(page, url);
    const { signs } = this;
    const isTurnedAway = await this.#isTurnedAway(page, url);
    const view = isTurnedAway || url.href === this.url.href ? undefined : await this.#viewOf(page);
    const isSuspected = Boolean(view && this.#watch?.suspects(view, signs));
    if (!isTurnedAway && !isSuspected) return;
    await this.renew(page, url, generation, isSuspected);
    if (await this.#isTurnedAway(page, url)) {
      throw fetchError(url, [
        'logged-out',
        'asks for a login even after signing in again',
        'Check that this account may see it.',
      ]);
    }
    const again = isSuspected && (await this.#viewOf(page));
    if (again) this.#watch?.review(again, signs);
  }

  /** Whether a redirect on the way to `asked` is a part of signing in. */
  needsRedirect(page: BrowserPage, asked: URL, to: URL): boolean {
    return page === this.#signingInOn || isSentToLogin(this.#login, asked.href, { url: to.href, status: 200 });
  }

  /** Opens the address, and says whether the site asks for a login there. */
  async #isTurnedAway(page: BrowserPage, asked: URL): Promise<boolean> {
    const activity = await activityOf(page);
    await navigate(page, asked, this.#options.timeout);
    // A script may be the one that sends the visitor to the sign-in page.
    await activity.settle(this.#options.timeout);
    const answer = { url: page.url(), status: activity.response?.status() ?? 200 };
    return (
      isSentToLogin(this.#login, asked.href, answer) || (asked.href !== this.url.href && this.#showsLoggedOut(page))
    );
  }

  /** The open page as the wrapper would read it. Nothing if no signs are needed, or for a server's error. */
  async #viewOf(page: BrowserPage): Promise<Page | undefined> {
    const { response } = await activityOf(page);
    if (!this.#watch || (response?.status() ?? 0) >= 500) return undefined;
    const read = async (): Promise<Page> => {
      const source = this.#options.isPlain && response ? await response.body() : await page.content();
      return parsePage(source, { url: page.url(), contentType: response?.headers()['content-type'] });
    };
    return ifInTime(read(), this.#options.timeout);
  }

  /** What keeps an address from opening here is reported when it is opened for its data. */
  async #lookAt(page: BrowserPage, asked: URL): Promise<Page | undefined> {
    if (!this.#watch || asked.href === this.url.href) return undefined;
    const isTurnedAway = await this.#isTurnedAway(page, asked).catch(() => true);
    return isTurnedAway ? undefined : this.#viewOf(page);
  }

  /** The visit leaves nothing behind, such as an address to return to, that would change how signing in goes. */
  async #lookAsVisitor(page: BrowserPage, asked: URL, endsSession: boolean): Promise<Page | undefined> {
    const context = page.context();
    const isOwn = ({ name }: { name: string }): boolean =>
      ` ${this.#options.cookieHeader}`.replaceAll(';', ' ').includes(` ${name}=`);
    const kept = (await context.cookies()).filter((cookie) => !endsSession || isOwn(cookie));
    const reset = async (script: string): Promise<void> => {
      await ifInTime(page.evaluate(script), this.#options.timeout);
      await context.clearCookies();
      await context.addCookies(kept);
    };
    if (endsSession) await reset('sessionStorage.clear(); localStorage.clear()');
    const view = await this.#lookAt(page, asked);
    if (this.#watch) await reset('sessionStorage.clear()');
    return view;
  }

  async #showsLoggedOut(page: BrowserPage): Promise<boolean> {
    const { loggedOut, steps } = this.#login;
    const firstField = steps.find((step) => step.fill)?.fill;
    const signs = loggedOut ? [loggedOut] : ['input[type=password]', ...(firstField ? [firstField] : [])];
    return (await Promise.all(signs.map((selector) => firstVisible(page, selector).isVisible()))).every(Boolean);
  }

  async #signIn(page: BrowserPage, asked: URL, endsSession: boolean): Promise<void> {
    this.#signingInOn = page;
    try {
      const signedOut = await this.#lookAsVisitor(page, asked, endsSession);
      await this.#fillInForm(page);
      const signedIn = await (signedOut ? this.#lookAt(page, asked) : this.#viewOf(page));
      if (signedIn) this.signs = learnSigns(this.signs, this.url, signedIn, signedOut);
    } catch (error) {
      if (!(error instanceof WrapwrightError) || error.code !== 'step-failed') throw error;
      // Unlike a page's own steps, these leave no page that could be judged in place of the one asked for.
      throw new WrapwrightError(error.problems.map((problem) => ({ ...problem, code: 'login-failed' })));
    } finally {
      this.#signingInOn = undefined;
    }
    const { folder } = this.#options;
    const state = keepSecretsOfState({ ...(await page.context().storageState()), signs: this.signs });
    if (folder !== undefined) writeSession(folder, this.#account, state);
  }

  async #fillInForm(page: BrowserPage): Promise<void> {
    try {
      await navigate(page, this.url, this.#options.timeout);
    } catch (error) {
      // No password was sent, so a later page may try again.
      this.#ready = undefined;
      throw error;
    }
    await (await activityOf(page)).settle(this.#options.timeout);
    await runSteps(page, this.#login.steps, 'login.steps', this.#options.timeout);
    const status = (await activityOf(page)).response?.status();
    if (status === 401 || status === 403 || (await this.#showsLoggedOut(page))) {
      throw new WrapwrightError({
        code: 'login-failed',
        message: `Signing in at ${shownUrl(this.url)} failed: the site still asks for a login.`,
        next: 'Check the user name, the password and login.steps.',
      });
    }
  }
}
