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

/** One value may stand in several places, and a vote for any of them is a vote for it. Gives the voters of each value. */
function joinPlaces(tallies: readonly Tally[]): (readonly number[])[] {
  const values: (readonly number[])[] = [];
  for (const places of groupBy(tallies, ({ text }) => text).values()) {
    const behind = places.reduce<readonly number[]>((all, { voters }) => union(all, voters), []);
    for (const tally of places) tally.backers = behind;
    values.push(behind);
  }
  return values;
}

const union = (voters: readonly number[], others: readonly number[]): readonly number[] =>
  voters.length ? voters.concat(others.filter((voter) => !voters.includes(voter))) : others;

/** Of two nested tallies, the one that gives way. Neither does if the same voters take both, as with a reply in a comment. */
function loserOf(outer: Tally, inner: Tally, { many, isRecord }: Target): Tally | undefined {
  const better = betterExtent(outer, inner, many);
  if (better) return better === outer ? inner : outer;
  const [stronger, weaker] = outer.share >= inner.share ? [outer, inner] : [inner, outer];
  const areTwo =
    (isRecord || outer.text !== inner.text || outer.first === inner.first) &&
    weaker.share >= stronger.share * LEAST_SHARE_OF_NESTED &&
    outer.voters.some((voter) => inner.voters.includes(voter));
  return areTwo ? undefined : weaker;
}

/** Gives each tally its share. Voters that differ on an instance's extent still agree on its place, and are pooled. */
export function poolVotes(tallies: readonly Tally[], { voters }: Filter, target: Target): void {
  const values = target.many || target.isRecord ? tallies.map(({ backers }) => backers) : joinPlaces(tallies);
  const choices = voters.map(() => 0);
  // Where one instance is wanted, a voter that names several is less sure of each.
  if (!target.many) for (const behind of values) for (const voter of behind) choices[voter] = at(choices, voter) + 1;
  const weights = voters.map(({ weight = 1 }) => weight);
  const total = sum(weights);
  const shareOf = (behind: readonly number[]): number => {
    const weight = behind.reduce((all, voter) => all + at(weights, voter) / Math.sqrt(choices[voter] || 1), 0);
    return Math.round((weight / total) * 1000) / 1000;
  };
  for (const tally of tallies) tally.share = shareOf(tally.backers) + shareOf(tally.voters) * OWN_VOTES_TIE_BREAK;
  for (const [outer, inner] of nestedPairs(tallies)) {
    const loser = loserOf(outer, inner, target);
    if (!loser) continue;
    loser.outcome = 'outvoted';
    const winner = loser === outer ? inner : outer;
    winner.backers = union(winner.backers, loser.voters);
  }
  for (const tally of tallies) tally.share = shareOf(tally.backers);
}
