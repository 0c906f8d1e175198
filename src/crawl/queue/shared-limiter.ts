import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { HostLimiter, type HostLimits } from '../../net/host-limiter.js';
import { KEYS } from './redis.js';

/** Keeps a host's delay across machines. Only Redis's clock is read, so theirs need not agree. */
export class SharedLimiter extends HostLimiter {
  readonly #redis: Redis;
  readonly #closing = new AbortController();

  constructor(limits: HostLimits, redis: Redis) {
    super(limits);
    this.#redis = redis;
  }

  override run<T>(url: URL | string, work: () => Promise<T>): Promise<T> {
    return super.run(url, async () => {
      const delay = Math.ceil(this.delayFor(url));
      const key = KEYS.turn(new URL(url).host);
      while (delay > 0 && !(await this.#redis.set(key, '', 'PX', delay, 'NX'))) {
        await sleep(Math.max(1, await this.#redis.pttl(key)), undefined, this.#closing);
      }
      return work();
    });
  }

  override close(): void {
    super.close();
    this.#closing.abort();
  }
}
