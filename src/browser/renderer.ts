import type { Browser, BrowserContext, Page as BrowserPage } from '@playwright/test';
import { WrapwrightError } from '../base/problem.js';
import { keepSecretCookies } from '../base/secrets.js';
import { httpUrl } from '../net/http.js';
import { givenState } from '../net/storage-state.js';
import { readSnapshotHeader, withSnapshotHeader } from '../page/parse/snapshot-header.js';
import { type Access, DEFAULT_TIMEOUT_MS, expandHeaders } from '../wrapper/access/access.js';
import { keepSecretsOf } from '../wrapper/access/secrets.js';
import { activityOf } from './activity.js';
import { launchChromium } from './chromium.js';
import { ifInTime, reasonOf } from './patience.js';
import { contextOptions, type Reached, type ReachOptions, reach, sessionOf } from './reach.js';
import { gateRequests } from './request-gate.js';
import type { StorageState } from './session/file.js';
import { Session } from './session/login.js';
import { freezePage } from './snapshot/freeze.js';
import { openOffline } from './snapshot/offline.js';
import { TabPool } from './tab-pool.js';

interface Rendered extends Reached {
  /** The frozen page. */
  html: string;
}

type RenderOptions = Omit<ReachOptions, 'folder'>;

const CLOSING_PATIENCE_MS = 10_000;

/** Reads pages in Chromium as a wrapper says. The browser starts at the first page, and its tabs are reused. */
export class Renderer {
  readonly #access: Access;
  readonly #folder: string | undefined;
  readonly #timeout: number;
  readonly #homes = new Set<string>();
  #browser: Promise<Browser> | undefined;
  #tabs: Promise<TabPool> | undefined;
  #offline: Promise<TabPool> | undefined;
  #state: Promise<StorageState> | undefined;

  constructor(access: Access = {}, { folder }: { folder?: string } = {}) {
    keepSecretsOf(access, process.env);
    this.#access = access;
    this.#folder = folder;
    this.#timeout = access.timeout ?? DEFAULT_TIMEOUT_MS;
  }

  /** An error status is an answer; everything else that goes wrong is a `WrapwrightError`. */
  visit(url: string, options: RenderOptions = {}): Promise<Rendered> {
    return this.withPage(url, options, async (page, reached) => {
      keepSecretCookies(await page.context().cookies());
      const isChromiumsOwn = page.url().startsWith('chrome-error:');
      return {
        ...reached,
        html: isChromiumsOwn ? withSnapshotHeader('', { url: reached.url }) : await this.#freeze(page),
      };
    });
  }

  /** Reaches the address and lends the open page to `work`. */
  async withPage<T>(
    url: string,
    options: RenderOptions,
    work: (page: BrowserPage, reached: Reached) => Promise<T>,
  ): Promise<T> {
    const { origin } = httpUrl(url);
    if (options.starting ?? true) this.#homes.add(origin);
    const homes = [...this.#homes, ...(options.homes ?? [])];
    const tabs = await this.#liveTabs(url);
    const isSearch = options.params && options.starting !== false && this.#access.steps?.length;
    return tabs[isSearch ? 'useForSearch' : 'use'](async (page) =>
      work(page, await reach(page, url, this.#access, { ...options, homes, folder: this.#folder })),
    );
  }

  /** Runs the scripts of stored HTML with no network, and freezes it. A page that is frozen already stays as it is. */
  async renderOffline(html: string, file?: string): Promise<string> {
    const { url, rendered } = readSnapshotHeader(html);
    if (rendered) return html;
    const { locale, viewport } = this.#access;
    this.#offline ??= this.#newContext({ locale, viewport }).then((context) => new TabPool(context));
    return (await this.#offline).use(async (page) => {
      await page.unrouteAll();
      await openOffline(page, html, file, this.#timeout);
      return withSnapshotHeader(await this.#freeze(page), { url, rendered: true });
    });
  }

  /**
   * The signed-in state, for `HttpClient.cookies.fill`. A saved one starts no browser. Hand back as `stale` one that
   * came back logged out, to sign in again; many callers with the same stale state cause one sign-in.
   */
  signedInState(url: string, stale?: StorageState): Promise<StorageState> {
    const earlier = this.#state;
    this.#state = (async (): Promise<StorageState> => {
      // A sign-in that failed is tried again only if the session allows it.
      const known = (await earlier?.catch(() => undefined)) ?? this.#savedState(url);
      return known && known !== stale ? known : this.#signIn(url, known !== undefined);
    })();
    return this.#state;
  }

  async close(): Promise<void> {
    const browser = this.#browser;
    this.#forgetBrowser();
    // A browser that failed to start has already been reported to the page that needed it.
    if (browser)
      await ifInTime(
        browser.then(async (started) => {
          // Playwright Test keeps the trace of a context only if that is closed before its browser.
          await Promise.allSettled(started.contexts().map((context) => context.close()));
          await started.close();
        }),
        CLOSING_PATIENCE_MS,
      );
  }

  #savedState(base: string): StorageState | undefined {
    const { login, settings } = this.#access;
    const options = { base, folder: this.#folder, timeout: this.#timeout };
    return givenState(settings) ?? (login && new Session(login, options).saved());
  }

  async #signIn(url: string, isRenewal: boolean): Promise<StorageState> {
    return (await this.#liveTabs(url)).use(async (page) => {
      const session = sessionOf(page.context(), this.#access, url, this.#folder, true);
      await activityOf(page);
      await gateRequests(page, {
        headers: expandHeaders(this.#access, process.env),
        homes: session ? [session.url] : [],
      });
      const asked = httpUrl(url);
      await (isRenewal ? session?.renew(page, asked, session.generation, true) : session?.start(page, asked));
      return { ...(await page.context().storageState()), signs: session?.signs };
    });
  }

  async #freeze(page: BrowserPage): Promise<string> {
    const outcome = await ifInTime(
      freezePage(page).catch((error: unknown) => ({ reason: reasonOf(error) })),
      this.#timeout,
    );
    if (typeof outcome === 'string') return outcome;
    throw new WrapwrightError({
      code: 'cannot-render',
      message: `The page could not be read from the browser. ${outcome?.reason ?? 'Its scripts keep it busy.'}`,
      next: 'Try again, or raise `timeout` in wrapper.yaml.',
    });
  }

  #liveTabs(url: string): Promise<TabPool> {
    this.#tabs ??= this.#newContext({ ...contextOptions(this.#access, url), storageState: this.#savedState(url) }).then(
      (context) => new TabPool(context),
    );
    return this.#tabs;
  }

  async #newContext(options: Parameters<Browser['newContext']>[0]): Promise<BrowserContext> {
    // After a crash, the next page starts a new browser.
    const { channel, launchOptions } = this.#access.settings ?? {};
    this.#browser ??= launchChromium({ ...launchOptions, ...(channel && { channel }) }).then((browser) =>
      browser.on('disconnected', () => this.#forgetBrowser()),
    );
    return (await this.#browser).newContext({ ...options, serviceWorkers: 'block', acceptDownloads: false });
  }

  #forgetBrowser(): void {
    this.#browser = undefined;
    this.#tabs = undefined;
    this.#offline = undefined;
  }
}
