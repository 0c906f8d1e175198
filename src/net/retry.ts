const PASSING_STATUSES = new Set([408, 425, 429, 500, 502, 503, 504]);
const FIRST_BACK_OFF = 500;
const LONGEST_BACK_OFF = 30_000;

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
