import { groupBy } from '../base/collections.js';
import { WrapwrightError } from '../base/problem.js';
import { type Access, addressesOf } from '../wrapper/access/access.js';
import { clientFor } from './access-client.js';
import type { HostLimiter } from './host-limiter.js';
import type { HttpResponse } from './http.js';
import { statusError } from './http-problems.js';
import { robotsCache } from './robots.js';

/** Its callers ask for only a few pages, and have to end. */
const LONGEST_DELAY_MS = 30_000;

interface Sifting {
  allowed: string[];
  /** Why the others are left out. */
  reason: string;
}

/** Sifts links by the robots.txt of their sites, and holds `limiter` to each `Crawl-delay`. */
export function robotsSieve(limiter: HostLimiter): (links: readonly string[], access: Access) => Promise<Sifting> {
  const rulesOf = robotsCache();
  return async (links, access) => {
    const fetch = async (address: string): Promise<HttpResponse> => {
      const client = clientFor(access, { limiter });
      const response = await client.get(address, { homes: addressesOf(access) }).finally(() => client.close());
      // By RFC 9309 a busy server allows nothing, and any other error everything.
      if (response.status >= 500 || response.status === 429) throw statusError(address, response.status);
      return response;
    };
    const sifting: Sifting = { allowed: [], reason: 'robots.txt disallows them.' };
    for (const [origin, own] of groupBy(links, (link) => new URL(link).origin)) {
      try {
        const { allows, delay } = await rulesOf(origin, fetch);
        limiter.slowDown(origin, Math.min(delay, LONGEST_DELAY_MS));
        sifting.allowed.push(...own.filter((link) => allows(new URL(link))));
      } catch (error) {
        if (!(error instanceof WrapwrightError)) throw error;
        sifting.reason = `robots.txt cannot be read. ${error.problems[0]?.message}`;
      }
    }
    return sifting;
  };
}
