import { at, distinct, maxBy, sum } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { hashText, mix } from '../../base/random.js';
import { parseAddress } from './address.js';
import { compileUrlRules } from './canonicaliser.js';
import { replaceIds } from './pattern.js';
import { type Outcome, type RuleRecord, replay, type Visit } from './replay.js';
import type { UrlRule } from './rule.js';
import { batchesOf, sampleOf, type UrlRow, visitsOf } from './sample.js';
import { type SearchOptions, searchRules } from './search.js';
import { falsePositiveRate, type Known } from './trials.js';

export interface LearnUrlRulesOptions {
  /** The paper's K: how many URLs of a cluster are aligned. */
  k?: number;
  /** The fewest clusters that a rule must hold in. By default three, or fewer if they are large. */
  minSupport?: number;
  /** The largest share of a rule's skips that may be wrong. */
  maxFalsePositiveRate?: number;
  /** `false` keeps to the paper's whole-URL rules. */
  lifts?: boolean;
}

export interface LearnedUrlRules {
  rules: UrlRule[];
  /** What the rules do to the rows that they were learned from. */
  outcome: Outcome;
}

const DEFAULT_K = 10;
const DEFAULT_MAX_FALSE_POSITIVE_RATE = 0.005;
/** One cluster in this many suggests no rule. */
const HELD_BACK_ONE_IN = 5;
/** Each search after the first has the counterexamples that the sample lacked. */
const MOST_SEARCHES = 3;

/** Learns which URLs are duplicates. Give every known URL: those without a duplicate show which rules lose pages. */
export function learnUrlRules(rows: Iterable<UrlRow>, options: LearnUrlRulesOptions = {}): LearnedUrlRules {
  return learn(visitsOf(rows), options);
}

/** What to expect on URLs not yet seen: learns from half of the clusters, and crawls on into the other half. */
export function crossValidate(rows: Iterable<UrlRow>, options: LearnUrlRulesOptions = {}): Outcome {
  const visits = visitsOf(rows);
  const half = (side: number): Visit[] => visits.filter(({ cluster }) => mix(~cluster) % 2 === side);
  const { records: _, ...outcome } = replay(learn(half(0), options).rules, half(1), half(0));
  return outcome;
}

function learn(visits: readonly Visit[], options: LearnUrlRulesOptions): LearnedUrlRules {
  const batches = batchesOf(visits).map((batch) =>
    learnBatch(batch, {
      k: options.k ?? DEFAULT_K,
      minSupport: options.minSupport,
      maxFalsePositiveRate: options.maxFalsePositiveRate ?? DEFAULT_MAX_FALSE_POSITIVE_RATE,
      lifts: options.lifts ?? true,
      isHeldBack: (cluster) => cluster % HELD_BACK_ONE_IN === HELD_BACK_ONE_IN - 1,
    }),
  );
  const total = (figure: keyof Outcome): number => sum(batches.map(({ outcome }) => outcome[figure]));
  return {
    rules: batches.flatMap(({ rules }) => rules),
    outcome: { urls: total('urls'), duplicates: total('duplicates'), saved: total('saved'), wrong: total('wrong') },
  };
}

function learnBatch(batch: readonly Visit[], options: SearchOptions): LearnedUrlRules {
  let sample = sampleOf(batch);
  let rules = searchRules(knownOf(sample), options);
  for (let searches = 1; ; searches++) {
    const { records, ...outcome } = replay(rules, batch);
    const unsafe = [...records].filter(([, record]) => falsePositiveRate(record) > options.maxFalsePositiveRate);
    if (unsafe.length === 0) return { rules: documented(rules, records), outcome };
    if (searches < MOST_SEARCHES && sample.length < batch.length) {
      sample = distinct([...sample, ...unsafe.flatMap(([, record]) => record.counterexamples)]);
      rules = searchRules(knownOf(sample), options);
    } else {
      const [worst] = maxBy(unsafe, ([, record]) => falsePositiveRate(record)) ?? [];
      rules = rules.filter((rule) => rule !== worst);
    }
  }
}

function knownOf(visits: readonly Visit[]): Known[] {
  return visits.flatMap(({ url, cluster }) => {
    const address = parseAddress(url);
    return address ? { address, cluster } : [];
  });
}

/** The rules that joined some duplicates, with their figures and an example. */
function documented(rules: readonly UrlRule[], records: ReadonlyMap<UrlRule, RuleRecord>): UrlRule[] {
  const useful = rules.filter((rule) => records.get(rule)?.clearest);
  const { key } = compileUrlRules(useful);
  return useful.map((rule) => {
    const record = records.get(rule) as Required<RuleRecord>;
    const urls = record.clearest.visits.map(({ url }) => url);
    const to = key(at(urls, 0));
    const disguised = (url: string): string => replaceIds(url, (id) => (to.includes(id) ? id : standIn(id)));
    return {
      ...rule,
      support: record.clusters.size,
      falsePositiveRate: Number(falsePositiveRate(record).toPrecision(2)),
      example: { from: urls.map(disguised).map(withoutCredentials), to: withoutCredentials(to) },
    };
  });
}

/** A token that the rules discard may open someone's session, and the rule file gets committed. */
function standIn(id: string): string {
  const digit = hashText(id) % 10;
  return id.replace(/\d/g, String(digit)).replace(/[a-z]/gi, 'a');
}
