import { at, groupBy, sum } from '../base/collections.js';
import { count } from '../base/wording.js';
import { directionOf } from '../monitor/paging.js';
import type { Judgement } from '../monitor/verdict.js';
import { jsonOf } from '../page/json/embedded.js';
import { pagingLinkOn } from '../page/meaning/paging.js';
import { covers, type Span, spanOf } from '../page/span.js';
import { commonAncestor, type Page, type PageNode } from '../page/tree.js';
import type { LearnedWrapper, Match } from '../wrapper/match.js';
import { instancesOf } from '../wrapper/match.js';
import { type Pattern, patternTree } from '../wrapper/patterns.js';
import { areSameValues, byFirstNode, type Cell, shareOverlapping } from './cells.js';
import { compareLists, fillOf, likeliestList } from './lists.js';
import { elect, type Matching, matchTables, type Voters, votersOf } from './match-tables.js';
import { decoysBeside, type OldRecord, oldColumns, withoutGroups } from './old-table.js';
import { confidenceOf, isSure, LEAST_CHANCE, type Proposal, proposalOf } from './proposal.js';

/** A row with less of the fields is a subheading or a note. */
const LEAST_SHARE_OF_FIELDS = 0.3;
/** A field that a page would lack by chance this often may simply be absent. */
const CHANCE_OF_ABSENCE = 0.05;
/** These say that values are lacking, and nothing against those that were found. */
const LACKS = ['missing', 'too-few', 'fewer-records', 'records-missed'];

/** The parent instances that a level of patterns is read in, today and on the snapshots. */
interface Level {
  patterns: readonly Pattern[];
  scopes: readonly Span[];
  old: readonly OldRecord[];
  /** The filters do not know these scopes, so every pattern in them is sought. */
  areNew: boolean;
}

const nowhere = (pattern: Pattern, reason: string): Proposal => ({ pattern, column: [], chance: 0, reason });

function asCells(records: readonly Span[], scopes: readonly Span[]): Cell[] {
  return records.map(({ first, last, isRun }) => {
    const scope = scopes.findLast((one) => covers(one, { first, last, isRun })) ?? at(scopes, 0);
    return { first, last, isRun, text: '', scope };
  });
}

class Search {
  readonly #voters: Voters;

  constructor(
    wrapper: LearnedWrapper,
    private readonly judgement: Judgement,
  ) {
    this.#voters = votersOf(wrapper, (pattern) => !this.isBroken(pattern, LACKS));
  }

  level(level: Level): Proposal[] {
    const patterns = withoutGroups(level.patterns);
    const records = patterns.filter(({ isRecord }) => isRecord).flatMap((record) => this.record(record, level));
    return [...records, ...this.fields({ ...level, patterns: patterns.filter(({ isRecord }) => !isRecord) })];
  }

  private isBroken({ path }: Pattern, harmless: readonly string[] = []): boolean {
    return this.judgement.problems.some(({ pattern, code }) => pattern === path && !harmless.includes(code));
  }

  private isSought(pattern: Pattern, current: readonly Cell[], { areNew }: Level): boolean {
    const { verdict, warnings } = this.judgement;
    const isLacking = verdict === 'changed' && !current.length;
    return areNew || isLacking || this.isBroken(pattern) || warnings.some((one) => one.pattern === pattern.path);
  }

  private holdsProblem({ path }: Pattern): boolean {
    return this.judgement.problems.some(({ pattern }) => pattern.startsWith(`${path}.`));
  }

