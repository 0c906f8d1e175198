import { workerData } from 'node:worker_threads';
import { describeError } from '../../base/problem.js';
import { fetchError } from '../../net/http-problems.js';
import { DEFAULT_TIMEOUT_MS } from '../../wrapper/access/access.js';
import type { FailedOutcome } from '../job.js';
import { type Crash, CurrentPage, type Watched } from './current-page.js';

/** A wrapper's short `timeout` is meant for its site. */
const LEAST_TIME_MS = 5000;

const EXPLANATIONS: Record<Crash, [what: string, next: string]> = {
  'out-of-memory': ['needs more memory than the crawl has', 'Raise --max-old-space-size in NODE_OPTIONS.'],
  'too-slow': ['took too long to read', "Check the wrapper's regular expressions, or raise its `timeout`."],
};

const watched = (workerData as { watched?: Watched } | null | undefined)?.watched;
const currentPage = watched && new CurrentPage(watched.memory);

/** Runs work on a page so that the thread that watches this one, if any, knows whom to blame should it never end. */
export function watchFor(url: string, timeout = DEFAULT_TIMEOUT_MS): <Result>(work: () => Result) => Result {
  return (work) => (currentPage ? currentPage.during(url, Math.max(timeout, LEAST_TIME_MS), work) : work());
}

/** The outcome of a page that crashed an earlier thread. */
export function earlierCrashOf(url: string): FailedOutcome | undefined {
  const code = watched?.crashes.get(url);
  return code && { kind: 'failed', error: describeError(fetchError(url, [code, ...EXPLANATIONS[code]])) };
}
