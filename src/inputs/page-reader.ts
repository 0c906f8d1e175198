import { keepSecretsIn } from '../base/secrets.js';
import { parsePage } from '../page/parse/parse.js';
import type { Page } from '../page/tree.js';
import { pathOf, readPageFile, readStdinPageBytes, STDIN } from '../store/page-files.js';
import { type Access, requireWholeAddress } from '../wrapper/access/access.js';
import { keepSecretsOf } from '../wrapper/access/secrets.js';
import type { LivePages } from './live-pages.js';
import { STORED } from './page-task.js';
import { isFile, isUrl } from './sources.js';
import type { ReaderOptions, Visit, VisitOptions } from './visit.js';

/** Reads pages the way a wrapper says: from files, by plain HTTP or in a browser. It starts only what it needs. */
export class PageReader {
  readonly #access: Access;
  readonly #options: ReaderOptions;
  #live: Promise<LivePages> | undefined;

  constructor(access: Access = {}, options: ReaderOptions = {}) {
    keepSecretsOf(access, process.env);
    for (const home of options.homes ?? []) keepSecretsIn(home, { isLasting: true });
    this.#access = access;
    this.#options = options;
  }

  get renders(): boolean {
    return this.#access.render ?? false;
  }

  /** An address that the wrapper names is never taken for a path, so one from a stranger cannot read local files. */
  readsFromDisk(input: string): boolean {
    return isFile(input) && !this.#isHome(input);
  }

  /** The page of a URL, a file or `-`. An HTTP error status fails as `http-status`. */
  async read(input: string, options?: VisitOptions): Promise<Page> {
    const { page, status, url = input } = await this.visit(input, { lenient: false, ...options });
    if (status < 300) return page;
    const { statusError } = await import('../net/http-problems.js');
    throw statusError(url, status);
  }

  /** Like `read`, for judging a page: one that comes with an error status, or is not ready, is a page too. */
  async visit(input: string, options: VisitOptions = {}): Promise<Visit> {
    // A crawl says of each address whether it is a start. Its other addresses are the site's, and so are their tokens.
    if (options.starting === undefined) keepSecretsIn(input);
    if (this.#isHome(input)) requireWholeAddress(input);
    if (isUrl(input) || this.#isHome(input)) return (await this.#livePages()).visit(input, options);
    let page = input === STDIN ? parsePage(await readStdinPageBytes()) : readPageFile(input);
    if (this.renders && !page.rendered) {
      page = await (await this.#livePages()).renderOffline(page.html, input === STDIN ? undefined : pathOf(input));
    }
    return { ...STORED, page, url: page.url };
  }

  async close(): Promise<void> {
    const live = this.#live;
    this.#live = undefined;
    await (await live)?.close();
  }

  #isHome(input: string): boolean {
    return this.#options.homes?.includes(input) ?? false;
  }

  #livePages(): Promise<LivePages> {
    this.#live ??= import('./live-pages.js').then(({ LivePages }) => new LivePages(this.#access, this.#options));
    return this.#live;
  }
}
