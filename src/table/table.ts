import { distinct } from '../base/collections.js';
import { count, quote } from '../base/wording.js';
import { isWithin } from '../wrapper/patterns.js';
import { columnsOf, type SourcedColumn } from './columns.js';
import { type JoinCount, Joins, mayHold } from './join.js';
import { withUnknowns } from './losses.js';
import { type PageGroup, Pages } from './pages.js';
import { type Cells, cellAt, compileRows, unknownPattern } from './rows.js';
import type { PageLine, Run } from './run.js';
import { Shape } from './shape.js';
import { siteOrder } from './site-order.js';

/** As `rows`, this gives a row to each page. */
export const PAGE_ROWS = '.';
/** What `init` and the recorder call the link to a list's next page. */
const PAGER = 'next';

export interface TableOptions {
  /** The pattern whose records each get a row; or a wrapper's name or `.`, for a row a page. By default, the main list. */
  rows?: string | undefined;
  /** Links, such as `product.link`, whose pages add their fields to the row. */
  join?: string | readonly string[] | undefined;
}

/** The records of some runs as rows, in the site's order. They are read from the runs each time that they are asked for. */
export class RunTable {
  /** What `rows` was, or came to be. */
  readonly pattern: string;
  /** The path of the records that are rows. Empty if pages are. */
  readonly path: readonly string[];
  readonly columns: readonly SourcedColumn[];
  readonly hasPages: boolean;
  /** The patterns whose links the crawl followed to another wrapper. */
  readonly followed: readonly string[];
  readonly #pages: Pages;
  readonly #groups: readonly PageGroup[];
  readonly #order: readonly number[];
  readonly #joins: Joins;

  constructor(runs: readonly Run[], { rows, join = [] }: TableOptions = {}) {
    this.#pages = new Pages(runs);
    const { groups } = this.#pages;
    const links = [join].flat();
    this.hasPages = groups.some(({ size }) => size);
    this.pattern = rows ?? mainListOf(firstGroupOf(groups, links), links);
    const chosen = chooseGroups(groups, this.pattern, links);
    this.path = chosen.path;
    this.#groups = chosen.groups;
    const shape = new Shape();
    for (const group of chosen.groups) shape.absorb(group.shape);
    const refuseRows = (known: Shape[]): never => {
      const names = known.flatMap((one) => one.paths().map((path) => path.join('.')));
      throw unknownPattern('--rows', this.pattern, distinct(names));
    };
    if (groups.length && !chosen.groups.length) refuseRows(groups.map((group) => group.shape));
    this.#order = siteOrder(this.#pages, chosen.groups);
    this.#joins = new Joins(this.#pages, this.#order, shape, groups.length ? links : []);
    if (groups.length && !mayHold(shape, this.path)) refuseRows([shape]);
    this.columns = columnsOf(shape, this.path, distinct(chosen.groups.flatMap(({ params }) => [...params])));
    this.followed = chosen.groups.flatMap(followedBy);
  }

  get joins(): readonly JoinCount[] {
    return this.#joins.counts;
  }

