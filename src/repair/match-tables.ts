import { at, distinct, getOrAdd, groupBy, memoised } from '../base/collections.js';
import { admissionOf } from '../filter/candidates.js';
import type { Filter } from '../filter/filter.js';
import type { Target } from '../filter/instance.js';
import { isTaken } from '../filter/tally.js';
import type { Span } from '../page/span.js';
import { wordsOf } from '../text/words.js';
import { compilePattern, type LearnedWrapper } from '../wrapper/match.js';
import type { Pattern } from '../wrapper/patterns.js';
import { assign, type Contest, logOddsOf, type Option, restsOnOrder } from './assign.js';
import { type Cell, type Column, type ColumnQuery, cellKey, columnKey, isPage, meanOf } from './cells.js';
import { columnsIn, withoutEmptyLinks } from './columns.js';
import { comparisonWith, roughLikeness } from './compare.js';
import type { OldColumn } from './old-table.js';
import { profileOf } from './profile.js';

const MOST_OLD_CUTS = 2;
/** How many columns are compared in full with an old one: on a whole page, and in records. */
const MOST_COMPARED = { page: 200, records: 24 };
const MOST_OPTIONS = 24;

export interface Candidate extends Option, Column {}

/** An old column, with the new ones that it may have become. The likeliest comes first. */
export interface Matching extends Contest<Candidate> {
  old: OldColumn;
  /** What its filters give today. */
  current: readonly Cell[];
  /** Only their order tells its likeliest column from another's. */
  restsOnOrder?: boolean;
}

/** The wrapper as a repair uses it. */
export interface Voters {
  filtersOf(pattern: Pattern): readonly Filter[];
  /** Whether what the filters give is evidence. It is not, if that is known to be wrong. */
  areTrusted(pattern: Pattern): boolean;
}

export const votersOf = ({ learned }: LearnedWrapper, areTrusted: Voters['areTrusted']): Voters => ({
  filtersOf: ({ path }) => learned.patterns[path]?.filters ?? [],
  areTrusted,
});

/** What a pattern's filters give in the scopes, and their vote for each candidate. */
export function elect(
  pattern: Pattern,
  scopes: readonly Span[],
  voters: Voters,
): { cells: Cell[]; votes: Map<string, number> } {
  const election = compilePattern(pattern, voters.filtersOf(pattern));
  const tallies = scopes.flatMap((scope) => election(scope).map((tally) => ({ ...tally, scope })));
  const votes = new Map<string, number>();
  for (const tally of tallies) votes.set(cellKey(tally), Math.max(tally.share, votes.get(cellKey(tally)) ?? 0));
  return { cells: tallies.filter(isTaken), votes };
}

function queryOf({ pattern, target, cells }: OldColumn, voters: Voters): ColumnQuery {
  const { many, attribute, isBoolean } = target;
  const match = pattern?.definition.match;
  const used = (pattern ? voters.filtersOf(pattern) : [])
    .flatMap((filter) => filter.voters)
    .filter((voter) => 'path' in voter && (voter.cut ?? voter.split));
  const cuts = [...new Map(used.map(({ cut, split }) => [`${cut} ${split}`, { cut, split }])).values()];
  const nodes = cells.map(({ first }) => first);
  return {
    target: { many, attribute, isBoolean, isRecord: false },
    // A value may have become hidden, but an old price or a total is as wrong on the new page as on the old.
    admits: { ...admissionOf(nodes, target), hidden: true },
    cuts: match === undefined ? cuts.slice(0, MOST_OLD_CUTS) : [{ cut: match }],
    isCutFixed: match !== undefined,
  };
}

export const bestOf = <T>(items: readonly T[], most: number, scoreOf: (item: T) => number): T[] =>
  items
    .map((item) => ({ item, score: scoreOf(item) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ item }) => item);

const columnsByQuery = memoised((_: readonly Span[]) => new Map<string, Column[]>());
const keyOf = memoised(columnKey);
const valuesOf = memoised((cells: readonly Cell[]): string => cells.map(({ text }) => wordsOf(text).join('')).join());

/** The columns of the scopes that could be read as an old one was. Fields that are read alike share them. */
export function columnsFor(old: OldColumn, scopes: readonly Span[], voters: Voters): Column[] {
  if (!old.cells.length) return [];
  const query = queryOf(old, voters);
  return getOrAdd(columnsByQuery(scopes), JSON.stringify(query), () => columnsIn(scopes, query));
}

