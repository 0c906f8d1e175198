import { messageOf } from '../base/problem.js';

/** The result, or nothing if the work fails or takes too long. For parts of a page that we can do without. */
export async function ifInTime<T>(work: Promise<T>, milliseconds: number): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, milliseconds, undefined);
  });
  try {
    return await Promise.race([work.catch(() => undefined), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** The same for work that must be done. Playwright sets no limit on a call into the page. */
export async function inTime<T>(work: Promise<T>, milliseconds: number): Promise<T> {
  const outcome = (await ifInTime(Promise.allSettled([work]), milliseconds))?.[0];
  if (outcome?.status === 'fulfilled') return outcome.value;
  throw outcome?.reason ?? new Error("The page's scripts keep it busy");
}

/** Whether a call into the page failed only because the page went on to another address. */
export function wasInterrupted(error: unknown): boolean {
  return /context was destroyed|Cannot find context|because of a navigation/i.test(messageOf(error));
}

/** The first line of a Playwright error. The rest is a log, which can hold what was typed. */
export function reasonOf(error: unknown): string {
  return (messageOf(error).split('\n')[0] ?? '').replace(/^\w+\.\w+: (Error: )?/, '').replace(/[.:]?$/, '.');
}