  /** With `isStrict`, a value that was withheld, or a list that lacks an item, is not known. */
  *rows(columns = this.columns, { isStrict = false } = {}): Generator<Cells> {
    const rowsOf = compileRows(columns, this.path);
    const prepare = isStrict ? (line: PageLine): PageLine => withUnknowns(line, this.pattern) : undefined;
    for (const page of this.#order) yield* rowsOf(this.#joins.line(page, prepare));
  }

  /** Why the site may have records, or values in these columns, that are not here. None if the runs are complete. */
  gaps(columns: readonly string[] = []): string[] {
    const { failed, runs } = this.#pages;
    const gaps = runs.flatMap((run) => run.gaps ?? []);
    if (failed.source) gaps.push(`${count(failed.count, 'page')} failed, such as ${quote(failed.source, 200)}.`);
    else if (!this.hasPages) gaps.push('It holds no page.');
    for (const { pattern, unmatched } of this.joins) {
      if (unmatched && this.pattern.startsWith(`${pattern}.`)) gaps.push(`Pages behind ${pattern} are missing.`);
    }
    return gaps.length ? gaps : [this.#lossOf([this.path.join('.'), ...columns]) ?? this.#cutOff() ?? []].flat();
  }

  #lossOf(names: readonly string[]): string | undefined {
    const joined = this.#joins.made.map(({ path, targets }) => ({ prefix: `${path.join('.')}.`, groups: targets }));
    for (const { prefix, groups } of [{ prefix: '', groups: this.#groups }, ...joined]) {
      for (const [pattern, said] of groups.flatMap(({ losses }) => [...losses].sort())) {
        const isAbout = (name: string): boolean =>
          pattern ? isWithin(name, prefix + pattern) : name.startsWith(prefix);
        if (names.some(isAbout)) return said;
      }
    }
    return undefined;
  }

  /** A crawl's output that was copied without the record of its run still shows where its paging broke off. */
  #cutOff(): string | undefined {
    for (const page of this.#order) {
      const { wrapper, follow, shape } = this.#pages.groupOf(page);
      if (!wrapper || follow || !shape.fields.has(PAGER)) continue;
      const line = this.#pages.line(page);
      const next = cellAt(line.data, [PAGER]);
      if (typeof next === 'string' && !this.#pages.behind(next, line).length)
        return `The page after ${quote(line.source, 200)} is missing.`;
    }
    return undefined;
  }
}

function followedBy({ follow = {}, wrapper }: PageGroup): string[] {
  return Object.keys(follow).filter((path) => follow[path] !== wrapper);
}

/** The pages that have the link to join, or else those that the run began with. */
function firstGroupOf(groups: readonly PageGroup[], [link]: readonly string[]): PageGroup | undefined {
  const starting = [...groups.filter(({ starts }) => starts.length), ...groups];
  return starting.find(({ shape }) => link && shape.at(link.split('.'))) ?? starting[0];
}

/**
 * The list whose links are followed or joined. Otherwise the first list of records, unless the page is about one thing,
 * as a product's is in spite of its reviews: it starts with values of its own, has several, and has no next page.
 */
function mainListOf(group: PageGroup | undefined, joined: readonly string[]): string {
  const fields = [...(group?.shape.fields ?? [])].filter(([name]) => name !== PAGER);
  if (!group || !fields.length) return PAGE_ROWS;
  const lists = fields.filter(([, { isList }]) => isList);
  const linking = lists.find(
    ([list]) =>
      followedBy(group).some((name) => isWithin(name, list)) || joined.some((link) => link.startsWith(`${list}.`)),
  );
  const first =
    fields.length === 1
      ? lists[0]
      : (lists.find(([, list]) => list.fields.size) ?? lists.find(([, { isBlank }]) => isBlank));
  const isOneThing = first !== fields[0] && fields.length - lists.length > 1 && !group.shape.fields.has(PAGER);
  return (linking ?? (isOneThing ? undefined : first))?.[0] ?? PAGE_ROWS;
}

/** Pages that were followed or joined give no rows beside those that link to them, though they name a pattern alike. */
function chooseGroups(
  all: readonly PageGroup[],
  pattern: string,
  links: readonly string[],
): { groups: PageGroup[]; path: string[] } {
  const path = pattern === PAGE_ROWS ? [] : pattern.split('.');
  const holders = all.filter(({ shape }) => mayHold(shape, path));
  const joiners = all.filter(({ shape }) => shape.at(path.slice(0, 1)));
  const named = all.filter(({ wrapper }) => wrapper === pattern);
  if (!joiners.length) return { groups: named, path: [] };
  const narrowed = (groups: PageGroup[], isKept: (group: PageGroup) => boolean): PageGroup[] =>
    groups.some(isKept) ? groups.filter(isKept) : groups;
  const starting = narrowed(holders.length ? holders : joiners, ({ starts, wrapper }) => !wrapper || starts.length > 0);
  const [link] = links.map((one) => one.split('.'));
  return { groups: narrowed(starting, ({ shape }) => !link || mayHold(shape, link)), path };
}
