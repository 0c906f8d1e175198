import { groupBy } from '../../base/collections.js';
import { WrapwrightError } from '../../base/problem.js';
import { clientFor } from '../../net/access-client.js';
import type { HostLimiter } from '../../net/host-limiter.js';
import type { HttpResponse } from '../../net/http.js';
import { statusError } from '../../net/http-problems.js';
import { robotsCache } from '../../net/robots.js';
import { addressesOf } from '../../wrapper/access/access.js';
import type { WrapperDefinition } from '../../wrapper/format.js';

/** A scheduled check has to end, and asks for only a few pages. */
const LONGEST_DELAY_MS = 30_000;

interface Sifting {
  allowed: string[];
  /** Why the others are left out. */
  reason: string;
}

/** Sifts links by the robots.txt of their sites, and holds `limiter` to each `Crawl-delay`. */
export function robotsSieve(
  limiter: HostLimiter,
): (links: readonly string[], definition: WrapperDefinition) => Promise<Sifting> {
  const rulesOf = robotsCache();
  return async (links, definition) => {
    const fetch = async (address: string): Promise<HttpResponse> => {
      const client = clientFor(definition, { limiter });
      const response = await client.get(address, { homes: addressesOf(definition) }).finally(() => client.close());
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
