import { createRequire } from 'node:module';
import type * as RobotsParser from 'robots-parser';
import { decode } from '../base/bytes.js';
import { WrapwrightError } from '../base/problem.js';
import type { HttpResponse } from './http.js';
import { PRODUCT_TOKEN } from './user-agent.js';

// Its types promise a default export that the package does not have.
const robotsParser = createRequire(import.meta.url)('robots-parser') as typeof RobotsParser.default.default;

/** RFC 9309 asks for at least 500 KiB to be read, and for a copy to be kept no longer than a day. */
const MOST_BYTES = 512 * 1024;
const KEPT_MS = 24 * 60 * 60 * 1000;
/** Faults that make the file "unavailable", which allows everything, and not "unreachable", which allows nothing. */
const UNAVAILABLE = new Set(['too-many-redirects', 'bad-redirect']);

interface RobotRules {
  allows(url: URL): boolean;
  /** `Crawl-delay` in milliseconds. */
  delay: number;
  sitemaps: string[];
}

/** `%7E` and `~` are one character to RFC 9309, which the parser does not know. */
function withPlainLetters(text: string): string {
  return text.replace(/%(2[de]|3\d|[46][1-9a-f]|[57][\da]|5f|7e)/gi, decodeURIComponent);
}

export function parseRobots(origin: string, body: Uint8Array): RobotRules {
  const whole = body.length > MOST_BYTES ? body.subarray(0, body.lastIndexOf(0x0a, MOST_BYTES) + 1) : body;
  const robots = robotsParser(`${origin}/robots.txt`, withPlainLetters(decode(whole).text));
  return {
    allows: ({ pathname, search }) =>
      pathname === '/robots.txt' ||
      robots.isAllowed(origin + withPlainLetters(pathname + search), PRODUCT_TOKEN) !== false,
    delay: Math.min((robots.getCrawlDelay(PRODUCT_TOKEN) ?? 0) * 1000, KEPT_MS),
    sitemaps: robots.getSitemaps(),
  };
}

/** Asks each origin once a day. While `fetch` fails, so does every page of the origin. */
export function robotsCache(): (origin: string, fetch: (url: string) => Promise<HttpResponse>) => Promise<RobotRules> {
  const known = new Map<string, { rules: Promise<RobotRules>; until: number }>();
  return (origin, fetch) => {
    const kept = known.get(origin);
    if (kept && kept.until > Date.now()) return kept.rules;
    const rules = fetch(`${origin}/robots.txt`).then(
      ({ status, body }) => parseRobots(origin, status < 300 ? body : new Uint8Array()),
      (error: unknown) => {
        if (error instanceof WrapwrightError && UNAVAILABLE.has(error.code))
          return parseRobots(origin, new Uint8Array());
        known.delete(origin);
        throw error;
      },
    );
    known.set(origin, { rules, until: Date.now() + KEPT_MS });
    return rules;
  };
}
