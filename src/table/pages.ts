import { at, compareText, distinct, getOrAdd } from '../base/collections.js';
import { NumberList } from '../base/number-list.js';
import { quote } from '../base/wording.js';
import { parseAddress } from '../dust/urls/address.js';
import { isLoss } from './losses.js';
import { itemsOf, type PageLine, type Run } from './run.js';
import { Shape } from './shape.js';
import { TextIndex } from './text-index.js';

/** The pages that one wrapper read in one run. The lines of `extract` name no wrapper, and go by their fields. */
export interface PageGroup {
  run: Run;
  /** The number of the run's first line among all pages. */
  offset: number;
  wrapper: string | undefined;
  shape: Shape;
  params: Set<string>;
  /** The wrapper behind each pattern that gives links, if the crawl recorded that. */
  follow: Record<string, string> | undefined;
  /** How many pages it has. */
  size: number;
  /** Its pages that a crawl started at. */
  starts: number[];
  /** For each pattern of which a page may hold more than its line does, a sentence that says so. */
  losses: Map<string, string>;
}

/** Most addresses are so plain that parsing them, which is dear, would change nothing. */
const IS_STANDARD = /^https?:\/\/[a-z][a-z.-]*(?=\/)(\/(?!\.)[\w.~-]*)+(\?[\w=&.-]+)?$/;

function noteLosses({ losses }: PageGroup, { source, warnings = [] }: PageLine): void {
  for (const { code, pattern } of warnings.filter(isLoss)) {
    const said = `${quote(source, 200)} has the warning ${quote(code)}${pattern ? ` about ${pattern}` : ''}.`;
    const earlier = losses.get(pattern);
    if (!earlier || said < earlier) losses.set(pattern, said);
  }
}

type Origin = Partial<Pick<PageLine, 'source' | 'url' | 'params'>>;

/** The lines of some runs, numbered, and found by any address that leads to them. It holds no line in memory. */
export class Pages {
  readonly groups: PageGroup[] = [];
  /** How many inputs gave an error, and the first of them by address. */
  readonly failed: { count: number; source?: string } = { count: 0 };
  /** For each line, its place in `#numbered`. */
  readonly #groupNumbers = new NumberList();
  /** The groups in the order in which they came, after none for a line that is no page. */
  readonly #numbered: (PageGroup | undefined)[] = [undefined];
  readonly #byAddress = new TextIndex();

  constructor(readonly runs: readonly Run[]) {
    for (const run of runs) this.#addLines(run);
    for (const run of runs) this.#addAliases(run);
  }

  get count(): number {
    return this.#groupNumbers.length;
  }

  groupOf(page: number): PageGroup {
    return this.#numbered[this.#groupNumbers.at(page)] as PageGroup;
  }

  /** The pages of some groups, in the order of their lines. */
  *in(groups: readonly PageGroup[]): Generator<number> {
    for (let page = 0; page < this.count; page++) if (groups.includes(this.groupOf(page))) yield page;
  }

  line(page: number): PageLine {
    const { run, offset } = this.groupOf(page);
    return run.lines.at(page - offset) as PageLine;
  }

  /** The pages that a link leads to, one for each group, search or input that has it. */
  behind(link: string, from: Origin): number[] {
    const exact = this.#byAddress.get(link);
    if (exact.length) return exact.length > 1 ? distinct(exact) : exact;
    const base = from.url ?? from.source;
    const address = parseAddress((base && URL.parse(link, base)?.href) || link);
    return address ? distinct(this.#byAddress.get(address.url)) : [];
  }

  /** Of several pages at one address: that of the same search, then the latest. The order of the lines plays no part. */
  best(pages: readonly number[], { params }: Origin): number | undefined {
    if (pages.length < 2) return pages[0];
    const ranked = pages.map((page) => {
      const line = this.line(page);
      const isSameSearch = JSON.stringify(line.params) === JSON.stringify(params);
      return { page, rank: `${Number(isSameSearch)} ${line.fetchedAt ?? ''} ${JSON.stringify(line)}` };
    });
    return at(
      ranked.sort((a, b) => compareText(b.rank, a.rank)),
      0,
    ).page;
  }

  #addLines(run: Run): void {
    const offset = this.count;
    const groups = new Map<string, PageGroup>();
    const groupFor = (wrapper: string | undefined, data: unknown): PageGroup =>
      getOrAdd(groups, wrapper ?? `{${Object.keys(data as object)}}`, () => {
        const group: PageGroup = {
          run,
          offset,
          wrapper,
          shape: new Shape(),
          params: new Set(),
          follow: undefined,
          size: 0,
          starts: [],
          losses: new Map(),
        };
        this.#numbered.push(group);
        return group;
      });
    for (const [name, { patterns, follow }] of Object.entries(run.wrappers ?? {})) {
      Object.assign(groupFor(name, {}), { follow }).shape.declare({ patterns });
    }
    while (this.count < offset + run.lines.length) {
      const page = this.count;
      const line = run.lines.at(page - offset);
      if (!line || 'error' in line) {
        this.#groupNumbers.push(0);
        if (line) this.#noteFailure(line.source);
        continue;
      }
      const group = groupFor(line.wrapper, line.data);
      this.#groupNumbers.push(this.#numbered.indexOf(group));
      group.size++;
      if (line.referrer === null) group.starts.push(page);
      group.shape.note(line.data);
      for (const name in line.params) group.params.add(name);
      if (line.warnings) noteLosses(group, line);
      this.#file(page, line.source);
      if (line.url && line.url !== line.source) this.#file(page, line.url);
    }
    // A crawl's lines come in any order, so its groups go by name.
    this.groups.push(...[...groups.values()].sort((a, b) => compareText(a.wrapper ?? '', b.wrapper ?? '')));
  }

  #noteFailure(source: string): void {
    this.failed.count++;
    if (!this.failed.source || source < this.failed.source) this.failed.source = source;
  }

  #addAliases(run: Run): void {
    for (const entry of itemsOf(run.addresses)) {
      if (!('alias' in entry)) continue;
      const pages = this.behind(entry.source, {}).filter((page) => this.groupOf(page).wrapper === entry.wrapper);
      for (const page of pages) this.#file(page, entry.alias);
    }
  }

  #file(page: number, address: string): void {
    this.#byAddress.add(address, page);
    const standard = IS_STANDARD.test(address) ? address : parseAddress(address)?.url;
    if (standard && standard !== address) this.#byAddress.add(standard, page);
  }
}
