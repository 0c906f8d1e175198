import { decode } from '../base/bytes.js';
import { WrapwrightError } from '../base/problem.js';
import type { HttpResponse } from './http.js';
import { PRODUCT_TOKEN } from './user-agent.js';

/** RFC 9309 asks for at least 500 KiB to be read, and for a copy to be kept no longer than a day. */
const MOST_BYTES = 512 * 1024;
const KEPT_MS = 24 * 60 * 60 * 1000;
/** Faults that make the file "unavailable", which allows everything, and not "unreachable", which allows nothing. */
const UNAVAILABLE = new Set(['too-many-redirects', 'bad-redirect']);
const RECORD = /^[ \t\ufeff]*([\w-]+)[ \t]*:([^#\r\n]*)/gm;

interface RobotRules {
  allows(url: URL): boolean;
  /** `Crawl-delay` in milliseconds. */
  delay: number;
  sitemaps: string[];
}

interface Group {
  agents: string[];
  rules: { allows: boolean; pattern: string }[];
}

/** Each group that names us counts, or else each one for `*`. The longest pattern wins, and `Allow` wins a tie. */
export function parseRobots(body: Uint8Array): RobotRules {
  const whole = body.length > MOST_BYTES ? body.subarray(0, body.lastIndexOf(0x0a, MOST_BYTES) + 1) : body;
  const groups: Group[] = [];
  const delays = new Map<string, number>();
  const sitemaps: string[] = [];
  for (const [, name = '', written = ''] of decode(whole).text.matchAll(RECORD)) {
    const [key, value, group] = [name.toLowerCase(), written.trim(), groups.at(-1)];
    if (key === 'user-agent') {
      const agent = /^(\*|[\w-]*)/.exec(value.toLowerCase())?.[0] ?? '';
      // Only a rule ends a run of names. Blank lines and other records do not.
      if (group && !group.rules.length) group.agents.push(agent);
      else groups.push({ agents: [agent], rules: [] });
    } else if (key === 'allow' || key === 'disallow') {
      group?.rules.push({ allows: key === 'allow', pattern: value });
    } else if (key === 'crawl-delay' && Number(value) >= 0) {
      for (const agent of group?.agents ?? []) if (!delays.has(agent)) delays.set(agent, Number(value) * 1000);
    } else if (key === 'sitemap' && value) {
      sitemaps.push(value);
    }
  }
  const ownName = PRODUCT_TOKEN.toLowerCase();
  const agent = groups.some(({ agents }) => agents.includes(ownName)) ? ownName : '*';
  const rules = groups
    .flatMap((group) => (group.agents.includes(agent) ? group.rules : []))
    .flatMap(({ allows, pattern }) => (pattern ? { allows, ...compilePattern(pattern) } : []))
    .sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows));
  const allows = (url: URL): boolean => {
    // `search` is empty for a bare question mark, which a rule may name.
    const path = oneSpelling(url.pathname + (/^[^#?]*(\?[^#]*)/.exec(url.href)?.[1] ?? ''));
    return path === '/robots.txt' || (rules.find(({ matches }) => matches(path))?.allows ?? true);
  };
  return { allows, delay: Math.min(delays.get(agent) ?? 0, KEPT_MS), sitemaps };
}

/** Unreserved characters stand plain, delimiters stay as written, and all else is escaped, `*` and `$` too. */
function oneSpelling(text: string): string {
  return text.replace(/%([\da-f]{2})|[^\w.~/?&=-]/giu, (found, hex?: string) => {
    const bytes = hex ? Buffer.from(hex, 'hex') : Buffer.from(found);
    const plain = bytes.toString('latin1');
    return /^[\w.~-]$/.test(plain) ? plain : bytes.toString('hex').toUpperCase().replace(/../g, '%$&');
  });
}

/** In a query a slash delimits nothing, so it is one with its escape. */
const withEscapedQuery = (text: string): string => text.replace(/\?.*/, (query) => query.replaceAll('/', '%2F'));

function compilePattern(pattern: string): { length: number; matches(path: string): boolean } {
  const closed = pattern.endsWith('$') ? pattern.slice(0, -1) : `${pattern}*`;
  const spelled = closed.split('*').map(oneSpelling).join('*');
  const [plain, escaped] = [spelled.split('*'), withEscapedQuery(spelled).split('*')];
  return {
    length: oneSpelling(pattern).replace(/%../g, '%').length,
    matches: (path) => fits(plain, path) || (path.includes('?') && fits(escaped, withEscapedQuery(path))),
  };
}

/** Whether the path is these pieces with anything between them. A regular expression could take exponential time. */
function fits([first = '', ...rest]: readonly string[], path: string): boolean {
  const last = rest.pop();
  if (last === undefined || !path.startsWith(first)) return path === first && last === undefined;
  let position = first.length;
  for (const piece of rest) {
    const found = path.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return path.endsWith(last) && path.length - last.length >= position;
}

/** Asks each origin once a day. While `fetch` fails, so does every page of the origin. */
export function robotsCache(): (origin: string, fetch: (url: string) => Promise<HttpResponse>) => Promise<RobotRules> {
  const known = new Map<string, { rules: Promise<RobotRules>; until: number }>();
  return (origin, fetch) => {
    const kept = known.get(origin);
    if (kept && kept.until > Date.now()) return kept.rules;
    const rules = fetch(`${origin}/robots.txt`).then(
      ({ status, body }) => parseRobots(status < 300 ? body : new Uint8Array()),
      (error: unknown) => {
        if (error instanceof WrapwrightError && UNAVAILABLE.has(error.code)) return parseRobots(new Uint8Array());
        known.delete(origin);
        throw error;
      },
    );
    known.set(origin, { rules, until: Date.now() + KEPT_MS });
    return rules;
  };
}
