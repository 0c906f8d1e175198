/** Addresses by what became of them, over all runs of the crawl. */
export interface CrawlCounts {
  /** Lines in the output. */
  written: number;
  /** Of those, the pages that did not fit their wrapper. Their `warnings` say how. */
  suspect: number;
  /** Fetched, and found to repeat a page in the output. */
  duplicates: number;
  failed: number;
  /** Still to be visited. */
  waiting: number;
  skipped: {
    /** Known to be duplicates without a fetch, by a URL rule or an earlier redirect. */
    covered: number;
    /** By robots.txt. */
    disallowed: number;
    otherHost: number;
    excluded: number;
    tooDeep: number;
    /** Beyond a long run of empty or repeated pages. */
    endless: number;
    /** Links to PDFs, pictures and other files. */
    notHtml: number;
  };
}
