import { parseAddress } from '../../dust/urls/address.js';
import type { AddressLine } from '../../table/run.js';
import { type Link, SITEMAP, scopeOf } from '../job.js';
import type { Planning } from '../plan.js';
import type { Database } from './database.js';
import type { Frontier } from './frontier.js';

interface Visited {
  url: string;
  status: string;
  original: number | null;
}

const factOf = (sitemap: Link): string => `sitemap ${parseAddress(sitemap.url)?.url} ${scopeOf(sitemap)}`;

/** The order of a sitemap is the site's, which the order of fetching is not. */
export function noteSitemap(database: Database, sitemap: Link, listed: readonly Link[]): void {
  database.setFact(factOf(sitemap), listed);
}

/** The starting pages in the site's order, and then every address that leads to the line of another. */
export function* addressLines(
  database: Database,
  frontier: Frontier,
  { plan, starts }: Planning,
): Generator<AddressLine> {
  const readerOf = ({ wrapper, params }: Link): Pick<AddressLine, 'wrapper' | 'params'> => ({
    wrapper: plan.wrappers[wrapper]?.name ?? wrapper,
    params,
  });
  for (const start of pagesOf(database, starts, new Set())) yield { start: start.url, ...readerOf(start) };

  type More = Visited & { landed: string | null; key: string | null };
  for (const page of frontier.where<More>("status IN ('duplicate', 'covered') OR landed IS NOT NULL")) {
    const source = sourceOf(database, page.status === 'covered' ? coverOf(database, page) : page);
    if (source === undefined) continue;
    for (const alias of [page.url, page.landed])
      if (alias && alias !== source) yield { alias, source, ...readerOf(page) };
  }
}

function* pagesOf(database: Database, links: readonly Link[], opened: Set<string>): Generator<Link> {
  for (const link of links) {
    if (link.wrapper !== SITEMAP) yield link;
    else if (!opened.has(factOf(link)))
      yield* pagesOf(database, database.fact(factOf(link)) ?? [], opened.add(factOf(link)));
  }
}

/** The page that was redirected to a skipped address, or else one with its key. */
function coverOf(
  database: Database,
  page: { address: string; scope: string; key: string | null },
): Visited | undefined {
  const fetched = (column: string, value: string | null): Visited | undefined =>
    database.one(
      `SELECT url, status, original FROM pages WHERE ${column} = ? AND scope = ? AND status IN ('written', 'duplicate')`,
      value,
      page.scope,
    );
  return fetched('landed', page.address) ?? fetched('key', page.key);
}

/** A copy's original may be a copy itself. */
function sourceOf(database: Database, page: Visited | undefined): string | undefined {
  if (!page || page.status === 'written') return page?.url;
  return sourceOf(database, database.one('SELECT url, status, original FROM pages WHERE id = ?', page.original));
}
