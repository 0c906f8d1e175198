import type { Outcome } from './job.js';
import type { Ledger } from './ledger.js';
import type { Queue } from './queue/queue.js';
import type { Entry } from './state/frontier.js';

/** A crawl that is killed visits the pages of this last stretch again. */
const SAVE_EVERY_MS = 250;
const NEVER = Number.POSITIVE_INFINITY;

interface Coordination {
  ledger: Ledger;
  queue: Queue;
  signal?: AbortSignal;
  save(): void;
}

/** Hands out jobs and takes in their outcomes, until nothing more can be done or the signal says to stop. */
export async function coordinate({ ledger, queue, signal, save }: Coordination): Promise<void> {
  const arrived: { entry: Entry; outcome: Promise<Outcome> }[] = [];
  let running = 0;
  let saveAt = 0;
  let wake: (() => void) | undefined;

  const start = (entry: Entry, outcome: Promise<Outcome>): void => {
    const arrive = (): void => {
      arrived.push({ entry, outcome });
      wake?.();
    };
    running++;
    outcome.then(arrive, arrive);
  };

  /** Starts the host's next job. If that must wait for a time, it gives the time. */
  const startNext = (host: string, from: number): number => {
    for (let entry = ledger.frontier.next(host); entry; entry = ledger.frontier.next(host)) {
      const due = Math.max(from, entry.due);
      if (due > Date.now()) return due;
      const job = ledger.begin(entry);
      if (!job) continue;
      start(entry, queue.run(job));
      return NEVER;
    }
    ledger.hosts.drop(host);
    return NEVER;
  };

  /** Starts all that may start now, and gives the soonest time at which more may. */
  const handOut = (): number => {
    let soonest = NEVER;
    for (const [host, from] of ledger.hosts.open()) {
      if (running >= queue.capacity || ledger.isAtLimit) break;
      soonest = Math.min(soonest, startNext(host, from));
    }
    return soonest;
  };

  while (!signal?.aborted) {
    const soonest = handOut();
    if (running === 0 && soonest === NEVER) {
      if (ledger.conclude()) continue;
      return;
    }
    if (Date.now() >= saveAt) {
      save();
      saveAt = Date.now() + SAVE_EVERY_MS;
    }
    if (!arrived.length) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, Math.min(soonest, saveAt) - Date.now());
        wake = (): void => resolve(clearTimeout(timer));
      });
    }
    for (const { entry, outcome } of arrived.splice(0)) {
      running--;
      ledger.end(entry, await outcome);
    }
  }
}
