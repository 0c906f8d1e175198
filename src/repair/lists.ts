import { at, distinct, groupBy, maxBy, mean, spread, sum } from '../base/collections.js';
import { isInMargin } from '../page/meaning/margins.js';
import { covers, type Span } from '../page/span.js';
import { textOfRun } from '../page/text.js';
import { ancestors, elementOf } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { recordAround } from '../structure/lists.js';
import { countShared, piecesOf } from '../structure/similarity.js';
import { keywordsOf } from '../text/words.js';
import { assign, type Contest, chancesOf, expected, logOddsOf } from './assign.js';
import { isPage, shareOverlapping } from './cells.js';
import { recordSetsOn } from './columns.js';
import { roughLikeness, upTo } from './compare.js';
import { bestOf, columnsFor, compareTables, type Matching, type Voters } from './match-tables.js';
import { type OldColumn, sectionFilter } from './old-table.js';
import type { ListSigns, Signs } from './signs.js';
import { LIST_WEIGHTS } from './weights.js';

const MOST_RECORDS_READ = 12;
/** This many fields tell the list; the others are only matched in it. */
const MOST_FIELDS_COMPARED = 8;
/** The lists with most text are compared roughly, and the best of those in full. */
const MOST_LISTS = { read: 50, compared: 10 };
const WORST_ROUGH_LIKENESS = -2;
const OPTIONS_OF_A_FIELD = 8;
const STRONGEST_EVIDENCE = 10;
/** Two lists that differ in this share of their rows, such as a header, are one. */
const ROWS_IN_DOUBT = 0.2;

/** A list that the old records may have become. */
export interface ListOption {
  records: readonly Span[];
  /** The evidence that needs no matching. */
  signs: Omit<ListSigns, 'placed' | 'usualPlaced' | 'evidence' | 'known' | 'filled'>;
  fields: Matching[];
}

export const fillOf = ({ cells, scopes }: OldColumn): number =>
  distinct(cells.map(({ scope }) => scope)).length / (scopes || 1);

const textIn = ({ first, last }: Span): string => textOfRun(first, last, isHidden(first));
const meanOver = (records: readonly Span[], measure: (record: Span) => number | boolean): number =>
  mean(spread(records, MOST_RECORDS_READ).map(measure).map(Number));
const keyOf = (records: readonly Span[]): string =>
  records.map(({ first, last }) => `${first.order}-${last.last}`).join();

/** How much of what the records are made of, and of the words that they share, the rest of their list has too. */
function likenessOfRest(records: readonly Span[], whole: readonly Span[]): number {
  const own = new Set(records);
  const rest = whole.filter((record) => !own.has(record));
  const usual = (some: readonly Span[]): Set<string> => {
    const sample = spread(some, MOST_RECORDS_READ);
    const traits = sample.flatMap((record) => [...piecesOf(record), ...distinct(keywordsOf(textIn(record)))]);
    return new Set(
      [...groupBy(traits, String)].flatMap(([trait, { length }]) => (length * 2 > sample.length ? trait : [])),
    );
  };
  const [a, b] = [usual(records), usual(rest)];
  return rest.length && (countShared(a, b) / Math.max(a.size, b.size, 1)) ** 2;
}

