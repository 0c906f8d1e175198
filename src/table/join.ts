import { getOrAdd } from '../base/collections.js';
import type { PageGroup, Pages } from './pages.js';
import { JoinedLink, unknownPattern } from './rows.js';
import type { PageLine } from './run.js';
import type { Shape } from './shape.js';

/** How one join went. A link that is absent counts as one without a page. */
export interface JoinCount {
  pattern: string;
  links: number;
  unmatched: number;
  /** The first link that leads to no page. */
  example?: string;
}

interface Join {
  path: readonly string[];
  /** The groups whose pages it takes. */
  targets: readonly PageGroup[];
}

type Replace = (link: unknown, owner: number) => unknown;

/** A copy of `value` in which each link at `path` is replaced. `owner` is the page that the value stands on. */
function replacing(value: unknown, path: readonly string[], owner: number, replace: Replace, depth = 0): unknown {
  if (Array.isArray(value)) return value.map((item) => replacing(item, path, owner, replace, depth));
  const name = path[depth];
  if (name === undefined) return replace(value, owner);
  if (value instanceof JoinedLink) {
    const { address, page, data } = value;
    return page === undefined ? value : new JoinedLink(address, page, replacing(data, path, page, replace, depth));
  }
  if (typeof value !== 'object' || value === null || !Object.hasOwn(value, name)) return value;
  const copy: Record<string, unknown> = { ...value };
  copy[name] = replacing(copy[name], path, owner, replace, depth + 1);
  return copy;
}

/** Whether the data has this path, or has nothing at all where it would be. */
export function mayHold(shape: Shape, path: readonly string[]): boolean {
  return shape.at(path) !== undefined || path.some((_, depth) => shape.at(path.slice(0, depth + 1))?.isBlank);
}

/** Puts the page behind each link in the link's place. A link gets one page or none, so no row is lost or doubled. */
export class Joins {
  readonly counts: JoinCount[] = [];
  readonly made: Join[] = [];
  readonly #pages: Pages;

  /** Adds the fields of the joined pages to `shape`. A join through a link that was not named joins that one too. */
  constructor(pages: Pages, order: readonly number[], shape: Shape, patterns: readonly string[]) {
    this.#pages = pages;
    for (const pattern of patterns) {
      const path = pattern.split('.');
      for (let depth = 1; depth <= path.length; depth++) {
        const link = path.slice(0, depth);
        const isJoined = this.counts.some((count) => count.pattern === link.join('.'));
        if (!isJoined && shape.at(link)?.holdsValues) this.#add(link, order, shape.at(link) as Shape);
      }
      const named = shape.at(path);
      if (named ? named.holdsValues || named.isBlank : mayHold(shape, path) || this.#isBehindNoPage(pattern)) continue;
      const values = shape.paths().filter((other) => shape.at(other)?.holdsValues);
      throw unknownPattern(
        '--join',
        pattern,
        values.map((other) => other.join('.')),
      );
    }
  }

  /** `prepare` may change each line before it is joined. */
  line(page: number, prepare = (line: PageLine): PageLine => line): PageLine {
    const line = prepare(this.#pages.line(page));
    let { data } = line;
    for (const { path, targets } of this.made) {
      const isTarget = (other: number): boolean => targets.includes(this.#pages.groupOf(other));
      data = this.#visit(data, path, page, line, (link, behind) => {
        if (link === undefined) return undefined;
        const best = this.#pages.best(behind.filter(isTarget), line);
        return new JoinedLink(link, best, best === undefined ? undefined : prepare(this.#pages.line(best)).data);
      });
    }
    return { ...line, data };
  }

  #isBehindNoPage(pattern: string): boolean {
    return this.counts.some((count) => pattern.startsWith(`${count.pattern}.`) && count.unmatched === count.links);
  }

  #visit(
    data: unknown,
    path: readonly string[],
    page: number,
    line: PageLine,
    visit: (link: string | undefined, behind: number[], owner: number) => unknown,
  ): unknown {
    return replacing(data, path, page, (link, owner) => {
      if (typeof link !== 'string' || !link) return visit(undefined, [], owner) ?? link;
      return visit(link, this.#pages.behind(link, owner === page ? line : this.#pages.line(owner)), owner);
    });
  }

  #add(path: readonly string[], order: readonly number[], shape: Shape): void {
    const pattern = path.join('.');
    const [owners, reached] = [new Set<PageGroup>(), new Set<PageGroup>()];
    /** How many links led to each choice of groups, and the first of them. */
    const tallies = new Map<string, { groups: PageGroup[]; links: number; first: string | undefined }>();
    for (const page of order) {
      const line = this.line(page);
      this.#visit(line.data, path, page, line, (link, behind, owner) => {
        const groups = behind.map((other) => this.#pages.groupOf(other));
        const key = groups.map((group) => this.#pages.groups.indexOf(group)).join();
        getOrAdd(tallies, key, () => ({ groups, links: 0, first: link })).links++;
        owners.add(this.#pages.groupOf(owner));
        for (const group of groups) reached.add(group);
      });
    }
    const targets = this.#targetsOf(pattern, [...owners], [...reached]);
    const count: JoinCount = { pattern, links: 0, unmatched: 0 };
    for (const { groups, links, first } of tallies.values()) {
      count.links += links;
      if (groups.some((group) => targets.includes(group))) continue;
      count.unmatched += links;
      if (first) count.example ??= first;
    }
    for (const target of targets) for (const [name, field] of target.shape.fields) shape.field(name).absorb(field);
    this.made.push({ path, targets });
    this.counts.push(count);
  }

  /** The wrapper that the crawl followed the link with. Otherwise a link back to the list is the last choice. */
  #targetsOf(pattern: string, owners: readonly PageGroup[], reached: readonly PageGroup[]): PageGroup[] {
    const isFollowed = (group: PageGroup): boolean =>
      owners.some(({ run, follow = {} }) =>
        Object.entries(follow).some(
          ([path, wrapper]) => run === group.run && wrapper === group.wrapper && `.${pattern}`.endsWith(`.${path}`),
        ),
      );
    const isReached = (group: PageGroup): boolean => reached.includes(group);
    const choices = [isFollowed, (group: PageGroup) => isReached(group) && !owners.includes(group), isReached];
    return choices.map((isChosen) => this.#pages.groups.filter(isChosen)).find(({ length }) => length) ?? [];
  }
}
