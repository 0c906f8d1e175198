import { groupBy } from '../base/collections.js';
import { allMatches, instancesOf, type Match } from '../wrapper/match.js';
import { isWithin } from '../wrapper/patterns.js';
import { areSameValues } from './cells.js';
import type { Proposal } from './proposal.js';

const REASON = 'it was sound, and the examples of the other fields would change it';

/**
 * Proposes to keep each field that needed no repair, and that the page gives otherwise after one: an example of one
 * field tells the learner that its node is no other's.
 */
export function disturbedFields(
  before: readonly Match[],
  after: readonly Match[],
  proposals: readonly Proposal[],
): Proposal[] {
  const isProposed = (path: string): boolean => proposals.some(({ pattern }) => isWithin(path, pattern.path));
  return [...groupBy([...allMatches(before)], ({ pattern }) => pattern)].flatMap(([pattern, matches]) => {
    if (pattern.isRecord || isProposed(pattern.path)) return [];
    const column = matches.flatMap(({ found, scope }) => found.map((one) => ({ ...one, scope })));
    const isKept = areSameValues(column, instancesOf(after, pattern.path));
    return isKept ? [] : { pattern, column, chance: 1, reason: REASON };
  });
}
