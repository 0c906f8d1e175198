import { setTimeout as sleep } from 'node:timers/promises';
import type { HostLimiter } from './host-limiter.js';
import { isPassingError } from './http-problems.js';

const PASSING_STATUSES = new Set([408, 425, 429, 500, 502, 503, 504]);
const FIRST_BACK_OFF = 500;
const LONGEST_BACK_OFF = 30_000;
const DEFAULT_RETRIES = 2;
/** A site that asks for a longer wait is not tried again: the caller gets its answer. */
const LONGEST_RETRY_AFTER = 60_000;

export interface RetryOptions {
  /** Further tries after a failure that may pass. A caller that schedules its own gives 0. */
  retries?: number;
  /** Milliseconds before the first retry. */
  retryDelay?: number;
  /** Takes turns on each host. Those that run side by side share one. */
  limiter?: HostLimiter;
}

/** Asks in the host's turn, and again after a failure that may pass. The last answer stands, whatever its status. */
export async function withRetries<Answer extends { status: number; headers: Record<string, string> }>(
  url: URL,
  ask: () => Promise<Answer>,
  { retries = DEFAULT_RETRIES, retryDelay, limiter, signal }: RetryOptions & { signal?: AbortSignal },
): Promise<Answer> {
  // The pause is set before the turn ends, so that no waiting request slips through.
  const askAndHeed = async (): Promise<Answer> => {
    const answer = await ask();
    const wait = isPassingStatus(answer.status) ? retryAfter(answer.headers) : undefined;
    if (wait && wait <= LONGEST_RETRY_AFTER) limiter?.pause(url, wait);
    return answer;
  };
  for (let tries = 1; ; tries++) {
    let wait: number | undefined;
    try {
      const answer = await (limiter ? limiter.run(url, askAndHeed) : ask());
      if (tries > retries || !isPassingStatus(answer.status)) return answer;
      wait = retryAfter(answer.headers);
      if (wait && wait > LONGEST_RETRY_AFTER) return answer;
    } catch (error) {
      if (tries > retries || !isPassingError(error)) throw error;
    }
    await sleep(wait ?? backOff(tries, retryDelay), undefined, { signal });
  }
}

/** Whether a later try may get another answer. */
export function isPassingStatus(status: number): boolean {
  return PASSING_STATUSES.has(status);
}

/** The milliseconds that a `Retry-After` header asks for, in seconds or as a date. */
export function retryAfter(headers: Record<string, string>, now = Date.now()): number | undefined {
  const asked = headers['retry-after']?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(asked)) return Number(asked) * 1000;
  const date = /[a-z]/i.test(asked) ? Date.parse(asked) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}

/** The wait after failure number `failures`. It doubles, with jitter so that clients do not return in step. */
export function backOff(failures: number, first = FIRST_BACK_OFF): number {
  return Math.min(first * 2 ** (failures - 1), LONGEST_BACK_OFF) * (1 + Math.random() / 4);
}

export function isGoneStatus(status: number): boolean {
  return status === 404 || status === 410;
}
