import { distinct } from '../base/collections.js';
import { count, quote } from '../base/wording.js';
import { columnsOf, type SourcedColumn } from './columns.js';
import { type JoinCount, Joins, mayHold } from './join.js';
import { type PageGroup, Pages } from './pages.js';
import { type Cells, compileRows, unknownPattern } from './rows.js';
import type { Run } from './run.js';
import { Shape } from './shape.js';
import { siteOrder } from './site-order.js';

/** As `rows`, this gives a row to each page. */
export const PAGE_ROWS = '.';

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
  readonly #order: readonly number[];
  readonly #joins: Joins;

  constructor(runs: readonly Run[], { rows, join = [] }: TableOptions = {}) {
    this.#pages = new Pages(runs);
    const { groups } = this.#pages;
    const links = [join].flat();
    this.hasPages = groups.some(({ pages }) => pages.length);
    this.pattern = rows ?? mainListOf(groups.find(({ starts }) => starts.length) ?? groups[0]);
    const chosen = chooseGroups(groups, this.pattern, links);
    this.path = chosen.path;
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

  *rows(columns = this.columns): Generator<Cells> {
    const rowsOf = compileRows(columns, this.path);
    for (const page of this.#order) yield* rowsOf(this.#joins.line(page));
  }

  /** Why the site may have records that are not here. None if the runs are complete. */
  gaps(): string[] {
    const { failed, runs } = this.#pages;
    const gaps = runs.flatMap((run) => run.gaps ?? []);
    if (failed.source) gaps.push(`${count(failed.count, 'page')} failed, such as ${quote(failed.source, 200)}.`);
    else if (!this.hasPages) gaps.push('It holds no page.');
    for (const { pattern, unmatched } of this.joins) {
      if (unmatched && this.pattern.startsWith(`${pattern}.`)) gaps.push(`Pages behind ${pattern} are missing.`);
    }
    for (const page of gaps.length ? [] : this.#order) {
      const gap = this.#gapOn(page);
      if (gap) return [gap];
    }
    return gaps;
  }

  #gapOn(page: number): string | undefined {
    const line = this.#pages.line(page);
    const source = quote(line.source, 200);
    const trouble = line.warnings?.find(
      ({ code, pattern }) => code !== 'empty-list' && (!pattern || `${this.pattern}.`.startsWith(`${pattern}.`)),
    );
    if (trouble) return `${source} has the warning ${quote(trouble.code)}.`;
    // A crawl's output that was copied without the record of its run still shows where its paging broke off.
    const { next } = line.data as { next?: unknown };
    const { wrapper, follow } = this.#pages.groupOf(page);
    const isCutOff = wrapper && !follow && typeof next === 'string' && !this.#pages.behind(next, line).length;
    return isCutOff ? `The page after ${source} is missing.` : undefined;
  }
}

function followedBy({ follow = {}, wrapper }: PageGroup): string[] {
  return Object.keys(follow).filter((path) => follow[path] !== wrapper);
}

/** A list whose links were followed, or which has most of the page's fields. A product's reviews are neither. */
function mainListOf(group: PageGroup | undefined): string {
  if (!group) return PAGE_ROWS;
  const { fields } = group.shape;
  const isMain = ([name, shape]: [string, Shape]): boolean =>
    shape.isList &&
    (shape.isBlank ||
      followedBy(group).some((path) => `${path}.`.startsWith(`${name}.`)) ||
      Math.max(shape.fields.size, 1) >= fields.size - Number(fields.has('next')) - 1);
  const lists = [...fields].filter(isMain);
  return (lists.find(([, shape]) => !shape.isBlank) ?? (fields.size <= 3 ? lists[0] : undefined))?.[0] ?? PAGE_ROWS;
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
