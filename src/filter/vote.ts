import { at, groupBy, maxBy, sum } from '../base/collections.js';
import { textKey } from '../page/text.js';
import type { Filter, Target } from './filter.js';
import { overlaps, runsFrom, type Span } from './instance.js';
import { compileNomination, type Nominee } from './nominate.js';
import { fitsShape } from './shape.js';

/** Below this share of the vote, nothing is better than a guess. */
const LEAST_SHARE = 0.22;
/** Below this share, a value must also look like the examples. */
const SAFE_SHARE = 0.6;
/** An item of a list needs this much of the vote that the list's best item has. */
const LEAST_SHARE_OF_BEST = 0.45;

export type Outcome = 'taken' | 'outvoted' | 'too-few-votes' | 'stood-beside' | 'wrong-shape';

/** A nominee after the vote. */
export interface Tally extends Nominee {
  filter: Filter;
  /** The share of the voters' weight that is behind it, from 0 to 1. */
  share: number;
  outcome: Outcome;
}

/** Gives a tally for every candidate that got a vote, in page order. */
export type Election = (scope: Span) => Tally[];

/** The pairs of nominees where one lies inside the other. Voters that differ so agree on the place, if not its extent. */
function nestedPairs(tallies: readonly Tally[]): [Tally, Tally][] {
  const pairs: [Tally, Tally][] = [];
  for (const [index, outer] of tallies.entries()) {
    for (let next = index + 1; next < tallies.length && overlaps(outer, at(tallies, next)); next++) {
      const inner = at(tallies, next);
      const isSecondInstance =
        outer.filter === inner.filter && outer.voters.some((voter) => inner.voters.includes(voter));
      if (!isSecondInstance) pairs.push([outer, inner]);
    }
  }
  return pairs;
}

function compileFilter(filter: Filter, target: Target): Election {
  const nominate = compileNomination(filter, target);
  const total = sum(filter.voters.map(({ weight }) => weight));
  const never = new Set(filter.never?.map(textKey));
  const isStated = ({ voters }: Nominee): boolean => voters.some((voter) => 'data' in at(filter.voters, voter));

  const objection = (tally: Tally, least: number): Outcome | undefined => {
    if (tally.share >= 1) return undefined;
    if (never.has(textKey(tally.text)) && !isStated(tally)) return 'stood-beside';
    if (tally.share < least && !isStated(tally)) return 'too-few-votes';
    const needsShape = tally.share < SAFE_SHARE && !isStated(tally);
    return needsShape && filter.shape && !fitsShape(tally.text, filter.shape) ? 'wrong-shape' : undefined;
  };

  return (scope) => {
    const tallies = nominate(scope).map((nominee): Tally => ({ ...nominee, filter, share: 1, outcome: 'taken' }));
    if (tallies.length < 2 && tallies.every(({ voters }) => voters.length === filter.voters.length)) return tallies;

    // One value may stand in several places, and a vote for any of them is a vote for it.
    const alike =
      target.many || target.isRecord
        ? tallies.map((tally) => [tally])
        : [...groupBy(tallies, ({ text }) => text).values()];
    const choices = filter.voters.map(() => 0);
    const backers = new Map<Tally, Set<number>>();
    for (const group of alike) {
      const voters = new Set(group.flatMap((tally) => tally.voters));
      for (const voter of voters) choices[voter] = at(choices, voter) + 1;
      for (const tally of group) backers.set(tally, new Set(voters));
    }
    // Where one instance is wanted, a voter that names several is less sure of each.
    const weightOf = (voter: number): number =>
      at(filter.voters, voter).weight / (target.many ? 1 : Math.sqrt(at(choices, voter)));
    const shareOf = (voters: Iterable<number>): number =>
      Math.round((sum([...voters].map(weightOf)) / total) * 1000) / 1000;
    const ownShares = new Map(tallies.map((tally) => [tally, shareOf(backers.get(tally) ?? [])]));
    const own = (tally: Tally): number => (ownShares.get(tally) ?? 0) + shareOf(tally.voters) / 100;
    for (const [outer, inner] of nestedPairs(tallies)) {
      const [winner, loser] = own(outer) >= own(inner) ? [outer, inner] : [inner, outer];
      loser.outcome = 'outvoted';
      for (const voter of loser.voters) backers.get(winner)?.add(voter);
    }
    for (const tally of tallies) tally.share = shareOf(backers.get(tally) ?? []);

    const best = maxBy(tallies, ({ share }) => share)?.share ?? 0;
    const least = Math.max(LEAST_SHARE, target.many ? best * LEAST_SHARE_OF_BEST : 0);
    for (const tally of tallies) if (tally.outcome === 'taken') tally.outcome = objection(tally, least) ?? 'taken';
    return tallies;
  };
}

export const isTaken = ({ outcome }: Tally): boolean => outcome === 'taken';

function keepBest(taken: readonly Tally[]): void {
  const best = maxBy(taken, ({ share, voters }) => share + voters.length / 1e4);
  for (const tally of taken) if (tally !== best) tally.outcome = 'outvoted';
}

/** A pattern is the union of its filters. Without `many`, the instance with the most votes stands alone. */
export function compileFilters(filters: readonly Filter[], target: Target): Election {
  const elections = filters.map((filter) => compileFilter(filter, target));
  const hasRuns = filters.some(({ run }) => run);
  return (scope) => {
    const tallies = elections.length === 1 ? at(elections, 0)(scope) : union(elections.map((elect) => elect(scope)));
    if (hasRuns) extendRuns(tallies.filter(isTaken));
    if (!target.many && tallies.length > 1) keepBest(tallies.filter(isTaken));
    return tallies;
  };
}

function union(results: Tally[][]): Tally[] {
  const tallies = results.flat().sort((a, b) => a.first.order - b.first.order);
  for (const [outer, inner] of nestedPairs(tallies.filter(isTaken))) {
    if (isTaken(outer) && isTaken(inner)) (outer.share >= inner.share ? inner : outer).outcome = 'outvoted';
  }
  return tallies;
}

function extendRuns(taken: readonly Tally[]): void {
  const runs = runsFrom(taken.map(({ first }) => first));
  for (const [index, tally] of taken.entries()) if (tally.filter.run) Object.assign(tally, runs[index]);
}
