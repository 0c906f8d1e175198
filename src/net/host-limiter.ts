import { getOrAdd } from '../base/collections.js';

export interface HostLimits {
  /** The least time between the starts of two requests to one host, in milliseconds. */
  delay?: number;
  /** The most requests to one host at a time. */
  concurrency?: number;
}

interface HostQueue {
  running: number;
  nextStart: number;
  waiting: (() => void)[];
  timer?: NodeJS.Timeout;
}

const POLITE_CONCURRENCY = 4;

/** Takes turns on each host, first come first served. Clients that share one share its limits. */
export class HostLimiter {
  readonly #queues = new Map<string, HostQueue>();
  readonly #delay: number;
  readonly #concurrency: number;

  constructor({ delay = 0, concurrency = POLITE_CONCURRENCY }: HostLimits = {}) {
    this.#delay = delay;
    this.#concurrency = concurrency;
  }

  async run<T>(url: URL | string, work: () => Promise<T>): Promise<T> {
    const queue = this.#queueOf(url);
    await new Promise<void>((start) => {
      queue.waiting.push(start);
      this.#advance(queue);
    });
    try {
      return await work();
    } finally {
      queue.running--;
      this.#advance(queue);
    }
  }

  /** Starts nothing on this host for a while, as `Retry-After` asks. */
  pause(url: URL | string, milliseconds: number): void {
    const queue = this.#queueOf(url);
    queue.nextStart = Math.max(queue.nextStart, performance.now() + milliseconds);
  }

  #queueOf(url: URL | string): HostQueue {
    return getOrAdd(this.#queues, new URL(url).host, () => ({ running: 0, nextStart: 0, waiting: [] }));
  }

  #advance(queue: HostQueue): void {
    clearTimeout(queue.timer);
    while (queue.waiting.length && queue.running < this.#concurrency) {
      const now = performance.now();
      if (now < queue.nextStart) {
        queue.timer = setTimeout(() => this.#advance(queue), queue.nextStart - now);
        return;
      }
      queue.running++;
      queue.nextStart = now + this.#delay;
      queue.waiting.shift()?.();
    }
  }
}
