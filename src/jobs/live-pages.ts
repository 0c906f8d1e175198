import { HostLimiter } from '../net/host-limiter.js';
import { HttpClient } from '../net/http.js';
import { shownUrl } from '../net/http-problems.js';
import { parsePage } from '../page/parse.js';
import { type Access, expandHeaders, expandVariables } from '../wrapper/access.js';
import { requireHtml } from './not-html.js';
import type { ReaderOptions, Visit, VisitOptions } from './page-reader.js';

/** The part of a `PageReader` that needs the network. Reading files never loads it. */
export class LivePages {
  readonly #access: Access;
  readonly #options: ReaderOptions;
  readonly #homes: Set<string>;
  #http: HttpClient | undefined;

  constructor(access: Access, options: ReaderOptions) {
    this.#access = access;
    this.#options = options;
    this.#homes = new Set(options.homes?.map((home) => new URL(home).origin));
  }

  async visit(address: string, { starting = true, ...request }: VisitOptions): Promise<Visit> {
    if (starting && /^https?:/i.test(address) && URL.canParse(address)) this.#homes.add(new URL(address).origin);
    const { url, status, headers, body } = await this.#client().get(address, { ...request, homes: [...this.#homes] });
    if (status < 300) requireHtml(body, shownUrl(url));
    return { page: parsePage(body, { url, contentType: headers['content-type'] }), url, status, headers };
  }

  async close(): Promise<void> {
    await this.#http?.close();
  }

  #client(): HttpClient {
    const { proxy, locale, timeout } = this.#access;
    this.#http ??= new HttpClient({
      headers: expandHeaders(this.#access, process.env),
      proxy: proxy && expandVariables(proxy, process.env),
      locale,
      timeout,
      retries: this.#options.retries,
      limiter: this.#options.limiter ?? new HostLimiter(),
    });
    return this.#http;
  }
}
