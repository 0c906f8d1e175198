import { type Problem, UsageError } from '../base/problem.js';
import { POLITE_CONCURRENCY } from '../net/host-limiter.js';
import type { Params } from '../wrapper/access/params.js';
import type { CrawlCounts } from './counts.js';

export interface CrawlOptions {
  /** The JSON Lines file to write. */
  output: string;
  /** Where to start. By default, the wrapper's `url`. */
  urls?: string[];
  /** Sitemaps, or a robots.txt that names some. The wrapper reads the pages that they list. */
  sitemaps?: string[];
  /** A file of further starting addresses, one on each line. */
  inputs?: string;
  /** A CSV or TSV table. The crawl runs once for each row. */
  params?: string;
  /** One row, or cells for every row of the table. */
  param?: Params;
  /** What a relative `url` of the wrapper is resolved against. */
  baseUrl?: string;
  /** The file of a session that Playwright saved. */
  storageState?: string;
  /** The folder for the crawl's state. By default it stands beside the output, and a finished crawl is run anew. */
  state?: string;
  /** Starts anew, also over an unfinished run or another crawl. */
  fresh?: boolean;
  /** Accepts far fewer records than the last run had. */
  allowFewer?: boolean;
  /** Tries the pages again that failed in an earlier run. */
  retryFailed?: boolean;
  /** Hosts to visit besides the starting ones. */
  hosts?: string[];
  /** Regular expressions. A link is followed if it matches one of `include` and none of `exclude`. */
  include?: string[];
  exclude?: string[];
  maxPages?: number;
  /** How many links from a starting address. Those that a wrapper follows with `.` do not count. */
  maxDepth?: number;
  /** Paging stops after this many pages in a row that are empty or repeat others. */
  maxEmptyPages?: number;
  /** The least milliseconds between two requests to a host. */
  delay?: number;
  /** The most requests to a host at a time. */
  concurrency?: number;
  /** Retries after a temporary failure. */
  retries?: number;
  /** `false` ignores robots.txt, for a site of your own. */
  robots?: boolean;
  /** `true` also skips addresses by learned rules. `false` fetches and writes every address, duplicates too. */
  dust?: boolean;
  /** A file of URL rules to start with. */
  rules?: string;
  /** Where to write the URL rules that hold at the end. */
  saveRules?: string;
  /** Where to write each address with its cluster, for `dust learn`. */
  saveClusters?: string;
  /** `false` goes on with a wrapper that seems broken. */
  pause?: boolean;
  /** The address of a Redis server, through which workers share the crawl. */
  queue?: string;
  /** Stops the crawl so that it can be resumed. */
  signal?: AbortSignal;
  onProgress?(counts: CrawlCounts): void;
  onNotice?(notice: Problem): void;
}

export const DEFAULTS = {
  urls: [] as string[],
  sitemaps: [] as string[],
  hosts: [] as string[],
  include: [] as string[],
  exclude: [] as string[],
  maxPages: 1_000_000,
  maxDepth: 1000,
  maxEmptyPages: 1000,
  delay: 0,
  concurrency: POLITE_CONCURRENCY,
  retries: 3,
  robots: true,
  pause: true,
};

/** The pages that a worker takes at a time. */
export const PAGES_AT_ONCE = 16;

export const LEAST = { maxPages: 1, maxDepth: 0, maxEmptyPages: 1, delay: 0, concurrency: 1, retries: 0 };

export type Settings = CrawlOptions &
  typeof DEFAULTS & {
    /** Without the defaults. A crawl that ends at a bound of the user's own has done as it was told. */
    chosen: CrawlOptions;
  };

export function withDefaults(options: CrawlOptions): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...DEFAULTS, ...Object.fromEntries(given), output: options.output, chosen: options };
  for (const [name, least] of Object.entries(LEAST)) {
    if (settings[name as keyof typeof LEAST] >= least) continue;
    throw new UsageError({ code: 'bad-option', message: `${name} must be a number of ${least} or more.` });
  }
  if (settings.dust === false && (settings.rules || settings.saveRules || settings.saveClusters)) {
    throw new UsageError({
      code: 'bad-option',
      message: 'URL rules and clusters need the search for duplicates, which is turned off.',
      next: 'Leave out --no-dust.',
    });
  }
  return settings;
}
