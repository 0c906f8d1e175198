import type { Problem } from '../base/problem.js';
import type { Fingerprint } from '../dust/duplicates/fingerprint.js';
import type { Verdict } from '../monitor/verdict.js';
import type { Params } from '../wrapper/access/params.js';

/** Stands in place of a wrapper for an address that lists other addresses. No folder's path can be this. */
export const SITEMAP = '';

export interface Link {
  url: string;
  /** The wrapper that reads it, as its key in the plan. */
  wrapper: string;
  /** The row that the wrapper is run for. */
  params?: Params | undefined;
}

/** Each wrapper reads an address once for each row. Pages are duplicates only within one scope. */
export function scopeOf({ wrapper, params }: Link): string {
  return params ? `${wrapper}\n${JSON.stringify(params)}` : wrapper;
}

export function partsOfScope(scope: string): Omit<Link, 'url'> {
  const [wrapper = '', row] = scope.split('\n');
  return row ? { wrapper, params: JSON.parse(row) } : { wrapper };
}

/** One address to visit. Jobs and outcomes are plain JSON, as they may travel between machines. */
export interface Job extends Link {
  /** The page or sitemap that linked to it. None for a starting address. */
  referrer: string | null;
  /** Asks for a fingerprint of the main content, which costs more than all the rest of a visit. */
  wantsFingerprint: boolean;
  /** A page that the host has given before. If the job fails, that page tells whether the whole host is down. */
  knownGoodUrl?: string | undefined;
}

/** What tells copies of a page from other pages. */
export interface Likeness {
  /** A hash of the data. */
  data: string;
  /** Hashes of the data with all the text; copies share one. None for a page without data, which is nobody's copy. */
  wholes: string[];
  fingerprint: Fingerprint | null;
  /** A hash of what the page lists, without its pager. None if its wrapper follows no pager. */
  listing?: string;
}

/** A page on which its wrapper does not work. */
export interface Alarm {
  verdict: Verdict;
  reasons: string[];
  /** None if the page could not be reached at all. */
  page?: { html: string; url?: string };
}

export interface PageOutcome {
  kind: 'page';
  /** The line for the output. */
  line: string;
  /** Where the address led, in its standard spelling. */
  landed: string;
  links: (Link & { isPager: boolean })[];
  records: number;
  /** A warning that says that records of its list, or a link to follow, were lost. */
  gap?: string;
  likeness: Likeness;
  /** Whether it holds no more than a heading and links to more of its kind. */
  isBare: boolean;
  alarm?: Alarm;
}

export interface FailedOutcome {
  kind: 'failed';
  error: Pick<Problem, 'code' | 'message'>;
  /** The site says that there is no such page. */
  isGone?: boolean;
  /** What may be to blame if a later try can succeed. Requests to a host in trouble back off. */
  passing?: 'page' | 'host';
  /** The milliseconds that `Retry-After` asked for. */
  wait?: number;
  /** What the request for `knownGoodUrl` showed, if one was made. A `busy` host has said so itself. */
  host?: 'up' | 'down' | 'busy';
  /** What a sitemap lists before it breaks off. */
  links?: Link[];
  alarm?: Alarm;
}

export type Refusal = 'disallowed' | 'otherHost' | 'excluded';

export type Outcome =
  | PageOutcome
  | FailedOutcome
  | { kind: 'sitemap'; links: Link[] }
  | { kind: 'refused'; reason: Refusal | 'notHtml' }
  // Its host got into trouble while it was waiting for its turn.
  | { kind: 'postponed' };
