import { countBy, distinct, groupBy, sum } from '../../base/collections.js';
import type { Address } from './address.js';
import { wordsOf } from './text-lifts.js';

/** A known address, in the form that the rules so far give it. */
export interface Known {
  address: Address;
  cluster: number;
}

/** What a candidate rule does to one known address. */
export interface Trial extends Known {
  key: string;
  /** The cluster of the known address that already has this key. */
  resident: number | undefined;
}

export interface Tally {
  /** The trials that meet a duplicate. */
  right: Trial[];
  /** Duplicates that a crawler would skip. */
  saved: number;
  /** Other pages that it would skip. */
  wrong: number;
  /** The clusters with a saved duplicate. */
  support: number;
  /** Support, with a little more for each cluster that is large. */
  evidence: number;
}

/** Many duplicates in one cluster may be one coincidence, so it takes this many times more to count once more. */
const CLUSTER_DISCOUNT = 4;
/** Fewer values than this are kept as they are, rather than taken for any value. */
const FEWEST_VALUES_FOR_WILDCARD = 3;
/** The share of numbers that must be seen on a second page, or beside a second number on the same page. */
const LEAST_VARIATION = 0.1;

export function tally(trials: readonly Trial[]): Tally {
  const right: Trial[] = [];
  const skipped: Trial[] = [];
  let wrong = 0;
  for (const group of groupBy(trials, ({ key }) => key).values()) {
    const [first] = group as [Trial];
    const owner = first.resident ?? first.cluster;
    const same = group.filter(({ cluster }) => cluster === owner);
    const fetched = first.resident === undefined ? 1 : 0;
    wrong += group.length - same.length;
    if (same.length === fetched) continue;
    same.forEach((trial, index) => {
      right.push(trial);
      if (index >= fetched) skipped.push(trial);
    });
  }
  const sizes = [...countBy(skipped, ({ cluster }) => cluster).values()];
  const evidence = sum(sizes.map((size) => 1 + Math.log(size) / Math.log(CLUSTER_DISCOUNT)));
  return { right, saved: skipped.length, wrong, support: sizes.length, evidence };
}

export function falsePositiveRate({ saved, wrong }: Pick<Tally, 'saved' | 'wrong'>): number {
  return wrong === 0 ? 0 : wrong / (saved + wrong);
}

/** Whether the right skips show that it does not matter what the discarded words are. */
export function discardsAnyValue(right: readonly Trial[]): boolean {
  const sightings = right.map(({ address, key, cluster }) => {
    const kept = new Set(wordsOf(key));
    return { cluster, words: wordsOf(address.url).filter((word) => !kept.has(word)) };
  });
  const values = countBy(sightings, ({ words }) => words.join(''));
  if (values.size < FEWEST_VALUES_FOR_WILDCARD) return false;

  // One number for each page may be its newest revision, and then the next number is another page.
  const wordCounts = countBy(
    sightings.flatMap(({ words }) => distinct(words)),
    String,
  );
  const varying = [...wordCounts].filter(([word, count]) => count < sightings.length && /\w/.test(word));
  if (varying.some(([word]) => /[a-z]/i.test(word))) return true;
  const pairs = distinct(sightings.map(({ cluster, words }) => `${cluster} ${words.join('')}`)).length;
  const clusters = distinct(sightings.map(({ cluster }) => cluster)).length;
  return 2 * pairs - values.size - clusters >= Math.max(2, LEAST_VARIATION * pairs);
}
