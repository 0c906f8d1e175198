import { groupBy, maxBy, sum } from '../base/collections.js';
import { count } from '../base/wording.js';
import { isTaken } from '../filter/tally.js';
import { directionOf } from '../monitor/paging.js';
import { readingsOf } from '../monitor/readings.js';
import type { Judgement } from '../monitor/verdict.js';
import { jsonOf } from '../page/json/embedded.js';
import { pagingLinkOn } from '../page/meaning/paging.js';
import { type Span, spanOf } from '../page/span.js';
import type { Page } from '../page/tree.js';
import { compilePattern, type LearnedWrapper, type Match } from '../wrapper/match.js';
import { isGroup, type Pattern, patternTree } from '../wrapper/patterns.js';
import { type Candidate, rankCandidates } from './candidates.js';
import { type Choice, type Confidence, choose, shareOverlapping } from './choose.js';
import type { Memory } from './column-score.js';
import type { Column } from './columns.js';
import { elementsHolding, recordsAround } from './records.js';

/** How many of a record's fields, and how many places for each, are tried as the one that its instances grow from. */
const MOST_ANCHORS = 3;
const PLACES_FOR_AN_ANCHOR = 3;
/** Among records whose fields fit equally well, more are better. */
const WORTH_OF_DOUBLING = 0.15;

/** Where a pattern now stands. With low confidence, the column is only a guess. */
export interface Proposal {
  pattern: Pattern;
  column: Column;
  confidence: Confidence;
  reason: string;
  score: number;
}

export const isSure = ({ confidence }: Pick<Proposal, 'confidence'>): boolean => confidence !== 'low';

const withoutGroups = (patterns: readonly Pattern[]): Pattern[] =>
  patterns.flatMap((pattern) => (isGroup(pattern) ? withoutGroups(pattern.children) : pattern));

const fieldsOf = (patterns: readonly Pattern[]): Pattern[] =>
  patterns.flatMap((pattern) => (pattern.isRecord ? fieldsOf(pattern.children) : pattern));

const unsure = (pattern: Pattern, reason: string, column: Column = []): Proposal => ({
  pattern,
  column,
  confidence: 'low',
  reason,
  score: 0,
});

class Search {
  constructor(
    private readonly wrapper: LearnedWrapper,
    private readonly judgement: Judgement,
    private readonly old: readonly Match[],
  ) {}

  /** With `areNew`, the scopes are records that the filters do not know, so every pattern in them is sought. */
  level(given: readonly Pattern[], scopes: readonly Span[], areNew: boolean): Proposal[] {
    const patterns = withoutGroups(given);
    const current = new Map(patterns.map((pattern) => [pattern, this.current(pattern, scopes)]));
    const isSought = (pattern: Pattern): boolean => {
      const isEmpty = !current.get(pattern)?.length;
      if (this.isBroken(pattern) || (isEmpty && this.judgement.verdict === 'changed')) return true;
      return areNew || this.judgement.warnings.some((one) => one.pattern === pattern.path);
    };
    const fields = patterns.filter(({ isRecord }) => !isRecord);
    const settled = fields
      .filter((field) => !isSought(field))
      .map((pattern) => ({ pattern, column: current.get(pattern) ?? [] }));
    const records = patterns
      .filter(({ isRecord }) => isRecord)
      .flatMap((record) => {
        const found = current.get(record) ?? [];
        return isSought(record) ? this.records(record, scopes, found) : this.level(record.children, found, areNew);
      });
    return [...records, ...this.fields(fields.filter(isSought), scopes, settled)];
  }

  private isBroken({ path }: Pattern, ...harmless: string[]): boolean {
    return this.judgement.problems.some(({ pattern, code }) => pattern === path && !harmless.includes(code));
  }

  private filtersOf({ path }: Pattern): LearnedWrapper['learned']['patterns'][string]['filters'] {
    return this.wrapper.learned.patterns[path]?.filters ?? [];
  }

  private current(pattern: Pattern, scopes: readonly Span[]): Column {
    const elect = compilePattern(pattern, this.filtersOf(pattern));
    return scopes.flatMap((scope) =>
      elect(scope)
        .filter(isTaken)
        .map((tally) => ({ ...tally, scope })),
    );
  }

  private memoryOf(pattern: Pattern): Memory {
    const matches = readingsOf(this.old).get(pattern.path)?.matches ?? [];
    const cells = matches.flatMap(({ scope, found }) => found.map((one) => ({ ...one, scope })));
    return { pattern, cells, scopes: matches.length };
  }

  private candidates(field: Pattern, scopes: readonly Span[]): Candidate[] {
    // On a last page, the link most like `next` leads back.
    const [direction, page] = [directionOf(field), scopes[0]?.first.page];
    if (direction && page && !pagingLinkOn(page, direction) && !this.current(field, scopes).length) return [];
    const trustsVoters = !this.isBroken(field, 'missing', 'too-few');
    const ranked = rankCandidates(this.memoryOf(field), scopes, this.filtersOf(field), trustsVoters);
    // A rule that still finds something, and is under no suspicion, has the last word.
    const pinned = field.definition.rule && !this.isBroken(field) ? this.current(field, scopes) : [];
    const kept = ranked.find(({ column }) => isSameColumn(column, pinned));
    return kept ? [{ ...kept, column: pinned }] : ranked;
  }

