import { at, getOrAdd, minBy } from '../../base/collections.js';
import { type DecisionTree, MISSING, OTHER } from '../../filter/decision-tree.js';
import { ERROR_COST, SURCHARGES } from './costs.js';
import type { Test } from './evidence.js';
import type { Sample } from './training-set.js';

/** No rule that costs more is worth growing, unless there is no other. */
export const BUDGET = 22;
const LEAST_PRICE_OF_ONE_ADMITTED = 0.5;

/** A tree with what it costs: its tests, and the presumed samples that it gets wrong. */
export interface Grown {
  cost: number;
  verdict?: boolean;
  split?: { test: Test; yes: Grown; no: Grown };
}

const UNFIT: Grown = { cost: Number.POSITIVE_INFINITY, verdict: false };

function entropy(positives: number, total: number): number {
  const term = (part: number): number => (part ? -part * Math.log2(part / total) : 0);
  return term(positives) + term(total - positives);
}

export function testsIn({ split }: Grown): Test[] {
  return split ? [split.test, ...testsIn(split.yes), ...testsIn(split.no)] : [];
}

export function accepts({ split, verdict }: Grown, sample: number): boolean {
  return split ? accepts(split.test.passes[sample] ? split.yes : split.no, sample) : verdict === true;
}

const canAccept = ({ split, verdict }: Grown): boolean =>
  split ? canAccept(split.yes) || canAccept(split.no) : verdict === true;

/** `accepted` stands in for each leaf that says yes. */
export function toDecisionTree({ split, verdict }: Grown, accepted: DecisionTree = true): DecisionTree {
  if (!split) return verdict === true && accepted;
  const { test, yes, no } = split;
  const [then, otherwise] = [toDecisionTree(yes, accepted), toDecisionTree(no, accepted)];
  return { [test.feature]: { [test.value]: then, ...(otherwise !== false && { [OTHER]: otherwise }) } };
}

/** Of tests that split the samples alike, growing needs only the cheapest. */
function cheapestOfEachSplit(tests: readonly Test[]): Test[] {
  const bySplit = new Map<string, Test>();
  for (const test of tests.toSorted((a, b) => a.cost - b.cost))
    getOrAdd(bySplit, Buffer.from(test.passes).toString('latin1'), () => test);
  return [...bySplit.values()];
}

/** ID3 that weighs each test's information gain against its cost, and stops where a split is not worth its price. */
export class Id3 {
  private readonly tests: readonly Test[];
  private readonly positives: number;
  private readonly admittedPrice: number;

  constructor(
    private readonly samples: readonly Sample[],
    tests: readonly Test[],
  ) {
    this.tests = cheapestOfEachSplit(tests);
    this.positives = samples.filter(({ isPositive }) => isPositive).length;
    this.admittedPrice = Math.max(ERROR_COST / this.positives, LEAST_PRICE_OF_ONE_ADMITTED);
  }

  /** The tree for these samples. Its cost is infinite if none within the budget fits the certain ones. */
  grow(indexes: readonly number[], budget: number): Grown {
    const leaf = this.leaf(indexes);
    const test = leaf.cost > 1 && budget > 0 ? this.bestTest(indexes) : undefined;
    if (!test) return leaf;
    const tree = this.splitOn(test, indexes, Math.min(budget, leaf.cost));
    return tree.cost < leaf.cost ? tree : leaf;
  }

  splitOn(test: Test, indexes: readonly number[], budget: number): Grown {
    const yes = this.grow(
      indexes.filter((index) => test.passes[index]),
      budget - test.cost,
    );
    if (yes.cost + test.cost > budget) return UNFIT;
    const no = this.grow(
      indexes.filter((index) => !test.passes[index]),
      budget - test.cost - yes.cost,
    );
    const absence = canAccept(no) !== (test.value === MISSING) ? SURCHARGES.weak : 0;
    // Each further branch that says yes is a guess that the examples are of several kinds.
    const alternative = canAccept(no) && canAccept(yes) ? SURCHARGES.weak : 0;
    return { cost: test.cost + yes.cost + no.cost + absence + alternative, split: { test, yes, no } };
  }

  private leaf(indexes: readonly number[]): Grown {
    let [costOfYes, lost] = [0, 0];
    for (const index of indexes) {
      const { isPositive, isCertain } = at(this.samples, index);
      if (isPositive) lost += isCertain ? Number.POSITIVE_INFINITY : 1;
      else costOfYes += isCertain ? Number.POSITIVE_INFINITY : this.admittedPrice;
    }
    // Losing the first instance costs the most, since it shows that the rule is too narrow.
    const costOfNo = ERROR_COST * Math.sqrt(lost / this.positives);
    return costOfYes < costOfNo ? { cost: costOfYes, verdict: true } : { cost: costOfNo, verdict: false };
  }

  private bestTest(indexes: readonly number[]): Test | undefined {
    const positives = indexes.filter((index) => at(this.samples, index).isPositive);
    const before = entropy(positives.length, indexes.length);
    const priceOfGain = ({ passes, cost, value }: Test): number => {
      let [passing, passingPositives] = [0, 0];
      for (const index of positives) passingPositives += at(passes, index);
      for (const index of indexes) passing += at(passes, index);
      const after =
        entropy(passingPositives, passing) + entropy(positives.length - passingPositives, indexes.length - passing);
      const share = passingPositives / positives.length;
      const absence = share < 0.5 !== (value === MISSING) ? SURCHARGES.weak : 0;
      // A test that scatters the examples leaves each part to be explained again.
      const kept = Math.max(share, 1 - share);
      return before - after > 1e-9 ? (cost + absence) / ((before - after) * kept * kept) : Number.POSITIVE_INFINITY;
    };
    const best = minBy(this.tests, priceOfGain);
    return best && Number.isFinite(priceOfGain(best)) ? best : undefined;
  }
}
