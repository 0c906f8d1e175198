import { at, minBy } from '../../base/collections.js';
import { familyOf } from '../../filter/doubt/families.js';
import type { Rule } from '../../filter/filter.js';
import type { Proposal } from './rules.js';

/** A rule that costs this much more than the best one would only add noise to the vote. */
const MOST_EXTRA_COST = 6;
/** However good the best rule is, it needs others that can outvote it. */
const ALWAYS_WORTHY_COST = 9.5;
/** The cost at which a rule's weight is halved. It is high, since nearly flat weights abstain best. */
const HALVING_COST = 10;
/** What a reading costs that finds none of the instances that another one does. */
const NARROWNESS_COST = 12;

/** What a rule pays, when voters are chosen, for each chosen one of its family, and for each test that repeats one. */
const OVERLAP_COSTS = { sameFamily: 1, sameTest: 2.5 };

function overlap(proposal: Proposal, chosen: readonly Proposal[]): number {
  const keyOf = ({ tests, rule }: Proposal): string =>
    `${rule.path} ${tests.map(({ feature, value }) => `${feature}=${value}`).sort()}`;
  if (chosen.some((other) => keyOf(other) === keyOf(proposal))) return Number.POSITIVE_INFINITY;
  const family = familyOf(proposal.rule);
  const kin = chosen.filter(({ rule }) => familyOf(rule) === family);
  const repeated = chosen
    .flatMap(({ tests }) => tests)
    .filter((other) => proposal.tests.some(({ value }) => value === other.value));
  return kin.length * OVERLAP_COSTS.sameFamily + repeated.length * OVERLAP_COSTS.sameTest;
}

/** Chooses cheap rules that rest on different evidence, so that one change to the site fells few of them. */
export function chooseVoters(proposals: readonly Proposal[], seats: number): Rule[] {
  const widest = Math.max(...proposals.map(({ reach }) => reach));
  const priced = proposals.map((proposal) => ({
    ...proposal,
    cost: proposal.cost + NARROWNESS_COST * (1 - proposal.reach / widest),
  }));
  const limit = Math.max(Math.min(...priced.map(({ cost }) => cost)) + MOST_EXTRA_COST, ALWAYS_WORTHY_COST);
  const worthy = priced.filter(({ cost }) => cost <= limit);
  // Two seats are kept: for the paper's rule, and for one that knows the instance by its own name and so can miss it.
  const chosen = (['paper', 'name'] as const)
    .flatMap(
      (seat) =>
        minBy(
          worthy.filter((proposal) => proposal.seat === seat),
          ({ cost }) => cost,
        ) ?? [],
    )
    .slice(0, seats);
  while (chosen.length < seats) {
    const next = minBy(worthy, (proposal) => proposal.cost + overlap(proposal, chosen));
    if (!next || next.cost + overlap(next, chosen) > limit + MOST_EXTRA_COST) break;
    chosen.push(next);
  }
  chosen.sort((a, b) => a.cost - b.cost);
  const weightOf = (cost: number): number => (HALVING_COST + at(chosen, 0).cost) / (HALVING_COST + cost);
  return chosen.map(({ rule, cost }) => ({ ...rule, weight: Math.max(Math.round(weightOf(cost) * 100) / 100, 0.01) }));
}
