import { at, groupBy, sum } from '../base/collections.js';
import { isTaken, type Tally } from '../filter/tally.js';
import { type Explanation, explainCandidate, isSameValue } from '../learner/explain/explain.js';
import type { Page } from '../page/tree.js';
import { isDoubtful } from '../wrapper/doubts.js';
import { allMatches, compileWrapper, type LearnedWrapper } from '../wrapper/match.js';
import { allPatterns, isGroup } from '../wrapper/patterns.js';

/** Tallies are in page order, so those of one value stand side by side. The strongest speaks for them. */
function distinctValues(tallies: readonly Tally[]): Tally[] {
  const strength = (tally: Tally): number => Number(isTaken(tally)) + tally.chance;
  const kept: Tally[] = [];
  for (const tally of tallies) {
    const previous = kept.at(-1);
    if (!previous || !isSameValue(previous, tally) || (isTaken(previous) && isTaken(tally))) kept.push(tally);
    else if (strength(tally) > strength(previous)) kept[kept.length - 1] = tally;
  }
  return kept;
}

/** For each pattern, why each candidate on the page was taken or rejected: those taken first, then by their votes. */
export function explainPage(wrapper: LearnedWrapper, page: Page): Explanation[] {
  const byPattern = groupBy(allMatches(compileWrapper(wrapper)(page)), ({ pattern }) => pattern.path);
  return allPatterns(wrapper.definition)
    .filter((pattern) => !isGroup(pattern))
    .map(({ path, definition }) => {
      const matches = byPattern.get(path) ?? [];
      const judged = matches.flatMap((match) => distinctValues(match.tallies).map((tally) => ({ tally, match })));
      const candidates = [
        ...groupBy(judged, ({ tally }) => `${tally.outcome} ${isDoubtful(tally)} ${tally.voters}`).values(),
      ]
        .map((group) => ({ ...at(group, 0), alike: group.length }))
        .sort((a, b) => Number(isTaken(b.tally)) - Number(isTaken(a.tally)) || b.tally.chance - a.tally.chance)
        .map(({ tally, match, alike }) => ({ ...explainCandidate(tally, match), alike }));
      return {
        pattern: path,
        taken: sum(matches.map(({ found }) => found.length)),
        parents: matches.length,
        parentsWithValue: matches.filter(({ found }) => found.length).length,
        isPinned: definition.rule !== undefined,
        candidates,
      };
    });
}
