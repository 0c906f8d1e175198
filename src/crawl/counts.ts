/** Addresses by what became of them, over all runs of the crawl. */
export interface CrawlCounts {
  /** Lines in the output. */
  written: number;
  /** The items of each line's longest list, or one for a line without a list. */
  records: number;
  /** Of the lines, the pages that did not fit their wrapper. Their `warnings` say how. */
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
    /** Beyond a long run of empty pages. */
    endless: number;
    /** Beyond a run of pages that repeat others. */
    repeating: number;
    /** Links to PDFs, pictures and other files. */
    notHtml: number;
  };
}
