import type { Outcome } from './job.js';
import type { Ledger } from './ledger.js';
import type { Queue } from './queue/queue.js';
import type { Entry } from './state/frontier.js';

/** A crawl that is killed visits the pages of this last stretch again. */
const SAVE_EVERY_MS = 250;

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

  /** Starts what may start now. Gives the time at which more may, or infinity if no address is waiting for a time. */
  const handOut = (): number => {
    const now = Date.now();
    let soonest = Number.POSITIVE_INFINITY;
    for (const [host, from] of ledger.hosts.open()) {
      while (running < queue.capacity && !ledger.isAtLimit) {
        const entry = ledger.frontier.next(host);
        if (!entry) ledger.hosts.drop(host);
        const due = entry ? Math.max(from, entry.due) : Number.POSITIVE_INFINITY;
        if (!entry || due > now) {
          soonest = Math.min(soonest, due);
          break;
        }
        const job = ledger.begin(entry);
        if (!job) continue;
        start(entry, queue.run(job));
        break;
      }
    }
    return soonest;
  };

  const start = (entry: Entry, outcome: Promise<Outcome>): void => {
    const arrive = (): void => {
      arrived.push({ entry, outcome });
      wake?.();
    };
    running++;
    outcome.then(arrive, arrive);
  };

  while (!signal?.aborted) {
    const soonest = handOut();
    if (running === 0 && soonest === Number.POSITIVE_INFINITY) {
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
