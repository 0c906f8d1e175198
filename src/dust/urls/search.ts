import { compareText, distinct, groupBy } from '../../base/collections.js';
import { type Bucket, bucketsOf, suggestLifts, suggestWholeUrl } from './buckets.js';
import { settlerOf } from './canonicaliser.js';
import { bestConditions, confinement, type Narrowed } from './conditions.js';
import type { Candidate } from './lifts.js';
import { compileRewrite, ruleId, type UrlRule } from './rule.js';
import { discardsAnyValue, falsePositiveRate, type Known, type Tally, type Trial, tally } from './trials.js';

export interface SearchOptions {
  k: number;
  minSupport: number | undefined;
  maxFalsePositiveRate: number;
  lifts: boolean;
  /** These clusters suggest no rule; they only judge what the others suggest. */
  isHeldBack(cluster: number): boolean;
}

/** The evidence that a rule needs unless a minimum support is given: three small clusters, or fewer large ones. */
const LEAST_EVIDENCE = 3;
/** One rule can uncover the next, as when every address has a session id. */
const MOST_ROUNDS = 8;
const MOST_CANDIDATES_A_ROUND = 300;

/** Takes rules one at a time. Each is judged by what it adds to those before it, on every known address. */
export function searchRules(sample: readonly Known[], options: SearchOptions): UrlRule[] {
  const search = new Search(sample, options);
  if (options.lifts) {
    for (let round = 0; round < MOST_ROUNDS && search.round(suggestLifts); round++);
  }
  search.round(suggestWholeUrl);
  return search.rules;
}

class Search {
  readonly rules: UrlRule[] = [];
  private known: Map<string, Known>;
  /** The candidates that failed, with the support that they had then. */
  private readonly refused = new Map<string, number>();
  /** Clusters that a refused lift would have joined. A whole-URL rule for one is that lift again, in a lucky corner. */
  private readonly explained = new Set<number>();

  constructor(
    sample: readonly Known[],
    private readonly options: SearchOptions,
  ) {
    this.known = new Map(sample.map((known) => [known.address.url, known]));
  }

  /** Whether it found a rule. */
  round(suggest: typeof suggestLifts): boolean {
    const before = this.rules.length;
    const training = [...this.known.values()].filter(({ cluster }) => !this.options.isHeldBack(cluster));
    let tried = 0;
    for (const bucket of bucketsOf(training, this.options.k, suggest)) {
      const id = bucket.candidate.kind + ruleId(bucket.candidate);
      if (this.refused.get(id) === bucket.sources.size || !this.isStillOpen(bucket)) continue;
      if (bucket.candidate.kind === 'whole' && this.isExplained(bucket)) continue;
      if (++tried > MOST_CANDIDATES_A_ROUND) break;
      const trials = this.trialsOf(bucket);
      const rules = this.validated(bucket, trials);
      const { saved, wrong } = tally(trials);
      if (rules.length > 0) this.accept(rules);
      else if (wrong > 0) this.refused.set(id, bucket.sources.size);
      if (rules.length === 0 && saved > 0 && bucket.candidate.kind !== 'whole') {
        for (const cluster of bucket.sources.keys()) this.explained.add(cluster);
      }
    }
    return this.rules.length > before;
  }

  private isExplained({ sources }: Bucket): boolean {
    return [...sources.keys()].some((cluster) => this.explained.has(cluster));
  }

  /** Whether some duplicates that suggested the candidate are still apart. */
  private isStillOpen({ sources }: Bucket): boolean {
    const settle = settlerOf(this.rules);
    for (const source of sources.values()) {
      if (distinct(source.map(({ address }) => settle(address)?.address.url)).length > 1) return true;
    }
    return false;
  }

  /** None if the candidate and the rules so far would undo each other. */
  private trialsOf({ candidate, domains }: Bucket): Trial[] {
    const rewrite = compileRewrite(candidate);
    const settle = settlerOf([...this.rules, { ...candidate, domains: [...domains] }]);
    const trials: Trial[] = [];
    for (const { address, cluster } of this.known.values()) {
      const rewritten = domains.has(address.host) && rewrite(address);
      if (!rewritten) continue;
      const key = settle(rewritten)?.address.url;
      if (key === undefined) return [];
      trials.push({ address, cluster, key, resident: this.known.get(key)?.cluster });
    }
    return trials;
  }

  /** The candidate for the domains where it holds, and a narrower rule for each where it holds only in part. */
  private validated({ candidate, sources }: Bucket, trials: Trial[]): UrlRule[] {
    const { context, transformation, kind } = candidate;
    const isSafe = (result: Tally): boolean => falsePositiveRate(result) <= this.options.maxFalsePositiveRate;
    const holds = (result: Tally): boolean => isSafe(result) && this.isSupported(candidate, result);
    const ruleOn = (supporters: readonly Trial[], conditions = {}): UrlRule => ({
      context: { ...context, ...conditions },
      transformation,
      domains: distinct(supporters.map(({ address }) => address.host)).sort(compareText),
    });
    const narrowRule = (found: Narrowed | undefined): UrlRule[] =>
      found ? [ruleOn(found.tally.right, found.conditions)] : [];
    const plainRule = (some: Trial[]): UrlRule[] => {
      const result = tally(some);
      if (holds(result)) return [ruleOn(result.right, kind === 'whole' ? {} : confinement(some, result, context))];
      const pavesTheWay =
        kind === 'spelling' || (kind === 'move' && sources.size >= (this.options.minSupport ?? LEAST_EVIDENCE));
      return pavesTheWay && some.length > 0 && isSafe(result) ? [ruleOn(some)] : [];
    };

    const domains = [...groupBy(trials, ({ address }) => address.host).values()];
    const unsafe = domains.filter((domain) => !isSafe(tally(domain)));
    const safe = domains.filter((domain) => !unsafe.includes(domain));
    // Domains pool their support only for a rule that is safe in most of them.
    const plain = (safe.length > unsafe.length ? [safe.flat()] : safe).flatMap(plainRule);
    if (kind === 'whole' || kind === 'spelling') return plain;
    return [...plain, ...unsafe.flatMap((domain) => narrowRule(bestConditions(domain, context, holds)))];
  }

  private isSupported({ kind }: Candidate, { support, evidence, right }: Tally): boolean {
    const { minSupport } = this.options;
    if (minSupport ? support < minSupport : (kind === 'whole' ? support : evidence) < LEAST_EVIDENCE) return false;
    return kind !== 'wildcard' || discardsAnyValue(right);
  }

  private accept(rules: readonly UrlRule[]): void {
    this.rules.push(...rules);
    const settle = settlerOf(this.rules);
    const known = new Map<string, Known>();
    for (const before of this.known.values()) {
      const address = settle(before.address)?.address ?? before.address;
      if (address === before.address) known.set(address.url, before);
      else if (!known.has(address.url)) known.set(address.url, { address, cluster: before.cluster });
    }
    this.known = known;
  }
}
