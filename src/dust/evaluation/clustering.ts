import { at, countBy, distinct, minBy, sum } from '../../base/collections.js';
import { type Random, shuffled } from '../../base/random.js';

/** k-means ends in a local optimum, so the tightest of several runs is taken. */
const RESTARTS = 50;
const MOST_ROUNDS = 100;

function squaredDistance(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += ((a[i] ?? 0) - (b[i] ?? 0)) ** 2;
  return total;
}

function centreOf(points: readonly number[][]): number[] {
  return at(points, 0).map((_, axis) => points.reduce((total, point) => total + (point[axis] ?? 0), 0) / points.length);
}

/** Lloyd's algorithm. A centre that loses all its points stays where it is. */
function kMeans(points: number[][], firstCentres: number[][]): { clusters: number[]; spread: number } {
  let [centres, clusters]: [number[][], number[]] = [firstCentres, []];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const nearest = points.map((point) => minBy(centres.keys(), (i) => squaredDistance(point, at(centres, i))) ?? 0);
    if (nearest.every((centre, i) => centre === clusters[i])) break;
    clusters = nearest;
    centres = centres.map((centre, index) => {
      const own = points.filter((_, i) => nearest[i] === index);
      return own.length ? centreOf(own) : centre;
    });
  }
  return { clusters, spread: sum(points.map((point, i) => squaredDistance(point, at(centres, at(clusters, i))))) };
}

/** The cluster of each point. */
export function cluster(points: number[][], k: number, random: Random): number[] {
  const different = [...new Map(points.map((point) => [point.map((x) => Math.round(x * 1e6)).join(), point])).values()];
  if (different.length < 2) return points.map(() => 0);
  const runs = Array.from({ length: RESTARTS }, () => kMeans(points, shuffled(different, random).slice(0, k)));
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
