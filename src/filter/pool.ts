import { at, groupBy, sum } from '../base/collections.js';
import { overlaps } from '../page/span.js';
import type { Filter } from './filter.js';
import type { Target } from './instance.js';
import { fitsShape, holdsSecondNumber } from './shape.js';
import { isStated, type Tally } from './tally.js';

/** A nominee inside another is an instance of its own, such as a reply, only with nearly as many votes. */
const LEAST_SHARE_OF_NESTED = 0.8;
/** One text can be split into thousands of parts, which are not each other's rivals. */
const MOST_RIVAL_PARTS = 8;
/** Between the places of one value, the one that got the votes itself comes first. */
const OWN_VOTES_TIE_BREAK = 0.01;

/** The pairs of nominees where one lies inside the other, or both are parts of one node. */
export function nestedPairs(tallies: readonly Tally[]): [Tally, Tally][] {
  const pairs: [Tally, Tally][] = [];
  for (const [index, outer] of tallies.entries()) {
    for (let next = index + 1; next < tallies.length && overlaps(outer, at(tallies, next)); next++) {
      if (at(tallies, next).first === outer.first && next - index > MOST_RIVAL_PARTS) break;
      pairs.push([outer, at(tallies, next)]);
    }
  }
  return pairs;
}

/** Of two nested values, the one that the page's data states, or that alone looks like the examples. */
function betterExtent(outer: Tally, inner: Tally, many: boolean): Tally | undefined {
  if (outer.text === inner.text || outer.first === inner.first) return undefined;
  if (isStated(outer) !== isStated(inner)) return isStated(outer) ? outer : inner;
  const { shape } = outer.filter;
  const fits = ({ text }: Tally): boolean =>
    shape !== undefined && fitsShape(text, shape) && !holdsSecondNumber(text, shape);
  const holdsMore = !many && !fits(outer) && fits(inner);
  return holdsMore && inner.voters.length > 1 ? inner : undefined;
}

/** The voters behind each tally. One value may stand in several places, and a vote for any of them is a vote for it. */
function backersOf(
  tallies: readonly Tally[],
  { many, isRecord }: Target,
): { backers: Map<Tally, Set<number>>; choices: Map<number, number> } {
  const values = many || isRecord ? tallies.map((tally) => [tally]) : groupBy(tallies, ({ text }) => text).values();
  const backers = new Map<Tally, Set<number>>();
  const choices = new Map<number, number>();
  for (const places of values) {
    const behind = new Set<number>();
    for (const { voters } of places) for (const voter of voters) behind.add(voter);
    for (const voter of behind) choices.set(voter, (choices.get(voter) ?? 0) + 1);
    for (const tally of places) backers.set(tally, new Set(behind));
  }
  return { backers, choices };
}

/** Of two nested tallies, the one that gives way. Neither does if the same voters take both, as with a reply in a comment. */
function loserOf(
  outer: Tally,
  inner: Tally,
  support: (tally: Tally) => number,
  { many, isRecord }: Target,
): Tally | undefined {
  const better = betterExtent(outer, inner, many);
  if (better) return better === outer ? inner : outer;
  const [stronger, weaker] = support(outer) >= support(inner) ? [outer, inner] : [inner, outer];
  const areTwo =
    (isRecord || outer.text !== inner.text || outer.first === inner.first) &&
    support(weaker) >= support(stronger) * LEAST_SHARE_OF_NESTED &&
    outer.voters.some((voter) => inner.voters.includes(voter));
  return areTwo ? undefined : weaker;
}

/** Gives each tally its share. Voters that differ on an instance's extent still agree on its place, and are pooled. */
export function poolVotes(tallies: readonly Tally[], { voters }: Filter, target: Target): void {
  const { backers, choices } = backersOf(tallies, target);
  const total = sum(voters.map(({ weight = 1 }) => weight));
  // Where one instance is wanted, a voter that names several is less sure of each.
  const weights = voters.map(
    ({ weight = 1 }, voter) => weight / (target.many ? 1 : Math.sqrt(choices.get(voter) ?? 1)),
  );
  const shareOf = (behind: Iterable<number> = []): number => {
    let weight = 0;
    for (const voter of behind) weight += at(weights, voter);
    return Math.round((weight / total) * 1000) / 1000;
  };
  const unpooled = new Map(
    tallies.map((tally) => [tally, shareOf(backers.get(tally)) + shareOf(tally.voters) * OWN_VOTES_TIE_BREAK]),
  );
  for (const [outer, inner] of nestedPairs(tallies)) {
    const loser = loserOf(outer, inner, (tally) => unpooled.get(tally) ?? 0, target);
    if (!loser) continue;
    loser.outcome = 'outvoted';
    for (const voter of loser.voters) backers.get(loser === outer ? inner : outer)?.add(voter);
  }
  for (const tally of tallies) {
    tally.backers = [...(backers.get(tally) ?? [])];
    tally.share = shareOf(tally.backers);
  }
}
