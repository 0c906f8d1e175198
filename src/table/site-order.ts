import { compareText, naturalKey } from '../base/collections.js';
import type { PageGroup, Pages } from './pages.js';
import { cellAt, valuesIn } from './rows.js';
import { itemsOf, type PageLine, type Run } from './run.js';

/** The pages of the `wanted` groups as a reader meets them, run by run. `extract` wrote its lines in their order. */
export function siteOrder(pages: Pages, wanted: readonly PageGroup[]): number[] {
  return pages.runs.flatMap((run) => {
    const groups = wanted.filter((group) => group.run === run);
    if (groups.some(({ wrapper }) => wrapper !== undefined)) return crawlOrder(pages, run, groups);
    return [...pages.in(groups)];
  });
}

/**
 * Goes one level of wrappers at a time. A page is followed by those that it pages to, and all that a level links to
 * comes in the order of those links. So a product's "related" links do not disturb the order of the list.
 */
function crawlOrder(pages: Pages, run: Run, wanted: readonly PageGroup[]): number[] {
  const isPlaced = new Uint8Array(pages.count);
  const claim = (page: number): boolean => {
    const isNew = !isPlaced[page];
    isPlaced[page] = 1;
    return isNew;
  };
  const unplaced = (): number[] => [...pages.in(wanted)].filter((page) => !isPlaced[page]);
  const withPaging = (entry: number): number[] => {
    const chain = [entry];
    const stack = linksOn(pages, entry, true).reverse();
    for (let page = stack.pop(); page !== undefined; page = stack.pop()) {
      if (!claim(page)) continue;
      chain.push(page);
      for (const next of linksOn(pages, page, true).reverse()) stack.push(next);
    }
    return chain;
  };

  const levels: number[][] = [];
  let entries = startsOf(pages, run).filter(claim);
  for (;;) {
    const level = unplaced().length ? entries.flatMap(withPaging) : entries;
    levels.push(level);
    if (!unplaced().length) break;
    entries = level.flatMap((page) => linksOn(pages, page, false).filter(claim));
    if (!entries.length) entries = byAddress(pages, unplaced()).filter(claim);
  }
  return levels.flat().filter((page) => wanted.includes(pages.groupOf(page)));
}

function startsOf(pages: Pages, run: Run): number[] {
  if (!run.addresses) {
    const groups = pages.groups.filter((group) => group.run === run);
    return byAddress(
      pages,
      groups.flatMap(({ starts }) => starts),
    );
  }
  const starts: number[] = [];
  for (const entry of itemsOf(run.addresses)) {
    if (!('start' in entry)) continue;
    const isItsPage = (page: number): boolean => {
      const group = pages.groupOf(page);
      return group.run === run && group.wrapper === entry.wrapper;
    };
    const page = pages.best(pages.behind(entry.start, {}).filter(isItsPage), entry);
    if (page !== undefined) starts.push(page);
  }
  return starts;
}

function byAddress(pages: Pages, list: readonly number[]): number[] {
  const keyOf = ({ source, params, wrapper }: PageLine): string =>
    `${naturalKey(`${source} ${JSON.stringify(params)}`)} ${source} ${wrapper}`;
  const keyed = list.map((page) => ({ page, key: keyOf(pages.line(page)) }));
  return keyed.sort((a, b) => compareText(a.key, b.key)).map(({ page }) => page);
}

/** The pages that this one links to: those of its own wrapper, or those of others. */
function linksOn(pages: Pages, page: number, isPaging: boolean): number[] {
  const group = pages.groupOf(page);
  const { follow, shape, wrapper, run } = group;
  const followed = Object.entries(follow ?? {}).filter(([, target]) => (target === wrapper) === isPaging);
  const paths = follow ? followed.map(([path]) => path.split('.')) : shape.paths();
  if (!paths.length) return [];
  const line = pages.line(page);
  const isLink = (value: unknown): value is string =>
    typeof value === 'string' && (follow ? value !== '' : value.startsWith('http'));
  const isMeant = (other: number): boolean =>
    pages.groupOf(other).run === run && (pages.groupOf(other) === group) === isPaging;
  return paths
    .flatMap((path) => valuesIn(cellAt(line.data, path)).filter(isLink))
    .flatMap((link) => pages.best(pages.behind(link, line).filter(isMeant), line) ?? []);
}