/** Where a list of the page has all the old values and no others, one that has only some of them is cut short. */
function withoutShortened<T extends Pick<Option, 'signs'>>(options: readonly T[]): readonly T[] {
  const isComplete = ({ signs }: T): boolean => signs.known === 1 && signs.onlyKnown === 1 && !signs.hidden;
  return options.some(isComplete) ? options.filter(({ signs }) => signs.onlyKnown !== 1 || signs.known === 1) : options;
}

const liesIn = (cells: readonly Cell[], keys: ReadonlySet<string>): boolean =>
  cells.length < keys.size && cells.every((cell) => keys.has(cellKey(cell)));
const keysOf = (cells: readonly Cell[]): Set<string> => new Set(cells.map(cellKey));

/** A list comes back whole or not at all, so its single items are not its rivals. */
function withoutSingleItems(columns: readonly Column[], old: OldColumn): readonly Column[] {
  if (old.cells.length <= old.scopes) return columns;
  const listed = keysOf(columns.flatMap(({ cells }) => (cells.length > 1 ? cells : [])));
  return columns.filter(({ cells }) => cells.length > 1 || !listed.has(cellKey(at(cells, 0))));
}

/** A record's list of values must not swallow another field, unless it held that on the snapshots. */
function noteColumnsHeld(matchings: readonly Matching[]): void {
  for (const { old, options } of matchings.filter(({ old, role }) => role === 'field' && old.target.many)) {
    const held = keysOf(old.cells);
    const others = matchings.filter(
      (other) => !other.isDecoy && !other.old.cells.some((cell) => held.has(cellKey(cell))),
    );
    const byFirst = groupBy(
      others.flatMap((other) => other.options),
      ({ cells }) => cellKey(at(cells, 0)),
    );
    for (const option of options) {
      const keys = keysOf(option.cells);
      const inside = [...keys].flatMap((key) => byFirst.get(key) ?? []).filter(({ cells }) => liesIn(cells, keys));
      option.holds = distinct(inside.map(({ values }) => values));
    }
  }
}

/** Gives each old column its options in the scopes, before the others have a say. */
export function compareTables(
  olds: readonly OldColumn[],
  scopes: readonly Span[],
  voters: Voters,
  mostOptions = MOST_OPTIONS,
): Matching[] {
  const numbers = new Map<string, number>();
  const numbered = (cells: readonly Cell[], { attribute }: Target): Pick<Option, 'values' | 'position'> => ({
    values: getOrAdd(numbers, `${attribute} ${valuesOf(cells)}`, () => numbers.size),
    position: profileOf(cells).position,
  });
  const matchings = olds.map((old): Matching => {
    const { pattern, target } = old;
    const role = isPage(scopes) ? (target.many ? 'values' : 'value') : 'field';
    const elected = pattern && elect(pattern, scopes, voters);
    const votes = pattern && voters.areTrusted(pattern) ? elected?.votes : undefined;
    const current = elected?.cells ?? [];
    const likely = bestOf(
      columnsFor(old, scopes, voters),
      MOST_COMPARED[role === 'field' ? 'records' : 'page'],
      (column) => roughLikeness(old, column, scopes.length),
    );
    const rivals = role === 'values' ? withoutSingleItems(likely, old) : likely;
    const own: Column[] = current.length && old.cells.length ? [{ cells: withoutEmptyLinks(current) }] : [];
    const options = [...new Map([...rivals, ...own].map((column) => [keyOf(column), column])).values()].map(
      (column) => {
        const vote = meanOf(column.cells, (cell) => votes?.get(cellKey(cell)) ?? 0);
        const signs = Object.assign(comparisonWith(old)(column, scopes.length), { vote });
        return { ...column, ...numbered(column.cells, target), signs, chance: 0 };
      },
    );
    return {
      old,
      current,
      role,
      isDecoy: !pattern,
      ...numbered(old.cells, target),
      options: bestOf(role === 'values' ? withoutShortened(options) : options, mostOptions, ({ signs }) =>
        logOddsOf(signs, role),
      ),
    };
  });
  noteColumnsHeld(matchings);
  return matchings;
}

/** Matches the old columns to those of the scopes, all at once. */
export function matchTables(olds: readonly OldColumn[], scopes: readonly Span[], voters: Voters): Matching[] {
  const matchings = compareTables(olds, scopes, voters);
  assign(matchings);
  for (const { options } of matchings) options.sort((a, b) => b.chance - a.chance);
  return matchings.flatMap((one) => (one.isDecoy ? [] : { ...one, restsOnOrder: restsOnOrder(one, matchings) }));
}
