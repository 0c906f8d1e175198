import { countBy, groupBy, sum } from '../../base/collections.js';
import type { Address } from './address.js';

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