/** The lists in the scopes that could hold the fields, with `current`, which is what the filters give today. */
export function compareLists(
  olds: readonly OldColumn[],
  old: { records: readonly Span[]; scopes: number },
  scopes: readonly Span[],
  current: readonly Span[],
  voters: Voters,
): ListOption[] {
  const usualFirst = olds.filter(({ cells }) => cells.length).sort((a, b) => fillOf(b) - fillOf(a));
  const fields = usualFirst.slice(0, MOST_FIELDS_COMPARED);
  if (!fields.length) return [];
  const isInScope = (record: Span): boolean => {
    const scope = scopes[recordAround(scopes, record.first)];
    return scope !== undefined && covers(scope, record) && !covers(record, scope);
  };
  const withoutDecoys = sectionFilter(old.records);
  const own = (records: readonly Span[]): readonly Span[] =>
    withoutDecoys(isPage(scopes) ? records : records.filter(isInScope));
  const found = recordSetsOn(at(scopes, 0).first.page).map(({ records, whole }) => ({
    records: own(records),
    whole: own(whole),
  }));
  const sets = [
    ...groupBy([...found, { records: withoutDecoys(current), whole: withoutDecoys(current) }], ({ records }) =>
      keyOf(records),
    ).values(),
  ]
    .map((same) => maxBy(same, ({ whole }) => -whole.length) as (typeof found)[number])
    .filter(({ records }) => records.length > 1 || (records.length && keyOf(records) === keyOf(current)))
    .map((set) => ({ ...set, text: meanOver(set.records, (record) => textIn(record).length) * set.records.length }))
    .sort((a, b) => b.text - a.text)
    .slice(0, MOST_LISTS.read);
  const shareOfText = (text: number): number => Math.sqrt(text / (at(sets, 0).text || 1));
  const roughFit = (old: OldColumn, records: readonly Span[]): number =>
    columnsFor(old, records, voters).reduce(
      (best, column) => Math.max(best, roughLikeness(old, column, records.length)),
      WORST_ROUGH_LIKENESS,
    );
  const likely = bestOf(
    sets,
    MOST_LISTS.compared,
    ({ records, text }) => mean(fields.map((old) => roughFit(old, records))) + shareOfText(text),
  );
  return likely.map(({ records, whole, text }) => {
    const amounts = Math.log(records.length / scopes.length / (old.records.length / old.scopes));
    const signs = {
      current:
        shareOverlapping(records, current) *
        upTo(1, Math.min(records.length / current.length, current.length / records.length) || 0),
      text: shareOfText(text),
      fewer: upTo(2, -amounts),
      more: upTo(2, amounts),
      section: Number(records.length < whole.length),
      leavesAlike: likenessOfRest(records, whole),
      inMargin: meanOver(records, ({ first }) => isInMargin([elementOf(first), ...ancestors(first)])),
      hidden: meanOver(records, ({ first }) => isHidden(first)),
      run: Number(at(records, 0).isRun),
      nested: Number(records.some((record, index) => index > 0 && covers(at(records, index - 1), record))),
    };
    return { records, signs, fields: compareTables(fields, records, voters, OPTIONS_OF_A_FIELD) };
  });
}

/** Known values choose a column, never the rows: a list gains nothing by leaving out the records that are new. */
const withoutKnown = (signs: Signs): Signs => ({ ...signs, known: 0, onlyKnown: 0, reworded: 0, unknown: 0 });

/** All the evidence for a list. `fills` has the share of the old records that had each field. */
export function weighList(own: ListOption['signs'], fields: readonly Contest[], fills: readonly number[]): ListSigns {
  assign(fields);
  const overFields = (measure: (field: Contest) => number): number =>
    sum(fields.map((field, index) => measure(field) * at(fills, index))) / sum(fills);
  const placed = (field: Contest): number => expected(field, () => 1);
  const evidence = (field: Contest): number =>
    expected(field, ({ signs }) => upTo(STRONGEST_EVIDENCE, logOddsOf(withoutKnown(signs), field.role)));
  return {
    ...own,
    placed: overFields(placed),
    usualPlaced: Math.min(...fields.map((field, index) => 1 - (1 - placed(field)) * at(fills, index))),
    evidence: overFields(evidence),
    known: overFields((field) => expected(field, ({ signs }) => signs.known ?? 0)),
    filled: overFields((field) => expected(field, ({ signs }) => (1 - (signs.emptier ?? 0)) * (1 - (signs.more ?? 0)))),
  };
}

export const logOddsOfList = (signs: ListSigns): number =>
  sum(
    Object.entries({ ...signs, base: 1 }).map(
      ([sign, strength]) => (LIST_WEIGHTS[sign as keyof ListSigns]?.[0] ?? 0) * strength,
    ),
  );

/** The likeliest list. Its chance includes those that differ only in where each record's element is drawn. */
export function likeliestList(
  options: readonly ListOption[],
): { records: readonly Span[]; chance: number } | undefined {
  const chances = chancesOf(
    options.map(({ signs, fields }) =>
      logOddsOfList(
        weighList(
          signs,
          fields,
          fields.map(({ old }) => fillOf(old)),
        ),
      ),
    ),
  );
  const records = options[chances.indexOf(Math.max(...chances))]?.records;
  if (!records) return undefined;
  const isSameList = ({ records: others }: ListOption): boolean =>
    Math.abs(others.length - records.length) <= records.length * ROWS_IN_DOUBT &&
    shareOverlapping(records, others) >= 1 - ROWS_IN_DOUBT;
  return { records, chance: sum(chances.filter((_, index) => isSameList(at(options, index)))) };
}
