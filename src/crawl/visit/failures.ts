import { describeError, UsageError, WrapwrightError } from '../../base/problem.js';
import type { Verdict } from '../../monitor/verdict.js';
import type { HttpResponse } from '../../net/http.js';
import { fetchError, isPassingError, shownUrl, statusError } from '../../net/http-problems.js';
import { isPassingStatus, retryAfter } from '../../net/retry.js';
import type { FailedOutcome, Job, Outcome, Refusal } from '../job.js';

const HOST_STATUSES = new Set([429, 503]);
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

/** A link that leads out of bounds is passed over. A starting address that does is a failure. */
export function refusal(reason: Refusal, url: URL, job: Job): Error {
  if (job.referrer !== null) return new Stop({ kind: 'refused', reason });
  const [why, next] = REFUSALS[reason](url);
  const isRedirect = url.href !== new URL(job.url).href;
  return fetchError(job.url, ['out-of-bounds', isRedirect ? `leads to ${shownUrl(url)}, which ${why}` : why, next]);
}

export function statusFailure({ url, status, headers }: Omit<HttpResponse, 'body'>): FailedOutcome {
  const error = describeError(statusError(url, status));
  if (!isPassingStatus(status)) return { kind: 'failed', error };
  const wait = retryAfter(headers);
  return { kind: 'failed', error, wait, passing: wait || HOST_STATUSES.has(status) ? 'host' : 'page' };
}

export function outcomeOf(thrown: unknown, job: Job): Outcome {
  if (thrown instanceof Stop) return thrown.outcome;
  if (thrown instanceof UsageError || (thrown instanceof WrapwrightError && thrown.code === 'no-browser')) throw thrown;
  const error = describeError(thrown);
  if (error.code === 'not-html' && job.referrer !== null) return { kind: 'refused', reason: 'notHtml' };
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
