import type { CrawlOptions } from './options.js';
import type { CrawlSummary } from './summary.js';

export type { CrawlOptions, CrawlSummary };

/** Crawls a site with the wrapper at `path` and those that it follows. Called again alike, it goes on where it stopped. */
export async function crawl(path: string, options: CrawlOptions): Promise<CrawlSummary> {
  // Those who only extract never load SQLite.
  return (await import('./run.js')).runCrawl(path, options);
}
