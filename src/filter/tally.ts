import type { Filter } from './filter.js';
import type { Nominee } from './nominate.js';

export type Outcome = 'taken' | 'outvoted' | 'too-few-votes' | 'stood-beside' | 'other-key' | 'wrong-shape';

/** A nominee after the vote. */
export interface Tally extends Nominee {
  filter: Filter;
  /** The share of the voters' weight that is behind it, from 0 to 1. */
  share: number;
  outcome: Outcome;
}

export const isTaken = ({ outcome }: Tally): boolean => outcome === 'taken';

/** Whether the page's structured data gives this very value. */
export function isStated({ voters, filter }: Tally): boolean {
  return voters.some((index) => {
    const voter = filter.voters[index];
    return voter !== undefined && 'data' in voter && voter.cut === undefined;
  });
}
