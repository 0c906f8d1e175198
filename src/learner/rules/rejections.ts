import { at, mean, sum } from '../../base/collections.js';
import { ERROR_COST, SURCHARGES } from './costs.js';
import type { Test } from './evidence.js';
import { BUDGET, type Grown, Id3 } from './id3.js';
import type { Sample } from './training-set.js';

const NEIGHBOURING_TEXTS = /(label|after|\.holds)$/;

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
    // A neighbouring text that only one candidate has remembers that candidate, and gives no reason.
    const isMemory = NEIGHBOURING_TEXTS.test(test.feature) && sum(test.passes) === 1 && presumed.length > 0;
    const cost = test.cost + (ERROR_COST * rejected ** 4) / rejections.length + (isMemory ? SURCHARGES.passing : 0);
    return { ...test, cost };
  });
  const reason = new Id3(samples, priced).grow([...examples, ...rejections], BUDGET);
  return Number.isFinite(reason.cost) ? reason : undefined;
}
