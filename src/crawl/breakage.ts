import { getOrAdd, sum } from '../base/collections.js';
import type { Alarm, FailedOutcome, PageOutcome } from './job.js';
import type { Database } from './state/database.js';
import type { Entry } from './state/frontier.js';

/** A wrapper is paused when at least half of this many latest pages are bad. */
const WINDOW = 20;
/** Where odd pages are common, the bad ones must also stand this many deviations above what is usual. */
const DEVIATIONS = 6;

export interface Judged {
  entry: Entry;
  outcome: PageOutcome | FailedOutcome;
}

interface Pause {
  url: string;
  alarm: Alarm;
}

/** A wrapper's pages over all runs. An odd page is a bad one that was let through. */
interface History {
  good: number;
  odd: number;
}

/** Holds bad pages back until it is clear whether they are odd ones, or their wrapper has broken. */
export class Breakage {
  readonly paused = new Map<string, Pause>();
  readonly #database: Database;
  readonly #histories: Map<string, History>;
  /** For each wrapper's latest pages: the page if it is bad, and nothing if it is good. */
  readonly #windows = new Map<string, (Judged | undefined)[]>();

  constructor(database: Database) {
    this.#database = database;
    this.#histories = new Map(database.fact<[string, History][]>('histories'));
  }

  /** How many pages await a decision. */
  get held(): number {
    return sum([...this.#windows.values()].map((window) => badIn(window).length));
  }

  /** Gives the pages that may now be settled: a good one at once, a bad one when enough others have followed it. */
  sift(page: Judged): Judged[] {
    const { wrapper } = page.entry;
    const bad = page.outcome.alarm && page;
    const released = bad ? [] : [page];
    if (this.paused.has(wrapper)) return released;
    const history = this.#historyOf(wrapper);
    const window = getOrAdd(this.#windows, wrapper, () => []);
    const oldest = window.push(bad) > WINDOW ? window.shift() : undefined;
    if (bad && badIn(window).length >= tooMany(history)) {
      this.#pause(bad);
      return [];
    }
    history.good += released.length;
    if (!oldest) return released;
    history.odd++;
    return [oldest, ...released];
  }

  /**
   * Decides on the pages still held when no more are to come, and gives the odd ones. A broken list page gives no links
   * and so stays alone, which is why a bad dead end is enough for a wrapper that `follows`.
   */
  conclude(follows: (wrapper: string) => boolean): Judged[] {
    const released = [...this.#windows].flatMap(([wrapper, window]) => {
      const history = this.#historyOf(wrapper);
      const bad = badIn(window);
      const last = window.at(-1)?.outcome;
      const isDeadEnd = last && follows(wrapper) && (last.kind === 'failed' || !last.links.length);
      const sample = bad.at(-1);
      if (sample && (bad.length > history.good || (isDeadEnd && history.odd === 0))) {
        this.#pause(sample);
        return [];
      }
      history.odd += bad.length;
      return bad;
    });
    this.#windows.clear();
    return released;
  }

  store(): void {
    this.#database.setFact('histories', [...this.#histories]);
  }

  #historyOf(wrapper: string): History {
    return getOrAdd(this.#histories, wrapper, () => ({ good: 0, odd: 0 }));
  }

  #pause({ entry, outcome: { alarm } }: Judged): void {
    if (alarm) this.paused.set(entry.wrapper, { url: entry.url, alarm });
    this.#windows.delete(entry.wrapper);
  }
}

function badIn(window: (Judged | undefined)[]): Judged[] {
  return window.filter((page) => page !== undefined);
}

/** A field that every fifth page lacks would, in a long crawl, sooner or later be missing from ten of twenty. */
function tooMany({ good, odd }: History): number {
  const share = odd / (good + odd || 1);
  const unusual = WINDOW * share + DEVIATIONS * Math.sqrt(WINDOW * share * (1 - share));
  return Math.min(Math.max(unusual, WINDOW / 2), WINDOW);
}
