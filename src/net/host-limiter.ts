import { getOrAdd } from '../base/collections.js';
import { closedError } from './http-problems.js';

export interface HostLimits {
  /** The least time between the starts of two requests to one host, in milliseconds. */
  delay?: number;
  /** The most requests to one host at a time. */
  concurrency?: number;
}

interface HostQueue {
  running: number;
  delay: number;
  nextStart: number;
  waiting: { start(): void; fail(reason: Error): void }[];
  timer?: NodeJS.Timeout;
}

export const POLITE_CONCURRENCY = 4;

/** Takes turns on each host, first come first served. Clients that share one share its limits. */
export class HostLimiter {
  readonly #queues = new Map<string, HostQueue>();
  readonly #delay: number;
  readonly #concurrency: number;
  #isClosed = false;

  constructor({ delay = 0, concurrency = POLITE_CONCURRENCY }: HostLimits = {}) {
    this.#delay = delay;
    this.#concurrency = concurrency;
  }

  async run<T>(url: URL | string, work: () => Promise<T>): Promise<T> {
    const queue = this.#queueOf(url);
    await new Promise<void>((start, fail) => {
      queue.waiting.push({ start, fail });
      this.#advance(queue);
    });
    try {
      if (this.#isClosed) throw closedError(url);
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

  /** Fails what is waiting for its turn on this host, for a caller that will ask again later. */
  dismiss(url: URL | string, reason: Error): void {
    const queue = this.#queueOf(url);
    clearTimeout(queue.timer);
    for (const { fail } of queue.waiting.splice(0)) fail(reason);
  }

  /** Raises one host's delay from its latest request on, as `Crawl-delay` asks. */
  slowDown(url: URL | string, delay: number): void {
    const queue = this.#queueOf(url);
    if (delay <= queue.delay) return;
    queue.nextStart += delay - queue.delay;
    queue.delay = delay;
  }

  delayFor(url: URL | string): number {
    return this.#queueOf(url).delay;
  }

  /** Fails what is waiting for its turn, so that no timer keeps the process alive. */
  close(): void {
    this.#isClosed = true;
    for (const queue of this.#queues.values()) this.#advance(queue);
  }

  #queueOf(url: URL | string): HostQueue {
    const { host } = typeof url === 'string' ? new URL(url) : url;
    return getOrAdd(this.#queues, host, () => ({ running: 0, delay: this.#delay, nextStart: 0, waiting: [] }));
  }

  #advance(queue: HostQueue): void {
    clearTimeout(queue.timer);
    while (queue.waiting.length && queue.running < this.#concurrency) {
      const now = performance.now();
      if (now < queue.nextStart && !this.#isClosed) {
        queue.timer = setTimeout(() => this.#advance(queue), queue.nextStart - now);
        return;
      }
      queue.running++;
      queue.nextStart = now + queue.delay;
      queue.waiting.shift()?.start();
    }
  }
}
