import { at, compareText, getOrAdd, groupBy } from '../../base/collections.js';
import { parseAddress } from './address.js';
import type { Visit } from './replay.js';

/** One line of the table: URLs with the same `cluster` show the same page. */
export interface UrlRow {
  url: string;
  cluster: string | number;
}

/** Rules are searched for among this many URLs at a time, and then validated on all. */
const SAMPLE_SIZE = 20_000;
/** Neighbours in sorted order are the pages that a bad rule confuses, so they are sampled together. */
const NEIGHBOURS = 50;
const MOST_OF_ONE_CLUSTER = 20;

/** The web addresses among the rows, each once, in an order and with numbers that the rows' order does not change. */
export function visitsOf(rows: Iterable<UrlRow>): Visit[] {
  const sorted: { url: string; cluster: string }[] = [];
  for (const row of rows) {
    const url = parseAddress(row.url)?.url;
    if (url) sorted.push({ url: url === row.url ? row.url : url, cluster: String(row.cluster) });
  }
  sorted.sort((a, b) => compareText(a.url, b.url) || compareText(a.cluster, b.cluster));
  const numbers = new Map<string, number>();
  return sorted
    .filter(({ url }, index) => url !== sorted[index - 1]?.url)
    .map(({ url, cluster }) => ({ url, cluster: getOrAdd(numbers, cluster, () => numbers.size) }));
}

function hostOf({ url }: Visit): string {
  const start = url.indexOf('//') + 2;
  return url.slice(start, url.indexOf('/', start));
}

/** Hosts that share a page are one site. Small sites share a batch, so that they can share rules. */
export function batchesOf(visits: readonly Visit[]): Visit[][] {
  const parents = new Map<string, string>();
  const siteOf = (host: string): string => {
    let site = host;
    while (parents.has(site)) site = parents.get(site) ?? site;
    if (site !== host) parents.set(host, site);
    return site;
  };
  const firstVisits: Visit[] = [];
  for (const visit of visits) {
    firstVisits[visit.cluster] ??= visit;
    const [site, other] = [siteOf(hostOf(visit)), siteOf(hostOf(at(firstVisits, visit.cluster)))];
    if (site !== other) parents.set(site, other);
  }
  const batches: Visit[][] = [];
  for (const site of groupBy(visits, (visit) => siteOf(hostOf(visit))).values()) {
    const last = batches.at(-1);
    if (last && last.length + site.length <= SAMPLE_SIZE) last.push(...site);
    else batches.push(site);
  }
  return batches;
}

/** Runs of neighbours from all over the batch, with their duplicates. */
export function sampleOf(batch: readonly Visit[]): readonly Visit[] {
  if (batch.length <= SAMPLE_SIZE) return batch;
  const stride = Math.floor((batch.length * NEIGHBOURS) / (SAMPLE_SIZE / 4));
  const isSeed = (index: number): boolean => index % stride < NEIGHBOURS;
  const taken = new Map(batch.filter((_, index) => isSeed(index)).map(({ cluster }) => [cluster, 0]));
  return batch.filter(({ cluster }, index) => {
    const count = taken.get(cluster);
    if (count !== undefined) taken.set(cluster, count + 1);
    return isSeed(index) || (count !== undefined && count < MOST_OF_ONE_CLUSTER);
  });
}
