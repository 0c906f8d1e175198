import { describeError, UsageError, WrapwrightError } from '../../base/problem.js';
import type { Verdict } from '../../monitor/verdict.js';
import type { HttpResponse } from '../../net/http.js';
import { fetchError, isPassingError, shownUrl, statusError } from '../../net/http-problems.js';
import { isGoneStatus, isPassingStatus, retryAfter } from '../../net/retry.js';
import { type FailedOutcome, type Job, type Outcome, type Refusal, SITEMAP } from '../job.js';

const NAMES_TEXT_FILE = /\.(?![sx]?html?$|php\d?$|aspx?$|jsp$|cfm$|cgi$|do$)[a-z][a-z\d]{0,7}$/i;
const IS_TEXT = /it is (JSON|text\b|empty|application\/json)/;
const HOST_CODES = new Set(['connection-refused', 'host-not-found', 'timeout']);
const SLOW_BROWSER_CODES = new Set(['not-ready', 'cannot-render']);
const VERDICTS_BY_CODE: Record<string, Verdict> = { 'not-ready': 'changed', 'logged-out': 'logged-out' };

const REFUSALS: Record<Refusal, (url: URL) => [why: string, next: string]> = {
  disallowed: () => ['is disallowed by robots.txt', 'If the site is your own, add --no-robots.'],
  otherHost: ({ host }) => ['is on another host', `Start there, or add --host ${host}.`],
  excluded: () => ['is excluded', 'Check --include and --exclude.'],
};

/** Ends a visit early, from however deep inside it. */
export class Stop extends Error {
  constructor(readonly outcome: Outcome) {
    super();
  }
}

/** A link that leads out of bounds is passed over. A starting address or a sitemap that does is a failure. */
export function refusal(reason: Refusal, url: URL, job: Job): Error {
  if (job.referrer !== null && job.wrapper !== SITEMAP) return new Stop({ kind: 'refused', reason });
  const [why, next] = REFUSALS[reason](url);
  const isRedirect = url.href !== new URL(job.url).href;
  return fetchError(job.url, ['out-of-bounds', isRedirect ? `leads to ${shownUrl(url)}, which ${why}` : why, next]);
}

export function statusFailure({ url, status, headers }: Omit<HttpResponse, 'body'>): FailedOutcome {
  const error = describeError(statusError(url, status));
  if (!isPassingStatus(status)) return { kind: 'failed', error, isGone: isGoneStatus(status) };
  const wait = retryAfter(headers);
  if (wait || status === 429) return { kind: 'failed', error, wait, passing: 'host', host: 'busy' };
  return { kind: 'failed', error, passing: status === 503 ? 'host' : 'page' };
}

/** Text or JSON at an address that names no such file is a server's excuse, as in "Rate limit exceeded". */
export function inPlaceOfPage({ url, referrer }: Job, error: FailedOutcome['error']): Outcome {
  if (!NAMES_TEXT_FILE.test(new URL(url).pathname)) return { kind: 'failed', error, passing: 'host' };
  return referrer === null ? { kind: 'failed', error } : { kind: 'refused', reason: 'notHtml' };
}

export function outcomeOf(thrown: unknown, job: Job): Outcome {
  if (thrown instanceof Stop) return thrown.outcome;
  if (thrown instanceof UsageError || (thrown instanceof WrapwrightError && thrown.code === 'no-browser')) throw thrown;
  const error = describeError(thrown);
  if (error.code === 'not-html' && job.referrer !== null) {
    return IS_TEXT.test(error.message) ? inPlaceOfPage(job, error) : { kind: 'refused', reason: 'notHtml' };
  }
  if (HOST_CODES.has(error.code)) return { kind: 'failed', error, passing: 'host' };
  const verdict = VERDICTS_BY_CODE[error.code];
  const mayPass = isPassingError(thrown) || SLOW_BROWSER_CODES.has(error.code);
  return {
    kind: 'failed',
    error,
    passing: mayPass ? 'page' : undefined,
    alarm: verdict && { verdict, reasons: [error.message] },
  };
}
