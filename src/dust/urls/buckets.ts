import { at, compareText, getOrAdd, groupBy, sum } from '../../base/collections.js';
import { hashText, mix } from '../../base/random.js';
import { alignUrls } from './alignment.js';
import { compareSpellings, wholeUrlRewrite } from './consensus.js';
import { type Candidate, liftedCandidates } from './lifts.js';
import { ruleId } from './rule.js';
import type { Known } from './trials.js';

/** Aligning takes quadratic time, so longer addresses suggest no rules. Rules still apply to them. */
const LONGEST_ALIGNED = 1000;
const MOST_TRAINING_CLUSTERS = 2000;
/** Validation is the costly step, so a bucket must stand for this share of the training clusters' URLs. */
const RAREST_BUCKET = 0.002;

/** Equal candidates from different clusters. */
export interface Bucket {
  candidate: Candidate;
  domains: Set<string>;
  /** For each cluster that suggested it, the duplicates that did. */
  sources: Map<number, Known[]>;
}

type Suggestion = [candidate: Candidate, source: Known[]];

/** Sets each URL against the shortest, and against the one most like it. */
export function suggestLifts(cluster: Known[]): Suggestion[] {
  const neighbours = cluster.toSorted((a, b) => compareText(a.address.url, b.address.url));
  const pairs = [
    ...cluster.slice(1).map((known): [Known, Known] => [known, at(cluster, 0)]),
    ...(cluster.length > 2 ? neighbours.slice(1).map((known, i): [Known, Known] => [known, at(neighbours, i)]) : []),
  ];
  return pairs.flatMap(([a, b]) =>
    liftedCandidates(a.address, b.address).map((candidate): Suggestion => [candidate, [a, b]]),
  );
}

export function suggestWholeUrl(cluster: Known[]): Suggestion[] {
  const consensus = alignUrls(cluster.map(({ address }) => address.url));
  return [[{ kind: 'whole', ...wholeUrlRewrite(consensus) }, cluster]];
}

/** The shortest URL, and others that a hash picks in place of the paper's dice. */
function selectK(cluster: Known[], k: number): Known[] {
  const [shortest, ...others] = cluster.toSorted((a, b) => compareSpellings(a.address.url, b.address.url));
  const picked = others.map((known) => ({ known, lot: hashText(known.address.url) })).sort((a, b) => a.lot - b.lot);
  return shortest ? [shortest, ...picked.slice(0, k - 1).map(({ known }) => known)] : [];
}

/** The candidates of the training clusters. Respellings come first, and then those with the most support. */
export function bucketsOf(
  training: readonly Known[],
  k: number,
  suggest: (cluster: Known[]) => Suggestion[],
): Bucket[] {
  const alignable = training.filter(({ address }) => address.url.length <= LONGEST_ALIGNED);
  const clusters = [...groupBy(alignable, ({ cluster }) => cluster)]
    .filter(([, members]) => members.length > 1)
    .sort(([a], [b]) => mix(a) - mix(b))
    .slice(0, MOST_TRAINING_CLUSTERS);
  const buckets = new Map<string, Bucket>();
  for (const [cluster, members] of clusters) {
    for (const [candidate, source] of suggest(selectK(members, k))) {
      const id = candidate.kind + ruleId(candidate);
      const bucket = getOrAdd(buckets, id, () => ({ candidate, domains: new Set<string>(), sources: new Map() }));
      for (const { address } of source) bucket.domains.add(address.host);
      if (!bucket.sources.has(cluster)) bucket.sources.set(cluster, source);
    }
  }
  const stage = ({ candidate }: Bucket): number => ['move', 'spelling'].indexOf(candidate.kind);
  const sizes = new Map(clusters.map(([cluster, members]) => [cluster, members.length]));
  const fewest = RAREST_BUCKET * sum([...sizes.values()].map((size) => Math.min(size, k)));
  return [...buckets.values()]
    .filter(({ sources }) => sum([...sources.keys()].map((cluster) => sizes.get(cluster) ?? 0)) >= fewest)
    .sort((a, b) => stage(b) - stage(a) || b.sources.size - a.sources.size);
}
