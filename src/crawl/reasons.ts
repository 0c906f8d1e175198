import { withoutCredentials } from '../base/credentials.js';
import type { Problem } from '../base/problem.js';
import { count } from '../base/wording.js';
import { DEAD_LINKS } from '../store/crawl-files.js';
import { SITEMAP } from './job.js';
import type { Ledger } from './ledger.js';
import type { Settings } from './options.js';
import { FIRST_WRAPPER, type Planning } from './plan.js';
import type { Entry, Frontier } from './state/frontier.js';

/** With only these, the crawl has done as it was told. */
const ASKED_FOR = new Set(['max-pages', 'interrupted']);
/** In SQL: the address is a sitemap's entry, or the next page of a pager. */
const IS_PROMISED = "(chain IS NOT NULL OR referrer IN (SELECT url FROM pages WHERE status = 'sitemap'))";

export function isFailure(reasons: readonly Problem[]): boolean {
  return reasons.some(({ code }) => !ASKED_FOR.has(code));
}

/** Why the output does not hold the whole site. None, if it does. */
export function reasonsOf(
  ledger: Ledger,
  planning: Planning,
  settings: Settings,
  deadBefore: ReadonlySet<string>,
): Problem[] {
  const { frontier } = ledger;
  const reasons = [
    ...whyUnfinished(ledger, settings),
    ...failures(frontier, deadBefore),
    ...defaultBounds(frontier, settings),
    ...forbiddenPages(ledger, planning),
    ...gaps(frontier),
  ];
  return reasons.length || frontier.counts.written
    ? reasons
    : [{ code: 'no-pages', message: 'The crawl found no page to read.' }];
}

function whyUnfinished({ frontier, breakage, hosts }: Ledger, { signal, chosen, maxPages }: Settings): Problem[] {
  const { waiting, active, held } = frontier.counts;
  const left = waiting + active + held;
  if (!left) return [];
  const message = `${count(left, 'address is', 'addresses are')} still waiting.`;
  const next = 'The same command goes on with them.';
  if (signal?.aborted) return [{ code: 'interrupted', message, next }];
  if (breakage.paused.size || hosts.abandoned.length) return [{ code: 'stopped', message, next }];
  const code = chosen.maxPages === undefined ? 'default-bound' : 'max-pages';
  return [
    { code, message: `${message} The limit is ${count(maxPages, 'page')}.`, next: 'Raise --max-pages to go on.' },
  ];
}

const shown = ({ url }: Entry): string => withoutCredentials(url);

/**
 * The pages of records that the site links to and does not have. A missing start, sitemap or page of a list may hide
 * records, and so many that they outnumber the pages that were read are an outage.
 */
export function deadLinks(frontier: Frontier): string[] {
  const gone = `status = 'failed' AND error ->> 'isGone' AND chain IS NULL AND scope != '${SITEMAP}'`;
  const sitemaps = new Set<string | null>(Array.from(frontier.where("status = 'sitemap'"), ({ url }) => url));
  const isOfRecord = ({ wrapper, referrer }: Entry): boolean => wrapper !== FIRST_WRAPPER || sitemaps.has(referrer);
  const links = [...frontier.where(gone)].filter(isOfRecord).map(shown);
  return links.length < frontier.counts.written ? links : [];
}

/** A page that answers 404 once may be back in a minute. */
function failures(frontier: Frontier, deadBefore: ReadonlySet<string>): Problem[] {
  const [{ failed }, dead] = [frontier.counts, deadLinks(frontier)];
  if (failed > dead.length) return [{ code: 'pages-failed', message: `${count(failed, 'page')} failed.` }];
  const fresh = dead.filter((link) => !deadBefore.has(link));
  if (!fresh.length) return [];
  const message = `${count(fresh.length, 'link leads', 'links lead')} to no page, such as ${fresh[0]}.`;
  return [
    { code: DEAD_LINKS, message, next: 'A link that is still dead in the next run does not count against that run.' },
  ];
}

function firstWhere<More>(frontier: Frontier, condition: string): (Entry & More) | undefined {
  return frontier.where<More>(condition).next().value ?? undefined;
}

function defaultBounds(frontier: Frontier, { chosen, maxDepth, maxEmptyPages }: Settings): Problem[] {
  const reasons: Problem[] = [];
  const note = (condition: string, why: string, next: string): void => {
    const entry = firstWhere(frontier, condition);
    if (entry) reasons.push({ code: 'default-bound', message: `${shown(entry)} was not fetched: ${why}.`, next });
  };
  const setting = (flag: string): string => `Raise ${flag} to go on, or set it to say that this is the end.`;
  note(`status = 'tooDeep' AND scope = '${SITEMAP}'`, 'too many indexes lead to it', 'Give it with --sitemap.');
  if (chosen.maxDepth === undefined) {
    note(
      `status = 'tooDeep' AND scope != '${SITEMAP}'`,
      `it is over ${maxDepth} links from the start`,
      setting('--max-depth'),
    );
  }
  if (chosen.maxEmptyPages === undefined) {
    note("status = 'endless'", `${maxEmptyPages} empty pages in a row lead to it`, setting('--max-empty-pages'));
  }
  return reasons;
}

/** Any page links to other sites and to private corners. But a list is cut short, or a wrapper idle, for want of these. */
function forbiddenPages({ frontier, records }: Ledger, { plan }: Planning): Problem[] {
  const reasons: Problem[] = [];
  const idle = Object.keys(plan.wrappers).filter((key) => records[key] === undefined);
  const find = (status: 'otherHost' | 'disallowed', isNeeded: string): Entry | undefined => {
    if (!frontier.counts[status]) return undefined;
    const needed = firstWhere(frontier, `status = '${status}' AND ${isNeeded}`);
    if (needed || !idle.length) return needed;
    for (const entry of frontier.where('status = ?', status)) if (idle.includes(entry.wrapper)) return entry;
    return undefined;
  };
  const [away, disallowed] = [find('otherHost', IS_PROMISED), find('disallowed', 'chain IS NOT NULL')];
  if (away) {
    const host = plan.bounds.hosts.includes(away.host) ? 'HOST, for where it leads' : away.host;
    const next = `Add --host ${host}, or leave such pages out with --exclude.`;
    reasons.push({ code: 'other-host', message: `${shown(away)} was not read, as it is on another host.`, next });
  }
  if (disallowed) {
    const next = 'Leave such pages out with --exclude. If the site is your own, add --no-robots.';
    reasons.push({
      code: 'disallowed',
      message: `${shown(disallowed)} was not read, as robots.txt disallows it.`,
      next,
    });
  }
  return reasons;
}

function gaps(frontier: Frontier): Problem[] {
  const page = firstWhere<{ error: string }>(frontier, "status = 'written' AND error IS NOT NULL");
  if (!page) return [];
  const next = 'Repair the wrapper on that page. If nothing is missing, add `negatives`, or "required: false".';
  const message = `Records or a link to follow were lost on ${shown(page)}. ${JSON.parse(page.error)}`;
  return [{ code: 'links-lost', message, next }];
}
