import { at, mean } from '../../base/collections.js';
import type { Test } from './evidence.js';
import { BUDGET, type Grown, Id3 } from './id3.js';
import type { Sample } from './training-set.js';

/** What it costs to explain one rejected lookalike in a way that rejects all the unmarked ones too. */
const OVERREACH_COST = 8;

/** A rejected lookalike needs a reason. The cheapest is found once, and every rule that would admit one gives it. */
export function reasonForRejections(samples: readonly Sample[], tests: readonly Test[]): Grown | undefined {
  if (!samples.some(({ isRejectedLookalike }) => isRejectedLookalike)) return undefined;
  const where = (test: (sample: Sample) => unknown): number[] =>
    [...samples.keys()].filter((index) => test(at(samples, index)));
  const presumed = where(({ isPositive, isCertain }) => isPositive && !isCertain);
  const examples = where(({ isPositive, isCertain }) => isPositive && isCertain);
  const rejections = where(({ isRejectedLookalike }) => isRejectedLookalike);
  const priced = tests.map((test) => {
    const rejected = mean(presumed.map((index) => Number(test.passes[index] !== test.passes[at(examples, 0)])));
    return { ...test, cost: test.cost + (OVERREACH_COST * rejected ** 4) / rejections.length };
  });
  const reason = new Id3(samples, priced).grow([...examples, ...rejections], BUDGET);
  return Number.isFinite(reason.cost) ? reason : undefined;
}
