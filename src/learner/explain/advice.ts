import { at, groupBy, maxBy, sum } from '../../base/collections.js';
import { featuresIn } from '../../filter/decision-tree.js';
import type { Filter, Voter } from '../../filter/filter.js';
import { isTaken, type Tally } from '../../filter/tally.js';
import { overlaps } from '../../page/span.js';
import { textKey } from '../../text/spaces.js';
import { allMatches, type Match } from '../../wrapper/match.js';
import type { Pattern } from '../../wrapper/patterns.js';
import type { Marks } from '../marks/marks.js';
import { isBrittle } from '../rules/costs.js';

/** A vote that is split less than this is no cause to ask. */
const LEAST_DOUBT = 0.15;

/** An unmarked candidate on which the voters disagree. */
export interface Doubt {
  pattern: Pattern;
  tally: Tally;
  /** How many candidates split the voters in the same way, and would be settled with it. */
  alike: number;
}

function isMarked(tally: Tally, pattern: Pattern, marks: Marks | undefined): boolean {
  if (marks?.complete.has(tally.first.page)) return true;
  return [...(marks?.positives ?? []), ...(marks?.negatives ?? [])].some(
    ({ page, places, value }) =>
      page === tally.first.page &&
      (places.some((place) => overlaps(place, tally)) || (!pattern.isRecord && textKey(value) === textKey(tally.text))),
  );
}

/** The one candidate whose marking would settle the most doubt. `matches` are of the pages that `marks` lie on, or of others. */
export function mostDoubtful(matches: readonly Match[], marks: ReadonlyMap<string, Marks>): Doubt | undefined {
  const doubtOf = ({ share }: Tally): number => Math.min(share, 1 - share);
  const open = [...allMatches(matches)].flatMap(({ pattern, tallies }) => {
    // One that holds a taken value, or lies in it, has passed its votes on to that value.
    const isPooled = (tally: Tally): boolean =>
      tally.outcome === 'outvoted' && tallies.some((other) => isTaken(other) && overlaps(other, tally));
    const split = tallies.filter((tally) => doubtOf(tally) >= LEAST_DOUBT && !isPooled(tally));
    const isSettled = (tally: Tally): boolean => isMarked(tally, pattern, marks.get(pattern.path));
    if (!split.length || (!pattern.many && tallies.some(isSettled))) return [];
    return split.filter((tally) => !isSettled(tally)).map((tally) => ({ pattern, tally }));
  });
  const groups = groupBy(open, ({ pattern, tally }) => `${pattern.path} ${tally.voters}`).values();
  const group = maxBy(groups, (alike) => sum(alike.map(({ tally }) => doubtOf(tally))));
  return group && { ...at(group, 0), alike: group.length };
}

function isBrittleVoter(voter: Voter): boolean {
  if ('data' in voter) return false;
  const tests = featuresIn(voter.tree);
  // With no test, a path from the top is all position.
  return tests.length ? tests.some(({ feature, value }) => isBrittle(feature, value)) : /^\.\/\w.*\//.test(voter.path);
}

/** Whether a filter would fall with the next reordering or deploy: no voter does without position or generated names. */
export function restsOnPosition({ voters }: Filter): boolean {
  return voters.every(isBrittleVoter);
}
