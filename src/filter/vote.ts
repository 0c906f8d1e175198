import { at, groupBy, maxBy, sum } from '../base/collections.js';
import { textKey } from '../page/text.js';
import type { Filter, Target } from './filter.js';
import { overlaps, runsFrom, type Span } from './instance.js';
import { compileNomination, type Nominee } from './nominate.js';
import { fitsShape, HAS_WORD, lacksDigits } from './shape.js';

/** Below this share of the vote, nothing is better than a guess. */
const LEAST_SHARE = 0.25;
/** Below this share, a value must also look like the examples. */
const SAFE_SHARE = 0.5;
/** Below this share, a value without a digit cannot stand for examples that are mostly digits. */
const CERTAIN_SHARE = 0.9;
/** An item of a list needs this much of the vote that the list's best item has. */
const LEAST_SHARE_OF_BEST = 0.45;
/** A nominee inside another is an instance of its own, such as a reply, only with nearly as many votes. */
const LEAST_SHARE_OF_NESTED = 0.8;
/** Between rivals, looking like the examples is worth this much of the vote. */
const SHAPE_BONUS = 0.15;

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

/** The pairs of nominees where one lies inside the other, or both are parts of one node. */
function nestedPairs(tallies: readonly Tally[]): [Tally, Tally][] {
  const pairs: [Tally, Tally][] = [];
  for (const [index, outer] of tallies.entries()) {
    for (let next = index + 1; next < tallies.length && overlaps(outer, at(tallies, next)); next++) {
      pairs.push([outer, at(tallies, next)]);
    }
  }
  return pairs;
}

/** Gives each tally its share. Voters that differ on an instance's extent still agree on its place, and are pooled. */
function count(tallies: readonly Tally[], { voters, shape }: Filter, { many, isRecord }: Target): void {
  // One value may stand in several places, and a vote for any of them is a vote for it.
  const values = many || isRecord ? tallies.map((tally) => [tally]) : groupBy(tallies, ({ text }) => text).values();
  const choices = voters.map(() => 0);
  const backers = new Map<Tally, Set<number>>();
  for (const places of values) {
    const behind = new Set(places.flatMap((tally) => tally.voters));
    for (const voter of behind) choices[voter] = at(choices, voter) + 1;
    for (const tally of places) backers.set(tally, new Set(behind));
  }
  const total = sum(voters.map(({ weight }) => weight));
  // Where one instance is wanted, a voter that names several is less sure of each.
  const weightOf = (voter: number): number => at(voters, voter).weight / (many ? 1 : Math.sqrt(at(choices, voter)));
  const shareOf = (behind: Iterable<number> = []): number =>
    Math.round((sum([...behind].map(weightOf)) / total) * 1000) / 1000;
  for (const tally of tallies) tally.share = shareOf(backers.get(tally)) + shareOf(tally.voters) / 100;
  for (const [outer, inner] of nestedPairs(tallies)) {
    const holdsMore =
      !many && shape && !fitsShape(outer.text, shape) && fitsShape(inner.text, shape) && inner.share >= LEAST_SHARE;
    const [winner, loser] = outer.share >= inner.share && !holdsMore ? [outer, inner] : [inner, outer];
    const isSecondInstance =
      !holdsMore &&
      (isRecord || outer.text !== inner.text || outer.first === inner.first) &&
      loser.share >= winner.share * LEAST_SHARE_OF_NESTED &&
      outer.voters.some((voter) => inner.voters.includes(voter));
    if (isSecondInstance) continue;
    loser.outcome = 'outvoted';
    for (const voter of loser.voters) backers.get(winner)?.add(voter);
  }
  for (const tally of tallies) tally.share = shareOf(backers.get(tally));
}

/** The guards that make a filter return nothing rather than a neighbour. */
function compileGuards({ voters, shape, never = [] }: Filter, { many }: Target): (tallies: readonly Tally[]) => void {
  const beside = new Set(never.map(textKey));
  const isStated = (tally: Tally): boolean =>
    tally.voters.map((index) => at(voters, index)).some((voter) => 'data' in voter && voter.cut === undefined);
  const hasWrongShape = ({ text, share }: Tally): boolean =>
    shape !== undefined &&
    (!HAS_WORD.test(text) ||
      (share < CERTAIN_SHARE && lacksDigits(text, shape)) ||
      (share < SAFE_SHARE && !many && !fitsShape(text, shape)));

  return (tallies) => {
    for (const tally of tallies) {
      if (isTaken(tally) && tally.share < 1 && beside.has(textKey(tally.text)) && !isStated(tally))
        tally.outcome = 'stood-beside';
    }
    // A voter that lands on the example's old neighbour has found its place empty, which is a vote for nothing.
    const forNothing = many ? 0 : sum(tallies.map(({ outcome, share }) => (outcome === 'stood-beside' ? share : 0)));
    const best = many ? (maxBy(tallies, ({ share }) => share)?.share ?? 0) : 0;
    for (const tally of tallies.filter(isTaken)) {
      const least =
        isStated(tally) && (!many || tally.voters.length > 1 || best < SAFE_SHARE)
          ? 0
          : Math.max(LEAST_SHARE, best * LEAST_SHARE_OF_BEST);
      if (tally.share < Math.min(least + forNothing * 2, SAFE_SHARE)) tally.outcome = 'too-few-votes';
      else if (!isStated(tally) && hasWrongShape(tally)) tally.outcome = 'wrong-shape';
    }
  };
}

function compileFilter(filter: Filter, target: Target): Election {
  const nominate = compileNomination(filter, target);
  const guard = compileGuards(filter, target);
  return (scope) => {
    const tallies = nominate(scope).map(
      ({ first, last, isRun, text, voters }): Tally => ({
        first,
        last,
        isRun,
        text,
        voters,
        filter,
        share: 1,
        outcome: 'taken',
      }),
    );
    const isUnanimous = tallies.length === 1 && at(tallies, 0).voters.length === filter.voters.length;
    if (!isUnanimous) count(tallies, filter, target);
    guard(tallies);
    return tallies;
  };
}

export const isTaken = ({ outcome }: Tally): boolean => outcome === 'taken';

function strength({ share, voters, text, filter: { shape } }: Tally): number {
  return share + (shape && fitsShape(text, shape) ? SHAPE_BONUS : 0) + voters.length / 1e4;
}

function keepBest(taken: readonly Tally[]): void {
  const best = maxBy(taken, strength);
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
    if (isTaken(outer) && isTaken(inner) && outer.filter !== inner.filter)
      (strength(outer) >= strength(inner) ? inner : outer).outcome = 'outvoted';
  }
  return tallies;
}

function extendRuns(taken: readonly Tally[]): void {
  const runs = runsFrom(taken.map(({ first }) => first));
  for (const [index, tally] of taken.entries()) if (tally.filter.run) Object.assign(tally, runs[index]);
}
