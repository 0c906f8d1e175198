import { setTimeout as sleep } from 'node:timers/promises';
import type { Page as BrowserPage, Frame, Request, Response } from '@playwright/test';
import { memoised } from '../base/collections.js';
import { domainOf } from '../dust/injected/resources.js';
import { type Pulse, type Timer, takePulse, watchDocument } from './in-page/activity.js';
import { bundle } from './in-page/bundle.js';
import { ifInTime } from './patience.js';

const QUIET_MS = 100;
export const POLL_MS = 25;
/** A page that keeps changing without growing, such as a ticker, is taken as it is after this long. */
const MOST_RESTLESS_MS = 3000;
/** A request that is open for longer, while the page does not grow, is a stream or a long poll. */
const LONGEST_REQUEST_MS = 10_000;
/** A longer timer is for a pop-up or a time-out, unless a step has set it and nothing has come of the step yet. */
const LONGEST_TIMER_MS = 1500;
export const LONGEST_REACTION_MS = 5000;
/** Nothing announces the next message of a socket, so a page that has one gets this long to grow again. */
const PUSH_GAP_MS = 600;
const DRAWING_REQUESTS = /document|fetch|script|stylesheet|xhr/;
const DATA_REQUESTS = /document|fetch|xhr/;

const pulseInPage = bundle(takePulse, [watchDocument]);

const pathOf = (request: Request): string => request.url().replace(/\?.*/, '');

interface SettleOptions {
  frame?: Frame;
  /** For how many milliseconds nothing must have happened. */
  quiet?: number;
  longestRequest?: number;
}

/** Follows the number of elements in a page. Only a new high is growth, so a carousel or a ticker has none. */
class Growth {
  at = 0;
  #high: number | undefined;
  #hasShrunk = false;

  note(elements: number): boolean {
    const high = this.#high ?? elements;
    // An old list may be cleared once, before the new one arrives.
    this.#high = this.#hasShrunk ? Math.max(high, elements) : elements;
    this.#hasShrunk ||= elements < high;
    if (elements > high) this.at = Date.now();
    return elements > high;
  }

  isWithin(milliseconds: number): boolean {
    return Date.now() - this.at < milliseconds;
  }
}

/** Follows what a page is loading, to tell when it has been drawn. */
class Activity {
  /** The latest answer to the main frame. */
  response: Response | undefined;
  readonly #page: BrowserPage;
  /** When each open request began. */
  readonly #open = new Map<Request, number>();
  #endedAt = 0;
  #hasSocket = false;
  #failure: { began: number; path: string; reason: string } | undefined;

  constructor(page: BrowserPage) {
    const isPage = (request: Request): boolean => request.isNavigationRequest() && request.frame() === page.mainFrame();
    const end = (request: Request): void => {
      if (this.#open.delete(request)) this.#endedAt = Date.now();
    };
    const fail = (request: Request, reason: string): void => {
      const began = this.#open.get(request);
      if (began && this.#asksSiteForData(request) && !/ABORTED|BLOCKED/.test(reason))
        this.#failure = { began, path: pathOf(request), reason };
    };
    this.#page = page;
    page.on('websocket', () => {
      this.#hasSocket = true;
    });
    page.on('request', (request) => {
      if (DRAWING_REQUESTS.test(request.resourceType())) this.#open.set(request, Date.now());
      this.#hasSocket ||= request.resourceType() === 'eventsource';
    });
    page.on('response', (response) => {
      if (response.ok() && pathOf(response.request()) === this.#failure?.path) this.#failure = undefined;
      // Many lists answer the request for a page past their end with 404.
      if (response.status() >= 400 && response.status() !== 404)
        fail(response.request(), `status ${response.status()}`);
      if (!isPage(response.request())) return;
      this.response = response;
      this.#hasSocket = false;
      // The requests of the page that is being left may never report their end.
      for (const request of this.#open.keys()) if (request !== response.request()) this.#open.delete(request);
    });
    page.on('requestfinished', end).on('requestfailed', (request) => {
      fail(request, request.failure()?.errorText ?? 'no answer');
      end(request);
    });
  }

  /**
   * Waits until requests, short timers and changes have ceased. It never fails, as a restless page is a page too, but
   * gives false if the page was still growing when the time ran out.
   */
  async settle(timeout: number, options: SettleOptions = {}): Promise<boolean> {
    const { frame, quiet = QUIET_MS, longestRequest = LONGEST_REQUEST_MS } = options;
    const [start, growth] = [Date.now(), new Growth()];
    const mayDraw = ({ delay, repeats }: Timer): boolean =>
      delay <= LONGEST_TIMER_MS && (!repeats || growth.isWithin(2 * delay + QUIET_MS));
    let [restless, before, busyAt] = [0, start, start];
    while (Date.now() - start < timeout && !this.#page.isClosed()) {
      const pulse = await this.#pulse(start + timeout - Date.now(), frame);
      const now = Date.now();
      if (pulse && growth.note(pulse.elements)) restless = 0;
      const stalledFor = now - Math.max(start, growth.at);
      const isLoading = [...this.#open.values()].some((began) => now - Math.max(began, growth.at) < longestRequest);
      if (!pulse || isLoading || pulse.timers.some(mayDraw)) busyAt = now;
      if (this.#hasSocket && quiet > 0 && stalledFor < PUSH_GAP_MS) busyAt = now;
      const stillFor = Math.min(pulse?.stillFor ?? 0, now - busyAt, now - this.#endedAt);
      if (!isLoading) restless += now - before;
      const isQuiet = quiet ? stillFor >= quiet : pulse && !isLoading && !pulse.timers.some(mayDraw);
      if (isQuiet || restless >= MOST_RESTLESS_MS || stalledFor >= LONGEST_REQUEST_MS) return true;
      before = now;
      await sleep(POLL_MS);
    }
    return !growth.isWithin(Math.min(LONGEST_TIMER_MS, timeout / 2));
  }

  /** Whether something that began at `since` or later may yet draw: a request, however slow, or a timer. */
  async isDue(since: number, frame?: Frame): Promise<boolean> {
    const pulse = await this.#pulse(LONGEST_REACTION_MS, frame);
    const isReaction = ({ delay, setAt, repeats }: Timer): boolean =>
      setAt >= since && !repeats && delay <= LONGEST_REACTION_MS;
    return !pulse || pulse.timers.some(isReaction) || this.isFetching(since);
  }

  isFetching(since: number): boolean {
    return [...this.#open].some(([request, began]) => began >= since && this.#asksSiteForData(request));
  }

  /** Why a request for data that began at `since` or later has failed, unless it was tried again with success. */
  failureSince(since: number): string | undefined {
    return this.#failure && this.#failure.began >= since ? this.#failure.reason : undefined;
  }

  #pulse(timeout: number, frame = this.#page.mainFrame()): Promise<Pulse | undefined> {
    return ifInTime(frame.evaluate(pulseInPage), timeout);
  }

  /** What goes to other sites is mostly counting and advertising, which may fail or hang without harm. */
  #asksSiteForData(request: Request): boolean {
    return DATA_REQUESTS.test(request.resourceType()) && domainOf(request.url()) === domainOf(this.#page.url());
  }
}

export type { Activity };

/** Call it before the page opens an address. */
export const activityOf = memoised(async (page: BrowserPage): Promise<Activity> => {
  const activity = new Activity(page);
  await page.addInitScript(bundle(watchDocument));
  return activity;
});
