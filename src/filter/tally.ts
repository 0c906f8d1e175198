import type { Span } from '../page/span.js';
import type { Nominee } from './ballot.js';
import type { Signs } from './doubt/signs.js';
import type { Filter } from './filter.js';

/** A candidate is `withheld` if it might have been the value, and `rejected` if it hardly could. */
export type Outcome = 'taken' | 'outvoted' | 'withheld' | 'rejected';

/** A nominee after the vote. */
export interface Tally extends Nominee {
  filter: Filter;
  /** Its own voters, and those of its other places and extents. */
  backers: readonly number[];
  /** The share of the voters' weight that is behind it, from 0 to 1. */
  share: number;
  signs: Signs;
  /** The chance that it is right, from 0 to 1. */
  chance: number;
  outcome: Outcome;
}

const NO_VOTERS: Filter = { voters: [] };
const NO_SIGNS: Signs = {};

/** A tally that nothing has spoken against. Without a filter, it is an instance that needed no vote. */
export function tallyOf({ first, last, isRun }: Span, text = '', voters: number[] = [], filter = NO_VOTERS): Tally {
  return {
    first,
    last,
    isRun,
    text,
    voters,
    filter,
    backers: voters,
    share: 1,
    signs: NO_SIGNS,
    chance: 1,
    outcome: 'taken',
  };
}

export const isTaken = ({ outcome }: Tally): boolean => outcome === 'taken';

/** Whether the page's structured data gives this very value. */
export function isStated({ voters, filter }: Tally): boolean {
  return voters.some((index) => {
    const voter = filter.voters[index];
    return voter !== undefined && 'data' in voter && voter.cut === undefined;
  });
}
