import { setTimeout as sleep } from 'node:timers/promises';
import type { Page as BrowserPage, Request, Response } from '@playwright/test';
import { memoised } from '../base/collections.js';
import { watchTimers, whenQuiet } from './in-page/activity.js';
import { ifInTime } from './patience.js';

const QUIET_MS = 100;
/** A page that never rests, such as a ticker, is taken as it is after this long. */
const MOST_RESTLESS_MS = 3000;
/** A request that is open for longer is a stream or a long poll. */
const LONGEST_REQUEST_MS = 10_000;
/** A longer timer is for a pop-up or a time-out, not for drawing the page. */
const LONGEST_TIMER_MS = 1500;
const DRAWING_REQUESTS = /document|fetch|script|stylesheet|xhr/;

/** Follows what a page is loading, to tell when it has been drawn. */
class Activity {
  /** The latest answer to the main frame. */
  response: Response | undefined;
  readonly #page: BrowserPage;
  /** When each open request began. */
  readonly #open = new Map<Request, number>();
  #ended = 0;

  constructor(page: BrowserPage) {
    const isPage = (request: Request): boolean => request.isNavigationRequest() && request.frame() === page.mainFrame();
    const end = (request: Request): void => {
      if (this.#open.delete(request)) this.#ended++;
    };
    this.#page = page;
    page.on('request', (request) => {
      if (DRAWING_REQUESTS.test(request.resourceType())) this.#open.set(request, Date.now());
    });
    page.on('response', (response) => {
      if (!isPage(response.request())) return;
      this.response = response;
      // The requests of the page that is being left may never report their end.
      for (const request of this.#open.keys()) if (request !== response.request()) this.#open.delete(request);
    });
    page.on('requestfinished', end).on('requestfailed', end);
  }

  /** Waits until requests, short timers and changes have ceased. It never fails: a restless page is a page too. */
  async settle(timeout: number): Promise<void> {
    const deadline = Date.now() + Math.min(timeout, LONGEST_REQUEST_MS);
    let restless = 0;
    while (Date.now() < deadline && !this.#page.isClosed()) {
      while (this.#isLoading() && Date.now() < deadline) await sleep(QUIET_MS / 4);
      const [ended, before] = [this.#ended, Date.now()];
      const waiting = this.#page.evaluate(whenQuiet, { quiet: QUIET_MS, most: MOST_RESTLESS_MS - restless });
      const stayed = await ifInTime(
        waiting.then(() => true),
        deadline - before,
      );
      restless += Date.now() - before;
      if (stayed && (restless >= MOST_RESTLESS_MS || (ended === this.#ended && !this.#isLoading()))) return;
    }
  }

  /** Waits for the style sheets and frames alone, which decide what is visible. */
  async stylesLoaded(timeout: number): Promise<void> {
    const deadline = Date.now() + timeout;
    while (this.#isLoading(/stylesheet|document/) && Date.now() < deadline) await sleep(QUIET_MS / 4);
  }

  #isLoading(types = DRAWING_REQUESTS): boolean {
    return [...this.#open].some(
      ([request, began]) => types.test(request.resourceType()) && Date.now() - began < LONGEST_REQUEST_MS,
    );
  }
}

export type { Activity };

/** Call it before the page opens an address. */
export const activityOf = memoised(async (page: BrowserPage): Promise<Activity> => {
  const activity = new Activity(page);
  await page.addInitScript(watchTimers, LONGEST_TIMER_MS);
  return activity;
});
