import { kmeans } from 'ml-kmeans';
import { at, countBy, distinct, minBy, sum } from '../../base/collections.js';
import { type Random, shuffled } from '../../base/random.js';

/** k-means ends in a local optimum, so the tightest of several runs is taken. */
const RESTARTS = 50;

function squaredDistance(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (at(a, i) - at(b, i)) ** 2;
  return total;
}

/** The cluster of each point. */
export function cluster(points: number[][], k: number, random: Random): number[] {
  const different = [...new Map(points.map((point) => [point.map((x) => Math.round(x * 1e6)).join(), point])).values()];
  if (different.length < 2) return points.map(() => 0);
  const runs = Array.from({ length: RESTARTS }, () => {
    const initialization = shuffled(different, random).slice(0, k);
    const { clusters, centroids } = kmeans(points, initialization.length, { initialization });
    return { clusters, spread: sum(points.map((point, i) => squaredDistance(point, at(centroids, at(clusters, i))))) };
  });
  return minBy(runs, ({ spread }) => spread)?.clusters ?? [];
}

/** Gives each cluster a class of its own, largest overlap first, and so each point a class. */
export function classesOfClusters(clusters: readonly number[], actual: readonly number[]): number[] {
  const classes = distinct(actual);
  const overlaps = countBy(actual.keys(), (i) => `${clusters[i]} ${actual[i]}`);
  const pairs = distinct(clusters)
    .flatMap((cluster) =>
      classes.map((label) => ({ cluster, label, overlap: overlaps.get(`${cluster} ${label}`) ?? 0 })),
    )
    .sort((a, b) => b.overlap - a.overlap);
  const labels = new Map<number, number>();
  const taken = new Set<number>();
  for (const { cluster, label } of pairs) {
    if (labels.has(cluster) || taken.has(label)) continue;
    labels.set(cluster, label);
    taken.add(label);
  }
  return clusters.map((cluster) => labels.get(cluster) as number);
}
