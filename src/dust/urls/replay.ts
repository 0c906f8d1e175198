import { distinct, getOrAdd } from '../../base/collections.js';
import { compileUrlRules } from './canonicaliser.js';
import type { UrlRule } from './rule.js';

/** A row of the table, with a number for its cluster. */
export interface Visit {
  url: string;
  cluster: number;
}

export interface Outcome {
  urls: number;
  /** The URLs beyond the first of each cluster. */
  duplicates: number;
  /** Duplicates that are skipped. */
  saved: number;
  /** URLs that are skipped although their page is another. */
  wrong: number;
}

export interface RuleRecord {
  saved: number;
  wrong: number;
  clusters: Set<number>;
  /** The skip that needs the fewest rules, after the visit that it repeats. */
  clearest?: { visits: Visit[]; rules: number };
  /** Some wrong skips, each with the visit that it was mistaken for. */
  counterexamples: Visit[];
}

const MOST_COUNTEREXAMPLES = 400;

/** Plays a crawler that has fetched `earlier` and goes on to `visits`, skipping each key that it has seen. */
export function replay(
  rules: readonly UrlRule[],
  visits: readonly Visit[],
  earlier: readonly Visit[] = [],
): Outcome & { records: Map<UrlRule, RuleRecord> } {
  const { key, trace } = compileUrlRules(rules);
  const fetched = new Map(earlier.map((visit) => [key(visit.url), visit]));
  const records = new Map<UrlRule, RuleRecord>();
  const recordOf = (rule: UrlRule): RuleRecord =>
    getOrAdd(records, rule, () => ({ saved: 0, wrong: 0, clusters: new Set(), counterexamples: [] }));
  let [saved, wrong] = [0, 0];

  for (const visit of visits) {
    const traced = trace(visit.url) ?? { key: visit.url, rules: [] };
    const first = getOrAdd(fetched, traced.key, () => visit);
    if (first === visit) continue;
    const others = (first.url === traced.key ? undefined : trace(first.url))?.rules ?? [];
    const involved = distinct([...traced.rules, ...others]);
    if (first.cluster === visit.cluster) {
      saved++;
      for (const record of involved.map(recordOf)) {
        record.saved++;
        record.clusters.add(visit.cluster);
        if (involved.length < (record.clearest?.rules ?? Infinity)) {
          record.clearest = { visits: [first, visit], rules: involved.length };
        }
      }
    } else {
      wrong++;
      // A rule that changed both addresses is to blame only if no rule changed just one.
      const oneSided = involved.filter((rule) => traced.rules.includes(rule) !== others.includes(rule));
      for (const record of (oneSided.length > 0 ? oneSided : involved).map(recordOf)) {
        record.wrong++;
        if (record.counterexamples.length < MOST_COUNTEREXAMPLES) record.counterexamples.push(first, visit);
      }
    }
  }
  const clusters = new Set<number>();
  for (const { cluster } of visits) clusters.add(cluster);
  return { urls: visits.length, duplicates: visits.length - clusters.size, saved, wrong, records };
}
