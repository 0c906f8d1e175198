import type { Page as BrowserPage } from '@playwright/test';
import { WrapwrightError } from '../base/problem.js';
import { shownUrl } from '../net/http-problems.js';
import type { Login } from '../wrapper/access.js';
import { activityOf } from './activity.js';
import { firstVisible } from './locate.js';
import { navigate, webAddress } from './navigate.js';
import { accountOf, readSession, type StorageState, writeSession } from './session-file.js';
import { runSteps } from './steps.js';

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

interface SessionOptions {
  base?: string;
  folder?: string;
  timeout: number;
  /** The context was started from the user's own session, which is used until a page comes back logged out. */
  isGiven?: boolean;
}

/** The sign-in of one browser context, shared by its pages. */
export class Session {
  /** Counts the sign-ins, so that pages that come back logged out together cause only one. */
  generation = 0;
  readonly url: URL;
  readonly #login: Login;
  readonly #folder: string | undefined;
  readonly #timeout: number;
  readonly #account: string;
  #ready: Promise<void> | undefined;
  #signingInOn: BrowserPage | undefined;

  constructor(login: Login, { base, folder, timeout, isGiven }: SessionOptions) {
    if (isGiven) this.#ready = Promise.resolve();
    this.url = loginAddress(login, base);
    this.#login = login;
    this.#folder = folder;
    this.#timeout = timeout;
    this.#account = accountOf(login, this.url);
  }

  saved(): StorageState | undefined {
    return this.#folder === undefined ? undefined : readSession(this.#folder, this.#account);
  }

  /** Takes up the saved session, or signs in. A refused password is not tried again, as that can lock an account. */
  start(page: BrowserPage): Promise<void> {
    if (!this.#ready) {
      const saved = this.saved();
      this.#ready = saved ? page.context().addCookies(saved.cookies) : this.#signIn(page);
    }
    return this.#ready;
  }

  /** Signs in again, unless another page has done so since `generation`. */
  renew(page: BrowserPage, generation: number): Promise<void> {
    if (!this.#ready || generation === this.generation) {
      this.generation++;
      this.#ready = this.#signIn(page);
    }
    return this.#ready;
  }

  /** Whether a redirect on the way to `asked` is a part of signing in. */
  needsRedirect(page: BrowserPage, asked: URL, to: URL): boolean {
    return page === this.#signingInOn || isSentToLogin(this.#login, asked.href, { url: to.href, status: 200 });
  }

  async isLoggedOut(page: BrowserPage, asked: URL, status: number): Promise<boolean> {
    if (isSentToLogin(this.#login, asked.href, { url: page.url(), status })) return true;
    return asked.href !== this.url.href && this.#showsLoggedOut(page);
  }

  async #showsLoggedOut(page: BrowserPage): Promise<boolean> {
    const { loggedOut, steps } = this.#login;
    const firstField = steps.find((step) => step.fill)?.fill;
    const signs = loggedOut ? [loggedOut] : ['input[type=password]', ...(firstField ? [firstField] : [])];
    return (await Promise.all(signs.map((selector) => firstVisible(page, selector).isVisible()))).every(Boolean);
  }

  async #signIn(page: BrowserPage): Promise<void> {
    this.#signingInOn = page;
    try {
      await this.#fillInForm(page);
    } catch (error) {
      if (!(error instanceof WrapwrightError) || error.code !== 'step-failed') throw error;
      // Unlike a page's own steps, these leave no page that could be judged in place of the one asked for.
      throw new WrapwrightError(error.problems.map((problem) => ({ ...problem, code: 'login-failed' })));
    } finally {
      this.#signingInOn = undefined;
    }
    if (this.#folder !== undefined) writeSession(this.#folder, this.#account, await page.context().storageState());
  }

  async #fillInForm(page: BrowserPage): Promise<void> {
    try {
      await navigate(page, this.url, this.#timeout);
    } catch (error) {
      // No password was sent, so a later page may try again.
      this.#ready = undefined;
      throw error;
    }
    await (await activityOf(page)).settle(this.#timeout);
    await runSteps(page, this.#login.steps, 'login.steps', this.#timeout);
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
