import { getOrAdd } from '../../base/collections.js';
import { bandKeysOf, type Fingerprint, isSamePage } from './fingerprint.js';

/** Bounds the comparisons for one page, where very many are alike without being the same. */
const MOST_CLUSTERS_A_BAND = 16;

/**
 * Gives a function that numbers each page's cluster, from 1, as pages arrive. A page is compared with the first page
 * of a cluster only, so that a chain of small changes never joins different pages.
 */
export function duplicateClusters(): (fingerprint: Fingerprint) => number {
  const byBand = new Map<string, { first: Fingerprint; number: number }[]>();
  const numbers = new Map<Fingerprint, number>();
  let clusters = 0;
  return (fingerprint) =>
    getOrAdd(numbers, fingerprint, () => {
      const bands = bandKeysOf(fingerprint).map((key) => getOrAdd(byBand, key, () => []));
      const found = bands.flat().find(({ first }) => isSamePage(first, fingerprint));
      if (found) return found.number;
      const cluster = { first: fingerprint, number: ++clusters };
      for (const band of bands) if (band.length < MOST_CLUSTERS_A_BAND) band.push(cluster);
      return cluster.number;
    });
}