  /** The surest field chooses first, and no other may then take its place. */
  private fields(
    sought: readonly Pattern[],
    scopes: readonly Span[],
    settled: Pick<Proposal, 'pattern' | 'column'>[],
  ): Proposal[] {
    const open = new Map(sought.map((pattern) => [pattern, this.candidates(pattern, scopes)]));
    const taken = [...settled];
    const proposals: Proposal[] = [];
    while (open.size) {
      const isFree = (pattern: Pattern, { column }: Candidate): boolean =>
        !taken.some((other) => other.pattern.attribute === pattern.attribute && isSameColumn(column, other.column));
      const choices = [...open].map(([pattern, ranked]) => ({
        pattern,
        choice: choose(ranked.filter((one) => isFree(pattern, one))),
      }));
      const { pattern, choice } = maxBy(choices, (one) => rankOf(one.choice)) as (typeof choices)[number];
      open.delete(pattern);
      const proposal = choice ? { ...choice, pattern } : unsure(pattern, 'nothing on the page is like the old values');
      proposals.push(proposal);
      if (isSure(proposal)) taken.push(proposal);
    }
    return proposals;
  }

  /** Each likely place of a field suggests what a record is. The one whose records hold the fields best is taken. */
  private records(record: Pattern, scopes: readonly Span[], current: Column): Proposal[] {
    if (!record.many) return this.loneRecord(record, scopes);
    const anchors = fieldsOf(record.children)
      .map((pattern) => this.memoryOf(pattern))
      .sort((a, b) => this.fillOf(b.pattern) - this.fillOf(a.pattern))
      .slice(0, MOST_ANCHORS);
    const suggested = anchors.flatMap(({ pattern, cells }) => {
      const asList = { pattern: { ...pattern, many: true }, cells, scopes: this.memoryOf(record).scopes };
      const places = rankCandidates(asList, scopes, this.filtersOf(pattern), false).slice(0, PLACES_FOR_AN_ANCHOR);
      return places.flatMap(({ column }) => recordsAround(column, pattern.many));
    });
    const different = new Map(
      [current, ...suggested].map((column) => [
        column.map(({ first, last }) => `${first.order}-${last.order}`).join(),
        column,
      ]),
    );
    const trials = [...different.values()]
      .filter(({ length }) => length)
      .map((column) => {
        const inner = this.level(record.children, column, true);
        const fit = sum(inner.filter(isSure).map(({ score }) => score));
        return { column, inner, score: fit * (1 + WORTH_OF_DOUBLING * Math.log2(column.length)) };
      });
    const best = maxBy(trials, ({ score }) => score);
    const sure = best?.inner.filter(isSure) ?? [];
    const usual = best?.inner.filter(({ pattern }) => this.fillOf(pattern) === 1) ?? [];
    if (!best || !sure.length || usual.filter(isSure).length < usual.length / 2)
      return [unsure(record, 'no list on the page holds its fields')];
    const confidence = sure.some((one) => one.confidence === 'high') && usual.every(isSure) ? 'high' : 'medium';
    const reason = `these hold ${count(sure.length, 'field')} of ${best.inner.length}`;
    return [{ pattern: record, column: best.column, confidence, reason, score: 0 }, ...best.inner];
  }

  private loneRecord(record: Pattern, scopes: readonly Span[]): Proposal[] {
    const inner = this.level(record.children, scopes, true);
    const column = elementsHolding(
      inner
        .filter(isSure)
        .flatMap((one) => one.column)
        .filter(({ scope }) => scopes.includes(scope)),
    );
    if (!column.length) return [unsure(record, 'none of its fields was found')];
    return [{ pattern: record, column, confidence: 'medium', reason: 'it holds the fields', score: 0 }, ...inner];
  }

  private fillOf({ path }: Pattern): number {
    return this.wrapper.learned.baseline?.patterns[path]?.fill ?? 0;
  }
}

function rankOf(choice: Choice | undefined): number {
  return choice ? choice.score + (isSure(choice) ? 100 : 0) : 0;
}

function isSameColumn(column: Column, other: Column): boolean {
  const texts = new Set(other.map(({ text }) => text));
  return (
    shareOverlapping(column, other) >= 0.5 && column.filter(({ text }) => texts.has(text)).length >= column.length / 2
  );
}

/**
 * Finds where each broken or weak pattern now stands. `old` is what the wrapper matches on its snapshots. A pattern
 * that needs nothing gets no proposal.
 */
export function propose(wrapper: LearnedWrapper, page: Page, judgement: Judgement, old: readonly Match[]): Proposal[] {
  const readsJson = ({ path }: Pattern): boolean =>
    wrapper.learned.patterns[path]?.filters.some(({ json }) => json) ?? false;
  return [...groupBy(withoutGroups(patternTree(wrapper.definition)), readsJson)].flatMap(([isJson, patterns]) =>
    new Search(wrapper, judgement, old).level(patterns, [spanOf((isJson ? jsonOf(page) : page).root)], false),
  );
}
