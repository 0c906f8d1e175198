import type { RequestOptions } from '../net/http.js';
import type { RetryOptions } from '../net/retry.js';
import type { Page } from '../page/tree.js';
import type { Params } from '../wrapper/access/params.js';
import type { Answer } from './page-task.js';

export interface ReaderOptions extends RetryOptions {
  /** The wrapper's folder, where a login session is kept. */
  folder?: string;
  /** Addresses whose hosts get the wrapper's `headers`, besides the starting addresses that this reader has visited. */
  homes?: readonly string[];
  /** For inspecting plain pages: what their markup names, a style sheet or the target of a refresh, is not fetched. */
  asSent?: boolean;
}

export interface VisitOptions extends Pick<RequestOptions, 'allowRedirect' | 'signal'> {
  /** Asked before a style sheet of a plain page is fetched, as for robots.txt. It may be on any host. */
  allowSheet?(url: URL): boolean | Promise<boolean>;
  /** Runs the parsing, which a hostile or huge page can keep from ever ending. */
  watch?<Result>(work: () => Result): Result;
  /** False for a link that was followed: `steps` are skipped, and its host gets `headers` only if it is a home. */
  starting?: boolean;
  /** Takes the page as it stands when a step fails, `ready` never shows or it stays logged out. `visit` does by default. */
  lenient?: boolean;
  /** The row that fills the steps. By default the one of the run's settings. */
  params?: Params | undefined;
}

export interface Visit extends Answer {
  page: Page;
  /** Where the page was found, after redirects. A file has an address only if it is a snapshot. */
  url: string | undefined;
}
