import { getOrAdd, memoised } from '../base/collections.js';
import type { Renderer } from '../browser/renderer.js';
import { errorCodeOf } from '../disk/files.js';
import { clientFor } from '../net/access-client.js';
import { HostLimiter } from '../net/host-limiter.js';
import { type HttpClient, type HttpResponse, httpUrl } from '../net/http.js';
import { closedError, fetchError, shownUrl } from '../net/http-problems.js';
import { isCalledFile, isCalledHtml, notHtmlError } from '../net/media-types.js';
import { type RetryOptions, withRetries } from '../net/retry.js';
import { parsePage } from '../page/parse/parse.js';
import { refreshTarget } from '../page/refresh.js';
import type { Page } from '../page/tree.js';
import { lacksMarkup, requireHtml } from '../store/not-html.js';
import type { Access, Login } from '../wrapper/access/access.js';
import { GivenSession } from './given-session.js';
import type { HttpSession } from './http-session.js';
import { SheetFetcher } from './sheet-fetcher.js';
import type { ReaderOptions, Visit, VisitOptions } from './visit.js';

/** The readers of one run share a limiter, so it serves as the key of their common cache of style sheets. */
const sheetsOf = memoised((_: HostLimiter) => new SheetFetcher());

const unwatched = <Result>(work: () => Result): Result => work();

/** The part of a `PageReader` that needs the network or a browser. Reading plain files never loads it. */
export class LivePages {
  readonly #access: Access;
  readonly #folder: string | undefined;
  readonly #retryOptions: RetryOptions;
  readonly #homes: Set<string>;
  readonly #sheets: SheetFetcher;
  readonly #asSent: boolean;
  readonly #given: GivenSession;
  #http: HttpClient | undefined;
  #browser: Promise<Renderer> | undefined;
  #session: Promise<HttpSession> | undefined;
  #isClosed = false;

  constructor(access: Access, options: ReaderOptions) {
    const { folder, homes = [], asSent = false, limiter = new HostLimiter(), ...retryOptions } = options;
    this.#asSent = asSent;
    this.#access = access;
    this.#folder = folder;
    this.#given = new GivenSession(access, folder);
    this.#retryOptions = { ...retryOptions, limiter };
    this.#sheets = sheetsOf(limiter);
    // One that is no web address fails when it is visited, and does not stop the others.
    this.#homes = new Set(homes.flatMap((home) => URL.parse(home)?.origin.match(/^https?:.*/) ?? []));
  }

  async visit(address: string, { starting = true, lenient = true, ...request }: VisitOptions): Promise<Visit> {
    if (starting) this.#homes.add(httpUrl(address).origin);
    const options = { ...request, starting, lenient };
    const { render, login } = this.#access;
    const open = (given: VisitOptions): Promise<Visit> =>
      render ? this.#render(address, given) : this.#fetch(address, given);
    if (login && !render) {
      this.#session ??= this.#openSession(login);
      return (await this.#session).visit(address, open, options);
    }
    const visit = await open(options);
    // Many sites answer 404 for a private page, so as not to tell that it exists.
    if (visit.status < 300 || (starting && visit.status === 404)) this.#given.refuseIfEnded(visit.page);
    return visit;
  }

  async renderOffline(html: string, file: string | undefined): Promise<Page> {
    return parsePage(await (await this.#renderer()).renderOffline(html, file));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#http?.close(), this.#browser?.then((renderer) => renderer.close())]);
  }

  async #fetch(address: string, options: VisitOptions): Promise<Visit> {
    const [client, homes] = [this.#client(), [...this.#homes]];
    const pages = new Map<HttpResponse, Page>();
    const { watch = unwatched } = options;
    const pageOf = (response: HttpResponse): Page => getOrAdd(pages, response, () => watch(() => pageIn(response)));
    const forwardsTo = (response: HttpResponse): string | undefined =>
      response.status < 300 && !this.#asSent ? refreshTarget(pageOf(response), response.headers.refresh) : undefined;
    const response = await client.get(address, { ...options, homes, forwardsTo, wantsPage: true }).catch((error) => {
      // A browser stays on a page that starts a download.
      const forwarding = [...pages.keys()].at(-1);
      if (forwarding && errorCodeOf(error) === 'not-html') return forwarding;
      throw error;
    });
    const { url, status, headers } = response;
    const page = pageOf(response);
    if (status < 300 && !this.#asSent)
      await this.#sheets.addSheetsTo(page, { client, homes, allowSheet: options.allowSheet });
    return { page, url, status, headers };
  }

  async #render(address: string, { signal, watch = unwatched, ...options }: VisitOptions): Promise<Visit> {
    const renderer = await this.#renderer();
    const { html, url, status, headers } = await withRetries(
      httpUrl(address),
      () => {
        // A page that was waiting for its turn would start a new browser, which nobody closes.
        if (this.#isClosed) throw closedError(address);
        return renderer.visit(address, { ...options, homes: [...this.#homes] });
      },
      { ...this.#retryOptions, signal },
    );
    if (status < 300 && isCalledFile(headers)) throw notHtmlError(url, headers);
    return { page: watch(() => parsePage(html)), url, status, headers };
  }

  async #openSession(login: Login): Promise<HttpSession> {
    const { HttpSession } = await import('./http-session.js');
    return new HttpSession(login, await this.#renderer(), this.#client().cookies);
  }

  #renderer(): Promise<Renderer> {
    const folder = this.#folder;
    this.#browser ??= import('../browser/renderer.js').then(({ Renderer }) => new Renderer(this.#access, { folder }));
    return this.#browser;
  }

  #client(): HttpClient {
    this.#http ??= clientFor(this.#access, this.#retryOptions);
    return this.#http;
  }
}

function pageIn({ url, status, headers, body }: HttpResponse): Page {
  // A `Refresh` header needs no page to go with it.
  if (status < 300 && !headers.refresh) {
    if (isCalledHtml(headers) && lacksMarkup(body)) {
      throw fetchError(url, ['empty-page', 'answered with a page that holds no markup', 'Try again later.']);
    }
    requireHtml(body, shownUrl(url));
  }
  return parsePage(body, { url, file: shownUrl(url), contentType: headers['content-type'], link: headers.link });
}