  /** The fields that seem sound are matched too: they keep their columns from the others, or prove to have moved. */
  private fields(level: Level): Proposal[] {
    const { patterns, scopes, old } = level;
    const isSought = (field: Pattern): boolean => this.isSought(field, elect(field, scopes, this.#voters).cells, level);
    const sought = new Set(patterns.filter(isSought));
    if (!sought.size || !scopes.length) return [];
    const olds = oldColumns(patterns, old);
    return matchTables([...olds, ...decoysBeside(olds, old)], scopes, this.#voters).flatMap((matching) => {
      const proposal = this.field(matching, scopes, sought.size * 2 <= patterns.length);
      // On a last page, the link most like `next` leads back.
      const direction = directionOf(proposal.pattern);
      if (direction && !matching.current.length && !pagingLinkOn(at(scopes, 0).first.page, direction)) return [];
      const hasMoved = confidenceOf(proposal) === 'high' && !areSameValues(proposal.column, matching.current);
      return sought.has(proposal.pattern) || hasMoved ? proposal : [];
    });
  }

  private field(matching: Matching, scopes: readonly Span[], restStands: boolean): Proposal {
    const { current, old } = matching;
    const pattern = old.pattern as Pattern;
    // A rule that still finds something, and is under no suspicion, has the last word.
    if (pattern.definition.rule && current.length && !this.isBroken(pattern))
      return { pattern, column: current, chance: 1, reason: 'its rule still finds it', isRecognised: true };
    const proposal = proposalOf(matching, restStands);
    const isRare = pattern.definition.required === false || (1 - fillOf(old)) ** scopes.length > CHANCE_OF_ABSENCE;
    return { ...proposal, mayBeAbsent: isRare && proposal.chance < LEAST_CHANCE.guess };
  }

  private record(record: Pattern, outer: Level): Proposal[] {
    const current = elect(record, outer.scopes, this.#voters).cells;
    const old = outer.old.flatMap(({ children }) => instancesOf(children, record.path));
    const inner: Level = { patterns: record.children, scopes: current, old, areNew: outer.areNew };
    const isSought = this.isSought(record, current, outer);
    if (!record.many) return isSought ? this.loneRecord(record, outer) : this.level(inner);
    const moved = (isSought || this.holdsProblem(record)) && outer.scopes.length ? this.list(record, outer, inner) : [];
    const [found] = moved;
    if (found && isSure(found)) return isSought || !areSameRecords(found.column, current) ? moved : this.level(inner);
    return current.length && !this.isBroken(record) ? this.level(inner) : moved;
  }

  /** Restores every record of the likeliest list, or none. */
  private list(record: Pattern, outer: Level, inner: Level): Proposal[] {
    const olds = oldColumns(record.children, inner.old);
    const lists = compareLists(
      olds,
      { records: inner.old, scopes: outer.old.length },
      outer.scopes,
      inner.scopes,
      this.#voters,
    );
    // A few records may have kept the old markup beside a list in the new.
    const sound = this.isBroken(record, LACKS) || !this.isBroken(record) ? [] : this.soundRecords(inner);
    const apart = lists.filter(({ records }) => !shareOverlapping(records, inner.scopes));
    const beside = sound.length ? likeliestList(apart) : undefined;
    const [best, kept] = beside && isSure(beside) ? [beside, sound] : [likeliestList(lists), []];
    if (!best || !isSure(best)) return [nowhere(record, 'no list on the page holds its fields')];

    const found = this.level({ ...inner, scopes: best.records, areNew: true });
    const placed = found.filter((one) => isSure(one) && !one.pattern.isRecord);
    // Any row of headings looks like half of a table.
    const usual = olds.filter((old) => fillOf(old) === 1);
    const isMostlyThere =
      usual.filter((old) => placed.some(({ pattern }) => pattern === old.pattern)).length * 2 > usual.length;
    if (!placed.length || !(isMostlyThere || found.some(({ isRecognised }) => isRecognised)))
      return [nowhere(record, 'no list on the page holds its fields')];
    const rows = filledRows(best.records, placed);
    const fields = found.map((field) => {
      const own = field.column.filter((cell) => shareOverlapping([cell], rows));
      const column = [...own, ...(isSure(field) ? elect(field.pattern, kept, this.#voters).cells : [])];
      return { ...field, column: column.sort(byFirstNode), chance: Math.min(field.chance, best.chance) };
    });
    const column = asCells([...rows, ...kept].sort(byFirstNode), outer.scopes);
    const reason = `these hold ${count(placed.length, 'field')} of ${olds.length}`;
    return [{ pattern: record, column, chance: best.chance, reason }, ...fields];
  }

  /** The records in which the filters still find every field that all the old records had. */
  private soundRecords({ patterns, scopes, old }: Level): readonly Span[] {
    const usual = oldColumns(patterns, old).flatMap((field) => (fillOf(field) === 1 && field.pattern) || []);
    const areTrusted = usual.length > 1 && usual.every(this.#voters.areTrusted);
    const isFilled = (scope: Span): boolean => usual.every((field) => elect(field, [scope], this.#voters).cells.length);
    return areTrusted ? scopes.filter(isFilled) : [];
  }

  /** Its fields are sought where it is read, and it is the smallest element that holds them. */
  private loneRecord(record: Pattern, outer: Level): Proposal[] {
    const inner = this.level({ ...outer, patterns: record.children, areNew: true });
    const sure = inner.filter(isSure);
    const cells = sure.flatMap(({ column }) => column).filter(({ scope }) => outer.scopes.includes(scope));
    const column = [...groupBy(cells, ({ scope }) => scope)].flatMap(([scope, own]) => {
      const holder = own.map(({ first }): PageNode => first.parent ?? first).reduce(commonAncestor);
      return asCells([spanOf(holder)], [scope]);
    });
    if (!column.length) return [nowhere(record, 'none of its fields was found')];
    const chance = Math.min(...sure.map((field) => field.chance));
    return [{ pattern: record, column, chance, reason: 'it holds the fields' }, ...inner];
  }
}

const areSameRecords = (a: readonly Span[], b: readonly Span[]): boolean =>
  a.length === b.length && a.every((record, index) => covers(at(b, index), record));

function filledRows(records: readonly Span[], fields: readonly Proposal[]): Span[] {
  const holders = fields.map(({ column }) => new Set(records.filter((record) => shareOverlapping([record], column))));
  const usual = sum(holders.map(({ size }) => size));
  return records.filter(
    (record) => sum(holders.map((own) => (own.has(record) ? own.size : 0))) >= usual * LEAST_SHARE_OF_FIELDS,
  );
}

/**
 * Finds where each broken or weak pattern now stands, or with `seeksAll` each pattern. `old` is what the wrapper matches
 * on its snapshots. A pattern that needs nothing gets no proposal.
 */
export function propose(
  wrapper: LearnedWrapper,
  page: Page,
  judgement: Judgement,
  old: readonly Match[],
  seeksAll = false,
): Proposal[] {
  const search = new Search(wrapper, judgement);
  const oldPages = [...groupBy(old, ({ scope }) => scope)].map(([scope, children]) => ({ ...scope, children }));
  const readsJson = ({ path }: Pattern): boolean =>
    wrapper.learned.patterns[path]?.filters.some(({ json }) => json) ?? false;
  return [...groupBy(withoutGroups(patternTree(wrapper.definition)), readsJson)].flatMap(([isJson, patterns]) =>
    search.level({ patterns, scopes: [spanOf((isJson ? jsonOf(page) : page).root)], old: oldPages, areNew: seeksAll }),
  );
}
